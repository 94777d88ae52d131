//! Chains and loops that can be cut and joined in logarithmic time.
//!
//! Each is a splay tree of its nodes in order. A loop is a chain whose ends count as joined.

use super::cover::Cover;
use super::network::Node;

const NONE: Node = Node::MAX;
const BEFORE: usize = 0;
const AFTER: usize = 1;

#[derive(Clone, Copy)]
struct TreeNode {
    parent: Node,
    children: [Node; 2],
    /// Whether this subtree is still to be run backwards.
    is_reversed: bool,
    /// At a root, whether the chain is a loop.
    is_closed: bool,
}

pub struct Loops {
    tree: Vec<TreeNode>,
    count: usize,
    ancestors: Vec<Node>,
}

impl Loops {
    /// The loops of a cover that lacks nothing.
    pub fn new(cover: &Cover, names: &[Node]) -> Self {
        let lone = TreeNode {
            parent: NONE,
            children: [NONE; 2],
            is_reversed: false,
            is_closed: false,
        };
        let mut loops = Self {
            tree: vec![lone; names.len()],
            count: 0,
            ancestors: Vec::new(),
        };
        for (first, _) in (0..).zip(names).filter(|&(node, &name)| node == name) {
            loops.plant(&cover.round_from(first).collect::<Vec<_>>());
        }
        loops
    }

    /// Makes a balanced tree of a loop.
    fn plant(&mut self, round: &[Node]) {
        let middle = |part: &[Node]| part.get(part.len() / 2).copied().unwrap_or(NONE);
        let mut parts = vec![round];
        while let Some(part) = parts.pop() {
            let halves = [&part[..part.len() / 2], &part[part.len() / 2 + 1..]];
            for (side, half) in halves.into_iter().enumerate() {
                self.attach(middle(part), side, middle(half));
                parts.extend((!half.is_empty()).then_some(half));
            }
        }
        self.tree_node(middle(round)).is_closed = true;
        self.count += 1;
    }

    /// How many loops there are, without the chains.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether two different nodes lie on one chain or loop. Leaves each at a root if they do not.
    pub fn are_together(&mut self, one: Node, other: Node) -> bool {
        self.splay(one);
        self.splay(other);
        self.tree_node(one).parent != NONE
    }

    /// Joins two ends of chains.
    pub fn join(&mut self, [one, other]: [Node; 2]) {
        if self.are_together(one, other) {
            self.tree_node(other).is_closed = true;
            self.count += 1;
            return;
        }
        for (end, side) in [(one, AFTER), (other, BEFORE)] {
            self.tree_node(end).is_reversed = self.tree_node(end).children[side] != NONE;
            self.pass_down(end);
        }
        self.attach(one, AFTER, other);
    }

    /// Parts two neighbours.
    pub fn cut(&mut self, [one, other]: [Node; 2]) {
        self.splay(other);
        self.splay(one);
        let mut top = other;
        while self.tree_node(top).parent != one {
            top = self.tree_node(top).parent;
        }
        let side = self.side(top);
        let was_closed = std::mem::take(&mut self.tree_node(one).is_closed);
        self.count -= usize::from(was_closed);
        self.tree_node(one).children[side] = NONE;
        self.tree_node(top).parent = NONE;
        if !was_closed {
            return;
        }
        self.splay(other);
        if self.tree_node(other).children[1 - side] != NONE {
            // They were the two ends of the chain, which stays as it was.
            self.attach(one, side, other);
            return;
        }
        // The old ends are still joined, so the part that was cut off goes on at the far side.
        let mut end = one;
        while self.tree_node(end).children[1 - side] != NONE {
            end = self.tree_node(end).children[1 - side];
            self.pass_down(end);
        }
        self.splay(end);
        self.attach(end, 1 - side, other);
    }

    fn tree_node(&mut self, node: Node) -> &mut TreeNode {
        &mut self.tree[node as usize]
    }

    fn side(&self, node: Node) -> usize {
        let parent = self.tree[node as usize].parent;
        usize::from(self.tree[parent as usize].children[AFTER] == node)
    }

    fn attach(&mut self, parent: Node, side: usize, child: Node) {
        self.tree_node(parent).children[side] = child;
        if child != NONE {
            self.tree_node(child).parent = parent;
        }
    }

    fn pass_down(&mut self, node: Node) {
        if std::mem::take(&mut self.tree_node(node).is_reversed) {
            self.tree_node(node).children.reverse();
            for child in self.tree_node(node).children {
                if child != NONE {
                    self.tree_node(child).is_reversed ^= true;
                }
            }
        }
    }

    /// Makes a node the root of its tree.
    fn splay(&mut self, node: Node) {
        let mut root = node;
        while self.tree_node(root).parent != NONE {
            self.ancestors.push(root);
            root = self.tree_node(root).parent;
        }
        self.pass_down(root);
        while let Some(ancestor) = self.ancestors.pop() {
            self.pass_down(ancestor);
        }
        self.tree_node(node).is_closed = std::mem::take(&mut self.tree_node(root).is_closed);
        while self.tree_node(node).parent != NONE {
            let parent = self.tree_node(node).parent;
            if self.tree_node(parent).parent != NONE {
                let is_in_line = self.side(node) == self.side(parent);
                self.lift(if is_in_line { parent } else { node });
            }
            self.lift(node);
        }
    }

    /// Puts a node above its parent, and keeps the order.
    fn lift(&mut self, node: Node) {
        let (parent, side) = (self.tree_node(node).parent, self.side(node));
        match self.tree_node(parent).parent {
            NONE => self.tree_node(node).parent = NONE,
            above => self.attach(above, self.side(parent), node),
        }
        let inner = self.tree_node(node).children[1 - side];
        self.attach(parent, side, inner);
        self.attach(node, 1 - side, parent);
    }
}
