//! `tourbook check`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Check {}

impl Check {
    pub fn run(self) -> Outcome {
        todo!()
    }
}
