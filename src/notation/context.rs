//! Accounts for everything in a text: it is an answer, or context that the mark names, or a remark.

use std::collections::HashSet;

use super::candidates::Candidate;
use super::doubts::{self, LIST_ALONE};
use super::edges::SUBSTANTIAL;
use super::interpret::interpret;
use super::reading::{Attempt, Layout, Reading};
use super::setting::Setting;
use super::tokens::{Break, Lead, Text, Token, Unclear, numbers_in, squares_in, within};
use crate::board::Square;
use crate::mistake::Mistake;
use crate::tour::Path;

/// The message about a text that has nothing like a tour in it.
pub const NO_TOUR: &str = "no tour was found before the end of the text";

/// A stretch of the text, and what became of it.
enum Part {
    Answer(Box<Attempt>),
    Context(&'static str, (usize, usize)),
    Remark(Vec<Square>),
}

impl Part {
    fn reading(&self) -> Option<&Reading> {
        match self {
            Self::Answer(attempt) => attempt.as_ref().as_ref().ok(),
            _ => None,
        }
    }
}

/// The answers in order. There is at least one, though it may be unreadable.
pub fn account(mut chosen: Vec<Candidate>, text: &Text, setting: &Setting) -> Vec<Attempt> {
    let most = chosen.iter().map(|it| it.reading.evidence.steps).max();
    // A few moves beside a longer answer are a remark.
    chosen.retain(|Candidate { reading, .. }| {
        let steps = reading.evidence.steps;
        reading.layout == Layout::Grid || steps >= SUBSTANTIAL || Some(2 * steps) >= most
    });
    let unread = unread(&chosen, text);
    let Some(most) = most else {
        return vec![nearest(&unread[0], text, setting)];
    };
    suspect_short_ones(&mut chosen, &unread, text);
    let (mut chosen, mut parts) = (chosen.into_iter(), Vec::new());
    for passages in &unread {
        parts.extend(
            passages
                .iter()
                .map(|tokens| sort_out(tokens, most, text, setting)),
        );
        parts.extend(
            chosen
                .next()
                .map(|it| Part::Answer(Box::new(Ok(it.reading)))),
        );
    }
    let readings = Vec::from_iter(parts.iter().filter_map(Part::reading));
    let mut roles = roles(&readings, most, text).into_iter();
    for part in &mut parts {
        if let Some(reading) = part.reading()
            && let Some(Some(role)) = roles.next()
        {
            *part = Part::Context(role, reading.lines);
        }
    }
    gather(parts)
}

/// The passages that are left before each chosen answer, and after the last.
fn unread<'a>(chosen: &[Candidate], text: &'a Text) -> Vec<Vec<&'a [Token]>> {
    let (mut rest, mut gaps) = (&text.tokens[..], Vec::new());
    for Candidate { span, .. } in chosen {
        gaps.push(&rest[..rest.partition_point(|it| it.place() < span.0)]);
        rest = &rest[rest.partition_point(|it| it.place() <= span.1)..];
    }
    let passages = |gap: &'a [Token]| {
        gap.chunk_by(|_, next| next.gap.breaks == Break::None)
            .collect()
    };
    gaps.into_iter().chain([rest]).map(passages).collect()
}

/// Where nothing beats chance, the largest passage is marked only if it is all that the text has.
fn nearest(passages: &[&[Token]], text: &Text, setting: &Setting) -> Attempt {
    let size = |tokens: &[Token]| 2 * squares_in(tokens) + numbers_in(tokens).count();
    let largest = passages
        .iter()
        .rev()
        .max_by_key(|tokens| size(tokens))
        .filter(|it| size(it) > 0);
    let nothing = Mistake::new(NO_TOUR).with_hint(
        "expected a grid of step numbers, or a list of squares such as `a1 b3 c5` or `(1,1) (2,3)`",
    );
    let Some(&tokens) = largest else {
        return Err((0, nothing));
    };
    let attempt = interpret(tokens, text, setting);
    let is_bare = tokens
        .iter()
        .all(|it| it.lead == Lead::None && it.remark == 0);
    let is_scrap = size(tokens) < if is_bare { 3 } else { SUBSTANTIAL };
    let mut reading = attempt.map_err(|mistake| {
        if is_scrap {
            (0, nothing.clone())
        } else {
            mistake
        }
    })?;
    if reading.is_whole()
        && !reading.is_misfit
        && setting.board.is_some()
        && (is_bare || tokens[0].lead == Lead::Opening)
    {
        return Ok(reading);
    }
    if is_scrap {
        reading.doubt = Some((0, nothing));
    }
    doubts::examine(&mut reading, tokens, text);
    if !doubts::is_all_there_is(&reading, tokens, text) {
        let cause = format!(
            "read as {}, this has too few legal moves to be sure that it is the answer",
            reading.form
        );
        reading.cast_doubt(reading.lines.0, cause, LIST_ALONE);
    }
    Ok(reading)
}

/// A path that stops short may go on in something that was not understood.
fn suspect_short_ones(chosen: &mut [Candidate], unread: &[Vec<&[Token]>], text: &Text) {
    for (Candidate { reading, span, .. }, around) in chosen.iter_mut().zip(unread.windows(2)) {
        if reading.evidence.missing == 0 {
            continue;
        }
        let (own, path) = (within(&text.tokens, *span), reading.path.clone());
        let touching = [
            around[0].last().map(|it| (it, own[0])),
            around[1].first().map(|it| (it, it[0])),
        ];
        let is_more = |(near, later): &(&&[Token], Token)| {
            ((!later.gap.is_new_line && later.lead != Lead::Opening)
                || (later.words == 0 && !later.gap.is_wide() && near[0].lead == Lead::None))
                && near.iter().filter(|it| it.is_data()).count() > 2
        };
        let mut suspect = touching
            .into_iter()
            .flatten()
            .find(is_more)
            .map(|(near, _)| &near[0]);
        let remarks = around
            .iter()
            .flatten()
            .filter(|it| squares_in(it) < SUBSTANTIAL);
        let mut visited = HashSet::<Square>::from_iter(path.squares().iter().copied());
        let mut is_fresh = |it: Square| path.board().contains(it) && visited.insert(it);
        let fresh = Vec::from_iter(
            remarks
                .flat_map(|it| it.iter())
                .filter(|it| it.name().is_some_and(&mut is_fresh)),
        );
        let ends = [path.squares()[0], path.squares()[path.squares().len() - 1]];
        let leads_on = |it: &&Token| {
            it.name()
                .is_some_and(|it| ends.iter().any(|&end| path.board().is_move(end, it)))
        };
        if fresh.len() >= reading.evidence.missing {
            suspect = suspect.or(fresh.into_iter().find(leads_on));
        }
        // A grid of the board's size has no room for more, but it may be only an early stage.
        suspect.take_if(|_| reading.layout == Layout::Grid && !reading.is_misfit);
        let is_step = |it: &&Token| it.is_square() || it.number() > Some(0);
        let mut others = around
            .iter()
            .flatten()
            .flat_map(|it| it.iter())
            .filter(is_step);
        if reading.evidence.missing >= reading.evidence.steps {
            suspect = suspect.or(others.nth(2 * own.iter().filter(is_step).count() + SUBSTANTIAL));
        }
        if let Some(token) = suspect {
            reading.cast_doubt(
                token.line as usize,
                "the path stops short, and more of it may be here",
                LIST_ALONE,
            );
        }
    }
}

/// What each reading is, if it is not an answer of its own.
fn roles(readings: &[&Reading], most: usize, text: &Text) -> Vec<Option<&'static str>> {
    let wholes = Vec::from_iter((0..readings.len()).filter(|&it| readings[it].is_whole()));
    let role = |(index, reading): (usize, &&Reading)| {
        let (path, evidence) = (&reading.path, reading.evidence);
        let next = wholes.partition_point(|&whole| whole < index);
        let tour = |at: Option<usize>| Some(&readings[*wholes.get(at?)?].path);
        let (earlier, later) = (tour(next.checked_sub(1)), tour(Some(next)));
        let backwards = Vec::from_iter(path.squares().iter().rev().copied());
        // After an example, most of the same tour may be the writer's own attempt.
        let repeats = |tour: &Path| {
            is_copied(&backwards, tour.squares())
                || ((2 * evidence.steps <= most || evidence.flaws > 0 || reading.doubt.is_some())
                    && is_copied(path.squares(), tour.squares()))
        };
        let is_grid = reading.layout == Layout::Grid;
        let is_sparse = is_grid
            && !reading.is_misfit
            && evidence.missing > evidence.legal
            && evidence.flaws > 2;
        let is_log = evidence.repeats > 3
            || doubts::unclear(reading, text).is_some_and(|it| it.1 != Unclear::Garbled);
        let leads_on = readings
            .get(index + 1)
            .is_some_and(|next| is_stage(path, &next.path));
        Some(match () {
            () if reading.is_whole() => return None,
            () if evidence.flaws == 0 && leads_on => "earlier stages",
            () if is_sparse && evidence.steps < most => "clues",
            () if wholes.is_empty() => return None,
            () if is_grid && later.is_some_and(|tour| agrees(path, tour)) => "clues",
            () if is_grid && evidence.missing == 0 && is_in_order(path) => "a key",
            () if later.is_some_and(|tour| is_copied(path.squares(), tour.squares()))
                || earlier.is_some_and(repeats) =>
            {
                "the same moves again"
            }
            () if !is_grid && is_log && reading.doubt.is_some() => "a log",
            () => return None,
        })
    };
    readings.iter().enumerate().map(role).collect()
}

/// Whether it mostly runs straight along the rows, or the columns, as a list of all squares does.
fn is_in_order(path: &Path) -> bool {
    let leaps = || {
        path.squares().windows(2).map(|it| {
            (
                it[1].file().wrapping_sub(it[0].file()),
                it[1].rank().wrapping_sub(it[0].rank()),
            )
        })
    };
    [(1, 0), (0, 1), (0, -1)]
        .into_iter()
        .any(|way| 3 * leaps().filter(|&leap| leap == way).count() + 3 >= 2 * path.squares().len())
}

/// Whether one path leads to the next, perhaps once its last move is taken back. The two may
/// have had boards of different heights inferred.
fn is_stage(path: &Path, next: &Path) -> bool {
    let (own, other) = (path.squares(), next.squares());
    let shift = next.board().rows() as i32 - path.board().rows() as i32;
    let shared = |shift: i32| {
        own.iter()
            .zip(other)
            .take_while(|(a, b)| a.file() == b.file() && a.rank().wrapping_add(shift) == b.rank())
            .count()
    };
    shared(0).max(shared(shift)) + 1 >= own.len().min(other.len()).max(3)
}

/// Whether a tour has each of a grid's numbers on the same square.
fn agrees(clues: &Path, tour: &Path) -> bool {
    let mut squares = clues.squares().iter().enumerate();
    squares
        .all(|(index, square)| tour.squares().get(clues.number(index) as usize - 1) == Some(square))
}

/// Whether some squares are how a tour starts or ends, in whatever coordinates.
fn is_copied(part: &[Square], tour: &[Square]) -> bool {
    fn distances(squares: &[Square]) -> impl Iterator<Item = i128> {
        let squared = |a: i32, b: i32| (i128::from(a) - i128::from(b)).pow(2);
        squares.iter().map(move |it| {
            squared(it.file(), squares[0].file()) + squared(it.rank(), squares[0].rank())
        })
    }
    let starts = tour
        .len()
        .checked_sub(part.len())
        .into_iter()
        .flat_map(|last| [0, last]);
    starts
        .into_iter()
        .any(|start| distances(part).eq(distances(&tour[start..start + part.len()])))
}

/// What a passage is that no answer took. One that may be an attempt is unreadable.
fn sort_out(tokens: &[Token], most: usize, text: &Text, setting: &Setting) -> Part {
    let (squares, numbers) = (squares_in(tokens), Vec::from_iter(numbers_in(tokens)));
    let lines = (
        tokens[0].line as usize,
        tokens[tokens.len() - 1].line as usize,
    );
    let is_bare = tokens[1..].iter().all(|it| it.lead == Lead::None);
    if (squares > 0 && squares < SUBSTANTIAL)
        || (squares + numbers.len() == 0 && lines.0 == lines.1)
        || tokens.len()
            < if is_bare && tokens[0].lead == Lead::None {
                5
            } else {
                SUBSTANTIAL
            }
    {
        return Part::Remark(tokens.iter().filter_map(Token::name).collect());
    }
    let in_range = |number: &&i32| (0..=most.max(numbers.len()) as i32 + 1).contains(number);
    let distinct = HashSet::<&i32>::from_iter(numbers.iter().filter(in_range)).len();
    let is_numbering = squares == 0
        && is_bare
        && (tokens[0].lead == Lead::None || 2 * numbers.len() > most)
        && distinct >= 5
        && 4 * distinct >= 3 * tokens.len().min(numbers.len() + numbers.len() / 4)
        && !numbers.is_sorted()
        && !numbers.iter().rev().is_sorted();
    let attempt =
        (is_numbering || 2 * tokens.len() >= most).then(|| interpret(tokens, text, setting));
    let is_list = |it: &Reading| {
        let steps = it.evidence.steps;
        matches!(it.layout, Layout::Squares | Layout::Pairs(_))
            && 2 * steps >= most.max(2 * SUBSTANTIAL)
            && 4 * it.evidence.repeats < steps
            && 2 * it.evidence.missing <= it.path.board().square_count()
            && !is_in_order(&it.path)
    };
    match attempt {
        Some(Err(mistake)) if is_numbering => Part::Answer(Box::new(Err(mistake))),
        Some(Ok(mut reading)) if is_numbering || is_list(&reading) => {
            reading.cast_doubt(
                lines.0,
                "this looks like another attempt, but it cannot be read as one",
                "give it in full, or leave it out",
            );
            Part::Answer(Box::new(Ok(reading)))
        }
        _ if squares > 0 => Part::Context("other squares", lines),
        _ if is_bare && 4 * numbers.iter().filter(|&&it| it > 1).count() < tokens.len() => {
            Part::Context("a start board", lines)
        }
        _ => Part::Context("other numbers", lines),
    }
}

/// Names each piece of context in the next answer, or else in the last.
fn gather(parts: Vec<Part>) -> Vec<Attempt> {
    let mut answers: Vec<Attempt> = Vec::new();
    let (mut context, mut remarks) = (Vec::<(&str, (usize, usize))>::new(), Vec::new());
    for part in parts {
        match (part, context.last_mut()) {
            (Part::Context(role, lines), Some(last)) if last.0 == role => last.1.1 = lines.1,
            (Part::Context(role, lines), _) => context.push((role, lines)),
            (Part::Remark(squares), _) => remarks.extend(squares),
            (Part::Answer(answer), _) => {
                answers.push(*answer);
                note(answers.last_mut(), &mut context, &mut remarks);
            }
        }
    }
    // The pieces of one log need only one message.
    let cause = |it: &Attempt| Some(it.as_ref().ok()?.doubt.as_ref()?.1.clone());
    answers.dedup_by(|next, first| cause(first).is_some() && cause(first) == cause(next));
    let last = answers
        .iter_mut()
        .rfind(|it| it.as_ref().is_ok_and(|it| it.doubt.is_none()));
    note(last, &mut context, &mut remarks);
    answers
}

/// The two ends of a tour are often named again, and need no mention.
fn note(
    answer: Option<&mut Attempt>,
    context: &mut Vec<(&'static str, (usize, usize))>,
    remarks: &mut Vec<Square>,
) {
    let Some(Ok(reading @ Reading { doubt: None, .. })) = answer else {
        return;
    };
    let ends = [
        reading.path.squares().first(),
        reading.path.squares().last(),
    ];
    remarks
        .retain(|square| reading.path.board().contains(*square) && !ends.contains(&Some(square)));
    reading.context.append(context);
    reading.remarks.append(remarks);
}
