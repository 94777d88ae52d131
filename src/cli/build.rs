//! `tourbook build`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Build {}

impl Build {
    pub fn run(self) -> Outcome {
        todo!()
    }
}
