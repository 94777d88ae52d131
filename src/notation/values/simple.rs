//! Numbers, squares and tables.

use std::collections::{BTreeMap, BTreeSet};

use super::LineMistake;
use super::tokens::{Reader, Token};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::value::{Count, Decimal, parse_n};

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const AROUND_NUMBERS: &str = ": = , ( ) [ ] { } -> → only just exist possible valid all and gives done can \
    equals make makes you after do doing puzzle info |";
const AROUND_SQUARES: &str = "square squares from only just work works possible valid can must you";
const AROUND_LENGTHS: &str = "longest length long maximum max visits visit visited covers cover";

pub fn number(words: &[Token], counts_squares: bool, line: usize) -> Result<Count, LineMistake> {
    let is_harmless = |word: &Token| {
        word.is(AROUND_NUMBERS)
            || counts_squares && (word.is(AROUND_SQUARES) || word.is(AROUND_LENGTHS))
    };
    let mut reader = Reader::new(words, line);
    let is_dash = |at: usize| {
        words[at].is("-")
            && at > 0
            && words
                .get(at + 1)
                .is_some_and(|next| next.start > words[at].end)
    };
    let skip = |reader: &mut Reader| {
        while let [word, rest @ ..] = reader.rest
            && (word.is_filler() || is_harmless(word) || is_dash(words.len() - reader.rest.len()))
        {
            reader.rest = rest;
        }
    };
    skip(&mut reader);
    let spelt = |token: &Token| NUMBER_WORDS.split(' ').position(|word| token.is(word));
    // `One of them is` leads to an example.
    let is_spelt = !reader.sees(1, "of is : tour") || words[0].is("there");
    let number = reader.take_if(|token| token.is_figure() || (is_spelt && spelt(token).is_some()));
    let number = number.ok_or_else(|| reader.expected("a whole number"))?;
    if counts_squares && reader.sees(0, "tour tours") {
        return Err(reader.mistake("this counts tours, and the question counts squares"));
    }
    skip(&mut reader);
    reader.finish()?;
    let count = spelt(number).map_or_else(|| number.text.parse(), |n| Ok(Count::from(n as u64)));
    count.map_err(|mistake| (number.line, mistake))
}

pub fn decimal(words: &[Token], line: usize) -> Result<Decimal, LineMistake> {
    let mut reader = Reader::new(words, line);
    reader.skip_filler(
        ": = , value probability chance ratio average mean fraction sum equals p success rate { [",
    );
    let sign = if reader.take("- minus") { "-" } else { "" };
    let digits = reader
        .take_if(Token::is_figure)
        .ok_or_else(|| reader.expected("a number"))?;
    reader.skip_filler(", ( ) } ]");
    reader.finish()?;
    format!("{sign}{}", digits.text)
        .parse()
        .map_err(|mistake| (line, mistake))
}

/// The number that a sentence seems to give, though not all of it is understood.
pub fn suggested(words: &[Token]) -> Option<&[Token]> {
    let counted = words
        .windows(2)
        .find(|pair| pair[0].is_figure() && pair[1].is("tours"));
    let has = |these| words.iter().any(|word| word.is(these));
    let closing = match words {
        [.., mark, last] if mark.is(": =") => has("answer tours").then_some(last),
        [.., last] => {
            has("answer total tours it that there i found correct right real").then_some(last)
        }
        [] => None,
    };
    let closing = closing
        .filter(|last| last.is_figure())
        .map(std::slice::from_ref);
    counted.map(|pair| &pair[..1]).or(closing)
}

pub fn squares(
    words: &[Token],
    board: &Board,
    line: usize,
) -> Result<BTreeSet<Square>, LineMistake> {
    let mut reader = Reader::new(words, line);
    let mut squares = BTreeSet::new();
    // `a1 or c1` is a hedge, and `it can start on a1 or c1` is not.
    let lists_choices = words.iter().any(|word| word.is("can must"));
    reader.skip_filler(&format!("{AROUND_SQUARES} : = , {{ [ ( ' exist"));
    let is_empty = reader.take("∅ none nowhere no") || (reader.sees(0, "} ]") && words.len() == 2);
    while !is_empty && (squares.is_empty() || reader.rest.first().is_some_and(Token::is_square)) {
        squares.insert(square(&mut reader, board)?);
        reader.skip("'");
        if reader.sees(0, "and") && reader.rest.len() == 1 {
            break;
        }
        reader.skip(if lists_choices {
            ", ; and or '"
        } else {
            ", ; and '"
        });
    }
    reader.skip_filler(&format!("{AROUND_SQUARES} }} ] ) exist"));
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

/// `3: 16`, `for N = 3 there are 16`, `16 for N = 3`, or two columns.
pub fn table(words: &[Token], line: usize) -> Result<BTreeMap<u32, Count>, LineMistake> {
    const GIVES: &str = ": = -> → gives has |";
    const BETWEEN: &str = ", ; . and { } ( ) | - : when";
    let mut reader = Reader::new(words, line);
    let mut table = BTreeMap::new();
    let has_rows = words.last().is_some_and(|last| last.line > line);
    let take_n =
        |reader: &mut Reader| reader.take("n") && (reader.take("=") || reader.sees_number(0));
    reader.skip_filler(BETWEEN);
    while table.is_empty() || !reader.rest.is_empty() {
        let is_named = take_n(&mut reader);
        let first = reader
            .take_if(Token::is_figure)
            .ok_or_else(|| reader.expected("a value of N"))?;
        let is_given = reader.sees(0, GIVES);
        reader.skip_filler(&format!("{GIVES} , ; when"));
        let is_reversed = !is_named && !is_given && take_n(&mut reader);
        let is_row = |second: &Token| has_rows && second.line == first.line;
        let second = reader
            .take_if(|it| it.is_figure() && (is_named || is_given || is_reversed || is_row(it)));
        let second = second.ok_or_else(|| reader.expected("`:` and a count"))?;
        let (n, count) = if is_reversed {
            (second, first)
        } else {
            (first, second)
        };
        let here = |mistake: Mistake| (n.line, mistake);
        let (n, count) = (
            parse_n(&n.text).map_err(here)?,
            count.text.parse().map_err(here)?,
        );
        if table.insert(n, count).is_some() {
            return Err(reader.mistake(format!("N = {n} is given twice")));
        }
        reader.skip_filler(BETWEEN);
    }
    Ok(table)
}
