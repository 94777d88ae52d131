//! Whether an answer really ends where a candidate does.

use std::ops::Range;

use super::reading::{Layout, Reading};
use super::tokens::{Break, Gap, Kind, Lead, Token, lines_in, numbers_in, squares_in};

/// This many steps beside a list are an attempt of their own, and no more of that list.
pub const SUBSTANTIAL: usize = 8;
/// Enough tokens for so many steps in any notation.
const REACH: usize = 64;

/// A candidate, and the tokens that stand next to it on one side.
#[derive(Clone, Copy)]
struct Edge<'a> {
    own: &'a [Token],
    near: &'a [Token],
    is_before: bool,
}

/// Whether the few steps just before or after a candidate belong to it, so that it cannot be taken
/// without them. If they may be a note as well, the reading is put in doubt.
pub fn runs_on(tokens: &[Token], range: &Range<usize>, reading: &mut Reading) -> bool {
    let (before, rest) = tokens.split_at(range.start);
    let (own, after) = rest.split_at(range.len());
    let length = |inner: &mut dyn Iterator<Item = &Token>, edge: Option<&Token>| {
        let widest = edge.map_or(0, |it| it.gap.lines_between);
        let joins = |it: &&Token| it.gap.breaks == Break::None && it.gap.lines_between <= widest;
        1 + inner.take(REACH).take_while(joins).count()
    };
    let start = before
        .len()
        .saturating_sub(length(&mut before.iter().rev(), own.first()));
    let end = after
        .len()
        .min(length(&mut after.iter().skip(1), after.first()));
    let sides = [(&before[start..], true), (&after[..end], false)];
    sides.into_iter().any(|(near, is_before)| {
        let edge = Edge {
            own,
            near,
            is_before,
        };
        (1..=REACH).contains(&near.len())
            && match reading.layout {
                Layout::Grid => edge.is_further_row(reading),
                _ => edge.has_further_steps(reading),
            }
    })
}

impl Edge<'_> {
    /// One more row, with the next number in it.
    fn is_further_row(&self, reading: &Reading) -> bool {
        let next = numbers_in(self.own).max().map(|most| most + 1);
        self.near.len() == reading.path.board().cols() as usize
            && self.near.iter().any(|token| token.number() == next)
            && self.is_unbroken(false)
    }

    fn has_further_steps(&self, reading: &mut Reading) -> bool {
        let (
            Self {
                own,
                near,
                is_before,
            },
            length,
        ) = (*self, reading.evidence.steps.max(1));
        let has_squares = own.iter().any(Token::is_square);
        let is_step = |it: &&Token| it.is_square() || (!has_squares && it.is_data());
        let steps =
            |tokens: &[Token]| Vec::from_iter(tokens.iter().filter(is_step).map(|it| it.kind));
        // How many tokens a step takes.
        let width = (own.iter().filter(is_step).count() + length / 2) / length;
        let (width, extra) = (if has_squares { 1 } else { width.max(1) }, steps(near));
        let is_alike = (squares_in(near) > 0) == has_squares && extra.len().is_multiple_of(width);
        if !is_alike
            || !(1..(width * SUBSTANTIAL).min(length.max(2 * width))).contains(&extra.len())
        {
            return false;
        }
        let first = steps(&own[..own.len().min(REACH)]);
        let last = steps(&own[own.len().saturating_sub(REACH)..]);
        let is_echo = if is_before {
            first.starts_with(&extra)
        } else {
            last.ends_with(&extra)
        };
        let line = near[0].line as usize;
        if let (true, Lead::Start, [Kind::Name(_)], [Kind::Name(_), ..]) =
            (is_before && !is_echo, near[0].lead, &extra[..], &first[..])
        {
            let cause = "this names another start than the list's first square";
            reading.cast_doubt(line, cause, "give the start once");
        }
        if self.continues_numbering(length) {
            let is_told = near
                .iter()
                .any(|it| !matches!(it.lead, Lead::None | Lead::Opening));
            return !(is_echo && is_told) || self.gap().breaks == Break::None;
        }
        if !self.is_unbroken(width == 1 && !has_squares) {
            return false;
        }
        let board = reading.path.board();
        let [rows, cols, squares] =
            [board.rows(), board.cols(), board.square_count() as u32].map(|it| it as i32);
        let sizes = [&[rows][..], &[rows, cols], &[squares], &[squares - 1]];
        let is_size = !has_squares && sizes.contains(&&Vec::from_iter(numbers_in(near))[..]);
        // A title such as `Q1`, or a date.
        let is_far_off = extra.iter().any(|&kind| match kind {
            Kind::Name(square) => square.file() > cols + 1 || square.rank() > rows + 1,
            Kind::Number(number) => width == 2 && !(-2..=rows.max(cols) + 2).contains(&number),
            _ => false,
        });
        let (one, other) = extra.split_at(extra.len() / 2);
        let names_ends = one.len() == width && first.starts_with(one) && last.ends_with(other);
        // No list starts with a short line, though it may end with one.
        let looks_alike = lines_in(own)
            .next()
            .is_some_and(|it| steps(it).len() == extra.len());
        let is_note = is_size || is_far_off || names_ends || (is_echo && is_before);
        let may_be_title =
            is_before && !looks_alike && extra.len() == width && near[0].lead == Lead::None;
        if !self.gap().is_new_line || !(is_note || may_be_title) {
            return true;
        }
        // The size cannot be a step where squares count from 0.
        let is_no_step = is_size && width == 2 && is_before && numbers_in(own).any(|it| it == 0);
        if !is_note || (looks_alike && !is_no_step) || (is_size && !is_before) {
            let cause = "this may be a step of the list, or a note on it";
            reading.cast_doubt(line, cause, "say in words what it is, or leave it out");
        }
        false
    }

    /// The earlier tokens, and the later.
    fn in_order(&self) -> (&[Token], &[Token]) {
        if self.is_before {
            (self.near, self.own)
        } else {
            (self.own, self.near)
        }
    }

    fn gap(&self) -> Gap {
        self.in_order().1[0].gap
    }

    /// Whether the gap has no more of something than the candidate has within it.
    fn is_usual(&self, part: fn(Gap) -> u8) -> bool {
        part(self.gap()) == 0
            || self.own[1..]
                .iter()
                .any(|it| part(it.gap) >= part(self.gap()))
    }

    fn continues_numbering(&self, steps: usize) -> bool {
        let (earlier, later) = self.in_order();
        let last = earlier.iter().rev().take(REACH).find_map(Token::label);
        last.is_some_and(|last| Some(last + 1) == later.iter().take(REACH).find_map(Token::label))
            && self.gap().breaks <= Break::Words
            && self.is_usual(|gap| gap.lines_between)
            && 2 * self.own.iter().filter_map(Token::label).count() >= steps
    }

    /// Whether the two are parted by no more than the candidate's own steps are. A word after a
    /// step is a comment, but after a lone number it is a unit.
    fn is_unbroken(&self, is_lone_number: bool) -> bool {
        let (
            Self {
                own,
                near,
                is_before,
            },
            gap,
        ) = (*self, self.gap());
        let has_no_lead = match is_before {
            true => own[0].lead == Lead::None && matches!(near[0].lead, Lead::None | Lead::Opening),
            false => near[0].words == 0,
        };
        let is_bare = has_no_lead
            && near[1..].iter().all(|it| it.lead == Lead::None)
            && near.iter().all(|it| it.remark <= u8::from(!is_lone_number));
        (gap.breaks == Break::None || (gap.breaks == Break::Words && gap.is_new_line && is_bare))
            && self.is_usual(|gap| gap.lines_between)
            && self.is_usual(|gap| gap.closing_brackets)
            && self.is_usual(|gap| gap.opens_bracket.into())
            && (!is_lone_number || self.is_usual(|gap| gap.is_new_line.into()))
    }
}
