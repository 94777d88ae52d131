//! What a step of a proof shows, with no word on how it looks.

use crate::board::{Board, Square};
use crate::proof::theorem::Link;

/// The picture of one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sketch {
    /// A board with marks. Their order does not matter: each kind has its layer.
    Board {
        board: Board,
        marks: Vec<Mark>,
    },
    /// A loop, or a line, that is cut in some places and falls into numbered pieces.
    CutPieces {
        cuts: usize,
        is_loop: bool,
    },
    /// One of a series of boards, drawn to a scale that suits the `longest` side among them.
    Stage {
        board: Board,
        marks: Vec<Mark>,
        longest: u32,
    },
    Sizes(SizeChart),
    Bases(Vec<Base>),
}

/// What is known of each of some sizes of board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeChart {
    pub rows: Vec<u32>,
    pub cols: Vec<u32>,
    /// For each of `rows`, a cell for each of `cols`.
    pub cells: Vec<Vec<Cell>>,
    pub key: Vec<(Cell, String)>,
}

/// Why one board has a tour, or has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// It is the base with this letter.
    Base(String),
    Grown(String),
    /// The argument with this number rules it out.
    Refuted(usize),
    /// Whether it has a tour is known, but the reason is not drawn.
    Other(bool),
    Open,
}

/// A tour that a theorem starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Base {
    pub letter: String,
    pub board: Board,
    pub links: Vec<Link>,
    /// The links that its blocks need.
    pub needed: Vec<Link>,
    /// The rows that each of its up blocks adds.
    pub up: Vec<u32>,
    pub right: Vec<u32>,
}

/// How much a mark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The subject.
    Main,
    /// What to find first, or a second subject.
    Alert,
    /// The colour of text, which reads on any tint.
    Plain,
    /// Background.
    Quiet,
}

/// How a move is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Heavy,
    Solid,
    Thin,
    /// A move that is taken away.
    Dotted,
    Arrow,
    /// A move that cannot be made: crossed out at its middle.
    Forbidden,
}

/// One thing on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Colour is the subject, and these squares are the dark ones.
    Tone(Vec<Square>),
    /// The outer rows.
    RowHatch(Vec<Square>),
    /// The outer columns, hatched the other way.
    ColHatch(Vec<Square>),
    /// One of several pieces of the board, from 0. Tints repeat, so pieces are numbered too.
    Tint {
        squares: Vec<Square>,
        piece: usize,
    },
    /// A line down the left side of a file: where new columns meet old ones.
    Seam {
        file: i32,
    },
    /// A rectangle of new squares, from one corner to the opposite one.
    Block {
        first: Square,
        last: Square,
    },
    /// An end of a link that is cut.
    Ring {
        square: Square,
        ink: Ink,
    },
    Move {
        from: Square,
        to: Square,
        ink: Ink,
        stroke: Stroke,
    },
    Dot {
        square: Square,
        ink: Ink,
    },
    /// A short text in a circle, which is either solid or an outline.
    Bead {
        square: Square,
        text: String,
        ink: Ink,
        is_solid: bool,
    },
    /// A square that is taken out.
    Cross(Square),
    /// A square that is never reached.
    Unreached(Square),
    /// The piece stands here.
    Piece(Square),
}
