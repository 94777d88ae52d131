//! Whether a list really ends where a candidate does.

use std::ops::Range;

use super::reading::{Layout, Reading};
use super::tokens::{Break, Gap, Kind, Lead, Token, lines_in, numbers_in, squares_in};

/// This many steps beside a list are an attempt of their own, and no more of that list.
pub const SUBSTANTIAL: usize = 8;
/// Enough tokens for so many steps in any notation.
const REACH: usize = 64;

/// Whether the few steps just before or after a list belong to it, so that it cannot be taken
/// without them. If they may be a remark as well, the reading is put in doubt.
pub fn runs_on(tokens: &[Token], range: &Range<usize>, reading: &mut Reading) -> bool {
    if reading.layout == Layout::Grid {
        return false;
    }
    let (before, list, after) = (
        &tokens[..range.start],
        &tokens[range.clone()],
        &tokens[range.end..],
    );
    let joins =
        |gap: Gap, edge: Gap| gap.breaks == Break::None && gap.lines_between <= edge.lines_between;
    let length = before
        .iter()
        .rev()
        .take(REACH)
        .take_while(|it| joins(it.gap, list[0].gap))
        .count();
    let before = &before[before.len().saturating_sub(length + 1)..];
    let length = after
        .iter()
        .skip(1)
        .take(REACH)
        .take_while(|it| joins(it.gap, after[0].gap))
        .count();
    let after = &after[..after.len().min(length + 1)];
    [(before, true), (after, false)]
        .into_iter()
        .any(|(near, is_before)| {
            !near.is_empty()
                && Edge {
                    list,
                    near,
                    is_before,
                }
                .runs_on(reading)
        })
}

struct Edge<'a> {
    list: &'a [Token],
    near: &'a [Token],
    is_before: bool,
}

impl Edge<'_> {
    fn runs_on(&self, reading: &mut Reading) -> bool {
        let Self {
            list,
            near,
            is_before,
        } = *self;
        let has_squares = list.iter().any(Token::is_square);
        let is_step = |token: &&Token| {
            if has_squares {
                token.is_square()
            } else {
                token.is_data()
            }
        };
        let steps =
            |tokens| Vec::from_iter(<[Token]>::iter(tokens).filter(is_step).map(|it| it.kind));
        let (count, extra) = (list.iter().filter(is_step).count(), steps(near));
        // How many tokens a step takes.
        let width = ((count + reading.evidence.steps / 2) / reading.evidence.steps.max(1)).max(1);
        let width = if has_squares { 1 } else { width };
        let is_alike = (squares_in(near) > 0) == has_squares && extra.len().is_multiple_of(width);
        if !is_alike || extra.is_empty() || extra.len() >= width * SUBSTANTIAL || near.len() > REACH
        {
            return false;
        }
        let (earlier, later) = if is_before {
            (near, list)
        } else {
            (list, near)
        };
        let is_echo = match is_before {
            true => steps(&list[..list.len().min(REACH)]).starts_with(&extra),
            false => steps(&list[list.len().saturating_sub(REACH)..]).ends_with(&extra),
        };
        let line = near[0].line as usize;
        if is_before
            && !is_echo
            && near[0].lead == Lead::Start
            && matches!(extra[..], [Kind::Name(_)])
            && list.iter().any(|it| it.name().is_some())
        {
            reading.cast_doubt(
                line,
                "this names another start than the list's first square",
                "give the start once",
            );
        }
        let labels = (
            earlier.iter().rev().take(REACH).find_map(Token::label),
            later.iter().take(REACH).find_map(Token::label),
        );
        let gap = later[0].gap;
        if let (Some(last), Some(next)) = labels
            && last + 1 == next
            && gap.breaks <= Break::Words
            && gap.lines_between <= self.widest(|gap| gap.lines_between)
            && 2 * list.iter().filter_map(Token::label).count() >= reading.evidence.steps
        {
            let is_told = near
                .iter()
                .any(|it| !matches!(it.lead, Lead::None | Lead::Opening));
            return !(is_echo && is_told) || gap.breaks == Break::None;
        }
        if !self.is_unbroken(gap, width == 1 && !has_squares) {
            return false;
        }
        let board = reading.path.board();
        let [rows, cols, squares] =
            [board.rows(), board.cols(), board.square_count() as u32].map(|it| it as i32);
        let sizes = [&[rows][..], &[rows, cols], &[squares], &[squares - 1]];
        let is_size = !has_squares && sizes.contains(&&Vec::from_iter(numbers_in(near))[..]);
        if !gap.is_new_line || !(is_size || (is_echo && is_before)) {
            return true;
        }
        // No list starts with a short line, though it may end with one.
        if !is_before
            || lines_in(list)
                .next()
                .is_some_and(|first| steps(first).len() == extra.len())
        {
            reading.cast_doubt(
                line,
                "this may be a step of the list, or a note on it",
                "say in words what it is, or leave it out",
            );
        }
        false
    }

    fn widest(&self, part: fn(Gap) -> u8) -> u8 {
        self.list[1..]
            .iter()
            .map(|it| part(it.gap))
            .max()
            .unwrap_or(0)
    }

    /// Whether the two are parted by no more than the list's own steps are. A word after a step
    /// is a comment, but after a lone number it is a unit.
    fn is_unbroken(&self, gap: Gap, is_lone_number: bool) -> bool {
        let remark = self.near.iter().map(|it| it.remark).max().unwrap_or(0);
        let has_no_lead = match self.is_before {
            true => {
                self.list[0].lead == Lead::None
                    && matches!(self.near[0].lead, Lead::None | Lead::Opening)
            }
            false => self.near[0].words == 0,
        };
        let is_bare = has_no_lead
            && self.near[1..].iter().all(|it| it.lead == Lead::None)
            && remark <= u8::from(!is_lone_number);
        (gap.breaks == Break::None || (gap.breaks == Break::Words && gap.is_new_line && is_bare))
            && gap.lines_between <= self.widest(|gap| gap.lines_between)
            && gap.closing_brackets <= self.widest(|gap| gap.closing_brackets)
            && u8::from(gap.opens_bracket) <= self.widest(|gap| gap.opens_bracket.into())
            && (!is_lone_number
                || u8::from(gap.is_new_line) <= self.widest(|gap| gap.is_new_line.into()))
    }
}
