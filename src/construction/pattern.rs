//! Patterns as they are typed.

use crate::mistake::Mistake;

/// One step of a construction, read but not yet checked.
#[derive(Clone, Debug)]
pub struct Pattern;

impl Pattern {
    /// The error has the line of the text, from 0, that is at fault.
    pub fn parse(_text: &str) -> Result<Self, (usize, Mistake)> {
        Ok(Self)
    }
}
