//! A theorem about every board: a chart, the boards with no tour, the step, and the bases.

use super::induction::{induction, links};
use super::obstruction::kinds;
use super::sketch::{Base, Cell, SizeChart};
use super::{Explanation, MOST_SQUARES_DRAWN, Sketch, Step, short_tour, title};
use crate::board::file_name;
use crate::proof::theorem::{Induction, Lemma, Role, Theorem};
use crate::scope::Rectangles;
use crate::value::{Boards, NSet};
use crate::words;

/// The chart has the first so many lengths of each side.
const LENGTHS_CHARTED: usize = 14;
const MOST_KINDS_DRAWN: usize = 12;
const MOST_BASES_DRAWN: usize = 78;
/// A longer description of some boards is left out of the chart's key.
const LONGEST_CLAUSE: usize = 80;

/// The whole proof. `settled` is the boards that are known to have no tour, and those that are
/// known to have one: it may hold single boards that the theorem does not.
pub fn theorem(
    theorem: &Theorem,
    rectangles: &Rectangles,
    settled: &[Boards; 2],
) -> Vec<Explanation> {
    let (range, tour) = (rectangles.range(), short_tour(rectangles.least()));
    let mut key = Vec::new();
    let (refuted, steps): (Vec<Boards>, Vec<Step>) = (kinds(theorem, &range).into_iter())
        .filter_map(|kind| {
            let clauses = kind.name();
            let step = kind.step(&clauses)?;
            let text = match clauses.len() <= LONGEST_CLAUSE {
                true => format!("{}: {clauses}", title(&kind.sample)),
                false => title(&kind.sample),
            };
            key.push((Cell::Refuted(key.len() + 1), text));
            Some((kind.boards, step))
        })
        .take(MOST_KINDS_DRAWN)
        .unzip();
    let inductions = theorem.lemmas().iter().filter_map(|lemma| match lemma {
        Lemma::Tours(induction) if theorem.boards_of(lemma).meets(&range) => Some(induction),
        _ => None,
    });
    let inductions = Vec::from_iter(inductions);
    let bases = inductions.iter().copied();
    let bases = bases.filter(|it| it.base().board().cell_count() <= MOST_SQUARES_DRAWN);
    let proof = Proof {
        theorem,
        settled,
        refuted,
        bases: bases.take(MOST_BASES_DRAWN).collect(),
    };
    let mut parts = vec![proof.chart(rectangles, key, &tour)];
    parts.extend((!steps.is_empty()).then(|| proof.without_tours(steps, &tour)));
    let growing = inductions.iter().copied();
    parts.extend(induction(growing.filter(|it| !it.boards().is_finite())));
    parts.extend((!proof.bases.is_empty()).then(|| proof.plate(inductions.len())));
    parts
}

struct Proof<'a> {
    theorem: &'a Theorem,
    settled: &'a [Boards; 2],
    /// The boards of each kind that is drawn.
    refuted: Vec<Boards>,
    /// Those that are drawn.
    bases: Vec<&'a Induction>,
}

fn letter(base: usize) -> String {
    file_name(base as u32).to_uppercase()
}

impl Proof<'_> {
    fn is_symmetric(&self) -> bool {
        self.theorem.setting().is_symmetric()
    }

    /// `families` is the boards of each base.
    fn cell(&self, families: &[Boards], rows: u32, cols: u32) -> Cell {
        let has = |boards: &Boards| boards.contains(rows, cols);
        let has_turned = |boards: &Boards| self.is_symmetric() && boards.contains(cols, rows);
        let is_base = |boards: &Boards| boards.least() == Some((rows, cols));
        if let Some(kind) = self.refuted.iter().position(has) {
            Cell::Refuted(kind + 1)
        } else if let Some(base) = families.iter().position(is_base) {
            Cell::Base(letter(base))
        } else if let Some(base) = families.iter().position(|it| has(it) || has_turned(it)) {
            Cell::Grown(letter(base))
        } else {
            match self.settled.iter().position(has) {
                Some(has_tour) => Cell::Other(has_tour == 1),
                None => Cell::Open,
            }
        }
    }

    fn chart(&self, boards: &Rectangles, reasons: Vec<(Cell, String)>, tour: &str) -> Explanation {
        let first = |sides: &NSet| Vec::from_iter(sides.iter().take(LENGTHS_CHARTED));
        let (rows, cols) = (first(boards.sides().0), first(boards.sides().1));
        let families = Vec::from_iter(self.bases.iter().map(|base| base.boards()));
        let row = |&m: &u32| Vec::from_iter(cols.iter().map(|&n| self.cell(&families, m, n)));
        let cells = Vec::from_iter(rows.iter().map(row));
        let example = |is_wanted: &dyn Fn(&Cell) -> bool, text: &str| {
            let cell = cells.iter().flatten().find(|cell| is_wanted(cell))?;
            Some((cell.clone(), text.to_owned()))
        };
        let grown = "Its tour comes from that base";
        let key = [
            example(
                &|it| matches!(it, Cell::Base(_)),
                "A base, whose tour is given",
            ),
            example(&|it| matches!(it, Cell::Grown(_)), grown),
            example(&|it| *it == Cell::Other(true), "A tour that is not drawn"),
            example(
                &|it| *it == Cell::Other(false),
                "None, for a reason that is not drawn",
            ),
            example(&|it| *it == Cell::Open, "Undecided"),
        ];
        let key = key.into_iter().flatten().chain(reasons).collect();
        let caption = match (self.bases.is_empty(), self.refuted.is_empty()) {
            (false, false) => {
                "A board with a letter has such a tour. A number says why a board has none."
            }
            (false, true) => "A board with a letter has such a tour.",
            (true, false) => "A number says why a board has no such tour.",
            (true, true) => "The key says what is known of each board.",
        };
        let set = |sides: &[u32]| NSet::from_iter(sides.iter().copied());
        let beyond = (boards.range()).without(&Boards::product(&set(&rows), &set(&cols)));
        let open = (boards.range().without(&self.settled[0])).without(&self.settled[1]);
        let conclusion = match (open.is_empty(), beyond.is_finite()) {
            (false, _) => "Some boards are left open.",
            (true, false) if !self.theorem.open().meets(&beyond) => {
                "The families repeat at fixed steps, so a finite check shows that they cover the boards beyond the chart too."
            }
            (true, _) => "Every board in question is settled.",
        };
        let chart = SizeChart {
            rows,
            cols,
            cells,
            key,
        };
        Explanation {
            title: "The chart".into(),
            purpose: match tour {
                "such tour" => "Which boards have such a tour.".into(),
                _ => format!("Which boards have a {tour}."),
            },
            steps: vec![Step {
                caption: caption.into(),
                sketch: Sketch::Sizes(chart),
            }],
            conclusion: conclusion.into(),
        }
    }

    fn without_tours(&self, mut steps: Vec<Step>, tour: &str) -> Explanation {
        let mut scales =
            Vec::from_iter(steps.iter_mut().filter_map(|step| match &mut step.sketch {
                Sketch::Stage { longest, .. } => Some(longest),
                _ => None,
            }));
        let common = scales.iter().map(|longest| **longest).max().unwrap_or(1);
        scales.iter_mut().for_each(|longest| **longest = common);
        let turned = match self.is_symmetric() {
            true => " It holds just as well with rows and columns swapped.",
            false => "",
        };
        Explanation {
            title: "The boards that fail".into(),
            purpose: match steps.len() {
                1 => format!("Why they have no {tour}."),
                _ => format!("Why they have no {tour}, numbered as on the chart."),
            },
            steps,
            conclusion: format!(
                "Each picture is of one board, and its argument holds for every board of that kind.{turned}"
            ),
        }
    }

    fn plate(&self, total: usize) -> Explanation {
        let bases = self.bases.iter().enumerate().map(|(index, induction)| {
            let lengths = |role: Role| {
                let blocks = induction.blocks().of(role).iter();
                blocks.map(|block| block.length).collect()
            };
            let needed = induction.up_links().union(induction.right_links());
            Base {
                letter: letter(index),
                board: induction.base().board().clone(),
                links: links(induction, induction.base()),
                needed: needed.copied().collect(),
                up: lengths(Role::Up),
                right: lengths(Role::Right),
            }
        });
        let bases = Vec::from_iter(bases);
        let growing = bases.iter().filter(|it| !it.needed.is_empty()).count();
        let mut caption = match bases.len() == total {
            true if 0 < growing && growing < total => {
                format!("There are {total} bases, and blocks are added to {growing} of them.")
            }
            true => format!(
                "There {} {}.",
                if total == 1 { "is" } else { "are" },
                words::counted(total, "base")
            ),
            false => format!("Of the {total} bases, {} fit here.", bases.len()),
        };
        let mut conclusion = String::from("Each has been checked move by move.");
        if growing > 0 {
            caption += " Blocks need the heavy links. An arrow says how many rows or columns a block adds.";
            conclusion +=
                " A base with an arrow has blocks of its own, which are checked in the same way.";
        }
        if self.is_symmetric() {
            conclusion += " Every tour also serves with its rows and columns swapped.";
        }
        Explanation {
            title: "The bases".into(),
            purpose: "The tours that the proof starts from, lettered as on the chart.".into(),
            steps: vec![Step {
                caption,
                sketch: Sketch::Bases(bases),
            }],
            conclusion,
        }
    }
}
