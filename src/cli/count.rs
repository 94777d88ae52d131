//! `tourbook count`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Count {}

impl Count {
    pub fn run(self) -> Outcome {
        todo!()
    }
}
