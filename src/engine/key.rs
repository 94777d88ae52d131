//! What a page holds of a puzzle, to have its answers marked.

use serde::{Deserialize, Serialize};

use crate::grade::{AnswerKey, Marking, Rules, WrittenValue};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::proof::WrittenScope;

/// A page is published with this, so it must hold nothing that is hidden.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum PuzzleKey {
    Tour {
        scope: Box<WrittenScope>,
        #[serde(default)]
        allow_stuck: bool,
    },
    Value(Box<WrittenValue>),
    Parts(Vec<PuzzleKey>),
}

impl PuzzleKey {
    pub(super) fn read(self, coords: Option<Coords>) -> Result<AnswerKey, Mistake> {
        Ok(match self {
            Self::Tour { scope, allow_stuck } => {
                let rules = Rules::of_scope(scope.read()?, coords);
                AnswerKey::Tour(Box::new(rules.with_marking(marking(allow_stuck))))
            }
            Self::Value(value) => AnswerKey::Value(Box::new(value.read(Marking::default())?)),
            Self::Parts(parts) => {
                let parts = parts.into_iter().map(|part| part.read(coords));
                AnswerKey::Parts(parts.collect::<Result<_, _>>()?)
            }
        })
    }
}

pub(super) fn marking(allows_stuck: bool) -> Marking {
    Marking {
        allows_stuck,
        ..Marking::default()
    }
}
