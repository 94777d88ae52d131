//! `tourbook draw`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Draw {}

impl Draw {
    pub fn run(self) -> Outcome {
        todo!()
    }
}
