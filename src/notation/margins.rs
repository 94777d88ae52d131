//! What stands around the cells of a grid: labels, sums, rules and comment marks.

use super::lexer::Blank;
use super::tokens::{Kind, Token, lines_in, numbers_in as numbers, runs_in};

pub type Row<'a> = &'a [Token];

/// The rows of a grid without their margins.
pub struct Trimmed<'a> {
    pub rows: Vec<Row<'a>>,
    /// Whether the rows were labelled 1, 2, 3... from the top.
    pub ranks_rise: bool,
}

fn is_mark(token: &Token) -> bool {
    token.kind == Kind::Blank(Blank::Mark)
}

/// The tokens without what every line has alike: a comment mark or a number in brackets at its
/// start, or a dash between each two cells.
pub fn without_decoration(tokens: &[Token]) -> Option<Vec<Token>> {
    let has_prefix = |line: &[Token]| {
        is_mark(&line[0])
            || line
                .get(1)
                .is_some_and(|next| next.gap.closing_brackets > 0)
    };
    let is_dashed = |line: &[Token]| line.len() > 4 && line.iter().skip(1).step_by(2).all(is_mark);
    // The first line's mark may have gone with the words that followed it.
    let are_prefixed = lines_in(tokens).skip(1).all(has_prefix) && lines_in(tokens).any(has_prefix);
    let stride = if lines_in(tokens).all(is_dashed) {
        2
    } else {
        are_prefixed.then_some(1)?
    };
    let mut kept: Vec<Token> = Vec::new();
    for line in lines_in(tokens) {
        let first = kept.len();
        kept.extend(
            line[usize::from(stride == 1 && has_prefix(line))..]
                .iter()
                .step_by(stride),
        );
        if let Some(opening) = kept.get_mut(first) {
            opening.gap = line[0].gap;
        }
    }
    Some(kept).filter(|kept| !kept.is_empty())
}

/// Whether numbers count up from 0 or 1, or down to it.
fn is_count(numbers: &[i32]) -> bool {
    let steps_by = |step: i32| numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    match numbers {
        [0 | 1, _, ..] if steps_by(1) => true,
        [.., _, 0 | 1] => steps_by(-1),
        _ => false,
    }
}

/// Takes off everything that has the form of a margin. A margin follows a rule that a mistaken
/// step would break, and what could be the tour's next step is never taken for one.
pub fn trim(mut rows: Vec<Row<'_>>) -> Trimmed<'_> {
    rows.retain(|row| !row.iter().all(is_mark));
    // Numbers in a note beside a row are no cells, if the row is full without them.
    let usual = rows
        .get(rows.len() / 2)
        .map_or(0, |row| row.len())
        .min(rows.last().map_or(0, |row| row.len()));
    for row in &mut rows {
        *row = runs_in(row)
            .find(|run| run.len() >= usual.max(3))
            .unwrap_or(row);
    }
    if rows
        .iter()
        .all(|row| row.len() > 1 && is_mark(&row[row.len() - 1]))
    {
        rows.iter_mut().for_each(|row| *row = &row[..row.len() - 1]);
    }
    // A log may put one number, such as a process id, before every row.
    let prefix = rows
        .first()
        .and_then(|row| row[0].number())
        .filter(|&number| number > 0);
    if prefix.is_some()
        && rows.len() > 2
        && rows
            .iter()
            .all(|row| row.len() > 2 && row[0].number() == prefix)
    {
        rows.iter_mut().for_each(|row| *row = &row[1..]);
    }
    let is_header = |row: &Row| {
        is_count(&numbers(row).collect::<Vec<_>>())
            && row[1..].iter().all(|token| token.number().is_some())
    };
    if rows.len() > 1 && is_header(&rows[0]) {
        rows.remove(0);
    }
    if rows.len() > 1 && is_header(&rows[rows.len() - 1]) {
        rows.pop();
    }
    let label = |token: &Token| match token.kind {
        Kind::Number(number) | Kind::Label(number) => Some(number),
        _ => None,
    };
    let labels = |rows: &[Row], pick: fn(Row) -> Option<&Token>| {
        let labels: Vec<i32> = rows
            .iter()
            .map(|row| label(pick(row).filter(|_| row.len() > 1)?))
            .collect::<Option<_>>()?;
        is_count(&labels).then(|| labels.starts_with(&[1, 2]))
    };
    let left = labels(&rows, |row| row.first());
    rows.iter_mut()
        .filter(|_| left.is_some())
        .for_each(|row| *row = &row[1..]);
    let right = labels(&rows, |row| row.last());
    rows.iter_mut()
        .filter(|_| right.is_some())
        .for_each(|row| *row = &row[..row.len() - 1]);
    drop_sums(&mut rows);
    Trimmed {
        rows,
        ranks_rise: left.or(right) == Some(true),
    }
}

fn drop_sums(rows: &mut Vec<Row>) {
    let value = |token: Option<&Token>| token.and_then(Token::number).map(i64::from);
    if let [above @ .., last] = &rows[..]
        && above.len() > 2
        && last.len() > 2
        && (0..last.len().min(above[0].len()) - 1).all(|col| {
            above
                .iter()
                .map(|row| value(row.get(col)))
                .sum::<Option<i64>>()
                == value(last.get(col))
        })
        && last.iter().all(|token| token.number().is_some())
    {
        rows.pop();
    }
    let ends_in_sum = |row: &Row| {
        row.len() > 3
            && value(row.last()) == Some(numbers(&row[..row.len() - 1]).map(i64::from).sum())
    };
    if rows.len() > 2 && rows.iter().all(ends_in_sum) {
        rows.iter_mut().for_each(|row| *row = &row[..row.len() - 1]);
    }
}
