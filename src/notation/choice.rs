//! The best set of candidates that do not overlap.

use super::candidates::Candidate;
use super::doubts;
use super::interpret::interpret;
use super::reading::Layout;
use super::setting::Setting;
use super::tokens::{Kind, Lead, Text, Token, runs_in, within};

/// They come in the order of the text. Of two sets that are worth the same, it is the tighter.
pub fn choose(mut candidates: Vec<Candidate>, text: &Text, setting: &Setting) -> Vec<Candidate> {
    candidates.sort_by_key(|it| it.span.1);
    let before =
        |index: usize| candidates.partition_point(|it| it.span.1 < candidates[index].span.0);
    // The worth of the best set among the first so many.
    let mut best = vec![(0i64, 0i64)];
    for (index, candidate) in candidates.iter().enumerate() {
        let ((worth, slack), length) = (
            best[before(index).min(index)],
            within(&text.tokens, candidate.span).len(),
        );
        best.push(best[index].max((worth + candidate.worth, slack - length as i64)));
    }
    let (mut is_chosen, mut count) = (vec![false; candidates.len()], candidates.len());
    while let Some(index) = count.checked_sub(1) {
        is_chosen[index] = best[count] != best[index];
        count = if is_chosen[index] {
            before(index).min(index)
        } else {
            index
        };
    }
    let chosen = candidates
        .into_iter()
        .zip(is_chosen)
        .filter_map(|(it, is_chosen)| is_chosen.then_some(it));
    join_pieces(chosen.collect(), text, setting)
}

/// A tour may be told in pieces with any amount of prose between them, and its start may be named
/// long before its moves. Pieces that lead on to one another are one answer.
fn join_pieces(chosen: Vec<Candidate>, text: &Text, setting: &Setting) -> Vec<Candidate> {
    let is_piece =
        |it: &Candidate| it.reading.layout != Layout::Grid && it.reading.evidence.missing > 0;
    let (mut joined, mut chosen, mut reached) = (Vec::new(), chosen.into_iter().peekable(), (0, 0));
    while let Some(first) = chosen.next() {
        let mut pieces = vec![first];
        while let Some(next) = chosen.next_if(|next| is_piece(&pieces[0]) && is_piece(next)) {
            pieces.push(next);
        }
        let span = (pieces[0].span.0, pieces[pieces.len() - 1].span.1);
        let earlier = within(
            &text.tokens,
            (std::mem::replace(&mut reached, span.1), span.0),
        );
        if !is_piece(&pieces[0]) {
            joined.extend(pieces);
            continue;
        }
        let start = runs_in(&earlier[..earlier.len().saturating_sub(1)])
            .filter(|run| run[0].lead == Lead::Start)
            .last();
        let start = start.map(|run| &run[..run.partition_point(|it| it.line == run[0].line)]);
        // A prompt may ask for the row and the column by name, and the list give plain pairs.
        let spell = |it: &Token| match it.kind {
            Kind::RowCol(a, b) | Kind::XY(a, b) if !within(&text.tokens, span)[0].is_square() => {
                [a, b]
                    .map(|number| Token {
                        kind: Kind::Number(number),
                        ..*it
                    })
                    .into()
            }
            _ => vec![*it],
        };
        let start = start.map(|run| Vec::from_iter(run.iter().flat_map(spell)));
        let apart: i64 = pieces.iter().map(|it| it.reading.score()).sum();
        let steps: usize = pieces.iter().map(|it| it.reading.evidence.steps).sum();
        let is_one_paragraph = within(&text.tokens, span)
            .iter()
            .skip(1)
            .all(|it| !it.gap.is_wide());
        let join = |start: &[Token]| {
            let tokens = [start]
                .into_iter()
                .chain(pieces.iter().map(|it| within(&text.tokens, it.span)));
            let tokens: Vec<Token> = tokens.flatten().copied().collect();
            let mut reading = interpret(&tokens, text, setting).ok().filter(|it| {
                it.score() > apart
                    || (is_one_paragraph && it.evidence.repeats == 0 && it.evidence.steps >= steps)
            })?;
            doubts::examine(&mut reading, &tokens, text);
            Some(Candidate {
                worth: reading.score(),
                span: (tokens[0].place(), span.1),
                reading,
            })
        };
        let whole = start
            .as_deref()
            .and_then(join)
            .filter(|it| it.reading.is_whole());
        match whole.or_else(|| (pieces.len() > 1).then(|| join(&[]))?) {
            Some(one) => joined.push(one),
            None => joined.extend(pieces),
        }
    }
    joined
}
