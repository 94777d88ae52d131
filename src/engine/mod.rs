//! The core behind one function, with a JSON request in and a JSON reply out. Pages call it as
//! WebAssembly, so that their scripts need no rule of the game.
//!
//! A request is an object with one of these keys. `templates/scripts/engine.js` has the types.
//!
//! | Request | Takes | Reply |
//! | --- | --- | --- |
//! | `check` | `text`, or the `moves` chosen on a board; a `scope` or a puzzle's [`key`] | `marks` as `grade --json` has them, and `details` of one |
//! | `solve` | `scope`, `seed` | `result`: `found` with `moves`, `impossible` with its reason, or `undecided` |
//! | `count` | `scope` | `result`: `counted` with `counts`, or `undecided` |
//! | `draw` | `scope` | a `picture` of its empty board |
//! | `identify` | a `tour` and some `others` | for each of those, `how` it makes the tour, or null |
//!
//! A scope is its keys as they are typed, each a string. Bad input gets `{"error", "hint"}`.
//! A page and its engine are published together, so none of this is a stored format.

mod check;
#[cfg(engine)]
mod exports;
mod files;
pub mod key;
mod picture;
mod searches;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Square;
use crate::mistake::Mistake;
use crate::scope::{KEYS, Key, KeyMistake, Scope, ScopeKeys};
use crate::tour::Tour;
use crate::words;

type Reply = Result<Value, Mistake>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Check(Box<check::Check>),
    Solve(searches::Search),
    Count(searches::Search),
    Draw { scope: TypedScope },
    Identify { tour: Moves, others: Vec<Moves> },
}

#[derive(Default, Deserialize)]
struct TypedScope(BTreeMap<String, String>);

/// A tour, with the keys of its board.
#[derive(Deserialize)]
struct Moves {
    scope: TypedScope,
    moves: String,
}

/// Answers a request of a page.
pub fn reply(request: &str) -> String {
    let request = serde_json::from_str(request)
        .map_err(|error| Mistake::new(format!("this is not a request: {error}")));
    let reply = request.and_then(|request| match request {
        Request::Check(check) => check.reply(),
        Request::Solve(search) => search.solve(),
        Request::Count(search) => search.count(),
        Request::Draw { scope } => picture::of_scope(&scope.read()?),
        Request::Identify { tour, others } => identify(&tour.read()?, &others),
    });
    let refusal = |mistake: Mistake| json!({"error": mistake.message(), "hint": mistake.hint()});
    reply.unwrap_or_else(refusal).to_string()
}

fn identify(tour: &Tour, others: &[Moves]) -> Reply {
    let how = |other: &Moves| Ok(tour.likeness(&other.read()?).map(|it| it.to_string()));
    let how: Result<Vec<_>, Mistake> = others.iter().map(how).collect();
    Ok(json!({"how": how?}))
}

impl TypedScope {
    fn keys(&self) -> Result<ScopeKeys, Mistake> {
        if let Some(name) = self.0.keys().find(|name| Key::named(name).is_none()) {
            let hint = words::choices(name, KEYS.iter().map(|key| key.name));
            return Err(Mistake::new(format!("`{name}` is not a scope key")).with_hint(hint));
        }
        Ok(ScopeKeys::from_fn(|key| self.0.get(key.name).cloned()))
    }

    fn read(&self) -> Result<Scope, Mistake> {
        self.keys()?.scope().map_err(KeyMistake::first)
    }
}

impl Moves {
    fn read(&self) -> Result<Tour, Mistake> {
        Tour::new(self.scope.read()?.board, squares(&self.moves)?)
    }
}

/// A scope as a request has it.
pub fn typed(scope: &Scope) -> Value {
    let keys = ScopeKeys::of(scope);
    keys.given().map(|(key, text)| (key.name, text)).collect()
}

fn squares(moves: &str) -> Result<Vec<Square>, Mistake> {
    moves.split_whitespace().map(str::parse).collect()
}
