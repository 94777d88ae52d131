//! Which stretches of a text are answers.
//!
//! A stretch is read whole, and only if that goes badly is it cut at its strongest breaks. Nothing
//! is left out of a stretch except an aside: a square or two, or a few numbers, at its edge and set
//! apart by words of their own.

use std::ops::Range;

use super::reading::{LONG, Reading, best, best_in_turn};
use super::tokens::{Gap, Stanza, Token, Tokens};
use super::{LineMistake, Setting, grid, list, margins};
use crate::mistake::Mistake;

/// Fewer steps than this cannot be told from a remark.
const FEWEST_STEPS: usize = 4;
/// A stretch of this many steps is an answer even beside a much longer one.
const SUBSTANTIAL: usize = 8;

/// A stretch, and the best that can be made of it.
struct Block {
    tokens: Range<usize>,
    reading: Result<Reading, LineMistake>,
}

struct Reader<'a> {
    text: &'a Tokens,
    setting: &'a Setting<'a>,
}

/// Every answer in a text, in order. There is at least one, though it may be unreadable.
pub fn answers(text: &Tokens, setting: &Setting) -> Vec<Result<Reading, LineMistake>> {
    let reader = Reader { text, setting };
    // A number or two between lines of squares, such as a count of moves, does not part them.
    let all = &text.stanzas;
    let is_with_squares = |index: usize| {
        let has_squares = |index: usize| all.get(index).is_some_and(|stanza| stanza.has_squares);
        has_squares(index)
            || (all[index].tokens.len() <= 2
                && has_squares(index.wrapping_sub(1))
                && has_squares(index + 1))
    };
    let (mut blocks, mut start) = (Vec::new(), 0);
    for (index, stanza) in all.iter().enumerate() {
        if index + 1 == all.len() || is_with_squares(index) != is_with_squares(index + 1) {
            blocks.extend(reader.read(start..stanza.tokens.end));
            start = stanza.tokens.end;
        }
    }
    reader.choose(blocks)
}

impl Reader<'_> {
    fn tokens(&self, range: &Range<usize>) -> &[Token] {
        &self.text.all[range.clone()]
    }

    /// How many squares it names, or else how many numbers it has.
    fn size(&self, range: &Range<usize>) -> usize {
        match self
            .tokens(range)
            .iter()
            .filter(|token| token.is_square())
            .count()
        {
            0 => self.tokens(range).iter().filter_map(Token::number).count(),
            squares => squares,
        }
    }

    fn stanzas(&self, range: &Range<usize>) -> &[Stanza] {
        let all = &self.text.stanzas;
        &all[all.partition_point(|stanza| stanza.tokens.end <= range.start)
            ..all.partition_point(|stanza| stanza.tokens.start < range.end)]
    }

    fn is_small(&self, stanza: &Stanza) -> bool {
        stanza.tokens.len() < 4 * FEWEST_STEPS
            && self.size(&stanza.tokens) < if stanza.has_squares { 3 } else { FEWEST_STEPS }
    }

    /// Whether a line at the edge of a list, for all its words, shows itself to be one of the steps.
    fn is_step(&self, edge: &Stanza, body: &Stanza) -> bool {
        let (line, list) = (self.tokens(&edge.tokens), self.tokens(&body.tokens));
        let label = line.iter().find_map(Token::label);
        if edge.tokens.start > body.tokens.start {
            let last_label = list.iter().rev().find_map(Token::label);
            return self.starts_with_step(edge)
                || label.is_some_and(|label| Some(label - 1) == last_label);
        }
        let squares = |tokens: &'_ [Token]| tokens.iter().find(|token| token.is_square()).copied();
        let other_start = squares(line)
            .zip(squares(list))
            .is_some_and(|(start, first)| start.is_start && start.kind != first.kind);
        other_start
            || label.is_some_and(|label| {
                Some(label + 1) == list.iter().find_map(Token::label) && !line[0].follows_word
            })
    }

    /// Whether a stanza opens with a square or a pair, on the very next line.
    fn starts_with_step(&self, stanza: &Stanza) -> bool {
        let first = self.text.all[stanza.tokens.start];
        !first.follows_word
            && !first.gap.has_prose
            && first.gap.blank_lines == 0
            && (stanza.has_squares || self.size(&stanza.tokens) > 1)
    }

    /// The stretch itself, and the stretch without the asides at one edge or both.
    fn trimmings(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        let stanzas = self.stanzas(range);
        let is_body = |stanza: &Stanza| !self.is_small(stanza);
        let (Some(first), Some(last)) = (
            stanzas.iter().position(is_body),
            stanzas.iter().rposition(is_body),
        ) else {
            return vec![range.clone()];
        };
        let is_parted = |stanza: &Stanza| self.text.all[stanza.tokens.start].gap.has_prose;
        // What has the body's own words, or has none and touches it, is more of the body.
        let is_aside = |aside: &Stanza, body: &Stanza, later: &Stanza| match aside.words {
            _ if self.is_step(aside, body) => false,
            None => is_parted(later),
            _ if aside.is_opening && aside.tokens.start < body.tokens.start => is_parted(later),
            words => words != body.words,
        };
        let mut starts = vec![range.start];
        for index in (first.saturating_sub(1)..=first).filter(|&index| index > 0) {
            if is_aside(&stanzas[index - 1], &stanzas[first], &stanzas[index]) {
                starts.push(stanzas[index].tokens.start);
            }
        }
        let mut ends = vec![range.end];
        for (index, aside) in stanzas.iter().enumerate().skip(last + 1).take(2) {
            if is_aside(aside, &stanzas[last], aside) {
                ends.push(stanzas[index - 1].tokens.end);
            }
        }
        starts
            .iter()
            .flat_map(|&start| ends.iter().map(move |&end| start..end))
            .collect()
    }

    fn interpret(&self, tokens: &[Token]) -> Result<Reading, LineMistake> {
        let setting = self.setting;
        if tokens.iter().any(Token::is_square) {
            return best(list::of_squares(tokens, setting));
        }
        let labels = &self.text.file_labels;
        let uncommented = margins::without_comment_marks(tokens);
        let grids = uncommented
            .as_deref()
            .into_iter()
            .chain([tokens])
            .flat_map(|tokens| grid::readings(tokens, labels, setting));
        // A first line that gives the number of pairs is no part of them.
        let is_counted = matches!(tokens, [_, row, col, ..] if row.gap.is_new_line && !col.gap.is_new_line)
            && tokens[0]
                .number()
                .is_some_and(|count| 2 * count as i64 + 1 == tokens.len() as i64);
        let lists = list::of_numbers(&tokens[usize::from(is_counted)..], setting);
        if is_long_and_paired(tokens) {
            best_in_turn(lists, grids)
        } else {
            best_in_turn(grids, lists)
        }
    }

    fn read(&self, range: Range<usize>) -> Vec<Block> {
        let reading = best(
            self.trimmings(&range)
                .iter()
                .map(|trimmed| self.interpret(self.tokens(trimmed))),
        );
        let whole = Block {
            tokens: range.clone(),
            reading,
        };
        // Two tours read as one repeat a whole board, so a few faults are no reason to cut.
        if whole
            .reading
            .as_ref()
            .is_ok_and(|reading| reading.faults * 4 < reading.steps() && !reading.is_misfit)
        {
            return vec![whole];
        }
        let whole = self
            .side_by_side(&range)
            .filter(|joined| self.cost(joined) < self.cost(&whole))
            .unwrap_or(whole);
        match self.cut(&range) {
            Some(parts)
                if parts.iter().map(|part| self.cost(part)).sum::<usize>() < self.cost(&whole) =>
            {
                parts
            }
            _ => vec![whole],
        }
    }

    /// MATLAB and R print a wide grid as several narrower ones, each under a heading.
    fn side_by_side(&self, range: &Range<usize>) -> Option<Block> {
        // One stanza may reach far beyond the range, and is no two slices anyway.
        self.stanzas(range).get(1)?;
        let is_slice = |stanza: &&Stanza| stanza.words.is_none() && !stanza.has_squares;
        let lines = |stanza: &Stanza| {
            Vec::from_iter(
                self.tokens(&stanza.tokens)
                    .chunk_by(|_, next| !next.gap.is_new_line),
            )
        };
        let slices: Vec<Vec<&[Token]>> = self
            .stanzas(range)
            .iter()
            .filter(is_slice)
            .map(lines)
            .collect();
        let rows = slices.get(1)?.len();
        if rows < 2 || slices.iter().any(|slice| slice.len() != rows) {
            return None;
        }
        let mut joined = Vec::new();
        for row in 0..rows {
            let start = joined.len();
            joined.extend(
                slices
                    .iter()
                    .flat_map(|slice| slice[row])
                    .map(|&token| token.with_gap(Gap::default())),
            );
            joined[start].gap.is_new_line = true;
        }
        let reading = self
            .interpret(&joined)
            .ok()
            .filter(|reading| reading.is_plausible)?;
        Some(Block {
            tokens: range.clone(),
            reading: Ok(reading),
        })
    }

    fn cost(&self, block: &Block) -> usize {
        let unread = 2 * self.size(&block.tokens);
        block
            .reading
            .as_ref()
            .map_or(unread, |reading| reading.faults.min(unread))
    }

    /// The parts between the strongest breaks, unless one is too small to be an answer or an aside.
    fn cut(&self, range: &Range<usize>) -> Option<Vec<Block>> {
        let tokens = self.tokens(range);
        let strongest = tokens[1..].iter().map(|token| token.gap).max()?;
        let is_break = |token: &Token| token.gap == strongest || token.gap.has_prose;
        let (mut parts, mut start) = (Vec::new(), range.start);
        for part in tokens.chunk_by(|_, next| !is_break(next)) {
            let part = start..start + part.len();
            start = part.end;
            if strongest.has_prose
                && self
                    .stanzas(&part)
                    .iter()
                    .all(|stanza| self.is_small(stanza))
            {
                continue;
            }
            if self.size(&part) < FEWEST_STEPS {
                return None;
            }
            parts.push(part);
        }
        // Reading costs as much as the board, so parts that cannot come near to filling it are not tried.
        let largest = parts.iter().map(|part| self.size(part)).max()?;
        if self
            .setting
            .board
            .is_some_and(|board| board.square_count() > 4 * largest)
            && !strongest.has_prose
        {
            return None;
        }
        Some(parts.into_iter().flat_map(|part| self.read(part)).collect())
    }

    /// The blocks that look like answers, or else the one that comes nearest.
    fn choose(&self, mut blocks: Vec<Block>) -> Vec<Result<Reading, LineMistake>> {
        let steps = |block: &Block| {
            block
                .reading
                .as_ref()
                .ok()
                .filter(|reading| reading.is_plausible)
                .map(Reading::steps)
        };
        if let Some(most) = blocks
            .iter()
            .filter_map(steps)
            .max()
            .filter(|&most| most >= FEWEST_STEPS)
        {
            let is_answer = |block: &Block| match steps(block) {
                Some(steps) => steps >= SUBSTANTIAL || 2 * steps >= most,
                None => 2 * self.size(&block.tokens) >= most && self.is_varied(&block.tokens),
            };
            blocks.retain(is_answer);
            return blocks.into_iter().map(|block| block.reading).collect();
        }
        let is_bare = |block: &Block| {
            self.stanzas(&block.tokens)
                .iter()
                .all(|stanza| stanza.words.is_none())
        };
        let is_attempt = |block: &Block| match &block.reading {
            Ok(reading) if reading.is_plausible => is_bare(block) || reading.steps() > 1,
            _ => {
                self.size(&block.tokens) >= SUBSTANTIAL
                    || (is_bare(block) && self.size(&block.tokens) > 1)
            }
        };
        let nearest = blocks
            .into_iter()
            .filter(is_attempt)
            .max_by_key(|block| self.size(&block.tokens));
        vec![nearest.map_or_else(|| Err((0, nothing_found())), |block| block.reading)]
    }

    /// Whether it has the look of an attempt, rather than of a table of something else.
    fn is_varied(&self, range: &Range<usize>) -> bool {
        let tokens = self.tokens(range);
        let mut numbers: Vec<i32> = tokens.iter().filter_map(Token::number).collect();
        let count = numbers.len();
        numbers.retain(|&number| (0..=2 * count as i64).contains(&number.into()));
        numbers.sort_unstable();
        numbers.dedup();
        self.size(range) > 2 * SUBSTANTIAL
            && (tokens.iter().any(Token::is_square) || 4 * numbers.len() >= 3 * count)
    }
}

/// Whether a long stretch starts in twos, so that it is quicker to try it as a list first.
fn is_long_and_paired(tokens: &[Token]) -> bool {
    let starts_pair = |token: &Token| token.gap.closing_brackets > 0 || token.gap.is_new_line;
    let numbers = tokens.iter().filter(|token| token.number().is_some());
    tokens.len() > LONG && numbers.step_by(2).skip(1).take(3).all(starts_pair)
}

fn nothing_found() -> Mistake {
    Mistake::new("no tour was found before the end of the text").with_hint(
        "expected a grid of step numbers, or a list of squares such as `a1 b3 c5` or `(1,1) (2,3)`",
    )
}
