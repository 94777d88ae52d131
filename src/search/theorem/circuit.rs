//! A graph with required links, in which blocks and bases are the loops through every node.

use crate::budget::{Meter, Stop};
use crate::search::moves;

/// The work that a search gets for each node. One that needs more is given up.
const WORK_A_NODE: u64 = 1_500;

#[derive(Clone)]
pub struct Circuit {
    node_count: u32,
    edges: Vec<[u32; 2]>,
    required: Vec<[u32; 2]>,
}

impl Circuit {
    pub fn new(node_count: u32) -> Self {
        Self {
            node_count,
            edges: Vec::new(),
            required: Vec::new(),
        }
    }

    pub fn add_node(&mut self) -> u32 {
        self.node_count += 1;
        self.node_count - 1
    }

    /// Gives a node its moves to earlier nodes. Those to later ones are given in their turn.
    pub fn allow(&mut self, node: u32, others: impl Iterator<Item = u32>) {
        let earlier = others.filter(|&other| other < node);
        self.edges.extend(earlier.map(|other| [other, node]));
    }

    /// Says whether it is a link, and was not required already.
    pub fn require(&mut self, one: u32, other: u32) -> bool {
        let link = [one.min(other), one.max(other)];
        let is_new = one != other && !self.required.contains(&link);
        self.required.extend(is_new.then_some(link));
        is_new
    }

    /// The nodes of a loop in order, if a brief search finds one.
    pub fn solve(self, meter: &Meter) -> Result<Option<Vec<u32>>, Stop> {
        let mut edges = self.edges;
        edges.retain(|edge| !self.required.contains(edge));
        // Nodes along a link make every loop use it. Two of them keep the colours alternating.
        let mut count = self.node_count;
        for &[one, other] in &self.required {
            edges.extend([[one, count], [count, count + 1], [other, count + 1]]);
            count += 2;
        }
        let glance = meter.glance(WORK_A_NODE * u64::from(count));
        let found = moves::loop_through(count as usize, edges, &glance);
        meter.spend(glance.spent())?;
        match found {
            Ok(Some(mut nodes)) => {
                nodes.retain(|&node| node < self.node_count);
                Ok(Some(nodes))
            }
            Ok(None) | Err(Stop::Effort) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}
