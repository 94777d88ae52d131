//! The keys that are about a tour's numbering, and the check of a tour against them.

use std::collections::BTreeSet;

use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::expression::Expression;
use crate::tour::{Magic, Path, Symmetric, Tour};
use crate::words;

/// Each rule only narrows a scope, so whatever rules out all tours without them still does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Steps from 1 and their squares, sorted. Each is on the board, but they may contradict one another.
    pub clues: Vec<(u32, Square)>,
    /// The board has a symmetry of this kind.
    pub symmetry: Option<Symmetric>,
    /// The line has no symmetry. Then `symmetry` is not given.
    pub is_asymmetric: bool,
    /// It suits the board.
    pub magic: Option<Magic>,
    /// What the two steps of an upright domino may add up to. If there are any, the dominoes cover the board.
    pub pairs: Vec<u32>,
    pub is_warnsdorff: bool,
    pub filter: Option<Expression>,
    /// Legal moves that the line has, with its closing move if it closes. Each is sorted, as is the list.
    pub links: Vec<[Square; 2]>,
}

/// A rule that a tour breaks, and the step at which it does, if there is one.
pub struct Breach {
    pub step: Option<u32>,
    pub message: String,
    pub blame: Blame,
}

/// Where on the board a path breaks the rules of a scope.
#[derive(Clone, Debug, Default)]
pub struct Blame {
    /// Set for any broken rule, even one such as `where`, which has no place.
    pub is_broken: bool,
    /// The squares of steps that are misplaced.
    pub squares: Vec<Square>,
    /// Steps, and where they belong.
    pub wanted: Vec<(u32, Square)>,
    /// Moves that spoil a symmetry.
    pub moves: Vec<(Square, Square)>,
    /// The move back to the start, which must be legal and is not, or the other way round.
    pub closing: Option<(Square, Square)>,
    /// Two lines whose sums differ.
    pub lines: Vec<Square>,
    /// A domino with the wrong sum.
    pub domino: Vec<Square>,
}

impl Blame {
    pub fn add(&mut self, other: Self) {
        self.is_broken = true;
        self.squares.extend(other.squares);
        self.wanted.extend(other.wanted);
        self.moves.extend(other.moves);
        self.closing = self.closing.or(other.closing);
        self.lines.extend(other.lines);
        self.domino.extend(other.domino);
    }
}

impl Breach {
    /// A step that is on one square, and belongs on another.
    pub fn misplaced(step: u32, found: Square, wanted: Square, message: String) -> Self {
        let blame = Blame {
            squares: vec![found],
            wanted: vec![(step, wanted)],
            ..Blame::default()
        };
        let step = Some(step);
        Self {
            step,
            message,
            blame,
        }
    }

    pub fn of_whole(message: String, blame: Blame) -> Self {
        Self {
            step: None,
            message,
            blame,
        }
    }
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn link_names(&self) -> impl Iterator<Item = String> {
        self.links.iter().map(|[from, to]| format!("{from}-{to}"))
    }

    /// The rules that can be judged of a part of a tour.
    pub fn early_breaches(&self, path: &Path) -> Vec<Breach> {
        let clue = |&(step, wanted): &(u32, Square)| {
            let found = path.step(step).filter(|&found| found != wanted)?;
            let message = format!("step {step} is on {found}, and must be on {wanted}");
            Some(Breach::misplaced(step, found, wanted, message))
        };
        let passed_over = self
            .is_warnsdorff
            .then(|| against_warnsdorff(path))
            .flatten();
        self.clues
            .iter()
            .filter_map(clue)
            .chain(passed_over)
            .collect()
    }

    /// The rules that only a whole tour can keep. Only `where` can stop it.
    pub fn final_breaches(&self, tour: &Tour, meter: Option<&Meter>) -> Result<Vec<Breach>, Stop> {
        let Self {
            clues: _,
            symmetry,
            is_asymmetric,
            magic,
            pairs,
            is_warnsdorff: _,
            filter,
            links,
        } = self;
        let path = tour.path();
        let mut breaches = Vec::new();
        if let Some(kind) = symmetry.filter(|&kind| !path.is_symmetric(kind)) {
            let message = format!("it must have {kind} symmetry, and has not");
            breaches.push(Breach::of_whole(message, Blame::default()));
        }
        if *is_asymmetric && let Some(kind) = path.symmetries().first() {
            let message = format!("it must have no symmetry, and has {kind} symmetry");
            breaches.push(Breach::of_whole(message, Blame::default()));
        }
        breaches.extend((!links.is_empty()).then(|| unlinked(path, links)).flatten());
        breaches.extend(magic.and_then(|magic| magic.mismatch(path)).map(
            |[(one, sum), (other, other_sum)]| {
                let span = |line: &[Square]| format!("{} to {}", line[0], line[line.len() - 1]);
                let message = format!(
                    "its lines must add up alike, but {} gives {sum} and {} gives {other_sum}",
                    span(&one),
                    span(&other)
                );
                let lines = [one, other].concat();
                Breach::of_whole(
                    message,
                    Blame {
                        lines,
                        ..Blame::default()
                    },
                )
            },
        ));
        breaches.extend((!pairs.is_empty()).then(|| unpaired(path, pairs)).flatten());
        if let Some(filter) = filter
            && !filter.test(path, meter)?
        {
            let message = format!("`{filter}` must be true of it, and is not");
            breaches.push(Breach::of_whole(message, Blame::default()));
        }
        Ok(breaches)
    }

    /// Each rule as something that a tour does, or that tours do.
    pub(super) fn conditions(&self, is_plural: bool) -> Vec<String> {
        let Self {
            clues,
            symmetry,
            is_asymmetric,
            magic,
            pairs,
            is_warnsdorff,
            filter,
            links,
        } = self;
        let (has, s) = if is_plural {
            ("have", "")
        } else {
            ("has", "s")
        };
        let lines = |magic| match magic {
            Magic::Rows => "one sum in every row",
            Magic::Cols => "one sum in every column",
            Magic::Semi => "one sum in every row and one in every column",
            Magic::Full => "one sum in every row, column and diagonal",
            Magic::Quadrants => "one sum in every row and column of every quadrant",
        };
        let clues: Vec<String> = clues
            .iter()
            .map(|(step, square)| format!("step {step} on {square}"))
            .collect();
        let conditions = [
            (!clues.is_empty()).then(|| format!("{has} {}", clues.join(", "))),
            symmetry.map(|kind| format!("{has} {kind} symmetry")),
            is_asymmetric.then(|| format!("{has} no symmetry")),
            (!links.is_empty()).then(|| {
                let plural = if links.len() == 1 { "" } else { "s" };
                let names = Vec::from_iter(self.link_names()).join(", ");
                format!("use{s} the move{plural} {names}")
            }),
            magic.map(|magic| format!("{has} {}", lines(magic))),
            (!pairs.is_empty()).then(|| {
                format!(
                    "add{s} up to {} on every upright domino",
                    words::whole_list(pairs, "or")
                )
            }),
            is_warnsdorff.then(|| format!("follow{s} Warnsdorff's rule")),
            filter
                .as_ref()
                .map(|filter| format!("meet{s} the condition “{filter}”")),
        ];
        conditions.into_iter().flatten().collect()
    }
}

/// Rows 1 and 2 from the top, 3 and 4, and so on, as upper and lower squares.
pub fn dominoes(board: &Board) -> impl Iterator<Item = [Square; 2]> + '_ {
    let uppers = board
        .squares()
        .filter(|&square| board.row_col(square).0.is_multiple_of(2));
    uppers.map(|upper| [upper, Square::new(upper.file(), upper.rank() - 1)])
}

/// The first link that a tour does not use.
fn unlinked(path: &Path, links: &[[Square; 2]]) -> Option<Breach> {
    let line = path.line().map(|(from, to)| [from.min(to), from.max(to)]);
    let used = BTreeSet::from_iter(line.filter(|link| links.binary_search(link).is_ok()));
    let [from, to] = links.iter().find(|link| !used.contains(*link))?;
    let message = format!("it must use the move {from}-{to}, and does not");
    Some(Breach::of_whole(message, Blame::default()))
}

fn unpaired(path: &Path, sums: &[u32]) -> Option<Breach> {
    let steps = path.steps();
    dominoes(path.board()).find_map(|domino| {
        let sum = path.sum(&steps, &domino);
        let wrong = || {
            let message = format!(
                "{} and {} add up to {sum}, and must add up to {}",
                domino[0],
                domino[1],
                words::list(sums, "or")
            );
            let domino = domino.into();
            Breach::of_whole(
                message,
                Blame {
                    domino,
                    ..Blame::default()
                },
            )
        };
        sums.iter()
            .all(|&allowed| u64::from(allowed) != sum)
            .then(wrong)
    })
}

/// The first move that passes over a square with fewer onward moves.
fn against_warnsdorff(path: &Path) -> Option<Breach> {
    let board = path.board();
    let mut is_visited = vec![false; board.cell_count()];
    let moves = path
        .squares()
        .windows(2)
        .take_while(|pair| board.is_move(pair[0], pair[1]));
    (2..).zip(moves).find_map(|(step, pair)| {
        is_visited[board.cell(pair[0])] = true;
        let onward = |from| {
            board
                .moves(from)
                .into_iter()
                .filter(|&to| !is_visited[board.cell(to)])
        };
        let (taken, (fewest, best)) = (
            onward(pair[1]).count(),
            onward(pair[0]).map(|to| (onward(to).count(), to)).min()?,
        );
        (taken > fewest).then(|| {
            let message = format!(
                "step {step} goes to {}, which has {}, but {best} has only {fewest}",
                pair[1],
                words::counted(taken, "onward move")
            );
            Breach::misplaced(step, pair[1], best, message)
        })
    })
}
