//! What an answer is kept under.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::scope::{RuleKeys, Scope, ScopeKeys};

/// All that an answer depends on, in one spelling. It prints as a line of JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Question(BTreeMap<String, String>);

impl Question {
    pub fn new(ask: &str) -> Self {
        Self(BTreeMap::new()).with("ask", ask)
    }

    pub fn about(ask: &str, scope: &Scope) -> Self {
        let ScopeKeys {
            board,
            holes,
            piece,
            wrap,
            closed,
            start,
            end,
            rules:
                RuleKeys {
                    clues,
                    symmetry,
                    magic,
                    pairs,
                    rule,
                    filter,
                },
        } = ScopeKeys::of(scope);
        let keys = [
            ("board", board),
            ("holes", holes),
            ("piece", piece),
            ("wrap", wrap),
            ("closed", closed),
            ("start", start),
            ("end", end),
            ("clues", clues),
            ("symmetry", symmetry),
            ("magic", magic),
            ("pairs", pairs),
            ("rule", rule),
            ("where", filter),
        ];
        let add = |question: Self, (key, value)| question.with_any(key, value);
        keys.into_iter().fold(Self::new(ask), add)
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.insert(key.into(), value.to_string());
        self
    }

    pub fn with_any(self, key: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
