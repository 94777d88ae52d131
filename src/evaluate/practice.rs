//! "Show me": a tour from each start, or the reason why there is none.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::cached::Cached;
use super::{Answers, PracticeBoard};
use crate::board::{Board, Square};
use crate::book::Book;
use crate::budget::Budget;
use crate::explain;
use crate::scope::{Closed, Scope};
use crate::search::Answer;
use crate::tour::{Path, Tour};

/// Searches stop on work done, so that every build gives the same page.
const WORK: u64 = 300_000;
const MOST_FAILURES: usize = 3;
const LONGEST_REASON: usize = 400;

/// The boards of each practice. One that several have is searched once.
pub fn boards(book: &Book, cached: &Cached) -> IndexMap<String, Vec<PracticeBoard>> {
    let mut known = HashMap::new();
    let mut practices = IndexMap::new();
    for (id, practice) in &book.practices {
        let boards = practice.boards.iter().map(|(_, board)| {
            let find = || PracticeBoard {
                board: board.clone(),
                any: Answers::find(board, Closed::Either, cached).into(),
                closed: Answers::find(board, Closed::Yes, cached).into(),
            };
            known.entry(board).or_insert_with(find).clone()
        });
        practices.insert(id.clone(), boards.collect());
    }
    practices
}

impl PracticeBoard {
    /// Whether Show me can play one of a scope's tours.
    pub(super) fn plays(&self, scope: &Scope) -> bool {
        self.board == *scope.board() && self.played().any(|path| is_solution(&path, scope))
    }

    /// Whether Show me says that a scope has no tour.
    pub(super) fn denies(&self, scope: &Scope) -> bool {
        let denies = |answers: &Answers| {
            let mut barren = answers.barren.iter();
            answers.none.is_some() || barren.any(|(start, _)| scope.start == Some(*start))
        };
        self.board == *scope.board()
            && (denies(&self.any) || (scope.closed == Closed::Yes && denies(&self.closed)))
    }

    /// A closed tour that is found serves both goals.
    fn played(&self) -> impl Iterator<Item = Path> {
        let Answers { ring, paths, .. } = &*self.any;
        let turned = (ring.iter())
            .flat_map(|ring| (0..ring.len()).map(|at| [&ring[at..], &ring[..at]].concat()));
        let reversed = paths.iter().map(|it| it.iter().rev().copied().collect());
        (turned.chain(paths.iter().cloned()).chain(reversed))
            .map(|squares| Path::new(self.board.clone(), squares))
    }
}

pub(super) fn is_solution(path: &Path, scope: &Scope) -> bool {
    // The ends are cheap to compare, and a gallery may have thousands of tours.
    let is_at = |wanted: Option<Square>, end| wanted.is_none() || wanted.as_ref() == end;
    path.board() == scope.board()
        && is_at(scope.start, path.squares().first())
        && is_at(scope.end, path.squares().last())
        && Tour::check(path.clone()).is_ok_and(|tour| scope.admits(&tour))
}

impl Answers {
    /// For `Closed::Either`, a board with a closed tour needs only that.
    fn find(board: &Board, closed: Closed, cached: &Cached) -> Self {
        let scope = Scope::new(board.clone());
        let mut answers = Self::default();
        let ring = decide(&scope.clone().with_closed(Closed::Yes), cached);
        match (ring, closed) {
            (Some(Ok(squares)), _) => answers.ring = Some(squares),
            (other, Closed::Yes) => answers.none = other.and_then(Result::err),
            _ => match decide(&scope, cached) {
                Some(Err(reason)) => answers.none = Some(reason),
                _ => answers.try_each_start(&scope, cached),
            },
        }
        answers
    }

    fn try_each_start(&mut self, scope: &Scope, cached: &Cached) {
        let board = scope.board();
        let (mut served, mut failures) = (BTreeSet::new(), 0);
        for start in board.squares() {
            if served.contains(&start) || failures == MOST_FAILURES {
                continue;
            }
            let from_here = Scope {
                start: Some(start),
                ..scope.clone()
            };
            match decide(&from_here, cached) {
                None => failures += 1,
                Some(Err(reason)) => self.barren.push((start, reason)),
                Some(Ok(squares)) => {
                    for symmetry in board.symmetries() {
                        let image = Vec::from_iter(squares.iter().map(|&it| symmetry.apply(it)));
                        if served.insert(image[0]) | served.insert(image[image.len() - 1]) {
                            self.paths.push(image);
                        }
                    }
                }
            }
        }
    }
}

/// A tour, or the reason why there is none. Nothing if a short search does not tell.
fn decide(scope: &Scope, cached: &Cached) -> Option<Result<Vec<Square>, String>> {
    let meter = Budget::default().start().glance(WORK);
    Some(match cached.searches().decide(scope, &meter).ok()? {
        Answer::Found(tour) => Ok(tour.squares().to_vec()),
        Answer::Refuted(refutation) => Err(Some(explain::summary(&refutation))
            .filter(|reason| reason.len() <= LONGEST_REASON)
            .unwrap_or_else(|| "The proof goes through many cases.".into())),
        Answer::Exhausted => Err(explain::EXHAUSTED.into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_start_gets_a_real_tour_or_a_reason_and_never_both() {
        for (size, starts) in [
            ("5x5", 13),
            ("3x7", 10),
            ("4x5", 10),
            ("7x7", 25),
            ("1x1", 1),
        ] {
            let board: Board = size.parse().unwrap();
            let cached = Cached::default();
            let answers = Answers::find(&board, Closed::Either, &cached);
            let mut ends = BTreeSet::new();
            for path in &answers.paths {
                Tour::new(board.clone(), path.clone()).unwrap();
                ends.extend([path[0], path[path.len() - 1]]);
            }
            assert_eq!(ends.len(), starts, "{size}");
            assert_eq!(
                answers.barren.len(),
                board.square_count() - starts,
                "{size}"
            );
            assert!(answers.barren.iter().all(|(cell, _)| !ends.contains(cell)));
            assert!(Answers::find(&board, Closed::Yes, &cached).none.is_some());
        }
    }
}
