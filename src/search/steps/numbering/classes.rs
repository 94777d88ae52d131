//! Which tours count as the same, when a scope may hold only part of a class.

use super::Step;
use super::plan::{Plan, Turn};
use crate::scope::Closed;
use crate::search::failed_check;
use crate::search::metering::{Halt, Pace};
use crate::search::steps::bits::Node;
use crate::tour::Tour;
use crate::value::Counting;

/// The work of trying an expression, for each square.
const TEST_COST: u64 = 4;

impl<const W: usize> Plan<'_, W> {
    /// The turns without a shift that a convention ignores, and how many shifts it ignores.
    fn ignored(&self, counting: Counting) -> (impl Iterator<Item = Turn>, Step) {
        let turns = match counting {
            Counting::Numbered | Counting::Directed => 1,
            Counting::Undirected => 2,
            Counting::Distinct => usize::MAX,
        };
        let is_loop = counting != Counting::Numbered && self.scope.closed == Closed::Yes;
        (
            self.turns().take(turns),
            if is_loop { self.size() } else { 1 },
        )
    }

    /// The part of its class that a tour is, as a fraction: the turns that keep it the same, over
    /// those that keep it in the scope. The scope must have no `where`.
    pub fn part_of_class(&self, tour: &[Node], counting: Counting) -> (u32, u32) {
        let (turns, shifts) = self.ignored(counting);
        let (mut same, mut inside) = (0, 0);
        for turn in turns.filter(|&turn| self.uses_links(tour, turn)) {
            let shifted = |shift| Turn { shift, ..turn };
            // Only the shift that brings the first square back can give the same tour.
            let mut firsts = self.turned(tour, turn).take(shifts as usize);
            if let Some(shift) = firsts.position(|node| node == tour[0]) {
                same += u32::from(
                    self.turned(tour, shifted(shift as Step))
                        .eq(tour.iter().copied()),
                );
            }
            inside += match self.allows_shifts() {
                true => shifts,
                false => (0..shifts)
                    .filter(|&by| self.keeps(tour, shifted(by)))
                    .count() as u32,
            };
        }
        (same, inside)
    }

    /// Whether no tour of the scope in the same class comes earlier, comparing squares.
    pub fn leads_class(
        &self,
        tour: &[Node],
        counting: Counting,
        pace: &mut Pace,
    ) -> Result<bool, Halt> {
        let (turns, shifts) = self.ignored(counting);
        let square = |node| self.layout.graph.square(node);
        let turns = turns.filter(|&turn| self.uses_links(tour, turn));
        for turn in turns.flat_map(|turn| (0..shifts).map(move |shift| Turn { shift, ..turn })) {
            pace.tick(1)?;
            let is_earlier =
                (self.turned(tour, turn).map(square)).lt(tour.iter().copied().map(square));
            if is_earlier && self.keeps(tour, turn) && self.passes_filter(tour, turn, pace)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a tour that uses the links still does after a turn. No shift changes that.
    fn uses_links(&self, tour: &[Node], turn: Turn) -> bool {
        if self.required.is_empty() {
            return true;
        }
        let mut steps = vec![0; tour.len()];
        for (step, node) in (0..).zip(self.turned(tour, turn)) {
            steps[node as usize] = step;
        }
        // A link is a move, so one between the ends closes the tour.
        self.links().all(|(from, to)| {
            let gap = Step::abs_diff(steps[from as usize], steps[to as usize]);
            gap == 1 || gap == self.size() - 1
        })
    }

    /// Whether a tour that keeps every rule but `where` and `links` still does after a turn. No turn
    /// changes whether it is closed or symmetric, and classes are not asked of a scope with given steps.
    fn keeps(&self, tour: &[Node], turn: Turn) -> bool {
        let rules = &self.scope.rules;
        if self.allows_shifts() || self.invariants.contains(&turn) {
            return true;
        } else if rules.is_warnsdorff && !self.follows_warnsdorff(self.turned(tour, turn)) {
            return false;
        }
        let mut steps = vec![0; tour.len()];
        let turned: Vec<Node> = self.turned(tour, turn).collect();
        for (step, &node) in (0..).zip(&turned) {
            steps[node as usize] = step;
        }
        let adds_up = |(&mate, step): (&Node, &Step)| {
            rules.pairs.contains(&(steps[mate as usize] + step + 2))
        };
        self.mates.iter().zip(&steps).all(adds_up) && self.lines.are_met_by(&turned)
    }

    fn follows_warnsdorff(&self, mut tour: impl Iterator<Item = Node>) -> bool {
        let (mut unvisited, mut from) = (self.layout.all, None);
        tour.all(|to| {
            let allowed = from
                .replace(to)
                .map(|at| self.warnsdorff_moves(at, unvisited));
            unvisited.remove(to);
            allowed.is_none_or(|allowed| allowed.contains(to))
        })
    }

    /// Whether a tour meets `where` after a turn.
    pub fn passes_filter(&self, tour: &[Node], turn: Turn, pace: &mut Pace) -> Result<bool, Halt> {
        let Some(filter) = &self.scope.rules.filter else {
            return Ok(true);
        };
        let tour = self.tour(tour, turn, pace)?;
        (filter.decide_in_search(tour.path(), None, pace.meter)).map_err(Halt::Stopped)
    }

    /// A tour after a turn, as the checker passes it.
    pub fn tour(&self, tour: &[Node], turn: Turn, pace: &mut Pace) -> Result<Tour, Halt> {
        pace.tick(TEST_COST * u64::from(self.size()))?;
        let squares = self
            .turned(tour, turn)
            .map(|at| self.layout.graph.square(at));
        Tour::new(self.scope.board().clone(), squares.collect())
            .map_err(|_| Halt::Stopped(failed_check()))
    }
}
