//! Where to cut a network in two, and in which order to sweep each side.
//!
//! No edge joins the top to the bottom; the nodes between them are the *middle*, and the edges among
//! those are *bridges*. With a very small bottom, this is a straight sweep.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::guess;
use super::half::Half;
use super::network::{Image, Network, Node, is_own_inverse};
use super::orders;
use super::step::WIDEST;
use crate::budget::Meter;

/// Cuts are tried until about this many nodes have been walked for each order.
const EFFORT: usize = 5_000;
/// What joining a state costs beside making it.
const JOIN_COST: f64 = 3.0;
/// A layer is made about this many times over for each fixed node that is still getting edges.
const REPEATS: f64 = 1.7;
/// Cases are cheap while they cost at most this many times as much as the whole.
const CHEAP: f64 = 1.5;
/// A cut with a layer of more states than this is costed as if this many nodes were fixed.
const MANY_STATES: f64 = 1e8;
pub const USUAL_DEPTH: usize = 3;
/// Each side rules out patterns of the other, which the guess leaves out. Equal sides gain most by that.
const EVEN: f64 = 0.8;

#[derive(Clone)]
pub struct Cut {
    /// The nodes of the top and of the bottom, in the order of their sweeps.
    pub own: [Vec<Node>; 2],
    /// Hubs, and then the nodes that both sweeps finish with soonest, come first.
    pub middle: Vec<Node>,
    pub bridges: [Vec<usize>; 2],
    /// A group, the identity first, and whether each member swaps the sides.
    pub symmetries: Vec<(Image, bool)>,
    /// The member, which is its own inverse, that makes the bottom's halves from the top's.
    pub flip: Option<usize>,
}

/// Guesses about a cut.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    /// The states that it makes, with an allowance for the join.
    pub all: f64,
    /// The states of its largest layer.
    pub peak: f64,
    /// Whether cases that fix a few nodes repeat little of each other's work.
    pub divides_well: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Top,
    Middle,
    Bottom,
}

/// Nothing if all are too wide. It passes over the cuts that are left once the meter has stopped.
///
/// `depth` is how many squares each case will fix, if there are to be several. Then slants are tried too,
/// which make more states in all, but finish with the first squares of the middle much sooner.
pub fn cheapest(network: &Network, depth: Option<usize>, meter: &Meter) -> Option<(Cut, Costs)> {
    let around = &network.edges_around();
    let planner = Planner {
        network,
        around,
        meter,
    };
    meter.spend(0).ok()?;
    let costed = |cut: Cut| cut.costed(network, around, depth, meter);
    let by_cost = |one: &(Cut, Costs), other: &(Cut, Costs)| one.1.all.total_cmp(&other.1.all);
    let orders = orders::candidates(network, around);
    let bests = orders.iter().filter_map(|order| {
        let best = planner.cuts(order).filter_map(costed).min_by(by_cost)?;
        let cut = best.0.clone();
        let slants = depth.iter().flat_map(|_| orders::slants(network, &cut.own));
        let slanted = slants.filter_map(|own| costed(Cut { own, ..cut.clone() }));
        std::iter::once(best).chain(slanted).min_by(by_cost)
    });
    bests.min_by(by_cost)
}

impl Cut {
    pub fn half<'a>(
        &'a self,
        side: usize,
        network: &'a Network,
        around: &'a [Vec<usize>],
        meter: &'a Meter,
    ) -> Half<'a> {
        Half {
            network,
            around,
            own: &self.own[side],
            middle: &self.middle,
            bridges: &self.bridges[side],
            fixed: &[],
            meter,
        }
    }

    /// One for each symmetry that could make the bottom's halves, or itself if none can.
    fn with_each_flip(self) -> Vec<Self> {
        let is_flip = |(image, swaps): &(Image, bool)| *swaps && is_own_inverse(image);
        let flips = (0..self.symmetries.len()).filter(|&member| is_flip(&self.symmetries[member]));
        let cuts = Vec::from_iter(flips.map(|flip| Self {
            flip: Some(flip),
            ..self.clone()
        }));
        if cuts.is_empty() { vec![self] } else { cuts }
    }

    /// Moves one node at a time to another turn of its sweep, near ones first, wherever that lowers the cost.
    pub fn improved(
        &self,
        network: &Network,
        depth: usize,
        tries: usize,
        meter: &Meter,
    ) -> Option<Self> {
        let around = &network.edges_around();
        let costed = |cut: Self| cut.costed(network, around, Some(depth), meter);
        let mut best = costed(self.clone())?;
        let sides = &self.own[..if self.flip.is_some() { 1 } else { 2 }];
        let moves = (1..network.size).flat_map(|far| {
            sides.iter().enumerate().flat_map(move |(side, own)| {
                (far..own.len())
                    .flat_map(move |last| [1, far].map(|by| (side, last - far..=last, by)))
            })
        });
        for (side, turns, by) in moves.cycle().take(tries) {
            meter.spend(0).ok()?;
            let mut cut = best.0.clone();
            cut.own[side][turns].rotate_left(by);
            best = (costed(cut).filter(|next| next.1.all < best.1.all)).unwrap_or(best);
        }
        Some(best.0)
    }

    /// It also puts the middle in order. `depth` is how many squares a case will fix, if that is known.
    fn costed(
        mut self,
        network: &Network,
        around: &[Vec<usize>],
        depth: Option<usize>,
        meter: &Meter,
    ) -> Option<(Self, Costs)> {
        let swept = if self.flip.is_some() { 0..1 } else { 0..2 };
        let halves = swept.map(|side| self.half(side, network, around, meter));
        let sweeps = halves.map(|half| Some((guess::layers(&half)?, half.spans(), half.own.len())));
        let sweeps = sweeps.collect::<Option<Vec<_>>>()?;
        let flip = self.flip.map(|flip| &self.symmetries[flip].0);
        let twin = |node: Node| flip.map_or(node, |flip| flip[node as usize]);
        // How many of a sweep's nodes are settled when a node has had all its edges from them.
        let finished = |spans: &[Option<[usize; 2]>], node: Node| {
            let last = |node: Node| spans[node as usize].map_or(0, |[_, last]| last);
            if network.is_hub(node) {
                0
            } else {
                last(node).max(last(twin(node)))
            }
        };
        self.middle.sort_by_key(|&node| {
            let to_go = sweeps
                .iter()
                .map(|(_, spans, own)| own - finished(spans, node));
            (
                !network.is_hub(node),
                !to_go.min().unwrap_or(0),
                node.min(twin(node)),
            )
        });
        let last = |side: usize| sweeps[side].0.last().map_or(0.0, |&(_, states)| states);
        let join = JOIN_COST * (last(0) + last(sweeps.len() - 1)) / self.symmetries.len() as f64;
        let cost = |depth: usize| {
            let layers = sweeps.iter().flat_map(|(layers, spans, _)| {
                layers.iter().map(|&(settled, states)| {
                    let fixed = self.middle.iter().take(depth);
                    let done = fixed.filter(|&&node| finished(spans, node) <= settled);
                    // A middle with too few nodes cannot be divided so far, which is no better.
                    (done.count()..depth).fold(states, |states, _| states * REPEATS)
                })
            });
            layers.sum::<f64>() + join
        };
        let layers = sweeps.iter().flat_map(|(layers, ..)| layers);
        let (peak, whole) = (layers.fold(1.0, |peak, layer| layer.1.max(peak)), cost(0));
        let hubs = network.size - network.places.len();
        let depth = depth.or((peak > MANY_STATES).then_some(USUAL_DEPTH));
        let all = depth.map_or(whole, |depth| cost(hubs + depth));
        let costs = Costs {
            all: all
                * if self.own[0].len() == self.own[1].len() {
                    EVEN
                } else {
                    1.0
                },
            peak,
            divides_well: cost(hubs + 2) <= CHEAP * whole,
        };
        Some((self, costs))
    }
}

struct Planner<'a> {
    network: &'a Network,
    around: &'a [Vec<usize>],
    meter: &'a Meter,
}

impl<'a> Planner<'a> {
    fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        (self.around[node as usize].iter()).map(move |&edge| self.network.edges[edge].other(node))
    }

    /// The cut with two sides of one size, and some with the least middle for their bottom.
    fn cuts(&self, [order, back]: &[Vec<Node>; 2]) -> impl Iterator<Item = Cut> {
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
        let cuts = all.filter_map(|parts| self.cut([order, back], &parts));
        cuts.flat_map(Cut::with_each_flip)
    }

    fn cut(&self, [order, back]: [&[Node]; 2], parts: &[Part]) -> Option<Cut> {
        self.meter.spend(0).ok()?;
        let hubs = order.len() as Node..self.network.size as Node;
        let nodes = order.iter().copied().chain(hubs);
        let of = |part| Vec::from_iter(nodes.clone().filter(|&node| parts[node as usize] == part));
        let (top, middle, mut bottom) = (of(Part::Top), of(Part::Middle), of(Part::Bottom));
        if top.is_empty() || bottom.is_empty() || middle.len() >= WIDEST {
            return None;
        }
        bottom.reverse();
        // Where both sweeps run the same way along the middle, they finish with the same nodes first.
        let lines = &back[..bottom.len()];
        if lines
            .iter()
            .all(|&node| parts[node as usize] == Part::Bottom)
        {
            bottom = lines.to_vec();
        }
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
            groups.find_map(|group| Some((self.deal(&inner, &group, parts)?, group)))?;
        Some(Cut {
            own: [top, bottom],
            middle,
            bridges,
            symmetries: (symmetries
                .into_iter()
                .map(|(image, swaps)| (image.clone(), swaps)))
            .collect(),
            flip: None,
        })
    }

    /// Shares the middle's edges between the sides, so that a group keeps or swaps the shares.
    fn deal(
        &self,
        inner: &[usize],
        group: &[(&Image, bool)],
        parts: &[Part],
    ) -> Option<[Vec<usize>; 2]> {
        let (mut sides, mut shares) = (BTreeMap::new(), [Vec::new(), Vec::new()]);
        for &index in inner {
            let edge = self.network.edges[index];
            let lighter = usize::from(shares[1].len() < shares[0].len());
            // A hub's edge goes to the side that has more of the square's, and so reaches it sooner.
            let count = |part| {
                self.neighbours(edge.ends[0])
                    .filter(|&to| parts[to as usize] == part)
                    .count()
            };
            let best = match count(Part::Top).cmp(&count(Part::Bottom)) {
                Ordering::Greater if self.network.is_hub(edge.ends[1]) => 0,
                Ordering::Less if self.network.is_hub(edge.ends[1]) => 1,
                _ => lighter,
            };
            let side = sides.get(&edge.ends).copied().unwrap_or(best);
            for &(image, swaps) in group {
                let wanted = side ^ usize::from(swaps);
                (*sides.entry(edge.moved(image)).or_insert(wanted) == wanted).then_some(())?;
            }
            shares[side].push(index);
        }
        Some(shares)
    }
}
