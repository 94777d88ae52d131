//! Blocks: new squares, threaded on chains that each replace one link of a tour.

use std::fmt;

use crate::board::Square;

/// Two squares that follow one another in a tour, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(pub Square, pub Square);

impl Link {
    pub fn new(one: Square, other: Square) -> Self {
        Self(one.min(other), one.max(other))
    }

    pub fn map(self, change: impl Fn(Square) -> Square) -> Self {
        Self::new(change(self.0), change(self.1))
    }

    /// The links of a walk.
    pub fn along(squares: &[Square]) -> impl Iterator<Item = Self> + '_ {
        squares.windows(2).map(|pair| Self::new(pair[0], pair[1]))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}–{}", self.0, self.1)
    }
}

pub fn shifted(square: Square, files: i32) -> Square {
    Square::new(square.file() + files, square.rank())
}

/// New columns on the right of a tour. A block of new rows is kept transposed, so it reads the same.
///
/// Files count from the first new column. So an old square has a negative file or, if it is reached
/// over the seam of a wrap, a file from `length` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// How many columns it adds.
    pub length: u32,
    /// Each leaves an old square, walks through new ones, and comes back to an old square.
    pub chains: Vec<Vec<Square>>,
}

impl Block {
    /// The links that its chains replace. Files count from the edge of the old board, so those
    /// from 0 are over the seam.
    pub fn ports(&self) -> impl Iterator<Item = Link> + '_ {
        let length = self.length as i32;
        let before = move |end: Square| shifted(end, if end.file() < 0 { 0 } else { -length });
        let ends = self.chains.iter();
        ends.filter_map(move |chain| Some(Link::new(*chain.first()?, *chain.last()?).map(before)))
    }

    /// The links of its chains. Files count from the edge of the new board.
    pub fn laid(&self) -> impl Iterator<Item = Link> + '_ {
        let links = self.chains.iter().flat_map(|chain| Link::along(chain));
        links.map(|link| link.map(|square| shifted(square, -(self.length as i32))))
    }
}

/// Where a block goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// On top of the base, or of the last such block.
    Up,
    /// Beside the base, or beside the last such block.
    Right,
    /// Beside an up block, or beside the last such block.
    Inner,
}

impl Role {
    /// A square of a block's own reckoning as it lies on the board, or the other way round.
    pub fn orient(self, square: Square) -> Square {
        match self {
            Self::Up => square.transposed(),
            Self::Right | Self::Inner => square,
        }
    }

    /// Rows and columns as the height and length of such a block, or the other way round.
    pub fn orient_size<T>(self, (rows, cols): (T, T)) -> (T, T) {
        match self {
            Self::Up => (cols, rows),
            Self::Right | Self::Inner => (rows, cols),
        }
    }

    /// A square that is counted from the growing edge, as it is named on a board of this size.
    pub fn place(self, square: Square, size: (u32, u32)) -> Square {
        let (_, length) = self.orient_size(size);
        let files = if square.file() < 0 { length as i32 } else { 0 };
        self.orient(shifted(square, files))
    }
}

/// The blocks that grow one base.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocks {
    /// Any of these may follow any other, and so for `right`. With blocks both ways there is one
    /// of each role.
    pub up: Vec<Block>,
    pub right: Vec<Block>,
    pub inner: Vec<Block>,
}

impl Blocks {
    pub fn of(&self, role: Role) -> &[Block] {
        match role {
            Role::Up => &self.up,
            Role::Right => &self.right,
            Role::Inner => &self.inner,
        }
    }
}
