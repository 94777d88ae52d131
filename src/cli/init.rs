//! `tourbook init`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Init {}

impl Init {
    pub fn run(self) -> Outcome {
        todo!()
    }
}
