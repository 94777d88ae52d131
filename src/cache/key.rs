//! What an answer is kept under.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::scope::{Family, Key, Scope, ScopeKeys};

/// All that an answer depends on, in one spelling. It prints as a line of JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CacheKey(BTreeMap<String, String>);

impl CacheKey {
    pub fn new(ask: &str) -> Self {
        Self(BTreeMap::new()).with("ask", ask)
    }

    pub fn about(ask: &str, scope: &Scope) -> Self {
        let add = |question: Self, (key, text): (&Key, _)| question.with(key.name, text);
        ScopeKeys::of(scope).given().fold(Self::new(ask), add)
    }

    /// The holes and ends are as they were typed, since `r1c1` moves with N.
    pub fn about_family(ask: &str, family: &Family) -> Self {
        let names_squares = |(key, _): &(&Key, _)| matches!(key.name, "holes" | "start" | "end");
        let typed = family.keys().given().filter(names_squares);
        let add = |question: Self, (key, text): (&Key, _)| question.with(key.name, text);
        let sides = family.sides().to_string().replace('×', "x");
        (typed.fold(Self::about(ask, family.least()), add)).with("board", sides)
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

impl fmt::Display for CacheKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
