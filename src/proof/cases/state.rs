//! What is known of each move, and the two rules that tell more.
//!
//! A loop uses exactly two links of every node. So a node with only two left uses both, and a node
//! that uses two has no other.

use std::collections::VecDeque;

use super::network::Network;

/// A link that is now known to be used, or not.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub link: u32,
    pub is_used: bool,
    /// The node whose rule it was. Nothing if it is given or assumed.
    pub cause: Option<u32>,
}

/// Why no loop through every node agrees with what is known.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// This node has fewer than two links left.
    Starved(u32),
    /// This node uses three.
    Overloaded(u32),
    /// The used links close a loop through this node, and it misses others.
    ShortLoop(u32),
}

#[derive(Clone)]
pub struct CaseState<'a> {
    pub network: &'a Network,
    known: Vec<Option<bool>>,
    /// For each node, how many of its links are used, and how many undecided.
    tallies: Vec<(u32, u32)>,
    /// For a node at an end of a chain of used links: the other end, and the nodes in the chain.
    chains: Vec<(u32, u32)>,
    pub events: Vec<Event>,
    pub clash: Option<Clash>,
}

impl<'a> CaseState<'a> {
    /// All that follows from the scope alone.
    pub fn new(network: &'a Network) -> Self {
        let nodes = 0..network.around.len() as u32;
        let chains = nodes.clone().map(|node| (node, 1)).collect();
        let tallies = network
            .around
            .iter()
            .map(|links| (0, links.len() as u32))
            .collect();
        let mut state = Self {
            network,
            known: vec![None; network.links.len()],
            tallies,
            chains,
            events: Vec::new(),
            clash: None,
        };
        let mut waiting: VecDeque<u32> = nodes.collect();
        let given = network
            .given
            .iter()
            .try_for_each(|&link| state.set(link, true, None, &mut waiting));
        state.clash = given.and_then(|()| state.follow(waiting)).err();
        state
    }

    /// All that follows if a link, of which nothing is known, is used or is not.
    pub fn assuming(&self, link: u32, is_used: bool) -> Self {
        let (mut state, mut waiting) = (self.clone(), VecDeque::new());
        state.clash = state
            .set(link, is_used, None, &mut waiting)
            .and_then(|()| state.follow(waiting))
            .err();
        state
    }

    pub fn known(&self, link: u32) -> Option<bool> {
        self.known[link as usize]
    }

    /// A node's links that are used, unused or undecided.
    pub fn links(&self, node: u32, known: Option<bool>) -> impl Iterator<Item = u32> + '_ {
        self.network.around[node as usize]
            .iter()
            .copied()
            .filter(move |&link| self.known(link) == known)
    }

    /// How many more links a node must use.
    pub fn need(&self, node: u32) -> usize {
        2usize.saturating_sub(self.tallies[node as usize].0 as usize)
    }

    pub fn undecided(&self, node: u32) -> usize {
        self.tallies[node as usize].1 as usize
    }

    fn follow(&mut self, mut waiting: VecDeque<u32>) -> Result<(), Clash> {
        while let Some(node) = waiting.pop_front() {
            let (need, undecided) = (self.need(node), self.undecided(node));
            if undecided < need {
                return Err(Clash::Starved(node));
            }
            if undecided > 0 && (need == 0 || need == undecided) {
                for link in self.links(node, None).collect::<Vec<_>>() {
                    self.set(link, need > 0, Some(node), &mut waiting)?;
                }
            }
        }
        Ok(())
    }

    fn set(
        &mut self,
        link: u32,
        is_used: bool,
        cause: Option<u32>,
        waiting: &mut VecDeque<u32>,
    ) -> Result<(), Clash> {
        let [from, to] = self.network.links[link as usize];
        let full = [from, to]
            .into_iter()
            .find(|&node| is_used && self.need(node) == 0);
        self.known[link as usize] = Some(is_used);
        self.events.push(Event {
            link,
            is_used,
            cause,
        });
        for node in [from, to] {
            let (used, undecided) = self.tallies[node as usize];
            self.tallies[node as usize] = (used + u32::from(is_used), undecided - 1);
            waiting.push_back(node);
        }
        match full {
            Some(node) => Err(Clash::Overloaded(node)),
            None if is_used => self.join(from, to),
            None => Ok(()),
        }
    }

    fn join(&mut self, from: u32, to: u32) -> Result<(), Clash> {
        let ((head, before), (tail, after)) =
            (self.chains[from as usize], self.chains[to as usize]);
        if head == to {
            return if before as usize == self.chains.len() {
                Ok(())
            } else {
                Err(Clash::ShortLoop(from))
            };
        }
        self.chains[head as usize] = (tail, before + after);
        self.chains[tail as usize] = (head, before + after);
        Ok(())
    }

    /// The nodes that `first` reaches by links that pass a test.
    pub fn reached(&self, first: u32, is_open: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut is_seen = vec![false; self.network.around.len()];
        is_seen[first as usize] = true;
        let (mut nodes, mut done) = (vec![first], 0);
        while let Some(&node) = nodes.get(done) {
            let onward = self.network.around[node as usize]
                .iter()
                .filter(|&&link| is_open(link))
                .map(|&link| self.network.across(link, node));
            nodes.extend(
                onward.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)),
            );
            done += 1;
        }
        nodes
    }

    /// The squares that the first one still reaches, unless that is all of them. A tour joins its
    /// squares without going outside.
    pub fn cut_off_part(&self) -> Option<Vec<u32>> {
        let is_open =
            |link: u32| self.known(link) != Some(false) && self.network.choice(link).1.is_some();
        let squares = (0..self.network.around.len() as u32)
            .filter_map(|node| self.network.square(node))
            .count();
        Some(self.reached(0, is_open)).filter(|part| part.len() < squares)
    }

    /// What each node can give to some needy ones: no more than it needs itself, and one for each
    /// undecided link to them. Every link that they go on to use is among these, once for each of
    /// them that it serves.
    pub fn supply(&self, needy: &[u32]) -> Vec<(u32, usize)> {
        let mut givers: Vec<u32> = (needy.iter())
            .flat_map(|&node| {
                self.links(node, None)
                    .map(move |link| self.network.across(link, node))
            })
            .collect();
        givers.sort_unstable();
        givers
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len().min(self.need(same[0]))))
            .collect()
    }
}
