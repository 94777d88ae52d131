//! Finding a tour or the reason why there is none, and counting.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::files::{self, File};
use super::{Reply, TypedScope};
use crate::budget::{Budget, Meter, Stop};
use crate::explain::{self, Step};
use crate::figure::{self, Scene};
use crate::mistake::Mistake;
use crate::proof::{Certificate, Refutation};
use crate::scope::Scope;
use crate::search::{self, Answer};
use crate::value::{Count, Counting};
use crate::{notation, words};

/// What a browser's tab can usually have.
const MEMORY: u64 = 1_000_000_000;
const USUAL_SECONDS: u32 = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    scope: TypedScope,
    seed: Option<u64>,
    seconds: Option<u32>,
    /// A file about the reason why there is no tour.
    save: Option<File>,
}

impl Search {
    fn meter(&self) -> Meter {
        let time = Duration::from_secs(self.seconds.unwrap_or(USUAL_SECONDS).into());
        let budget = Budget::default().with_memory(MEMORY);
        budget.with_time(time).start()
    }

    pub fn solve(&self) -> Reply {
        let (scope, meter) = (self.scope.read()?, self.meter());
        figure::check_board(scope.board())?;
        match search::decide_by_seed(&scope, self.seed, &meter) {
            Ok(Answer::Found(tour)) => {
                Ok(json!({"result": "found", "moves": notation::moves(tour.squares())}))
            }
            Ok(Answer::Refuted(refutation)) => self.impossible(&scope, Some(&refutation)),
            Ok(Answer::Exhausted) => self.impossible(&scope, None),
            Err(stop) => undecided(stop),
        }
    }

    fn impossible(&self, scope: &Scope, refutation: Option<&Refutation>) -> Reply {
        let statement = words::sentence(&scope.phrase().has(false));
        let summary = refutation.map_or(explain::EXHAUSTED.into(), explain::summary);
        let argument = refutation.map_or_else(|| explain::exhaustion(scope), explain::explain);
        let step = |Step { caption, sketch }: &Step| {
            let scene = Scene::sketch(sketch, caption);
            json!({"caption": caption, "svg": scene.svg_inline(), "width": scene.size().0})
        };
        let file = match self.save {
            Some(File::Svg) => Scene::argument(&argument).svg_file(),
            Some(File::Text) => format!("{statement}\n\n{summary}\n"),
            Some(File::Yaml) => files::claim_yaml(scope),
            Some(File::Certificate) => self.certificate(scope, refutation)?.json(),
            None => {
                return Ok(json!({
                    "result": "impossible",
                    "statement": statement,
                    "title": argument.title,
                    "steps": Vec::from_iter(argument.steps.iter().map(step)),
                    "conclusion": argument.conclusion,
                }));
            }
        };
        Ok(json!({"file": file}))
    }

    fn certificate(
        &self,
        scope: &Scope,
        refutation: Option<&Refutation>,
    ) -> Result<Certificate, Mistake> {
        if let Some(refutation) = refutation {
            return Ok(Certificate::of_refutation(refutation));
        }
        search::certify_exhausted(scope, &self.meter())
            .map_err(|reason| Mistake::new(format!("no certificate was written: {reason}")))
    }

    pub fn count(&self) -> Reply {
        let scope = self.scope.read()?;
        let mut conventions = vec![Counting::Numbered, Counting::Undirected];
        conventions.retain(|&counting| scope.supports(counting).is_ok());
        let row = |(counting, count): (&Counting, Count)| {
            json!({
                "counting": counting.to_string(),
                "count": words::grouped(count),
                "sameness": scope.sameness(*counting),
            })
        };
        match search::count(&scope, &conventions, &self.meter()) {
            Ok(counts) => {
                let counts = Vec::from_iter(conventions.iter().zip(counts).map(row));
                Ok(json!({"result": "counted", "counts": counts}))
            }
            Err(stop) => undecided(stop),
        }
    }
}

fn undecided(stop: Stop) -> Reply {
    match stop {
        Stop::Faulty(mistake) => Err(mistake),
        stop => Ok(json!({"result": "undecided", "reason": words::sentence(&stop.to_string())})),
    }
}
