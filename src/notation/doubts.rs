//! When a reading may not be the writer's, so that it must not be marked.
//!
//! A whole tour is its own evidence. A faulty one is the writer's only if nothing else could have
//! caused the faults.

use std::collections::HashMap;

use super::grid::bounds;
use super::reading::{Layout, Reading};
use super::tokens::{Break, Lead, Text, Token, Unclear, lines_in, numbers_in, squares_in};
use crate::board::Square;

pub const LIST_ALONE: &str = "give the tour alone, as one grid or one list of squares";

pub fn examine(reading: &mut Reading, tokens: &[Token], text: &Text) {
    if reading.is_whole() {
        return ends_in_remark(reading, tokens);
    }
    if let Some((line, sign)) = unclear(reading, text) {
        let (cause, hint) = match sign {
            Unclear::Ellipsis => (
                "the dots here seem to stand for steps that are left out",
                "give every step",
            ),
            Unclear::Garbled => (
                "something on this line is neither a square nor a number",
                "look for a mistyped step",
            ),
            Unclear::Backtracking => (
                "this looks like the log of a search, with moves that were taken back",
                LIST_ALONE,
            ),
        };
        reading.cast_doubt(line as usize, cause, hint);
    }
    if let Some(line) = odd_words(reading, tokens) {
        reading.cast_doubt(
            line as usize,
            "words among the steps make it unclear which squares are meant",
            LIST_ALONE,
        );
    }
    let (evidence, line) = (reading.evidence, reading.lines.0);
    if evidence.repeats > 3 && 12 * evidence.repeats > evidence.steps {
        reading.cast_doubt(
            line,
            "so many steps are repeated that this may be more than one path",
            LIST_ALONE,
        );
    }
    let doubled = reading
        .path
        .squares()
        .windows(2)
        .filter(|it| it[0] == it[1])
        .count();
    if reading.layout != Layout::Grid && has_stray_end(reading) {
        reading.cast_doubt(
            line,
            "one end of this list may be a title or an end mark, and no step",
            LIST_ALONE,
        );
    } else if doubled == evidence.flaws
        && doubled > 0
        && doubled + 1 == lines_in(tokens).count()
        && reading.path.squares().len() > 3 * doubled
    {
        reading.cast_doubt(
            line,
            "each line may start with the square that the last one reached",
            "name each square once",
        );
    }
    if tokens
        .iter()
        .filter_map(Token::name)
        .filter(|it| it.rank() < 0)
        .count()
        > 1
    {
        reading.cast_doubt(
            line,
            "the ranks of these squares seem to count from 0",
            "call the bottom rank 1",
        );
    }
    let is_vague =
        reading.layout == Layout::Flat && evidence.flaws > 4 && !evidence.is_convincing();
    if (is_vague || !evidence.is_mostly_legal()) && !is_all_there_is(reading, tokens, text) {
        let cause = format!(
            "read as {}, only {} of its {} moves are legal, so it may mean something else",
            reading.form,
            evidence.legal,
            evidence.steps - 1
        );
        reading.cast_doubt(line, cause, LIST_ALONE);
    }
}

/// Whether the text is one clean grid or list, and nothing else.
pub fn is_all_there_is(reading: &Reading, tokens: &[Token], text: &Text) -> bool {
    reading.layout != Layout::Flat
        && !reading.is_misfit
        && reading.evidence.is_on_board()
        && tokens.len() == text.tokens.len()
        && tokens.iter().all(|it| it.words == 0 && it.remark == 0)
        && !text.has_closing_words
}

/// The first sign of trouble in a reading's lines, or just outside them if it stops short.
pub fn unclear(reading: &Reading, text: &Text) -> Option<(u32, Unclear)> {
    let (first, last) = (reading.lines.0 as u32, reading.lines.1 as u32);
    let near = &text.unclear[text.unclear.partition_point(|it| it.0 + 2 < first)..];
    let is_short =
        reading.evidence.missing > 0 && reading.layout != Layout::Grid || reading.is_misfit;
    let mut near = near.iter().copied().take_while(|it| it.0 <= last + 2);
    near.find(|&(line, sign)| {
        (first..=last).contains(&line) || (is_short && sign != Unclear::Garbled)
    })
}

/// Whether the only faults are at an end, far from the other squares: a title, or `(-1,-1)`.
fn has_stray_end(reading: &Reading) -> bool {
    let (squares, board) = (reading.path.squares(), reading.path.board());
    let [first, inner @ .., last] = squares else {
        return false;
    };
    let [left, low, right, high] = bounds(inner.iter().copied());
    let is_stray =
        |it: &&Square| !(left..=right).contains(&it.file()) || !(low..=high).contains(&it.rank());
    let strays = [first, last].into_iter().filter(is_stray).count();
    let side = |from: i32, to: i32| i64::from(to) - i64::from(from) + 1;
    let area = side(left, right).saturating_mul(side(low, high));
    let is_full = (squares.len() - strays) as i64 >= area - board.holes().len() as i64;
    !inner.is_empty() && is_full && (1..=2 * strays).contains(&reading.evidence.flaws)
}

/// The first line with words between two steps that come nowhere else. Words that recur are part
/// of the notation, and so are any beside steps that all have their numbers.
fn odd_words(reading: &Reading, tokens: &[Token]) -> Option<u32> {
    if tokens.iter().filter_map(Token::label).count() == reading.evidence.steps
        && reading.evidence.repeats <= 1
        && reading.layout != Layout::Grid
        && squares_in(tokens) <= reading.evidence.steps
    {
        return None;
    }
    let mut counts: HashMap<u16, usize> = HashMap::new();
    let worded = || tokens.iter().filter(|it| it.words != 0);
    worded().for_each(|token| *counts.entry(token.words).or_default() += 1);
    let is_odd = |it: &&Token| {
        counts[&it.words] == 1 && it.place() != tokens[0].place() && it.lead != Lead::Opening
    };
    worded().find(is_odd).map(|token| token.line)
}

/// `Never reached: a2` must not supply the last step.
fn ends_in_remark(reading: &mut Reading, tokens: &[Token]) {
    let start = tokens
        .iter()
        .rposition(|it| it.gap.breaks > Break::None)
        .filter(|&it| it > 0);
    let Some(last) = start.map(|start| &tokens[start..]) else {
        return;
    };
    let is_short = if squares_in(last) > 0 {
        squares_in(last) <= 2
    } else {
        numbers_in(last).count() <= 4
    };
    let is_told = last[0].label().is_some() || last.iter().any(|it| it.lead == Lead::End);
    let has_words = last[0].lead != Lead::None
        || last[0].gap.breaks > Break::Words
        || last[last.len() - 1].remark > 1;
    let recurs = tokens[..tokens.len() - last.len()]
        .iter()
        .any(|it| it.words != 0 && it.words == last[0].words);
    if is_short && has_words && !is_told && !recurs && reading.layout != Layout::Grid {
        reading.cast_doubt(
            last[0].line as usize,
            "the tour is whole only if this remark is its last step",
            "put every step in the list",
        );
    }
}
