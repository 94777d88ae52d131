//! The rules about a tour's numbering, each as a plain filter.

use std::collections::{BTreeMap, BTreeSet};

use super::{Case, Cell, in_the_corner, turns_and_flips};

/// One key of a scope.
#[derive(Clone, Debug)]
pub enum Rule {
    /// A step from 1, and its cell.
    Clue(usize, Cell),
    Symmetry(&'static str),
    Magic(&'static str),
    Pairs(Vec<usize>),
    Links(Vec<[Cell; 2]>),
    Warnsdorff,
    /// The second step is in an odd column, counting from 1.
    OddSecondColumn,
}

impl Case {
    /// A rule as `key=value`.
    pub fn typed(&self, rule: &Rule) -> String {
        match rule {
            Rule::Clue(step, cell) => format!("clues={step}:{}", self.name(*cell)),
            Rule::Symmetry(kind) => format!("symmetry={kind}"),
            Rule::Magic(kind) => format!("magic={kind}"),
            Rule::Pairs(sums) => {
                let sums: Vec<String> = sums.iter().map(usize::to_string).collect();
                format!("pairs={}", sums.join("/"))
            }
            Rule::Links(links) => {
                let name = |link: &[Cell; 2]| link.map(|cell| self.name(cell)).join("-");
                format!("links={}", Vec::from_iter(links.iter().map(name)).join(","))
            }
            Rule::Warnsdorff => "rule=warnsdorff".into(),
            Rule::OddSecondColumn => "where=step(2).col%2==1".into(),
        }
    }

    /// Whether a tour keeps a rule.
    pub fn keeps(&self, tour: &[Cell], rule: &Rule) -> bool {
        match rule {
            Rule::Clue(step, cell) => tour[step - 1] == *cell,
            Rule::Links(links) => links.iter().all(|&[from, to]| {
                let closing = [tour[0], tour[tour.len() - 1]];
                let closing = self
                    .moves(closing[0])
                    .contains(&closing[1])
                    .then_some(&closing[..]);
                (tour.windows(2).chain(closing))
                    .any(|pair| pair == [from, to] || pair == [to, from])
            }),
            Rule::Symmetry("none") => (["half-turn", "quarter-turn", "mirror"].iter())
                .all(|kind| !self.is_symmetric(tour, kind)),
            Rule::Symmetry(kind) => self.is_symmetric(tour, kind),
            Rule::Magic(kind) => self.is_magic(tour, kind),
            Rule::Pairs(allowed) => domino_sums(tour).iter().all(|sum| allowed.contains(sum)),
            Rule::Warnsdorff => (1..tour.len()).all(|next| {
                let onward = |from| {
                    let moves = self.moves(from).into_iter();
                    moves.filter(|to| !tour[..next].contains(to))
                };
                onward(tour[next - 1]).all(|to| onward(to).count() >= onward(tour[next]).count())
            }),
            Rule::OddSecondColumn => tour[1].1 % 2 == 0,
        }
    }

    fn is_symmetric(&self, tour: &[Cell], kind: &str) -> bool {
        let closes = tour.len() >= 3 && self.moves(tour[0]).contains(&tour[tour.len() - 1]);
        let line = |motion: usize| -> BTreeSet<BTreeSet<Cell>> {
            let cells = in_the_corner(tour.iter().map(|&at| turns_and_flips(at)[motion]).collect());
            let moves = 0..cells.len() - usize::from(!closes);
            (moves.map(|step| [cells[step], cells[(step + 1) % cells.len()]].into())).collect()
        };
        let motions: &[usize] = match kind {
            "half-turn" => &[3],
            "quarter-turn" => &[5],
            _ => &[1, 2, 4, 7],
        };
        // Rows and columns can change places only if they wrap alike.
        let may_swap = self.wrap.is_none() || (self.wrap == Some("both") && self.rows == self.cols);
        (motions.iter()).any(|&motion| (motion < 4 || may_swap) && line(motion) == line(0))
    }

    fn is_magic(&self, tour: &[Cell], kind: &str) -> bool {
        let (side, half) = (self.rows, (self.rows / 2).max(1));
        let rows = || sums(tour, |(row, _)| Some((row, 0)));
        let cols = || sums(tour, |(_, col)| Some((0, col)));
        let groups = match kind {
            "rows" => vec![vec![rows()]],
            "cols" => vec![vec![cols()]],
            "semi" => vec![vec![rows()], vec![cols()]],
            "full" => vec![vec![
                rows(),
                cols(),
                sums(tour, |(row, col)| (row == col).then_some((0, 0))),
                sums(tour, |(row, col)| (row + col == side - 1).then_some((0, 0))),
            ]],
            _ => vec![vec![
                sums(tour, |(row, col)| Some((row, col / half))),
                sums(tour, |(row, col)| Some((row / half, col))),
            ]],
        };
        (groups.iter()).all(|group| BTreeSet::from_iter(group.concat()).len() == 1)
    }
}

/// What the upright dominoes add up to.
pub fn domino_sums(tour: &[Cell]) -> Vec<usize> {
    sums(tour, |(row, col)| Some((row / 2, col)))
}

/// The sums of the steps that `part` puts together.
fn sums(tour: &[Cell], part: impl Fn(Cell) -> Option<Cell>) -> Vec<usize> {
    let mut sums = BTreeMap::new();
    for (step, &cell) in (1..).zip(tour) {
        if let Some(part) = part(cell) {
            *sums.entry(part).or_default() += step;
        }
    }
    sums.into_values().collect()
}
