//! Which steps may come next. Each rule says why it cannot lose a path.

use super::bits::{Bits, Node};
use super::layout::Layout;

/// With fewer steps to go, running into a dead end is cheaper than looking for a split.
const SPLITS_PAY_FROM: u32 = 24;

/// A path under way, and what its remaining steps must do.
#[derive(Clone, Copy)]
pub struct Position<const W: usize> {
    /// The square of the latest step.
    pub head: Node,
    /// The squares that later steps may use.
    pub left: Bits<W>,
    /// The squares that the last step may use.
    pub ends: Bits<W>,
    pub steps_to_go: u32,
    /// Whether `left` may hold more squares than there are steps to go. Never so for a tour.
    pub has_spare: bool,
}

/// A position, and the steps from it that are still to be tried.
#[derive(Clone, Copy)]
pub struct Fork<const W: usize> {
    pub position: Position<W>,
    pub untried: Bits<W>,
    /// Squares that must be either the next step or the last.
    pressing: Bits<W>,
}

impl<const W: usize> Fork<W> {
    /// The position after one of its steps.
    #[inline]
    pub fn after(&self, step: Node) -> Position<W> {
        let (mut next, mut passed_over) = (self.position, self.pressing);
        passed_over.remove(step);
        if !passed_over.is_empty() {
            next.ends = next.ends & passed_over;
        }
        next.head = step;
        next.left.remove(step);
        next.steps_to_go -= 1;
        next
    }
}

impl<const W: usize> Layout<W> {
    /// The steps worth trying from a position that has at least one to go.
    #[inline(always)]
    pub fn fork(&self, mut position: Position<W>) -> Fork<W> {
        let choice = if position.steps_to_go == 1 {
            let last = self.moves(position.head) & position.left & position.ends;
            Some((last, Bits::EMPTY))
        } else if position.has_spare {
            self.survey(position).map(|narrowed| {
                position = narrowed;
                (self.moves(position.head) & position.left, Bits::EMPTY)
            })
        } else {
            self.covering_steps(&position)
        };
        let (untried, pressing) = choice.unwrap_or((Bits::EMPTY, Bits::EMPTY));
        Fork {
            position,
            untried,
            pressing,
        }
    }

    /// The next steps, and the pressing squares, when two or more squares are left and all must be
    /// visited. It looks only around the head, since nothing else changed with the latest step.
    #[inline(always)]
    fn covering_steps(&self, position: &Position<W>) -> Option<(Bits<W>, Bits<W>)> {
        let Position { left, ends, .. } = *position;
        // The path has to end somewhere.
        if (ends & left).is_empty() {
            return None;
        }
        let near = self.moves(position.head) & left;
        let mut pressing = Bits::EMPTY;
        for node in near.nodes() {
            let onward = self.moves(node) & left;
            // Cut off from the other squares, it can neither lead to them nor follow them.
            if onward.is_empty() {
                return None;
            }
            // Unless it is entered now, its one other move is the way in, and there is no way out.
            if !onward.has_several() {
                pressing.insert(node);
            }
        }
        // A pressing square that may not be last must be next; so must one of any two.
        let forced = pressing - ends;
        let steps = if forced.has_several() {
            return None;
        } else if !forced.is_empty() {
            forced
        } else if pressing.has_several() {
            pressing
        } else {
            near
        };
        // The rest of the path runs through all that is left, which must therefore hang together.
        if position.steps_to_go >= SPLITS_PAY_FROM && self.are_split(near, left) {
            return None;
        }
        Some((steps, pressing))
    }

    #[inline]
    fn are_split(&self, squares: Bits<W>, within: Bits<W>) -> bool {
        let seed = squares.nodes().take(1).collect();
        !(squares - self.flood(seed, within, squares)).is_empty()
    }

    /// Looks over the whole board, and narrows a position or rules it out.
    pub fn survey(&self, mut position: Position<W>) -> Option<Position<W>> {
        let Position {
            head, steps_to_go, ..
        } = position;
        if steps_to_go == 0 {
            return position.ends.contains(head).then_some(position);
        }
        // The path cannot use squares that it cannot reach.
        let near = self.moves(head) & position.left;
        let reached = self.flood(near, position.left, position.left);
        // A square with one move left can be entered and not left. So it is the last or is unused.
        let is_dead_end = |&node: &Node| {
            let onward = self.moves(node) & reached;
            onward.is_empty() || !(near.contains(node) || onward.has_several())
        };
        let dead_ends: Bits<W> = reached.nodes().filter(is_dead_end).collect();
        let passable = (reached - dead_ends).len();
        position.left = reached - (dead_ends - position.ends);
        position.ends = position.ends & position.left;
        if passable + 1 < steps_to_go {
            return None;
        } else if passable < steps_to_go {
            position.ends = position.ends & dead_ends;
        }
        position.has_spare = position.left.len() > steps_to_go;
        self.fit_colours(position)
    }

    /// Where moves alternate colours, the number of steps fixes how many squares of each colour
    /// they need, and the colour of the last.
    pub fn fit_colours(&self, mut position: Position<W>) -> Option<Position<W>> {
        if let Some(own) = self.colour_of(position.head) {
            let (left, steps) = (position.left, position.steps_to_go);
            if (left & own).len() < steps / 2 || (left - own).len() < steps.div_ceil(2) {
                return None;
            }
            let last = if steps % 2 == 0 { own } else { self.all - own };
            position.ends = position.ends & last;
        }
        (!position.ends.is_empty()).then_some(position)
    }
}
