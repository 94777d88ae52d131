//! What keeps a base and its blocks from being an induction.

use std::fmt;

use super::block::{Link, Role};
use crate::board::Square;

/// A block, by its role and its place among those of that role.
pub type BlockId = (Role, usize);

/// Squares of a block are in its own reckoning, and needed links count from the growing edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The base is not a tour of the scope.
    Base,
    /// Growth is not known to keep this key.
    Unkept(&'static str),
    /// The blocks do not fit together, or one is past the limit on length.
    Misfit,
    /// The chains do not run from old squares through each new square once.
    Cover(BlockId),
    Illegal(BlockId, Square, Square),
    /// The base, or for an inner block the up block, lacks a link that this block needs.
    Lacks(BlockId, Link),
    /// Two chains would replace one link.
    Shared(Link),
    /// The first block leaves the tour without a link that the second needs.
    NotLaid(BlockId, BlockId, Link),
    /// This link crosses a seam that moves, and is not replaced.
    Seam(Link),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(role, _): &BlockId| match role {
            Role::Up => "an up block",
            Role::Right => "a right block",
            Role::Inner => "an inner block",
        };
        match self {
            Self::Base => write!(f, "the base is not a tour of the scope"),
            Self::Unkept(key) => write!(f, "a step is not known to keep `{key}`"),
            Self::Misfit => write!(f, "the blocks do not fit together"),
            Self::Cover(block) => write!(f, "the chains do not cover {} once", name(block)),
            Self::Illegal(block, ..) => write!(f, "{} has a move that is not legal", name(block)),
            Self::Lacks(block, _) => write!(f, "a port of {} is not a link", name(block)),
            Self::Shared(_) => write!(f, "one link is a port twice"),
            Self::NotLaid(block, ..) => write!(f, "{} does not lay the ports again", name(block)),
            Self::Seam(_) => write!(f, "a link across a growing seam is not a port"),
        }
    }
}
