//! A scope's counts, from the loops of some networks.

use num_bigint::BigUint;

use super::folding::Folding;
use super::group_actions::{Action, Group, Members};
use super::meet::{self, Total};
use super::network::{Network, Node};
use super::plan::CutPlan;
use crate::board::Graph;
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Rules, Scope};
use crate::search::parallel::{Shard, ShardCount};
use crate::value::{Count, Counting};

/// With fewer squares, one orbit of the symmetries could be the whole board.
const FEWEST_SQUARES: usize = 9;
/// About what the networks and their plans hold for each square.
const BYTES_A_SQUARE: u64 = 8_000;

/// A scope that can be counted by sweeping.
pub struct Counter {
    closed: Closed,
    /// The start and the end, where they are given.
    ends: Vec<Node>,
    /// The symmetries of which one must keep a tour, if one must.
    wanted: Option<Members>,
    /// Its loops are the closed tours.
    board: Network,
    /// The plan for the count that takes longest.
    main: CutPlan,
    /// How many paths each of its loops stands for.
    copies: usize,
}

/// Sums over undirected tours.
#[derive(Default)]
struct Sums {
    tours: BigUint,
    /// How many symmetries keep each, the identity among them. Only `distinct` needs all of them.
    self_images: BigUint,
}

impl Counter {
    /// Nothing if the scope has keys that a frontier does not record, or every sweep is too wide.
    /// That depends on the scope alone.
    pub fn new(scope: &Scope, meter: &Meter) -> Result<Option<Self>, Stop> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules,
        } = scope;
        let symmetry = rules.symmetry;
        let ends = Vec::from_iter(start.iter().chain(end));
        // Every loop can be numbered from a given square, but that is so of no other symmetric tour.
        let most_ends = if symmetry.is_some() {
            usize::from(*closed == Closed::Yes)
        } else {
            2
        };
        if *rules
            != (Rules {
                symmetry,
                ..Rules::default()
            })
            || board.square_count() < FEWEST_SQUARES
            || ends.len() > most_ends
            || (start.is_some() && start == end)
        {
            return Ok(None);
        }
        meter.afford(BYTES_A_SQUARE * board.square_count() as u64 + Graph::bytes_for(board))?;
        let graph = Graph::new(board, meter)?;
        let (network, symmetries) = (Network::of_loops(board, &graph), board.symmetries());
        let ends = Vec::from_iter(ends.into_iter().map(|&end| graph.node(end)));
        let wanted = symmetry.map(|kind| {
            let motions = Vec::from_iter(kind.motions(board).iter().map(|wanted| wanted.motion));
            let members = (0..)
                .zip(&symmetries)
                .filter(|(_, own)| motions.contains(&own.motion));
            members.fold(0, |set, (member, _)| set | 1 << member)
        });
        // On a single line of squares two motions act alike, and then the members are not the motions.
        if wanted.is_some() && network.symmetries.len() < symmetries.len() {
            return Ok(None);
        }
        meter.spend(0)?;
        let mut copies = 1;
        let main = match (closed, &ends[..]) {
            (Closed::Yes, &[start, end]) => match network.joining([start, end]) {
                Some(joining) => CutPlan::new(&joining, meter)?,
                None => None,
            },
            (Closed::Yes, _) => CutPlan::new(&network, meter)?,
            _ => {
                let paths = network.of_paths(&ends);
                let whole = CutPlan::new(&paths, meter)?;
                let halved = paths.halved().map(|halved| CutPlan::new(&halved, meter));
                match (whole, halved.transpose()?.flatten()) {
                    (Some(whole), Some(halved)) if halved.costs.all < whole.costs.all => {
                        copies = 2;
                        Some(halved)
                    }
                    (whole, _) => whole,
                }
            }
        };
        Ok(main.map(|main| Self {
            closed: *closed,
            ends,
            wanted,
            board: network,
            main,
            copies,
        }))
    }

    /// A guess at how many states the count makes.
    pub fn cost(&self) -> f64 {
        // Folding halves the squares, though not the frontier.
        self.main
            .costs
            .all
            .powf(if self.wanted.is_some() { 0.8 } else { 1.0 })
    }

    /// The count for each convention, all of which the scope must support.
    pub fn count(&self, conventions: &[Counting], meter: &Meter) -> Result<Vec<Count>, Stop> {
        let group = Group::new(&self.board.symmetries);
        let sums = match self.wanted {
            Some(wanted) => self.symmetric(&group, wanted, meter)?,
            None if conventions.contains(&Counting::Distinct) => self.with_images(&group, meter)?,
            None => Sums {
                tours: self.undirected(meter)?,
                ..Sums::default()
            },
        };
        let count = |counting: &Counting| match counting {
            Counting::Numbered => &sums.tours * self.numberings(),
            Counting::Directed => &sums.tours * 2_u8,
            Counting::Undirected => sums.tours.clone(),
            // Burnside's lemma: within each class, the self-images add up to the size of the group.
            Counting::Distinct => &sums.self_images / group.images.len(),
        };
        Ok(conventions.iter().map(count).map(Count).collect())
    }

    /// Nothing if the count is a difference, whose parts could be negative.
    pub fn count_shard(&self, shard: Shard, meter: &Meter) -> Result<Option<ShardCount>, Stop> {
        if self.closed == Closed::No || self.wanted.is_some() {
            return Ok(None);
        }
        let Total { loops, states } = meet::count(&self.main, shard, meter, 0.0..1.0)?;
        Ok(Some(ShardCount {
            tours: Count(loops * self.copies * self.numberings()),
            nodes: states,
        }))
    }

    /// How many numbered tours of the scope each loop or path gives.
    fn numberings(&self) -> usize {
        match (self.closed, self.ends.len()) {
            (Closed::Yes, 0) => 2 * self.board.size,
            (Closed::Yes, 1) | (_, 0) => 2,
            _ => 1,
        }
    }

    fn undirected(&self, meter: &Meter) -> Result<BigUint, Stop> {
        let closing = match (self.closed, &self.ends[..]) {
            (Closed::No, []) => self.loops(Some(&self.board), meter)? * self.board.size,
            (Closed::No, [_]) => self.loops(Some(&self.board), meter)? * 2_u8,
            (Closed::No, &[start, end]) => {
                self.loops(self.board.joining([start, end]).as_ref(), meter)?
            }
            _ => BigUint::ZERO,
        };
        Ok(meet::count(&self.main, Shard::WHOLE, meter, 0.0..1.0)?.loops * self.copies - closing)
    }

    /// All the scope's tours, of which the few symmetric ones have more than one self-image.
    fn with_images(&self, group: &Group, meter: &Meter) -> Result<Sums, Stop> {
        let more = match self.closed {
            Closed::Yes => {
                let symmetric = self.symmetric(group, !1, meter)?;
                symmetric.self_images - symmetric.tours
            }
            Closed::No => self.reversed_paths(group, !1, true, meter)?,
            Closed::Either => self.reversed_paths(group, !1, false, meter)?,
        };
        let tours = self.undirected(meter)?;
        Ok(Sums {
            self_images: &tours + more,
            tours,
        })
    }

    /// The tours whose drawn line one of some symmetries keeps.
    fn symmetric(&self, group: &Group, wanted: Members, meter: &Meter) -> Result<Sums, Stop> {
        let mut sums = Sums::default();
        if self.closed != Closed::Yes {
            sums.tours = self.reversed_paths(group, wanted, true, meter)?;
            sums.self_images = &sums.tours * 2_u8;
        }
        let actions = group.actions().into_iter();
        // How many loops each action keeps, and no larger one.
        let mut exact: Vec<(Action, BigUint)> = Vec::new();
        for action in actions.filter(|action| action.all & wanted != 0 && self.closed != Closed::No)
        {
            let folding = Folding::new(&self.board, group, action);
            let larger = exact.iter().filter(|(other, _)| action.is_part_of(*other));
            let larger: BigUint = larger.map(|(_, loops)| loops).sum();
            let loops = self.loops(folding.loops().as_ref(), meter)? - larger;
            // Where tours need not close, a loop is opened at each of its moves.
            let (tours, self_images) = match self.closed {
                Closed::Yes => (1, action.order() as usize),
                _ => (
                    self.board.size,
                    self.board.size + folding.reversed_moves() as usize,
                ),
            };
            sums.tours += &loops * tours;
            sums.self_images += &loops * self_images;
            exact.push((action, loops));
        }
        Ok(sums)
    }

    /// How many paths one of some symmetries reverses. No path has two such.
    fn reversed_paths(
        &self,
        group: &Group,
        wanted: Members,
        must_not_close: bool,
        meter: &Meter,
    ) -> Result<BigUint, Stop> {
        let count = |member| {
            let folding = Folding::new(&self.board, group, Action::reversal(member));
            let paths = self.loops(folding.paths().as_ref(), meter)?;
            let loops = folding.loops().filter(|_| must_not_close);
            Ok(paths - self.loops(loops.as_ref(), meter)? * folding.reversed_moves())
        };
        (group
            .involutions()
            .filter(|member| wanted >> member & 1 == 1))
        .map(count)
        .sum()
    }

    /// A count beside the main one, which shows progress only if there is no main one.
    fn loops(&self, network: Option<&Network>, meter: &Meter) -> Result<BigUint, Stop> {
        let Some(network) = network else {
            return Ok(BigUint::ZERO);
        };
        let plan = CutPlan::new(network, meter)?
            .ok_or_else(|| Stop::Unhandled("the board is too wide to sweep".into()))?;
        let shown = if self.wanted.is_some() { 1.0 } else { 0.0 };
        Ok(meet::count(&plan, Shard::WHOLE, meter, 0.0..shown)?.loops)
    }
}
