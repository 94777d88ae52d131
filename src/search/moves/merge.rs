//! The heuristic: merging the loops of a cover. It finds tours, and never shows that there is none.

use super::choices::Choices;
use super::cover::{Cover, Walk};
use super::loops::Loops;
use super::network::{Move, Node};
use super::work::{Halt, Work};
use crate::rng::Rng;

/// How many nodes most walks may look at. One in two gets twice that, one in four four times, ...
const LEAST_REACH: usize = 8;
/// One exchange in this many is kept although it makes one more loop.
const SETBACK_ODDS: usize = 16;
/// About how much work it is to cut or join a loop.
const SPLICE_WORK: usize = 3;

/// Merges until `effort` is spent with no progress, and says whether one loop is left.
pub fn merge(
    cover: &mut Cover,
    choices: &Choices,
    effort: u64,
    rng: &mut Rng,
    work: &mut Work,
) -> Result<bool, Halt> {
    if merge_side_by_side(cover, choices, work)? {
        return Ok(true);
    }
    let names = cover.loop_names();
    let mut merger = Merger {
        loops: Loops::new(cover, &names),
        bridges: Vec::new(),
        is_listed: vec![false; choices.network.move_count()],
        cover,
        choices,
        rng,
    };
    let (mut fewest, mut progressed) = (merger.loops.count(), work.done());
    while merger.loops.count() > 1 && work.done() - progressed < effort {
        if merger.bridges.is_empty() {
            merger.list_bridges();
            work.add(names.len())?;
            if merger.bridges.is_empty() {
                break;
            }
        }
        merger.try_a_bridge(work)?;
        if merger.loops.count() < fewest {
            (fewest, progressed) = (merger.loops.count(), work.done());
        }
    }
    Ok(merger.loops.count() == 1)
}

/// Where two loops have opposite sides of a ring of four moves, the other two sides make them one.
/// One pass does most of the merging. Says whether one loop is left.
pub fn merge_side_by_side(
    cover: &mut Cover,
    choices: &Choices,
    work: &mut Work,
) -> Result<bool, Halt> {
    let network = choices.network;
    work.add(network.node_count())?;
    // A merged loop points to the loop that took it in.
    let mut names = cover.loop_names();
    let mut count = (0..).zip(&names).filter(|&(n, &name)| n == name).count();
    for by in network.moves().filter(|&by| choices.is_open(by)) {
        if count == 1 {
            break;
        }
        let ends = network.ends(by);
        let [one, other] = ends.map(|end| present_name(&mut names, end));
        if one != other
            && let Some(ring) = ring_of_four(cover, choices, by)
        {
            ring.into_iter().for_each(|by| cover.flip(network, by));
            names[one.max(other) as usize] = one.min(other);
            count -= 1;
        }
    }
    Ok(count == 1)
}

fn present_name(names: &mut [Node], mut node: Node) -> Node {
    while names[node as usize] != node {
        names[node as usize] = names[names[node as usize] as usize];
        node = names[node as usize];
    }
    node
}

/// Two moves to drop and then two to take, of which `by` is one.
fn ring_of_four(cover: &Cover, choices: &Choices, by: Move) -> Option<[Move; 4]> {
    let [here, there] = choices.network.ends(by).map(|end| cover.held(end));
    let pairs = here.into_iter().flat_map(|a| there.map(|b| (a, b)));
    let mut pairs = pairs.filter(|(a, b)| choices.is_open(a.by) && choices.is_open(b.by));
    pairs.find_map(|(a, b)| {
        let opposite = choices.network.between(a.to, b.to)?;
        (choices.is_open(opposite)).then_some([a.by, b.by, by, opposite])
    })
}

/// Moves to drop and as many to take, which leave two at every node.
struct Exchange {
    dropped: Vec<Move>,
    taken: Vec<Move>,
}

/// A random walk among covers, by longer rings, that seldom lets the loops grow in number.
struct Merger<'a> {
    cover: &'a mut Cover,
    choices: &'a Choices<'a>,
    rng: &'a mut Rng,
    loops: Loops,
    /// Open moves that may lead from one loop to another.
    bridges: Vec<Move>,
    is_listed: Vec<bool>,
}

impl Merger<'_> {
    fn list(&mut self, by: Move) {
        if self.choices.is_open(by) && !std::mem::replace(&mut self.is_listed[by as usize], true) {
            self.bridges.push(by);
        }
    }

    fn list_bridges(&mut self) {
        let (network, names) = (self.choices.network, self.cover.loop_names());
        for by in network.moves() {
            let [one, other] = network.ends(by).map(|end| names[end as usize]);
            if one != other {
                self.list(by);
            }
        }
    }

    fn try_a_bridge(&mut self, work: &mut Work) -> Result<(), Halt> {
        work.add(SPLICE_WORK)?;
        let network = self.choices.network;
        let place = self.rng.below(self.bridges.len());
        let bridge = self.bridges[place];
        let [one, other] = network.ends(bridge);
        if self.loops.are_together(one, other) {
            self.is_listed[self.bridges.swap_remove(place) as usize] = false;
            return Ok(());
        }
        // What keeps two loops apart may lie a little way off.
        let mut by = bridge;
        while self.rng.below(2) == 0 {
            let links = network.links(network.ends(by)[self.rng.below(2)]);
            by = links[self.rng.below(links.len())].by;
        }
        if self.choices.is_open(by)
            && !self.cover.has(network.ends(by)[0], by)
            && let Some(Exchange { dropped, taken }) = self.ring_through(by, work)?
        {
            work.add(SPLICE_WORK * 2 * taken.len())?;
            self.weigh(&dropped, &taken);
        }
        Ok(())
    }

    /// An exchange that takes `by`, if a short walk finds one.
    fn ring_through(&mut self, by: Move, work: &mut Work) -> Result<Option<Exchange>, Halt> {
        let (choices, network) = (self.choices, self.choices.network);
        let [here, there] = network.ends(by).map(|end| {
            let (held, side) = (self.cover.held(end), self.rng.below(2));
            held[side ^ usize::from(!choices.is_open(held[side].by))]
        });
        let reach = LEAST_REACH << self.rng.below(1 << 24).trailing_zeros().min(24);
        let opening = [here.by, there.by, by];
        opening.iter().for_each(|&by| self.cover.flip(network, by));
        let walk = (self.cover).walk(here.to, choices, Some(by), reach, self.rng, work)?;
        (opening.iter().rev()).for_each(|&by| self.cover.flip(network, by));
        let Walk::Found(mut ring) = walk else {
            return Ok(None);
        };
        ring.sort_unstable();
        if ring.windows(2).any(|pair| pair[0] == pair[1]) {
            return Ok(None);
        }
        for by in opening {
            match ring.iter().position(|&again| again == by) {
                Some(place) => _ = ring.swap_remove(place),
                None => ring.push(by),
            }
        }
        let is_held = |&by: &Move| self.cover.has(network.ends(by)[0], by);
        let (dropped, taken) = ring.into_iter().partition(is_held);
        Ok(Some(Exchange { dropped, taken }))
    }

    /// Makes an exchange, unless it leaves too many loops.
    fn weigh(&mut self, dropped: &[Move], taken: &[Move]) {
        let network = self.choices.network;
        let most = self.loops.count() + usize::from(self.rng.below(SETBACK_ODDS) == 0);
        self.splice(dropped, taken);
        if self.loops.count() > most {
            return self.splice(taken, dropped);
        }
        for &by in dropped.iter().chain(taken) {
            self.cover.flip(network, by);
        }
        dropped.iter().for_each(|&by| self.list(by));
    }

    fn splice(&mut self, dropped: &[Move], taken: &[Move]) {
        let network = self.choices.network;
        (dropped.iter()).for_each(|&by| self.loops.cut(network.ends(by)));
        (taken.iter()).for_each(|&by| self.loops.join(network.ends(by)));
    }
}
