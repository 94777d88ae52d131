//! What `warnsdorff` prints. It is streamed, since a run may have 25 million squares.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::json;

use super::marks;
use super::solution::wrapped;
use crate::board::{Board, Square};
use crate::budget::Stop;
use crate::tour::{Path, Tour};
use crate::warnsdorff::{Run, Stuck, Ties, Tree};
use crate::{notation, words};

/// Where Warnsdorff's rule leads.
pub enum WarnsdorffReport {
    Toured(Ties, Tour),
    Stuck {
        ties: Ties,
        path: Path,
        stranded: Vec<Square>,
    },
    Tree {
        board: Board,
        start: Option<Square>,
        tree: Tree,
    },
    Undecided(Stop),
}

#[derive(Serialize)]
struct RunJson<'a> {
    result: &'static str,
    explanation: String,
    length: usize,
    closed: bool,
    stuck_at: Option<String>,
    #[serde(serialize_with = "crate::notation::names")]
    stranded: &'a [Square],
    #[serde(
        skip_serializing_if = "<[_]>::is_empty",
        serialize_with = "crate::notation::names"
    )]
    tour: &'a [Square],
    #[serde(
        skip_serializing_if = "<[_]>::is_empty",
        serialize_with = "crate::notation::names"
    )]
    path: &'a [Square],
}

impl WarnsdorffReport {
    /// Only the checker calls a run a tour.
    pub fn of_run(board: Board, ties: Ties, Run { squares, stranded }: Run) -> Self {
        let path = Path::new(board, squares);
        if !stranded.is_empty() {
            return Self::Stuck {
                ties,
                path,
                stranded,
            };
        }
        match Tour::check(path) {
            Ok(tour) => Self::Toured(ties, tour),
            Err(fault) => Self::Undecided(Stop::Unhandled(format!(
                "the run failed its check: {fault}"
            ))),
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let explanation = self.headline();
        let written = match self {
            Self::Toured(_, tour) => {
                let run = RunJson {
                    result: "found",
                    explanation,
                    length: tour.squares().len(),
                    closed: tour.is_closed(),
                    stuck_at: None,
                    stranded: &[],
                    tour: tour.squares(),
                    path: &[],
                };
                serde_json::to_writer(out, &run)
            }
            Self::Stuck { path, stranded, .. } => {
                let run = RunJson {
                    result: "stuck",
                    explanation,
                    length: path.squares().len(),
                    closed: false,
                    stuck_at: path.squares().last().map(Square::to_string),
                    stranded,
                    tour: &[],
                    path: path.squares(),
                };
                serde_json::to_writer(out, &run)
            }
            Self::Tree { tree, .. } => serde_json::to_writer_pretty(out, &tree_json(tree)),
            Self::Undecided(_) => serde_json::to_writer(
                out,
                &json!({"result": "undecided", "explanation": explanation}),
            ),
        };
        Ok(written?)
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", wrapped(&self.headline()))?;
        match self {
            Self::Toured(_, tour) => {
                writeln!(out).and_then(|()| notation::write_grid(tour.path(), out))
            }
            Self::Stuck { path, .. } => write!(out, "\n{}", marks::stuck_grid(path)),
            Self::Tree { tree, .. } => write_totals(tree, out),
            Self::Undecided(_) => Ok(()),
        }
    }

    fn headline(&self) -> String {
        match self {
            Self::Toured(ties, tour) => format!(
                "{} finds a tour. It ends on {}, and {}. Ties go {ties}.",
                subject(tour.board(), Some(tour.start())),
                tour.end(),
                words::closing(tour.is_closed())
            ),
            Self::Stuck {
                ties,
                path,
                stranded,
            } => format!(
                "{} gets stuck on {} after {}. It strands {}: {}. Ties go {ties}.",
                subject(path.board(), Some(path.squares()[0])),
                path.squares()[path.squares().len() - 1],
                words::counted(path.squares().len(), "square"),
                words::counted(stranded.len(), "square"),
                words::list(stranded, "and")
            ),
            Self::Tree { board, start, .. } => {
                format!(
                    "{}, breaking ties in every way, has:",
                    subject(board, *start)
                )
            }
            Self::Undecided(stop) => format!("Undecided: {stop}."),
        }
    }
}

fn subject(board: &Board, start: Option<Square>) -> String {
    let start = start.map_or("every square".into(), |start| start.to_string());
    let piece = board.piece().noun();
    format!("From {start} of the {board}, a {piece} that follows Warnsdorff's rule")
}

fn tree_json(tree: &Tree) -> serde_json::Value {
    let group = |Stuck {
                     length,
                     dark_left,
                     light_left,
                     count,
                 }: &Stuck| {
        json!({"length": length, "dark_left": dark_left, "light_left": light_left, "count": count.to_string()})
    };
    json!({
        "result": "counted",
        "tours": tree.tours.to_string(),
        "closed": tree.closed.to_string(),
        "dead_ends": tree.dead_ends.to_string(),
        "success": tree.success,
        "stuck": Vec::from_iter(tree.stuck.iter().map(group)),
    })
}

fn write_totals(tree: &Tree, out: &mut impl Write) -> io::Result<()> {
    let totals = [
        (words::grouped(&tree.tours), "tours"),
        (words::grouped(&tree.closed), "of them closed"),
        (words::grouped(&tree.dead_ends), "dead ends"),
        (
            format!("{:.6}", tree.success),
            "chance of a tour, if every choice is uniform",
        ),
    ];
    let width = totals
        .iter()
        .map(|(total, _)| total.len())
        .max()
        .unwrap_or_default();
    for (total, meaning) in totals {
        writeln!(out, "  {total:>width$} {meaning}")?;
    }
    let mut by_length = BTreeMap::<usize, BigUint>::new();
    for group in &tree.stuck {
        *by_length.entry(group.length).or_default() += &group.count.0;
    }
    if !by_length.is_empty() {
        writeln!(out, "\nDead ends:")?;
    }
    for (length, count) in by_length {
        let (count, length) = (words::grouped(count), words::counted(length, "square"));
        writeln!(out, "  {count:>width$} after {length}")?;
    }
    Ok(())
}
