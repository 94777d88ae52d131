//! Proposes the stretches of a text that may be answers. They overlap freely.
//!
//! Each token is in a bounded number of them, so the work is linear in the text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::evidence::Evidence;
use super::interpret::interpret;
use super::reading::{LONG, Layout, Reading};
use super::setting::Setting;
use super::tokens::{
    Break, Gap, Lead, Place, Text, Token, cut, lines_in, numbers_in, squares_in, within,
};
use super::{doubts, edges, views};

/// How many passages in a row are tried together.
const WIDEST_WINDOW: usize = 4;
/// How many lines or passages may be left off each end of a stretch.
const MOST_TRIMMED: usize = 2;
/// Three squares, or three pairs, are the least that can beat chance.
const FEWEST_NUMBERS: usize = 6;

pub struct Candidate {
    pub reading: Reading,
    /// Its first and last token.
    pub span: (Place, Place),
    /// Its evidence, less the cost of ending where it does.
    pub worth: i64,
}

struct Proposer<'a> {
    text: &'a Text,
    setting: &'a Setting<'a>,
    found: Vec<Candidate>,
}

/// How well a stretch was read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Poor,
    Convincing,
    /// It is all whole tours, so nothing that overlaps it can be better.
    Settled,
}

pub fn propose(text: &Text, setting: &Setting) -> Vec<Candidate> {
    let (tokens, found) = (&text.tokens[..], Vec::new());
    let mut proposer = Proposer {
        text,
        setting,
        found,
    };
    let mut open: Vec<Range<usize>> = Vec::new();
    for passage in cut(tokens, 0..tokens.len(), |gap| gap.breaks > Break::None) {
        if proposer.divide(tokens, passage.clone()) < Fit::Settled {
            open.push(passage);
        }
    }
    let known = proposer.found.len();
    for stream in views::streams(text, &open) {
        // Lines that read well in full are not taken apart, or a step could be dropped from each.
        let fit = match stream.is_unbroken {
            true => proposer.fit_of(&stream.tokens),
            false => proposer.divide_view(&stream.tokens),
        };
        for column in stream.columns().filter(|_| fit == Fit::Poor) {
            proposer.divide_view(&column);
        }
    }
    // Lines that reach every square need no others, and must not lose their last to a window.
    let full = proposer.found[known..]
        .iter()
        .filter(|it| it.reading.evidence.is_mostly_legal() && it.reading.evidence.missing == 0);
    let full: BTreeMap<Place, Place> = full.map(|it| it.span).collect();
    open.retain(|passage| {
        let place = tokens[passage.end - 1].place();
        full.range(..=place)
            .next_back()
            .is_none_or(|(_, &last)| last < place)
    });
    for passages in open.chunk_by(|one, next| one.end == next.start) {
        proposer.join(passages);
    }
    for view in views::slices(tokens, &open) {
        let known = proposer.found.len();
        if proposer.offer(&view, 0..view.len()) == Fit::Poor {
            proposer.found.truncate(known);
        }
    }
    for (view, [length, other]) in views::two_lists(tokens) {
        let known = proposer.found.len();
        proposer.offer(&view, 0..view.len());
        for Candidate { reading, .. } in proposer.found[known..]
            .iter_mut()
            .filter(|_| length != other)
        {
            let cause = format!("this list has {other} numbers, and the one before has {length}");
            reading.cast_doubt(
                view[1].line as usize,
                cause,
                "give both coordinates of every step",
            );
        }
    }
    proposer.found
}

/// What it costs to end an answer at a gap.
fn cost(token: Option<&Token>) -> i64 {
    match token.map(|token| token.gap) {
        Some(gap) if gap.is_wide() => 0,
        Some(gap) if gap.breaks == Break::Words || gap.closing_brackets > 1 => 1,
        Some(_) => 3,
        None => 0,
    }
}

/// Whether it has enough data, and no more numbers than a board with such coordinates has room for.
fn may_be_answer(tokens: &[Token]) -> bool {
    let (count, most) = (numbers_in(tokens).filter(|&it| it > 0))
        .fold((0, 0), |(count, most), it| (count + 1, it.max(most)));
    match squares_in(tokens) {
        0 => {
            count > 0 && tokens.len() >= FEWEST_NUMBERS && count / 5 <= (i64::from(most) + 1).pow(2)
        }
        squares => 2 * squares >= FEWEST_NUMBERS,
    }
}

impl Proposer<'_> {
    fn fit_of(&self, tokens: &[Token]) -> Fit {
        match interpret(tokens, self.text, self.setting) {
            Ok(reading) if reading.is_convincing() => Fit::Convincing,
            _ => Fit::Poor,
        }
    }

    /// Reads one stretch, and keeps it if it beats chance.
    fn offer(&mut self, all: &[Token], range: Range<usize>) -> Fit {
        let tokens = &all[range.clone()];
        if !may_be_answer(tokens) {
            return Fit::Poor;
        }
        let Ok(mut reading) = interpret(tokens, self.text, self.setting) else {
            return Fit::Poor;
        };
        let has_words = tokens[1..].iter().any(|it| it.words != 0);
        let is_among_words = has_words || !matches!(tokens[0].lead, Lead::None | Lead::Opening);
        let crosses = tokens[1..]
            .iter()
            .any(|it| it.words != 0 && it.gap.breaks > Break::None);
        let (board, is_given) = (
            reading.path.board(),
            self.setting.board.is_some() && !reading.is_misfit,
        );
        let is_far_fetched = match reading.layout {
            // Any count is a king's tour of one row.
            _ if !is_given && board.rows().min(board.cols()) == 1 => true,
            Layout::Flat => crosses && !reading.is_whole(),
            Layout::Grid
                if reading.is_misfit && reading.evidence.missing > reading.evidence.steps =>
            {
                true
            }
            Layout::Grid => crosses && !reading.evidence.is_convincing(),
            _ => false,
        };
        if is_far_fetched
            || !reading.is_plausible(is_among_words && reading.layout != Layout::Grid)
            || edges::runs_on(all, &range, &mut reading)
        {
            return Fit::Poor;
        }
        doubts::examine(&mut reading, tokens, self.text);
        let costs = [
            cost(tokens.first().filter(|_| range.start > 0)),
            cost(all.get(range.end)),
        ];
        let is_piece =
            reading.evidence.flaws > 0 && 3 * reading.evidence.missing > reading.evidence.steps;
        if costs.contains(&3)
            && (is_piece || (!is_given && !reading.is_whole() && reading.layout == Layout::Grid))
        {
            reading.cast_doubt(
                reading.lines.0,
                "it is unclear where this answer starts and ends",
                doubts::LIST_ALONE,
            );
        }
        let is_certain = reading.is_whole() && reading.doubt.is_none();
        // Nothing outweighs a whole tour that stands apart, but a longer one.
        let bonus =
            match is_certain && (costs.iter().all(|&it| it <= 1) || self.setting.board.is_some()) {
                true if !reading.is_misfit => 1000 * reading.evidence.steps as i64,
                _ => -3 * i64::from(crosses && !reading.is_whole()),
            };
        // On a board that is not given, a short list may be how a longer one starts.
        let may_go_on = !is_given
            && reading.layout != Layout::Grid
            && reading.evidence.steps <= 20
            && costs[1] > 0;
        let fit = match reading.is_convincing() {
            true if is_certain && !may_go_on => Fit::Settled,
            true => Fit::Convincing,
            false => Fit::Poor,
        };
        self.found.push(Candidate {
            worth: (reading.score() + bonus - 2 - costs[0] - costs[1]).max(1),
            span: (tokens[0].place(), tokens[tokens.len() - 1].place()),
            reading,
        });
        fit
    }

    /// A stretch, and the same without the short lines at its ends: a size, say, or a count.
    fn offer_trimmed(&mut self, all: &[Token], range: Range<usize>) -> Fit {
        let (known, fit) = (self.found.len(), self.offer(all, range.clone()));
        if fit == Fit::Settled {
            return fit;
        }
        // A line that is like the others may still be a note, but it cannot hide a good reading.
        let is_promising = self.found.len() > known;
        let lines = lines_in(&all[range.clone()]).map(<[Token]>::len);
        let usual = lines.clone().nth(lines.clone().count() / 2).unwrap_or(0);
        let cuts = |lines: &mut dyn Iterator<Item = usize>| {
            let short = lines
                .take(MOST_TRIMMED)
                .take_while(|&it| it <= 4 && (it != usual || (is_promising && it < 3)));
            short.fold(vec![0], |cuts, it| {
                [&cuts[..], &[cuts[cuts.len() - 1] + it]].concat()
            })
        };
        for front in cuts(&mut lines.clone()) {
            for back in cuts(&mut lines.clone().rev()) {
                if (1..range.len()).contains(&(front + back)) {
                    self.offer(all, range.start + front..range.end - back);
                }
            }
        }
        fit
    }

    /// A stretch, its parts between its strongest gaps, and its tiles.
    fn divide(&mut self, all: &[Token], range: Range<usize>) -> Fit {
        let fit = self.offer_trimmed(all, range.clone());
        if fit == Fit::Settled || range.len() < FEWEST_NUMBERS {
            return fit;
        }
        let strongest = all[range.start + 1..range.end]
            .iter()
            .map(|it| it.gap)
            .max();
        let parts = || cut(all, range.clone(), |gap| Some(gap) == strongest);
        if strongest != Some(Gap::default())
            && (fit == Fit::Poor || parts().any(|part| 2 * part.len() > range.len()))
        {
            let fits = parts().map(|part| self.divide(all, part));
            if fits.min() == Some(Fit::Settled) {
                return Fit::Settled;
            }
        }
        if fit == Fit::Poor {
            self.tile(all, range)
        } else {
            fit
        }
    }

    /// Answers with nothing between them: as many lines as the board has rows, or squares, or as
    /// many columns as it has.
    fn tile(&mut self, all: &[Token], range: Range<usize>) -> Fit {
        let lines: Vec<Range<usize>> = cut(all, range.clone(), |gap| gap.is_new_line).collect();
        let width = lines[lines.len() / 2].len();
        let (rows, cols, squares) = self.setting.board.map_or((width, lines.len(), 0), |board| {
            (
                board.rows() as usize,
                board.cols() as usize,
                board.square_count(),
            )
        });
        for height in [rows, squares]
            .into_iter()
            .filter(|it| (3..lines.len()).contains(it))
        {
            for skipped in
                (0..=MOST_TRIMMED).chain(Some(lines.len() % height).filter(|&it| it > MOST_TRIMMED))
            {
                let tiles = lines[skipped..].chunks_exact(height);
                let fits = tiles.map(|tile| self.offer(all, tile[0].start..tile[height - 1].end));
                if fits.min() == Some(Fit::Settled)
                    && lines.len().is_multiple_of(height)
                    && skipped == 0
                {
                    return Fit::Settled;
                }
            }
        }
        let grids = views::side_by_side(&all[range.clone()], cols);
        for (index, grid) in grids.iter().enumerate() {
            let known = self.found.len();
            self.offer(grid, 0..grid.len());
            // They share their lines, so each stands for an equal part of the tokens.
            let share = &all[range.start + index * grid.len()..][..grid.len()];
            for candidate in &mut self.found[known..] {
                candidate.span = (share[0].place(), share[share.len() - 1].place());
            }
        }
        Fit::Poor
    }

    /// Tokens that were picked out of the text. Steps may lie in what was left behind.
    fn divide_view(&mut self, view: &[Token]) -> Fit {
        let known = self.found.len();
        let fit = self.divide(view, 0..view.len());
        for mut candidate in self.found.split_off(known) {
            let Candidate {
                reading,
                worth,
                span,
            } = &mut candidate;
            let Evidence {
                steps,
                flaws,
                missing,
                ..
            } = reading.evidence;
            let (own, all) = (within(view, *span), within(&self.text.tokens, *span));
            // What lies in one paragraph has been offered already, and beside its true neighbours.
            let is_new =
                own.len() < all.len() || all.iter().skip(1).any(|it| it.gap.breaks > Break::Words);
            let is_enough = match reading.layout {
                Layout::Grid | Layout::Flat => reading.is_convincing(),
                _ => missing < steps,
            };
            let left_behind = if squares_in(own) > 0 {
                squares_in(all).saturating_sub(squares_in(own))
            } else {
                all.len().saturating_sub(own.len())
            };
            if flaws > 0
                && (1..=left_behind).contains(&missing)
                && own.iter().all(|it| it.label().is_none())
            {
                reading.cast_doubt(
                    reading.lines.0,
                    "steps were picked out of these lines, and some may have been missed",
                    doubts::LIST_ALONE,
                );
            }
            *worth -= 3;
            self.found
                .extend((is_new && is_enough && *worth > 0).then_some(candidate));
        }
        fit
    }

    /// Passages that follow one another: every few, each paragraph, and all of them.
    fn join(&mut self, passages: &[Range<usize>]) {
        let tokens = &self.text.tokens[..];
        let mut groups: Vec<&[Range<usize>]> = Vec::new();
        let paragraphs = passages.chunk_by(|_, next| !tokens[next.start].gap.is_wide());
        for paragraph in paragraphs
            .filter(|it| it.len() < passages.len())
            .chain([passages])
        {
            let is_long = paragraph[paragraph.len() - 1].end - paragraph[0].start > LONG;
            let most = if is_long { 0 } else { MOST_TRIMMED };
            for front in 0..=most {
                let ends = (0..=most).filter_map(|back| paragraph.len().checked_sub(back));
                groups.extend(
                    ends.filter(|end| *end > front + WIDEST_WINDOW)
                        .map(|end| &paragraph[front..end]),
                );
            }
        }
        let windows = (2..=WIDEST_WINDOW).flat_map(|width| passages.windows(width));
        for group in groups.into_iter().chain(windows) {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let has_squares = |range: Range<usize>| tokens[range].iter().any(Token::is_square);
            if !has_squares(first.start..last.end)
                || (has_squares(first.clone()) && has_squares(last.clone()))
            {
                let fit = self.offer_trimmed(tokens, first.start..last.end);
                if fit == Fit::Poor && group.len() == 2 {
                    self.tile(tokens, first.start..last.end);
                }
            }
        }
    }
}
