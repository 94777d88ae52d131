//! The complete search: choose a move, and forbid it if that leads nowhere.

use super::choices::Choices;
use super::cover::Cover;
use super::merge::merge_side_by_side;
use super::network::{Move, Network, Node};
use super::prune;
use super::work::{Halt, Work};
use crate::rng::Rng;

/// How much more each dead end counts than the one before.
const RECENCY: f64 = 1.02;
const GREATEST_BLAME: f64 = 1e100;

pub enum Finding {
    Loop(Cover),
    Unfinished,
}

/// What is learnt from one search for the next: where the trouble is. Cases are taken there first,
/// so that a flaw in one corner is not found again for every way to cover the rest of the board.
pub struct Cases {
    blames: Vec<f64>,
    next_blame: f64,
}

impl Cases {
    pub fn new(network: &Network) -> Self {
        Self {
            blames: vec![0.0; network.node_count()],
            next_blame: 1.0,
        }
    }

    /// Searches for about `effort`. A dead end means that there is no tour. If it is unfinished,
    /// `choices` keeps what was shown of every tour.
    pub fn search(
        &mut self,
        choices: &mut Choices,
        mut cover: Cover,
        effort: u64,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Result<Finding, Halt> {
        let began = work.done();
        // Each move that is only supposed, with the length of the trail before it.
        let mut supposed: Vec<(Move, usize)> = Vec::new();
        loop {
            match deduce(choices, &mut cover, rng, work) {
                Ok(is_whole) => {
                    if is_whole && merge_side_by_side(&mut cover, choices, work)? {
                        return Ok(Finding::Loop(cover));
                    }
                    if is_whole && supposed.is_empty() {
                        self.blame_short_loops(&cover);
                    }
                    let Some(by) = self.next_case(choices, &cover) else {
                        unreachable!("with no open move, the chosen ones are a single loop");
                    };
                    if work.done() - began > effort {
                        let shown = supposed
                            .first()
                            .map_or(choices.trail().len(), |case| case.1);
                        choices.undo_to(shown);
                        return Ok(Finding::Unfinished);
                    }
                    supposed.push((by, choices.trail().len()));
                    // The ends of an open move have room for it, since nothing more follows.
                    choices.choose(by)?;
                }
                Err(Halt::DeadEnd(node)) => {
                    let (by, length) = supposed.pop().ok_or(Halt::DeadEnd(node))?;
                    let [one, other] = choices.network.ends(by);
                    self.blame([node, one, other]);
                    choices.undo_to(length);
                    choices.forbid(by);
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    fn blame(&mut self, nodes: [Node; 3]) {
        for node in nodes {
            self.blames[node as usize] += self.next_blame;
        }
        self.next_blame *= RECENCY;
        if self.next_blame > GREATEST_BLAME {
            (self.blames.iter_mut()).for_each(|blame| *blame /= GREATEST_BLAME);
            self.next_blame /= GREATEST_BLAME;
        }
    }

    /// A short loop that would not merge is a sign of trouble.
    fn blame_short_loops(&mut self, cover: &Cover) {
        let names = cover.loop_names();
        let mut sizes = vec![0.0; names.len()];
        names.iter().for_each(|&name| sizes[name as usize] += 1.0);
        for (blame, &name) in self.blames.iter_mut().zip(&names) {
            *blame += self.next_blame / sizes[name as usize];
        }
    }

    /// An open move at the node with the most blame for its number of ways to go on.
    fn next_case(&self, choices: &Choices, cover: &Cover) -> Option<Move> {
        let urgency = |node: Node| {
            (self.blames[node as usize] + f64::MIN_POSITIVE) / f64::from(choices.open_count(node))
        };
        let more_urgent = |one: Node, other: Node| urgency(one).total_cmp(&urgency(other));
        let nodes = choices.network.nodes();
        let undecided = nodes.filter(|&node| choices.open_count(node) > 0);
        let node = undecided.max_by(|&one, &other| more_urgent(one, other))?;
        let link = choices.open_links(node).max_by(|one, other| {
            let is_held = |by| cover.has(node, by);
            (is_held(one.by).cmp(&is_held(other.by))).then(more_urgent(one.to, other.to))
        });
        link.map(|link| link.by)
    }
}

/// Applies every rule, and says whether the cover then lacks nothing.
fn deduce(
    choices: &mut Choices,
    cover: &mut Cover,
    rng: &mut Rng,
    work: &mut Work,
) -> Result<bool, Halt> {
    let network = choices.network;
    loop {
        work.add(4)?;
        choices.propagate()?;
        let is_whole = cover.repair(choices, rng, work)?;
        work.add(network.move_count() / 2)?;
        let settled = match is_whole {
            true => prune::settled_moves(choices, cover),
            false => Vec::new(),
        };
        if settled.is_empty() {
            prune::check_connection(choices)?;
            return Ok(is_whole);
        }
        for by in settled {
            let end = network.ends(by)[0];
            match (cover.has(end, by), choices.is_open(by)) {
                (true, true) => choices.choose(by)?,
                // It has just been forbidden, for closing a short loop.
                (true, false) => return Err(Halt::DeadEnd(end)),
                (false, true) => choices.forbid(by),
                (false, false) => {}
            }
        }
    }
}
