//! A scope's rules in the engine's terms, and the changes to a tour that they cannot tell apart.

use super::Step;
use super::lines::Lines;
use super::pairing::Pairing;
use crate::board::Graph;
use crate::budget::{Meter, Stop};
use crate::scope::{Rules, Scope, dominoes};
use crate::search::steps::bits::{Bits, Node};
use crate::search::steps::layout::Layout;

/// A generous allowance for one shard's tasks.
const TASK_BYTES: u64 = 12 << 20;

pub struct Plan<'a, const W: usize> {
    pub scope: &'a Scope,
    pub layout: Layout<W>,
    /// The clues, the start and the end.
    pub given: Vec<(Step, Node)>,
    /// The other half of each square's domino. It is empty unless there are pairs.
    pub mates: Vec<Node>,
    pub pairing: Option<Pairing<W>>,
    /// For each square, those that `links` joins it to. It is empty unless there are links.
    pub required: Vec<Bits<W>>,
    pub lines: Lines<W>,
    /// The turns without a shift that keep every rule but `where`. A group, the identity first.
    pub invariants: Vec<Turn>,
    distances: Vec<u8>,
}

/// A way to make one numbered tour from another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    /// Which of the layout's symmetries moves the squares.
    pub motion: usize,
    pub is_reversed: bool,
    /// How much further round a closed tour its numbering begins.
    pub shift: Step,
}

impl<'a, const W: usize> Plan<'a, W> {
    pub fn new(scope: &'a Scope, meter: &Meter) -> Result<Self, Stop> {
        let Scope {
            board,
            closed: _,
            start,
            end,
            rules:
                Rules {
                    clues,
                    symmetry: _,
                    is_asymmetric: _,
                    magic,
                    pairs,
                    is_warnsdorff: _,
                    filter: _,
                    links,
                },
        } = scope;
        let size = board.square_count();
        // The distances, and for each thread a stack of forks that hold a few sets each.
        let tables = size * size + (meter.threads() + 2) * size * 16 * size_of::<Bits<W>>();
        meter.afford(Graph::bytes_for(board) + tables as u64 + TASK_BYTES)?;
        let layout = Layout::new(board, meter)?;
        let node = |square| layout.graph.node(square);
        let ends = [start.map(|at| (1, at)), end.map(|at| (size as u32, at))];
        let given = ends.iter().flatten().chain(clues);
        let mut mates = Vec::new();
        if !pairs.is_empty() {
            mates.resize(size, 0);
            for [upper, lower] in dominoes(board).map(|domino| domino.map(node)) {
                (mates[upper as usize], mates[lower as usize]) = (lower, upper);
            }
        }
        let mut required = vec![Bits::EMPTY; if links.is_empty() { 0 } else { size }];
        for [from, to] in links.iter().map(|link| link.map(node)) {
            required[from as usize].insert(to);
            required[to as usize].insert(from);
        }
        let mut plan = Self {
            scope,
            given: given.map(|&(step, at)| (step - 1, node(at))).collect(),
            pairing: (!pairs.is_empty()).then(|| Pairing::new(pairs, &mates, &layout)),
            mates,
            required,
            lines: Lines::new(*magic, board, &layout),
            invariants: Vec::new(),
            distances: distances(&layout, meter)?,
            layout,
        };
        plan.invariants = (plan.turns().filter(|&turn| plan.is_invariant(turn))).collect();
        Ok(plan)
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.layout.size()
    }

    /// At least how many moves lie between two squares.
    #[inline]
    pub fn distance(&self, from: Node, to: Node) -> u32 {
        self.distances[(from * self.size() + to) as usize].into()
    }

    /// Every motion of the board, forwards and backwards.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + use<W> {
        (0..2 * self.layout.symmetries.len()).map(|index| Turn {
            motion: index / 2,
            is_reversed: index % 2 == 1,
            shift: 0,
        })
    }

    fn is_invariant(&self, turn: Turn) -> bool {
        let (rules, image) = (&self.scope.rules, &self.layout.symmetries[turn.motion]);
        let image = |node: Node| image[node as usize];
        let keeps_domino = |(node, &mate)| self.mates[image(node) as usize] == image(mate);
        let has_opposite = |&sum: &u32| {
            let opposite = (2 * self.size() + 2).checked_sub(sum);
            opposite.is_some_and(|opposite| rules.pairs.contains(&opposite))
        };
        let is_reversible = self.given.is_empty()
            && !rules.is_warnsdorff
            && rules.pairs.iter().all(has_opposite)
            && self.lines.are_reversible(self.size());
        (is_reversible || !turn.is_reversed)
            && self.given.iter().all(|&(_, node)| image(node) == node)
            && (0..).zip(&self.mates).all(keeps_domino)
            && self
                .links()
                .all(|(from, to)| self.required[image(from) as usize].contains(image(to)))
            && self.lines.are_kept_by(image)
    }

    /// Each required move, both ways round.
    pub fn links(&self) -> impl Iterator<Item = (Node, Node)> {
        ((0..).zip(&self.required)).flat_map(|(from, tos)| tos.nodes().map(move |to| (from, to)))
    }

    /// Whether a closed tour keeps every rule but `where` wherever its numbering begins.
    pub fn allows_shifts(&self) -> bool {
        let rules = &self.scope.rules;
        self.given.is_empty()
            && rules.magic.is_none()
            && rules.pairs.is_empty()
            && !rules.is_warnsdorff
    }

    /// The squares of a tour after a turn.
    pub fn turned(&self, tour: &[Node], turn: Turn) -> impl Iterator<Item = Node> {
        let (image, size) = (&self.layout.symmetries[turn.motion], tour.len());
        let places = (turn.shift as usize..size).chain(0..turn.shift as usize);
        places.map(move |place| match turn.is_reversed {
            true => image[tour[size - 1 - place] as usize],
            false => image[tour[place] as usize],
        })
    }

    /// The moves that Warnsdorff's rule allows.
    #[inline]
    pub fn warnsdorff_moves(&self, from: Node, unvisited: Bits<W>) -> Bits<W> {
        let (mut fewest, mut best) = (u32::MAX, Bits::EMPTY);
        for to in (self.layout.moves(from) & unvisited).nodes() {
            let onward = (self.layout.moves(to) & unvisited).len();
            if onward < fewest {
                (fewest, best) = (onward, Bits::EMPTY);
            }
            if onward == fewest {
                best.insert(to);
            }
        }
        best
    }
}

/// A distance that is too great for a byte is understated, which only prunes less.
fn distances<const W: usize>(layout: &Layout<W>, meter: &Meter) -> Result<Vec<u8>, Stop> {
    let size = layout.size() as usize;
    let mut distances = vec![u8::MAX; size * size];
    for (from, row) in (0..).zip(distances.chunks_mut(size)) {
        meter.spend(0)?;
        row[from as usize] = 0;
        let (mut reached, mut done) = (vec![from], 0);
        while let Some(&node) = reached.get(done) {
            let further = row[node as usize].saturating_add(1);
            for &to in layout.graph.neighbours(node) {
                if further < row[to as usize] {
                    row[to as usize] = further;
                    reached.push(to);
                }
            }
            done += 1;
        }
    }
    Ok(distances)
}
