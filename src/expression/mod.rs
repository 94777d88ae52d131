//! Expressions about a tour, in minijinja's syntax and exact arithmetic.
//!
//! An evaluation gives a truth or a number, or stops. `Stop::Faulty` means that the expression has
//! no value, and any other stop that its value is not known.

mod evaluate;
mod filters;
mod number;
mod operators;
mod record;
mod relations;
mod syntax;
#[cfg(test)]
mod tests;
mod vocabulary;
mod work;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use minijinja::value::ValueKind;

use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;
use crate::tour::Path;
use crate::value::Decimal;
use crate::words;
use evaluate::Evaluator;
pub use minijinja::Value as Datum;
pub use number::Number;
use syntax::{Node, Parser};
pub use vocabulary::{Book, Lookup, Vocabulary};
use vocabulary::{GENERAL, OF_TOUR};
use work::Work;

const LONGEST: usize = 4096;

/// An expression whose syntax and names have been checked. Two are equal if their text is.
#[derive(Clone)]
pub struct Expression(Arc<Parsed>);

struct Parsed {
    text: String,
    /// The text, with the brackets that were assumed round the base of a power.
    shown: String,
    tree: Node,
}

impl Expression {
    /// `functions` are the lookups that the caller will answer.
    pub fn parse(text: &str, has_tour: bool, functions: &[&'static str]) -> Result<Self, Mistake> {
        if text.len() > LONGEST {
            return Err(Mistake::new("the expression is past the limit of 4 KB"));
        }
        let (text, mut parser) = (text.trim(), Parser::default());
        let tree = parser.parse(text).map_err(mistake)?;
        let of_tour = || OF_TOUR.split(' ');
        let general = || functions.iter().copied().chain(GENERAL);
        for (name, is_called) in &parser.names {
            let is_general = general().any(|known| known == name);
            let hint = match of_tour().any(|known| known == name) {
                _ if !is_called && (is_general || name == "step") => {
                    format!("it is a function, as in `{name}(…)`")
                }
                _ if is_general => continue,
                true if has_tour => continue,
                true => "it needs a tour; give `tour` or a `board`".into(),
                false => words::did_you_mean(name, of_tour().chain(general()))
                    .unwrap_or_else(|| "docs/expressions.md lists the names".into()),
            };
            return Err(Mistake::new(format!("`{name}` is not defined here")).with_hint(hint));
        }
        let mut shown = text.to_owned();
        parser.brackets.sort_unstable();
        for &(place, bracket) in parser.brackets.iter().rev() {
            shown.insert(place, bracket);
        }
        let text = text.into();
        Ok(Self(Arc::new(Parsed { text, shown, tree })))
    }

    /// As it was written. `Display` adds the brackets that were assumed.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What to tell an author whose powers could be read in two ways.
    pub fn ambiguity(&self) -> Option<Mistake> {
        let hint =
            "`**` groups from the left, and after a minus sign; write the brackets that you mean";
        (self.0.text != self.0.shown)
            .then(|| Mistake::new(format!("this is read as `{self}`")).with_hint(hint))
    }

    /// The value of an expression that must be true or false.
    pub fn decide(&self, vocabulary: Vocabulary, meter: &Meter) -> Result<bool, Stop> {
        self.truth(vocabulary, Work::new(Some(meter), 1))
    }

    /// The same, for one of the evaluations that a search's threads make side by side.
    pub fn decide_in_search(
        &self,
        path: &Path,
        book: Option<Book>,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        self.truth(
            Vocabulary {
                path: Some(path),
                book,
            },
            Work::new(Some(meter), meter.threads()),
        )
    }

    /// Whether it is true of a path. With no meter, it has a small fixed allowance of work.
    pub fn test(&self, path: &Path, meter: Option<&Meter>) -> Result<bool, Stop> {
        let vocabulary = Vocabulary {
            path: Some(path),
            book: None,
        };
        self.truth(vocabulary, Work::new(meter, 1))
    }

    /// The value of an expression that must be a number, rounded to so many places. With none, the
    /// result is whole only if the value is.
    pub fn number(
        &self,
        places: usize,
        vocabulary: Vocabulary,
        meter: &Meter,
    ) -> Result<Decimal, Stop> {
        let evaluator = Evaluator {
            vocabulary,
            work: Work::new(Some(meter), 1),
        };
        let value = evaluator.value(&self.0.tree)?;
        match value.kind() {
            ValueKind::Number | ValueKind::Plain => {
                Number::of(&value)?.decimal(places, &evaluator.work)
            }
            _ => Err(self.gives(&value, "a number", "`holds` takes what is true or false")),
        }
    }

    fn truth(&self, vocabulary: Vocabulary, work: Work) -> Result<bool, Stop> {
        let value = Evaluator { vocabulary, work }.value(&self.0.tree)?;
        match value.kind() {
            ValueKind::Bool => Ok(value.is_true()),
            _ => Err(self.gives(
                &value,
                "true or false",
                "compare it with something, as in `length == 64`",
            )),
        }
    }

    fn gives(&self, value: &Datum, wanted: &str, hint: &str) -> Stop {
        let found = if value.kind() == ValueKind::Bool {
            "a truth"
        } else {
            number::kind(value)
        };
        Stop::Faulty(Mistake::new(format!("`{self}` gives {found}, not {wanted}")).with_hint(hint))
    }
}

/// For a caller that has no budget, to whom an expression past its limits is bad input.
pub fn mistake(stop: Stop) -> Mistake {
    match stop {
        Stop::Faulty(mistake) => mistake,
        stop => Mistake::new(stop.to_string()).with_hint("docs/expressions.md lists the limits"),
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.shown)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.text.fmt(f)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.text.hash(hasher);
    }
}
