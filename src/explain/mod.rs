//! A proof as sentences, and as steps that can be drawn.

mod sketch;

pub use sketch::{Ink, Mark, Sketch, Stroke};

/// An argument for a reader: one picture and one line a step, and what follows from them.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// `Colour and row parity`.
    pub title: String,
    /// `Why 4×4 has no closed tour.`
    pub purpose: String,
    /// Empty when the board is too large to draw.
    pub steps: Vec<Step>,
    pub conclusion: String,
}

/// One picture of an argument.
#[derive(Clone, Debug)]
pub struct Step {
    pub caption: String,
    pub sketch: Sketch,
}
