//! "Show me": a tour from each start, or the reason why there is none.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex};

use serde::Serialize;

use super::shape::cells;
use crate::board::{Board, Square};
use crate::budget::Budget;
use crate::explain;
use crate::scope::{Closed, Scope};
use crate::search::{self, Answer};

/// Searches stop on work done, so that every build gives the same page.
const WORK: u64 = 300_000;
const MOST_FAILURES: usize = 3;
const LONGEST_REASON: usize = 400;

/// `Answers` in `templates/scripts/practice.js`. Of a start that is in none of these, nothing is known.
#[derive(Default, Serialize)]
pub struct Answers {
    /// A closed tour, which serves for every start.
    ring: Option<Vec<usize>>,
    /// Each serves for both of its ends.
    paths: Vec<Vec<usize>>,
    /// Why the board has no tour at all.
    none: Option<String>,
    /// Starts that have no tour, and why.
    barren: Vec<(usize, String)>,
}

impl Answers {
    /// A board is on two pages at least, and `serve` makes those again at every edit.
    pub fn of(board: &Board, closed: Closed) -> Arc<Self> {
        type Known = HashMap<(Board, Closed), Arc<Answers>>;
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().expect("nothing panics while it is held");
        let key = (board.clone(), closed);
        let found = known().get(&key).cloned();
        let answers = found.unwrap_or_else(|| Arc::new(Self::find(board, closed)));
        known().insert(key, Arc::clone(&answers));
        answers
    }

    /// For `Closed::Either`, a board with a closed tour needs only that.
    fn find(board: &Board, closed: Closed) -> Self {
        let scope = Scope::new(board.clone());
        let mut answers = Self::default();
        let ring = decide(&scope.clone().with_closed(Closed::Yes));
        match (ring, closed) {
            (Some(Ok(squares)), _) => answers.ring = Some(cells(board, &squares)),
            (other, Closed::Yes) => answers.none = other.and_then(Result::err),
            _ => match decide(&scope) {
                Some(Err(reason)) => answers.none = Some(reason),
                _ => answers.try_each_start(&scope),
            },
        }
        answers
    }

    fn try_each_start(&mut self, scope: &Scope) {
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
            match decide(&from_here) {
                None => failures += 1,
                Some(Err(reason)) => self.barren.push((board.cell(start), reason)),
                Some(Ok(squares)) => {
                    for symmetry in board.symmetries() {
                        let image = Vec::from_iter(squares.iter().map(|&it| symmetry.apply(it)));
                        if served.insert(image[0]) | served.insert(image[image.len() - 1]) {
                            self.paths.push(cells(board, &image));
                        }
                    }
                }
            }
        }
    }
}

/// A tour, or the reason why there is none. Nothing if a short search does not tell.
fn decide(scope: &Scope) -> Option<Result<Vec<Square>, String>> {
    let meter = Budget::default().start().glance(WORK);
    Some(match search::decide(scope, &meter).ok()? {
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
    use crate::tour::Tour;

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
            let answers = Answers::find(&board, Closed::Either);
            let squares: Vec<_> = (0..board.cell_count() as u32)
                .map(|cell| board.at(cell / board.cols(), cell % board.cols()))
                .collect();
            let mut ends = BTreeSet::new();
            for path in &answers.paths {
                Tour::new(board.clone(), path.iter().map(|&it| squares[it]).collect()).unwrap();
                ends.extend([path[0], path[path.len() - 1]]);
            }
            assert_eq!(ends.len(), starts, "{size}");
            assert_eq!(answers.barren.len(), squares.len() - starts, "{size}");
            assert!(answers.barren.iter().all(|(cell, _)| !ends.contains(cell)));
            assert!(Answers::find(&board, Closed::Yes).none.is_some());
        }
    }
}
