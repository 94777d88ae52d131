//! The one thing that the counter counts: loops through every node of a graph.

use crate::board::{Board, Graph, Square};

pub type Node = u32;
/// Where a symmetry sends each node.
pub type Image = Vec<Node>;

/// A graph in which two nodes may be joined more than once, but none to itself.
#[derive(Clone)]
pub struct Network {
    /// The row and column of each node that is a square. The nodes after those are hubs, which lie
    /// nowhere and may be joined to anything.
    pub places: Vec<[u32; 2]>,
    pub size: usize,
    pub edges: Vec<Edge>,
    /// Whether a loop must have an odd number of odd edges. If not, there are none.
    pub is_twisted: bool,
    /// A group that keeps the edges and their kinds, the identity first. If it has more members,
    /// no two edges have the same ends.
    pub symmetries: Vec<Image>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [Node; 2],
    /// Whether every loop must have it.
    pub is_forced: bool,
    pub is_odd: bool,
}

impl Edge {
    pub fn new(from: Node, to: Node) -> Self {
        Self {
            ends: [from.min(to), from.max(to)],
            is_forced: false,
            is_odd: false,
        }
    }

    pub fn forced(from: Node, to: Node) -> Self {
        Self {
            is_forced: true,
            ..Self::new(from, to)
        }
    }

    pub fn other(self, end: Node) -> Node {
        self.ends[0] ^ self.ends[1] ^ end
    }

    /// The ends of its image.
    pub fn moved(self, image: &Image) -> [Node; 2] {
        Self::new(image[self.ends[0] as usize], image[self.ends[1] as usize]).ends
    }
}

impl Network {
    /// Its loops are a board's closed tours.
    pub fn of_loops(board: &Board, graph: &Graph) -> Self {
        let nodes = || 0..graph.node_count() as Node;
        let onward = |from: Node| {
            let later = graph.neighbours(from).iter().filter(move |&&to| from < to);
            later.map(move |&to| Edge::new(from, to))
        };
        let mut symmetries: Vec<Image> = Vec::new();
        for symmetry in board.symmetries() {
            let image = |node| graph.node(symmetry.apply(graph.square(node)));
            let image = nodes().map(image).collect();
            // On a single line of squares, two motions act alike.
            if !symmetries.contains(&image) {
                symmetries.push(image);
            }
        }
        let place = |square: Square| board.row_col(square).into();
        Self {
            places: nodes().map(|node| place(graph.square(node))).collect(),
            size: graph.node_count(),
            edges: nodes().flat_map(onward).collect(),
            is_twisted: false,
            symmetries,
        }
    }

    /// Its loops are this one's paths from or between `ends`, closed through a new hub.
    pub fn of_paths(&self, ends: &[Node]) -> Self {
        let (mut paths, hub) = (self.keeping(ends), self.size as Node);
        let may_end = self.free_ends(ends);
        for node in 0..hub {
            if ends.contains(&node) {
                paths.edges.push(Edge::forced(node, hub));
            } else if may_end[node as usize] {
                paths.edges.push(Edge::new(node, hub));
            }
        }
        paths.size += 1;
        for image in &mut paths.symmetries {
            image.push(hub);
        }
        paths
    }

    /// For the paths from one given end: a network with just half as many loops, if a symmetry moves
    /// every node where they may end. It pairs those nodes, and takes the paths to one of a pair to the
    /// paths to the other. So only one of each pair keeps its edge to the hub.
    pub fn halved(&self) -> Option<Self> {
        let at_hub = || self.edges.iter().filter(|edge| self.is_hub(edge.ends[1]));
        (at_hub().filter(|edge| edge.is_forced).count() == 1).then_some(())?;
        let image = self.symmetries[1..].iter().find(|image| {
            let moves = |edge: &Edge| edge.is_forced || edge.moved(image) != edge.ends;
            is_own_inverse(image) && at_hub().all(moves)
        })?;
        let mut halved = self.clone();
        (halved.edges).retain(|edge| !self.is_hub(edge.ends[1]) || edge.moved(image) <= edge.ends);
        halved.symmetries.truncate(1);
        Some(halved)
    }

    /// Its loops are those of this one that join two nodes, if an edge does.
    pub fn joining(&self, ends: [Node; 2]) -> Option<Self> {
        let (mut loops, wanted) = (self.keeping(&ends), Edge::new(ends[0], ends[1]).ends);
        (loops.edges.iter_mut().find(|edge| edge.ends == wanted))?.is_forced = true;
        Some(loops)
    }

    fn keeping(&self, nodes: &[Node]) -> Self {
        let mut narrowed = self.clone();
        let keeps = |image: &Image| nodes.iter().all(|&at| nodes.contains(&image[at as usize]));
        narrowed.symmetries.retain(keeps);
        narrowed
    }

    /// Where a path may end, besides at `given`. If every edge changes colour, a path ends on the colour
    /// that has more nodes, or with as many of each, once on each.
    fn free_ends(&self, given: &[Node]) -> Vec<bool> {
        let Some(colours) = self.colours().filter(|_| given.len() < 2) else {
            return vec![given.len() < 2; self.size];
        };
        let twice = 2 * colours.iter().filter(|&&colour| colour).count();
        let may_end = |&colour: &bool| match twice == self.size {
            true => given.iter().all(|&end| colours[end as usize] != colour),
            false => colour == (twice > self.size),
        };
        colours.iter().map(may_end).collect()
    }

    /// A colour for each square, if they are connected and every edge between two changes it.
    pub fn colours(&self) -> Option<Vec<bool>> {
        let (mut colours, mut waiting) = (vec![None; self.places.len()], vec![(0, true)]);
        let around = self.edges_around();
        while let Some((node, colour)) = waiting.pop() {
            match colours[node as usize].replace(colour) {
                Some(before) if before != colour => return None,
                Some(_) => {}
                None => {
                    let edges = around[node as usize].iter();
                    let others = edges.map(|&edge| self.edges[edge].other(node));
                    waiting.extend(
                        others
                            .filter(|&to| !self.is_hub(to))
                            .map(|to| (to, !colour)),
                    );
                }
            }
        }
        colours.into_iter().collect()
    }

    pub fn is_hub(&self, node: Node) -> bool {
        node as usize >= self.places.len()
    }

    /// The edges at each node.
    pub fn edges_around(&self) -> Vec<Vec<usize>> {
        let mut around = vec![Vec::new(); self.size];
        for (index, edge) in self.edges.iter().enumerate() {
            for end in edge.ends {
                around[end as usize].push(index);
            }
        }
        around
    }
}

pub fn is_own_inverse(image: &Image) -> bool {
    (0..)
        .zip(image)
        .all(|(node, &to)| image[to as usize] == node)
}
