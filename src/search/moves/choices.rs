//! The moves that are chosen or forbidden, what follows from them, and the way back.

use super::network::{Link, Move, Network, Node};
use super::work::Halt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    Chosen,
    Forbidden,
}

#[derive(Clone, Copy)]
struct Tally {
    chosen: u32,
    open: u32,
    /// At an end of a chain of chosen moves, its other end. A node alone is its own.
    far_end: Node,
}

pub struct Choices<'a> {
    pub network: &'a Network,
    statuses: Vec<Status>,
    tallies: Vec<Tally>,
    chosen_count: usize,
    /// The moves that are not open, oldest first.
    trail: Vec<Move>,
    /// For each chosen move of the trail, the far ends of the two chains that it joined.
    joins: Vec<[Node; 2]>,
    /// Nodes whose tallies have changed since they were last looked at.
    waiting: Vec<Node>,
}

impl<'a> Choices<'a> {
    /// What is forced from the start.
    pub fn new(network: &'a Network) -> Result<Self, Halt> {
        let tally = |node| Tally {
            chosen: 0,
            open: network.links(node).len() as u32,
            far_end: node,
        };
        let mut choices = Self {
            network,
            statuses: vec![Status::Open; network.move_count()],
            tallies: network.nodes().map(tally).collect(),
            chosen_count: 0,
            trail: Vec::new(),
            joins: Vec::new(),
            waiting: network.nodes().collect(),
        };
        if let Some(required) = network.required {
            choices.choose(required)?;
        }
        choices.propagate()?;
        Ok(choices)
    }

    pub fn status(&self, by: Move) -> Status {
        self.statuses[by as usize]
    }

    pub fn is_open(&self, by: Move) -> bool {
        self.status(by) == Status::Open
    }

    pub fn open_links(&self, node: Node) -> impl Iterator<Item = Link> {
        let links = self.network.links(node).iter().copied();
        links.filter(|link| self.is_open(link.by))
    }

    pub fn open_count(&self, node: Node) -> u32 {
        self.tallies[node as usize].open
    }

    /// How many of a node's open moves will go unused.
    pub fn spare_count(&self, node: Node) -> u32 {
        let Tally { chosen, open, .. } = self.tallies[node as usize];
        chosen + open - 2
    }

    pub fn trail(&self) -> &[Move] {
        &self.trail
    }

    /// Rules out an open move.
    pub fn forbid(&mut self, by: Move) {
        self.record(by, Status::Forbidden);
    }

    /// Takes an open move.
    pub fn choose(&mut self, by: Move) -> Result<(), Halt> {
        let ends = self.network.ends(by);
        let is_full = |end: &Node| self.tallies[*end as usize].chosen == 2;
        if let Some(full) = ends.into_iter().find(is_full) {
            return Err(Halt::DeadEnd(full));
        }
        let [one, other] = ends.map(|end| self.tallies[end as usize].far_end);
        self.record(by, Status::Chosen);
        self.chosen_count += 1;
        self.joins.push([one, other]);
        self.tallies[one as usize].far_end = other;
        self.tallies[other as usize].far_end = one;
        // A move between the ends of a chain would close it, and leave out the other nodes.
        if self.chosen_count + 1 < self.network.node_count()
            && let Some(closing) = self.network.between(one, other)
            && self.is_open(closing)
        {
            self.forbid(closing);
        }
        Ok(())
    }

    fn record(&mut self, by: Move, status: Status) {
        self.statuses[by as usize] = status;
        self.trail.push(by);
        for end in self.network.ends(by) {
            let tally = &mut self.tallies[end as usize];
            tally.open -= 1;
            tally.chosen += u32::from(status == Status::Chosen);
            self.waiting.push(end);
        }
    }

    /// A loop uses exactly two moves at each node. So a node with two chosen can have no more,
    /// and one with only two left needs both.
    pub fn propagate(&mut self) -> Result<(), Halt> {
        while let Some(node) = self.waiting.pop() {
            let Tally { chosen, open, .. } = self.tallies[node as usize];
            if chosen + open < 2 {
                return Err(Halt::DeadEnd(node));
            }
            if open == 0 || (chosen < 2 && chosen + open > 2) {
                continue;
            }
            for link in self.network.links(node) {
                match self.status(link.by) {
                    Status::Open if chosen == 2 => self.forbid(link.by),
                    Status::Open => self.choose(link.by)?,
                    Status::Chosen | Status::Forbidden => {}
                }
            }
        }
        Ok(())
    }

    /// Goes back to when the trail had this length and nothing more followed.
    pub fn undo_to(&mut self, length: usize) {
        self.waiting.clear();
        for by in self.trail.drain(length..).rev() {
            let status = std::mem::replace(&mut self.statuses[by as usize], Status::Open);
            let ends = self.network.ends(by);
            for end in ends {
                self.tallies[end as usize].open += 1;
            }
            if status == Status::Chosen
                && let Some(far_ends) = self.joins.pop()
            {
                self.chosen_count -= 1;
                for (end, far_end) in ends.into_iter().zip(far_ends) {
                    self.tallies[end as usize].chosen -= 1;
                    self.tallies[far_end as usize].far_end = end;
                }
            }
        }
    }
}
