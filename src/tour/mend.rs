//! Euler's method of mending a path that is stuck.

use std::collections::{BTreeSet, VecDeque};

use super::{Fault, Path, Tour};
use crate::board::{Board, Square};

/// The method is for showing, and larger boards or longer mendings show nothing.
const MOST_SQUARES: usize = 400;
const MOST_REPAIRS: usize = 40;
/// Paths tried on the way to one missing square.
const MOST_TRIED: usize = 20_000;

/// One change to a path. Its ends are alike here, so the one that changes is always put last.
#[derive(Clone)]
pub enum Repair {
    /// The end is joined to the square at `pivot` in `path`, and what followed is walked backwards.
    Reverse { path: Vec<Square>, pivot: usize },
    /// `path` had `kept` squares, and has taken in the rest.
    Extend { path: Vec<Square>, kept: usize },
}

/// The changes that make a path into a tour, or why none were found.
pub fn mend(stuck: &Path) -> Result<(Vec<Repair>, Tour), String> {
    let board = stuck.board();
    let mut missing: BTreeSet<Square> = match &stuck.faults()[..] {
        [] => return Err("it is a tour already, so there is nothing to mend".into()),
        [Fault::Unvisited { squares }] if !stuck.squares().is_empty() => {
            squares.iter().copied().collect()
        }
        _ => {
            return Err(
                "Euler's method mends only a path whose one fault is to miss squares".into(),
            );
        }
    };
    if board.square_count() > MOST_SQUARES {
        return Err(format!(
            "mending is limited to boards of {MOST_SQUARES} squares"
        ));
    }
    let (mut path, mut repairs) = (stuck.squares().to_vec(), Vec::new());
    while !missing.is_empty() {
        let reversals;
        (path, reversals) = reach(board, path, &missing)
            .ok_or("no reversals were found that bring an end next to a missing square")?;
        repairs.extend(reversals);
        let kept = path.len();
        while let Some(next) = next_missing(board, &path, &missing) {
            missing.remove(&next);
            path.push(next);
        }
        repairs.push(Repair::Extend {
            path: path.clone(),
            kept,
        });
        if repairs.len() > MOST_REPAIRS {
            return Err(format!(
                "Euler's method did not finish in {MOST_REPAIRS} steps"
            ));
        }
    }
    let tour = Tour::new(board.clone(), path).map_err(|fault| fault.to_string())?;
    Ok((repairs, tour))
}

/// Of the missing squares next to the end, the one that is hardest to reach from the others.
fn next_missing(board: &Board, path: &[Square], missing: &BTreeSet<Square>) -> Option<Square> {
    let beside = |square| {
        board
            .moves(square)
            .into_iter()
            .filter(|to| missing.contains(to))
    };
    beside(*path.last()?).min_by_key(|&square| beside(square).count())
}

/// Reversals that bring an end next to a missing square, found breadth first so that they are few.
fn reach(
    board: &Board,
    path: Vec<Square>,
    missing: &BTreeSet<Square>,
) -> Option<(Vec<Square>, Vec<Repair>)> {
    let backwards = |path: &[Square]| Vec::from_iter(path.iter().rev().copied());
    // Each path that is tried, with the reversal that made it and the index of the one before.
    let mut made: Vec<(Repair, Option<usize>)> = Vec::new();
    let mut seen = BTreeSet::new();
    let mut queue = VecDeque::from([(path, None)]);
    while let Some((path, last)) = queue.pop_front().filter(|_| made.len() < MOST_TRIED) {
        let other = backwards(&path);
        for path in [path, other] {
            if next_missing(board, &path, missing).is_some() {
                let chain = std::iter::successors(last, |&index: &usize| made[index].1);
                let mut repairs = Vec::from_iter(chain.map(|index| made[index].0.clone()));
                repairs.reverse();
                return Some((path, repairs));
            }
            let end = path[path.len() - 1];
            for pivot in 0..path.len().saturating_sub(2) {
                if board.is_move(end, path[pivot]) && seen.insert((path[0], path[pivot + 1])) {
                    let mut next = path.clone();
                    next[pivot + 1..].reverse();
                    queue.push_back((next, Some(made.len())));
                    made.push((
                        Repair::Reverse {
                            path: path.clone(),
                            pivot,
                        },
                        last,
                    ));
                }
            }
        }
    }
    None
}
