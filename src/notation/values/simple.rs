//! Truths, numbers, squares and tables.

use std::collections::{BTreeMap, BTreeSet};

use super::LineMistake;
use super::statement::{DENIALS, HEDGES};
use super::tokens::{Reader, Token, reworded};
use crate::board::{Board, Square};
use crate::value::{Count, Decimal, parse_n};

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const AGREEMENTS: &str = "yes yeah yep y true correct possible exists exist can";
const CONDITIONS: &str = "if when but only know sure might may could ?";

/// The truth, and whether a reason follows it, as in `No, the colours differ`.
pub fn truth(words: &[Token], line: usize) -> Result<(bool, bool), LineMistake> {
    let [first, mark, remark @ ..] = words else {
        return Ok((clause(words, line)?, false));
    };
    if !first.is("yes no true false possible impossible") || !mark.is(", - : ; (") {
        return Ok((clause(words, line)?, false));
    }
    let truth = first.is(AGREEMENTS);
    let opposite = if truth { DENIALS } else { AGREEMENTS };
    let is_doubtful =
        |token: &Token| token.is(opposite) || token.is(HEDGES) || token.is(CONDITIONS);
    match clause(remark, line) {
        Ok(again) if again == truth => Ok((truth, false)),
        Ok(_) => Err(Reader::new(remark, line).mistake("the answer says both yes and no")),
        Err(_) => match remark.iter().position(is_doubtful) {
            Some(at) => Err(Reader::new(&remark[at..], line).expected("a plain yes or no")),
            None => Ok((truth, !remark.is_empty())),
        },
    }
}

/// One clause with at most one denial in it.
fn clause(words: &[Token], line: usize) -> Result<bool, LineMistake> {
    let mut reader = Reader::new(words, line);
    let neutral = "one any done do does indeed";
    reader.skip_filler(&format!("{neutral} :"));
    let is_denied = reader.take(
        "no nope false incorrect impossible none not never cannot can't isn't aren't doesn't",
    );
    reader.skip_filler(neutral);
    let is_agreed = reader.take(AGREEMENTS);
    reader.skip_filler(&format!("{neutral} exist"));
    let says_there_is =
        matches!(words, [there, is, ..] if there.is("there it") && is.is("is are does"));
    if !is_denied && !is_agreed && !says_there_is {
        return Err(reader.expected("yes or no"));
    }
    reader.finish()?;
    let has = |these| words.iter().any(|word| word.is(these));
    if is_denied && has("yes yeah yep y") || has("false incorrect impossible") && is_agreed {
        return Err(reader.mistake("the answer says both yes and no"));
    }
    // `I found no tour` does not say that there is none.
    if is_denied && has("find found get got") {
        return Err(reader.mistake("the answer does not say yes or no"));
    }
    Ok(!is_denied)
}

pub fn number(source: &str, words: &[Token], line: usize) -> Result<Count, LineMistake> {
    let words = without_spaced_boards(words);
    let mut reader = Reader::new(&words, line);
    reader.skip_filler(": = , only just");
    let spelt = |token: &Token| NUMBER_WORDS.split(' ').position(|word| token.is(word));
    let count = match reader.take_if(|token| token.is("no none") || spelt(token).is_some()) {
        Some(word) => Count::from(spelt(word).unwrap_or(0) as u64),
        None => digits(source, &mut reader, |_| true)?,
    };
    reader.skip_filler("( ) , exist exists possible all them");
    reader.finish().map(|()| count)
}

pub fn decimal(source: &str, words: &[Token], line: usize) -> Result<Decimal, LineMistake> {
    let words = without_spaced_boards(words);
    let mut reader = Reader::new(&words, line);
    reader.skip_filler(": = , value probability chance");
    let sign = if reader.take("- minus") { "-" } else { "" };
    let mut span = None;
    while let Some(token) = reader.take_if(|token| {
        (token.is_number() || token.is(". ,")) && span.is_none_or(|(_, end)| end == token.start)
    }) {
        span = Some((span.map_or(token.start, |(start, _)| start), token.end));
    }
    let (start, end) = span.ok_or_else(|| reader.expected("a number"))?;
    let digits = &source[start..end];
    let zero = if digits.starts_with('.') { "0" } else { "" };
    let number = format!("{sign}{zero}{digits}").parse();
    reader.skip_filler("");
    reader.finish()?;
    number.map_err(|mistake| (line, mistake))
}

/// Drops the size from `on a 6 x 6 board`, where it cannot be a product.
fn without_spaced_boards(mut words: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = words {
        kept.push(first.clone());
        words = match rest {
            [rows, by, cols, rest @ ..]
                if first.is("on a an the")
                    && rows.is_number()
                    && by.is("x × by")
                    && cols.is_number() =>
            {
                rest
            }
            _ => rest,
        };
    }
    kept
}

/// A number with its separators. `is_group` is asked of the tokens from each later group on.
fn digits(
    source: &str,
    reader: &mut Reader,
    is_group: impl Fn(&[Token]) -> bool,
) -> Result<Count, LineMistake> {
    let first = reader
        .take_if(Token::is_number)
        .ok_or_else(|| reader.expected("a whole number"))?;
    let mut end = first.end;
    loop {
        let marks = usize::from(reader.sees(0, ", . ' ’"));
        match &reader.rest[marks..] {
            rest @ [group, ..]
                if group.is_number() && group.line == first.line && is_group(rest) =>
            {
                end = group.end;
                reader.rest = &rest[1..];
            }
            _ => {
                return source[first.start..end]
                    .parse()
                    .map_err(|mistake| (first.line, mistake));
            }
        }
    }
}

pub fn squares(
    words: &[Token],
    board: &Board,
    line: usize,
) -> Result<BTreeSet<Square>, LineMistake> {
    let words = reworded(words, &[("none", "{ }|∅|no|nowhere")]);
    let mut reader = Reader::new(&words, line);
    let subject = "square squares start starts starting from at only just work works possible";
    let mut squares = BTreeSet::new();
    reader.skip_filler(&format!("{subject} : = {{ [ ("));
    if !reader.take("none") {
        loop {
            squares.insert(square(&mut reader, board)?);
            let is_linked = reader.sees(0, ", ; and");
            reader.skip(", ; and");
            if !is_linked && !reader.rest.first().is_some_and(Token::is_square) {
                break;
            }
        }
    }
    reader.skip_filler(&format!("{subject} }} ] )"));
    reader.finish().map(|()| squares)
}

fn square(reader: &mut Reader, board: &Board) -> Result<Square, LineMistake> {
    let name = reader
        .take_if(Token::is_square)
        .ok_or_else(|| reader.expected("a square"))?;
    let from_top = || {
        let (row, col) = name.text.strip_prefix('r')?.split_once('c')?;
        let (row, col): (i32, i32) = (row.parse().ok()?, col.parse().ok()?);
        Some(Square::new(
            col - 1,
            i32::try_from(board.rows()).ok()? - row,
        ))
    };
    from_top()
        .map_or_else(|| name.text.parse(), Ok)
        .map_err(|mistake| (name.line, mistake))
}

/// Two columns from a spreadsheet, with `:` in place of whatever parts them.
fn as_rows(words: &[Token]) -> Option<Vec<Token>> {
    let row = |row: &[Token]| {
        let ([n, count] | [n, _, count]) = row else {
            return None;
        };
        let is_row = n.is_number() && count.is_number() && (row.len() == 2 || row[1].is(", ;"));
        let text = ":".into();
        is_row.then(|| [n.clone(), Token { text, ..n.clone() }, count.clone()])
    };
    let rows: Vec<_> = Option::from_iter(words.chunk_by(|a, b| a.line == b.line).map(row))?;
    // One row, such as `1,488`, may be a single number.
    (rows.len() > 1).then(|| rows.concat())
}

pub fn table(
    source: &str,
    words: &[Token],
    line: usize,
) -> Result<BTreeMap<u32, Count>, LineMistake> {
    const GIVES: &str = ": = -> → gives has";
    let words = as_rows(words).unwrap_or_else(|| words.to_vec());
    let mut reader = Reader::new(&words, line);
    let mut table = BTreeMap::new();
    reader.skip_filler(": counts {");
    loop {
        reader.skip("for n =");
        let n = reader
            .take_if(Token::is_number)
            .ok_or_else(|| reader.expected("a value of N"))?;
        let n = parse_n(&n.text).map_err(|mistake| (n.line, mistake))?;
        reader.require(GIVES, "`:` and a count")?;
        let count = digits(source, &mut reader, |rest| {
            !rest.get(1).is_some_and(|mark| mark.is(GIVES))
        })?;
        if table.insert(n, count).is_some() {
            return Err(reader.mistake(format!("N = {n} is given twice")));
        }
        reader.skip("tour tours , ; and }");
        if reader.rest.is_empty() {
            return Ok(table);
        }
    }
}
