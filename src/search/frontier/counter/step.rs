//! One step of a sweep, as it acts on *patterns*: how many edges each node of the frontier has.
//!
//! A pattern has two bits a node, and the node that leaves first is highest. Each choice of edges then
//! adds a constant, so it keeps a sorted list of patterns sorted. The lowest two bits are not a node's:
//! they hold the parity of the odd edges.

use std::ops::Range;

pub type Pattern = i64;

/// The most nodes that a pattern holds.
pub const WIDEST: usize = 30;
/// The bits that are set for nodes with one edge, which are the ends of paths.
pub const ENDS: Pattern = 0x1555_5555_5555_5554;
/// The most joins in a choice.
pub const MOST_JOINS: usize = 3;

/// The pattern with one edge at the node that is `place` from the lowest.
pub fn unit(place: usize) -> Pattern {
    4 << (2 * place)
}

pub struct Step {
    /// The units of the nodes that enter the frontier, rising.
    pub entering: Vec<Pattern>,
    pub choices: Vec<EdgeChoice>,
}

/// Some edges to add, and what they ask of a widened pattern.
pub struct EdgeChoice {
    /// It lies here, which fixes the edges of a node that leaves.
    pub range: Range<Pattern>,
    pub forbidden: Pattern,
    /// The units of nodes that must have an edge already.
    pub needed: Pattern,
    pub change: Pattern,
    /// The units of the nodes that are joined. A node that gains both its edges and leaves is skipped.
    pub joins: Vec<[Pattern; 2]>,
}

impl Step {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.choices.len() * (size_of::<EdgeChoice>() + 64)
    }

    /// Makes room for the nodes that enter.
    #[inline(always)]
    pub fn widen(&self, pattern: Pattern) -> Pattern {
        (self.entering.iter()).fold(pattern, |pattern, &unit| pattern + 3 * (pattern & -unit))
    }

    #[inline(always)]
    pub fn widen_all(&self, patterns: &[Pattern], wide: &mut Vec<Pattern>) {
        patterns.clone_into(wide);
        for &unit in &self.entering {
            (wide.iter_mut()).for_each(|pattern| *pattern += 3 * (*pattern & -unit));
        }
    }

    /// The part of a sorted list that a choice could take into `targets`. It begins at `from` or later.
    pub fn sources(
        &self,
        choice: &EdgeChoice,
        list: &[Pattern],
        from: usize,
        targets: &Range<Pattern>,
    ) -> Range<usize> {
        let place = |from: usize, target: Pattern| {
            let wide = target.saturating_sub(choice.change);
            let wide = wide.clamp(choice.range.start, choice.range.end);
            let (is_before, mut near) = (|&at: &Pattern| self.widen(at) < wide, 256);
            while list.get(from + near).is_some_and(is_before) {
                near *= 8;
            }
            from + list[from..list.len().min(from + near)].partition_point(is_before)
        };
        let start = place(from, targets.start);
        start..place(start, targets.end)
    }
}

impl EdgeChoice {
    #[inline(always)]
    pub fn suits(&self, wide: Pattern) -> bool {
        (wide & self.forbidden) | (!(wide | wide >> 1) & self.needed) == 0
    }
}
