//! What is wrong with a construction, and where.

/// Something that keeps a construction from being a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub place: Place,
    pub message: String,
}

/// The part of a construction that a flaw is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Bases,
    /// A step, and perhaps a line of its pattern, from 0.
    Step {
        name: String,
        line: Option<usize>,
    },
}
