//! A network with its cut, and which patterns of its middle need to be joined.
//!
//! A loop is a top half and a bottom half whose patterns give every node of the middle two edges, and
//! whose paths link up. A symmetry that keeps the cut takes the loops of one pattern to those of another,
//! so one pattern of each class stands for the rest. Any order would serve to choose it.

use super::cut::{self, Costs, Cut};
use super::guess;
use super::half::Half;
use super::network::{Image, Network, Node};
use super::step::{ENDS, Pattern, Step, unit};
use crate::budget::{Meter, Stop};

/// About how the states divide among a node's having 0, 1 or 2 edges. An end brings more pairings.
const ODDS: [f64; 3] = [1.0, 2.5, 1.0];
/// With more states than this, it pays to guess the odds for each node.
const MANY_STATES: f64 = 1e8;
/// That guess is from this many layers before the join, where fixing a node has taken effect.
const LAST_LAYERS: usize = 4;
/// One other order is tried for so many states that a count is guessed to make, until the tries have
/// walked over so many nodes.
const STATES_A_TRY: f64 = 2e6;
const EFFORT: usize = 300_000;

pub struct CutPlan {
    network: Network,
    around: Vec<Vec<usize>>,
    cut: Cut,
    /// The motion, its own inverse, that makes the bottom's halves from the top's. Else both are swept.
    pub flip: Option<Motion>,
    /// The sum of the patterns of two halves that fit.
    pub whole: Pattern,
    /// The symmetries that keep the cut, the identity first.
    pub motions: Vec<Motion>,
    /// The bits of the middle's squares of each colour, if classes are to be ordered by those first.
    colours: [Pattern; 2],
    /// For each place of a pattern, how the work divides among its values. They are 0 just where the
    /// sides lack the edges.
    pub odds: Vec<[f64; 3]>,
    pub costs: Costs,
}

/// What a symmetry does to the middle.
pub struct Motion {
    /// The place in a pattern that each place goes to.
    pub places: Vec<usize>,
    swaps_sides: bool,
    /// What each value of each byte of a pattern becomes.
    bytes: Vec<[Pattern; 256]>,
}

impl Motion {
    fn new(places: Vec<usize>, swaps_sides: bool) -> Self {
        let apply = |pattern: Pattern| {
            let moved = |(from, &to)| (pattern >> (2 * from + 2) & 3) * unit(to);
            (0_usize..).zip(&places).map(moved).sum::<Pattern>() | pattern & 1
        };
        let byte =
            |byte: usize| std::array::from_fn(|value| apply((value as Pattern) << (8 * byte)));
        Self {
            bytes: (0..=places.len() / 4).map(byte).collect(),
            places,
            swaps_sides,
        }
    }

    pub fn apply(&self, pattern: Pattern) -> Pattern {
        let bytes = self.bytes.iter().zip(pattern.to_le_bytes());
        bytes
            .map(|(images, value)| images[usize::from(value)])
            .sum()
    }
}

impl CutPlan {
    /// The plan that looks cheapest, or nothing if all are too wide. It depends on the network alone.
    pub fn new(network: &Network, meter: &Meter) -> Result<Option<Self>, Stop> {
        meter.spend(0)?;
        let cheapest = cut::cheapest(network, None, meter);
        meter.spend(0)?;
        Ok(cheapest.map(|(cut, costs)| Self::of_cut(network, cut, costs)))
    }

    /// A better plan for a count in about this many cases, which so many shards share. Nothing if the count
    /// is too short to repay one.
    pub fn suited(&self, cases: f64, shards: u32, meter: &Meter) -> Result<Option<Self>, Stop> {
        // Each square that is fixed about doubles the cases that matter.
        let (network, depth) = (&self.network, (cases as u64).max(1).ilog2() as usize);
        let tries = (self.costs.all / f64::from(shards) / STATES_A_TRY) as usize;
        let tries = tries.min(EFFORT / network.size);
        let cheapest = match depth > cut::USUAL_DEPTH {
            true => cut::cheapest(network, Some(depth), meter),
            false => (tries > 0).then(|| (self.cut.clone(), self.costs)),
        };
        let best = cheapest
            .and_then(|(cut, costs)| Some((cut.improved(network, depth, tries, meter)?, costs)));
        meter.spend(0)?;
        // The first guess at memory stays, since a search among orders also finds where guesses are too low.
        let peak = self.costs.peak;
        Ok(best.map(|(cut, costs)| Self::of_cut(network, cut, Costs { peak, ..costs })))
    }

    pub fn of_cut(network: &Network, cut: Cut, costs: Costs) -> Self {
        let around = network.edges_around();
        let places: Vec<Node> = cut.middle.iter().rev().copied().collect();
        let motion = |(image, swaps_sides): &(Image, bool)| {
            let place = |&node: &Node| places.iter().position(|&at| at == image[node as usize]);
            Motion::new(places.iter().filter_map(place).collect(), *swaps_sides)
        };
        let colours = colours(network, &cut);
        let odds = |&node: &Node| {
            let is_top = |edge: &usize| {
                cut.bridges[0].contains(edge)
                    || cut.own[0].contains(&network.edges[*edge].other(node))
            };
            let sides: (Vec<usize>, _) = around[node as usize].iter().copied().partition(is_top);
            let can_give = |edges: &[usize], count| {
                let forced = edges.iter().filter(|&&edge| network.edges[edge].is_forced);
                (forced.count()..=edges.len()).contains(&count)
            };
            let is_possible = |top| can_give(&sides.0, top) && can_give(&sides.1, 2 - top);
            let odds = match costs.divides_well && costs.all > MANY_STATES {
                true => guessed_odds(network, &around, &cut, node),
                false => ODDS,
            };
            // Where an end on one colour stands for one on the other, half of those tops are left out.
            let halves = [
                1.0,
                if network.is_hub(node) && colours != [0; 2] {
                    0.5
                } else {
                    1.0
                },
                1.0,
            ];
            [0, 1, 2].map(|top| odds[top] * halves[top] * f64::from(is_possible(top)))
        };
        let full: Pattern = (0..places.len()).map(|place| 2 * unit(place)).sum();
        Self {
            flip: cut.flip.map(|flip| motion(&cut.symmetries[flip])),
            whole: full + Pattern::from(network.is_twisted),
            motions: cut.symmetries.iter().map(motion).collect(),
            colours,
            odds: places.iter().map(odds).collect(),
            costs,
            network: network.clone(),
            around,
            cut,
        }
    }

    pub fn node_count(&self) -> usize {
        self.network.size
    }

    /// The sweep of one side to the patterns that have a value in the bits of a mask.
    pub fn steps(&self, side: usize, bits: [Pattern; 2], meter: &Meter) -> Result<Vec<Step>, Stop> {
        self.walk(side, bits, meter, |half| half.steps())
    }

    /// About how many states that sweep makes.
    pub fn guess(&self, side: usize, bits: [Pattern; 2], meter: &Meter) -> Result<f64, Stop> {
        let layers = self.walk(side, bits, meter, guess::layers)?;
        Ok(layers.iter().map(|&(_, states)| states).sum())
    }

    fn walk<T>(
        &self,
        side: usize,
        [mask, value]: [Pattern; 2],
        meter: &Meter,
        walk: impl FnOnce(&Half) -> Option<T>,
    ) -> Result<T, Stop> {
        let places = self.cut.middle.iter().rev().enumerate();
        let fixed = places.filter(|&(place, _)| mask & unit(place) != 0);
        let fixed = fixed.map(|(place, &node)| (node, ((value / unit(place)) & 3) as usize));
        let half = Half {
            fixed: &Vec::from_iter(fixed),
            ..self.cut.half(side, &self.network, &self.around, meter)
        };
        let walked = walk(&half);
        meter.spend(0)?;
        Ok(walked.expect("fixing nodes widens no frontier"))
    }

    /// The pattern, in the sweep that makes the bottom's halves, that fits one of the top.
    pub fn partner(&self, pattern: Pattern) -> Pattern {
        let rest = self.whole - pattern;
        self.flip.as_ref().map_or(rest, |flip| flip.apply(rest))
    }

    /// How many patterns of the top have as many loops as this one, if it is the least of them.
    pub fn stands_for(&self, pattern: Pattern) -> Option<u32> {
        let (own, mut unmoved) = ((self.balance(pattern), pattern), 1);
        for motion in &self.motions[1..] {
            let image = self.image(motion, pattern);
            ((self.balance(image), image) >= own).then_some(())?;
            unmoved += u32::from(image == pattern);
        }
        Some(self.motions.len() as u32 / unmoved)
    }

    /// Whether one motion takes to a lesser pattern every one that has `value` in the bits of `mask`.
    pub fn is_stood_for(&self, mask: Pattern, value: Pattern) -> bool {
        self.motions.iter().any(|motion| {
            // Balances are sums over the nodes, so these patterns settle it for all.
            let mut basis = (0..self.odds.len()).map(unit).chain([0]);
            let keeps_balance =
                basis.all(|at| self.balance(self.image(motion, at)) == self.balance(at));
            let is_known = |&place: &usize| mask & motion.apply(mask) & unit(place) != 0;
            let highest = (0..self.odds.len()).rev().take_while(is_known);
            let known: Pattern = highest.map(|place| 3 * unit(place)).sum();
            keeps_balance && self.image(motion, value) & known < value & known
        })
    }

    /// The top's pattern in the image of a loop.
    fn image(&self, motion: &Motion, pattern: Pattern) -> Pattern {
        motion.apply(if motion.swaps_sides {
            self.whole - pattern
        } else {
            pattern
        })
    }

    /// How many more edges a pattern has on one colour than on the other.
    fn balance(&self, pattern: Pattern) -> i32 {
        let edges = |bits: Pattern| (bits.count_ones() + (bits & ENDS << 1).count_ones()) as i32;
        edges(pattern & self.colours[0]) - edges(pattern & self.colours[1])
    }
}

/// A path's balance tells the colour of an end in the top. Where a symmetry swaps the colours, ordering
/// by it first keeps only the tops with one colour, so that half of the whole sweep is left out.
fn colours(network: &Network, cut: &Cut) -> [Pattern; 2] {
    let has_hub = network.size > network.places.len();
    let is_swapped = |colours: &Vec<bool>| {
        (cut.symmetries.iter()).any(|(image, _)| colours[image[0] as usize] != colours[0])
    };
    let mut bits = [0; 2];
    if let Some(colours) = has_hub
        .then(|| network.colours())
        .flatten()
        .filter(is_swapped)
    {
        for (place, &node) in cut.middle.iter().rev().enumerate() {
            if let Some(&colour) = colours.get(node as usize) {
                bits[usize::from(colour)] |= 3 * unit(place);
            }
        }
    }
    bits
}

/// The shares of both sweeps' states in which the top gives a node 0, 1 or 2 edges.
fn guessed_odds(network: &Network, around: &[Vec<usize>], cut: &Cut, node: Node) -> [f64; 3] {
    let meter = Meter::unlimited();
    let states = |side: usize, edges: usize| {
        // An image of the bottom is swept as the top is.
        let flip = cut
            .flip
            .filter(|_| side == 1)
            .map(|flip| &cut.symmetries[flip].0);
        let (side, node) = flip.map_or((side, node), |flip| (0, flip[node as usize]));
        let half = Half {
            fixed: &[(node, edges)],
            ..cut.half(side, network, around, &meter)
        };
        let layers = guess::layers(&half).expect("fixing nodes widens no frontier");
        let last = layers.iter().rev().take(LAST_LAYERS);
        last.map(|&(_, states)| states).sum::<f64>()
    };
    let odds = [0, 1, 2].map(|top| states(0, top) + states(1, 2 - top));
    // A case without odds would be left out, which no guess may bring about.
    odds.map(|one| (one / odds.iter().sum::<f64>()).max(0.01))
}
