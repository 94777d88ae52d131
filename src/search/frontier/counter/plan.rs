//! Where to cut a network in two, and in which order to sweep each side.
//!
//! No edge joins the top to the bottom; the nodes between them are the *middle*. A loop is a top half
//! and a bottom half whose patterns give every node of the middle two edges, and whose paths link up.
//! With a very small bottom, this is a straight sweep.

use std::collections::BTreeMap;

use super::half::Half;
use super::network::{Image, Network, Node};
use super::orders;
use super::step::{Pattern, Step, WIDEST, unit};
use crate::budget::{Meter, Stop};

/// Cuts are tried until about this many nodes have been walked for each order.
const EFFORT: usize = 5_000;
/// What joining a state costs beside making it.
const JOIN_COST: f64 = 3.0;

pub struct CutPlan {
    pub top: Vec<Step>,
    pub bottom: Bottom,
    /// The sum of the patterns of two halves that fit.
    pub whole: Pattern,
    /// The symmetries that keep the cut, the identity first.
    pub motions: Vec<Motion>,
    /// A guess at how many states it makes.
    pub cost: f64,
}

pub enum Bottom {
    Swept(Vec<Step>),
    /// This motion, which is its own inverse, makes the bottom's halves from the top's.
    Image(Motion),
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Top,
    Middle,
    Bottom,
}

struct Cut<'a> {
    own: [Vec<Node>; 2],
    middle: Vec<Node>,
    bridges: [Vec<usize>; 2],
    /// A group, and whether each member swaps the sides.
    symmetries: Vec<(&'a Image, bool)>,
}

impl CutPlan {
    /// The plan that looks cheapest, or nothing if all are too wide. It depends on the network alone.
    pub fn new(network: &Network, meter: &Meter) -> Result<Option<Self>, Stop> {
        let plan = Self::cheapest(network, meter);
        meter.spend(0).map(|()| plan)
    }

    /// It passes over the cuts that are left once the meter has stopped.
    fn cheapest(network: &Network, meter: &Meter) -> Option<Self> {
        meter.spend(0).ok()?;
        let planner = Planner {
            network,
            around: network.edges_around(),
            meter,
        };
        meter.spend(0).ok()?;
        let orders = orders::candidates(network, &planner.around);
        let cuts = orders.iter().flat_map(|order| planner.cuts(order));
        let costed = cuts.filter_map(|cut| Some((planner.cost(&cut)?, cut)));
        let (cost, cut) = costed.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let places: Vec<Node> = cut.middle.iter().rev().copied().collect();
        let motion = |&(image, swaps_sides): &(&Image, bool)| {
            let place = |&node: &Node| places.iter().position(|&at| at == image[node as usize]);
            Motion::new(places.iter().filter_map(place).collect(), swaps_sides)
        };
        let full: Pattern = (0..places.len()).map(|place| 2 * unit(place)).sum();
        Some(Self {
            top: planner.half(&cut, 0).steps()?,
            bottom: match cut.flip() {
                Some(flip) => Bottom::Image(motion(flip)),
                None => Bottom::Swept(planner.half(&cut, 1).steps()?),
            },
            whole: full + Pattern::from(network.is_twisted),
            motions: cut.symmetries.iter().map(motion).collect(),
            cost,
        })
    }

    /// The pattern, in the sweep that makes the bottom's halves, that fits one of the top.
    pub fn partner(&self, pattern: Pattern) -> Pattern {
        match &self.bottom {
            Bottom::Swept(_) => self.whole - pattern,
            Bottom::Image(flip) => flip.apply(self.whole - pattern),
        }
    }

    /// How many patterns of the top have as many loops as this one, if it is the least of them.
    pub fn stands_for(&self, pattern: Pattern) -> Option<u32> {
        let mut unmoved = 0;
        for motion in &self.motions {
            let image = match motion.swaps_sides {
                true => motion.apply(self.whole - pattern),
                false => motion.apply(pattern),
            };
            unmoved += u32::from((image >= pattern).then_some(image)? == pattern);
        }
        Some(self.motions.len() as u32 / unmoved)
    }
}

impl<'a> Cut<'a> {
    fn flip(&self) -> Option<&(&'a Image, bool)> {
        (self.symmetries.iter()).find(|(image, swaps)| *swaps && is_own_inverse(image))
    }
}

struct Planner<'a> {
    network: &'a Network,
    around: Vec<Vec<usize>>,
    meter: &'a Meter,
}

impl<'a> Planner<'a> {
    fn half<'b>(&'b self, cut: &'b Cut, side: usize) -> Half<'b> {
        Half {
            network: self.network,
            around: &self.around,
            own: &cut.own[side],
            middle: &cut.middle,
            bridges: &cut.bridges[side],
            meter: self.meter,
        }
    }

    fn cost(&self, cut: &Cut) -> Option<f64> {
        let (top, left) = self.half(cut, 0).cost()?;
        let (bottom, other_left) = match cut.flip() {
            Some(_) => (0.0, left),
            None => self.half(cut, 1).cost()?,
        };
        Some(top + bottom + JOIN_COST * (left + other_left) / cut.symmetries.len() as f64)
    }

    fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        (self.around[node as usize].iter()).map(move |&edge| self.network.edges[edge].other(node))
    }

    /// The cut with two sides of one size, and some with the least middle for their bottom.
    fn cuts(&self, order: &[Node]) -> impl Iterator<Item = Cut<'a>> {
        let size = order.len();
        let mut parts = vec![Part::Middle; self.network.size];
        for (&first, &last) in order.iter().zip(order.iter().rev()).take(size / 2) {
            (parts[first as usize], parts[last as usize]) = (Part::Top, Part::Bottom);
            let meets = |node, part| self.neighbours(node).any(|to| parts[to as usize] == part);
            if meets(first, Part::Bottom) || meets(last, Part::Top) {
                (parts[first as usize], parts[last as usize]) = (Part::Middle, Part::Middle);
                break;
            }
        }
        let uneven = move |bottom: usize| {
            let mut parts = vec![Part::Top; size];
            parts.resize(self.network.size, Part::Middle);
            for to in order[size - bottom..]
                .iter()
                .flat_map(|&node| self.neighbours(node))
            {
                parts[to as usize] = Part::Middle;
            }
            for &node in &order[size - bottom..] {
                parts[node as usize] = Part::Bottom;
            }
            parts
        };
        let bottoms = (1..size).step_by((size * size / EFFORT).max(1));
        let all = std::iter::once(parts).chain(bottoms.map(uneven));
        all.filter_map(|parts| self.cut(order, &parts))
    }

    fn cut(&self, order: &[Node], parts: &[Part]) -> Option<Cut<'a>> {
        self.meter.spend(0).ok()?;
        let hubs = order.len() as Node..self.network.size as Node;
        let nodes = order.iter().copied().chain(hubs);
        let of = |part| Vec::from_iter(nodes.clone().filter(|&node| parts[node as usize] == part));
        let (top, middle, mut bottom) = (of(Part::Top), of(Part::Middle), of(Part::Bottom));
        if top.is_empty() || bottom.is_empty() || middle.len() >= WIDEST {
            return None;
        }
        bottom.reverse();
        let takes = |image: &Image, nodes: &[Node], part| {
            (nodes.iter()).all(|&node| parts[image[node as usize] as usize] == part)
        };
        let keeps_cut = |image: &'a Image| {
            let is = |one, other| takes(image, &top, one) && takes(image, &bottom, other);
            let swaps = is(Part::Bottom, Part::Top);
            (swaps || is(Part::Top, Part::Bottom)).then_some((image, swaps))
        };
        let all: Vec<_> = self
            .network
            .symmetries
            .iter()
            .filter_map(keeps_cut)
            .collect();
        let edges = middle
            .iter()
            .flat_map(|&node| &self.around[node as usize])
            .copied();
        let is_inside = |node: &Node| parts[*node as usize] == Part::Middle;
        let mut inner = Vec::from_iter(
            edges.filter(|&edge| self.network.edges[edge].ends.iter().all(is_inside)),
        );
        inner.sort_unstable();
        inner.dedup();
        // An edge that a symmetry leaves in place cannot change sides with it, so fewer may have to do.
        let flips = all
            .iter()
            .filter(|(image, swaps)| *swaps && is_own_inverse(image));
        let pairs = flips.map(|&flip| vec![all[0], flip]);
        let unswapped = all.iter().copied().filter(|(_, swaps)| !swaps).collect();
        let mut groups = std::iter::once(all.clone()).chain(pairs).chain([unswapped]);
        let (bridges, symmetries) =
            groups.find_map(|group| Some((self.deal(&inner, &group)?, group)))?;
        Some(Cut {
            own: [top, bottom],
            middle,
            bridges,
            symmetries,
        })
    }

    /// Shares the middle's edges between the sides, so that a group keeps or swaps the shares.
    fn deal(&self, inner: &[usize], group: &[(&Image, bool)]) -> Option<[Vec<usize>; 2]> {
        let (mut sides, mut shares) = (BTreeMap::new(), [Vec::new(), Vec::new()]);
        for &index in inner {
            let edge = self.network.edges[index];
            let lighter = usize::from(shares[1].len() < shares[0].len());
            let side = sides.get(&edge.ends).copied().unwrap_or(lighter);
            for &(image, swaps) in group {
                let wanted = side ^ usize::from(swaps);
                (*sides.entry(edge.moved(image)).or_insert(wanted) == wanted).then_some(())?;
            }
            shares[side].push(index);
        }
        Some(shares)
    }
}

fn is_own_inverse(image: &Image) -> bool {
    (0..)
        .zip(image)
        .all(|(node, &to)| image[to as usize] == node)
}
