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
        let colour = self.commoner_colour();
        for node in 0..hub {
            if ends.contains(&node) {
                paths.edges.push(Edge::forced(node, hub));
            } else if ends.len() < 2 && colour.as_ref().is_none_or(|colour| colour[node as usize]) {
                paths.edges.push(Edge::new(node, hub));
            }
        }
        paths.size += 1;
        for image in &mut paths.symmetries {
            image.push(hub);
        }
        paths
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

    /// Where every edge changes colour and one colour has more nodes, a path must end on that one.
    fn commoner_colour(&self) -> Option<Vec<bool>> {
        let (mut colours, mut waiting) = (vec![None; self.size], vec![(0, true)]);
        let around = self.edges_around();
        while let Some((node, colour)) = waiting.pop() {
            match colours[node as usize].replace(colour) {
                Some(before) if before != colour => return None,
                Some(_) => {}
                None => {
                    let edges = around[node as usize].iter();
                    waiting.extend(edges.map(|&edge| (self.edges[edge].other(node), !colour)));
                }
            }
        }
        let colours: Vec<bool> = colours.into_iter().collect::<Option<_>>()?;
        let twice = 2 * colours.iter().filter(|&&colour| colour).count();
        let is_commoner = |&colour: &bool| colour == (twice > self.size);
        (twice != self.size).then(|| colours.iter().map(is_commoner).collect())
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
