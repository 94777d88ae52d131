//! The JSON of a certificate. An unknown field is refused, since it might narrow the statement.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Square;
use crate::mistake::Mistake;
use crate::proof::{Argument, Case, Ending};
use crate::scope::{Form, KEYS, Key, ScopeKeys};
use crate::value::NSet;
use crate::words;

const VERSION: u32 = 1;
const HINT: &str = "`tourbook solve BOARD --certificate FILE` writes a certificate";

/// A certificate as it is written: nothing in it has been checked.
pub struct Document {
    pub keys: ScopeKeys,
    pub range: Option<NSet>,
    pub evidence: Evidence,
}

pub enum Evidence {
    Tour {
        squares: Vec<Square>,
        is_named: bool,
    },
    Argument(Argument),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    scope: Keys,
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    this_tour: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_tour: Option<Reason>,
}

/// The scope keys, and a family's `n`.
#[derive(Default)]
struct Keys {
    keys: ScopeKeys,
    n: Option<String>,
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(key, text): (&Key, &str)| match (key.form, text.parse()) {
            (Form::Truth(_), Ok(truth)) => (key.name, Typed::Truth(truth)),
            _ => (key.name, Typed::Text(text.into())),
        };
        let mut entries = self.keys.given().map(entry);
        let (board, n) = (
            entries.next(),
            self.n.clone().map(|n| ("n", Typed::Text(n))),
        );
        serializer.collect_map(board.into_iter().chain(n).chain(entries))
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("scope keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut texts = BTreeMap::new();
        while let Some(name) = map.next_key::<String>()? {
            if texts.contains_key(&name) {
                return Err(Error::custom(format!("duplicate field `{name}`")));
            }
            let text = match Key::named(&name).map(|key| key.form) {
                Some(Form::Truth(_) | Form::List) => {
                    map.next_value::<Option<_>>()?.map(Typed::text)
                }
                None if name != "n" => {
                    let choices = words::choices(&name, KEYS.iter().map(|key| key.name));
                    return Err(Error::custom(format!("unknown field `{name}` ({choices})")));
                }
                _ => map.next_value()?,
            };
            texts.insert(name, text);
        }
        let mut take = |name: &str| texts.remove(name).flatten();
        let (keys, n) = (ScopeKeys::from_fn(|key| take(key.name)), take("n"));
        match keys.board {
            Some(_) => Ok(Self { keys, n }),
            None => Err(Error::missing_field("board")),
        }
    }
}

/// A value in any of the forms that YAML allows it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Typed {
    Truth(bool),
    Text(String),
    List(Vec<String>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reason {
    Degree,
    Ends,
    Colour,
    RowParity,
    LineParity,
    Cut(Vec<Name>),
    Cases(Vec<WrittenCase>),
}

/// `null` in place of a square stands for the ends of the tour.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WrittenCase {
    Split(Name, Option<Name>),
    Clash,
    Apart,
    Shortage(Vec<Option<Name>>),
}

struct Name(Square);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map(Self)
            .map_err(Error::custom)
    }
}

impl Document {
    pub fn read(json: &str) -> Result<Self, Mistake> {
        let malformed = |error: serde_json::Error| {
            Mistake::new(format!("this is not a certificate: {error}")).with_hint(HINT)
        };
        let Versioned { version } = serde_json::from_str(json).map_err(malformed)?;
        if version != VERSION {
            return Err(Mistake::new(format!(
                "version {version} is not one that this tourbook reads"
            ))
            .with_hint("use a newer tourbook"));
        }
        let File {
            scope,
            tour,
            this_tour,
            no_tour,
            ..
        } = serde_json::from_str(json).map_err(malformed)?;
        let evidence = match (tour, this_tour, no_tour) {
            (Some(tour), None, None) => Evidence::Tour {
                squares: squares(tour),
                is_named: false,
            },
            (None, Some(tour), None) => Evidence::Tour {
                squares: squares(tour),
                is_named: true,
            },
            (None, None, Some(reason)) => Evidence::Argument(reason.into()),
            _ => {
                return Err(Mistake::new(
                    "a certificate has one of `tour`, `this_tour` and `no_tour`",
                )
                .with_hint(HINT));
            }
        };
        let Keys { keys, n } = scope;
        Ok(Self {
            keys,
            range: n.map(|n| n.parse()).transpose()?,
            evidence,
        })
    }

    pub fn write(self) -> String {
        let scope = Keys {
            keys: self.keys,
            n: self.range.map(|range| range.to_string()),
        };
        let (tour, this_tour, no_tour) = match self.evidence {
            Evidence::Tour {
                squares,
                is_named: false,
            } => (Some(names(squares)), None, None),
            Evidence::Tour {
                squares,
                is_named: true,
            } => (None, Some(names(squares)), None),
            Evidence::Argument(argument) => (None, None, Some(argument.into())),
        };
        let file = File {
            version: VERSION,
            scope,
            tour,
            this_tour,
            no_tour,
        };
        serde_json::to_string(&file).expect("a certificate has only strings, numbers and lists")
            + "\n"
    }
}

impl Typed {
    fn text(self) -> String {
        match self {
            Self::Truth(truth) => truth.to_string(),
            Self::Text(text) => text,
            Self::List(items) => items.join(", "),
        }
    }
}

fn names(squares: Vec<Square>) -> Vec<Name> {
    squares.into_iter().map(Name).collect()
}

fn squares(names: Vec<Name>) -> Vec<Square> {
    names.into_iter().map(|name| name.0).collect()
}

impl From<Argument> for Reason {
    fn from(argument: Argument) -> Self {
        let entry = |case| match case {
            Case::Split((from, to)) => WrittenCase::Split(Name(from), to.map(Name)),
            Case::Closed(Ending::Clash) => WrittenCase::Clash,
            Case::Closed(Ending::Apart) => WrittenCase::Apart,
            Case::Closed(Ending::Shortage(needy)) => {
                WrittenCase::Shortage(needy.into_iter().map(|square| square.map(Name)).collect())
            }
        };
        match argument {
            Argument::Degree => Self::Degree,
            Argument::Ends => Self::Ends,
            Argument::Colour => Self::Colour,
            Argument::LineParity => Self::LineParity,
            Argument::RowParity => Self::RowParity,
            Argument::Cut(squares) => Self::Cut(names(squares)),
            Argument::Cases(cases) => Self::Cases(cases.into_iter().map(entry).collect()),
        }
    }
}

impl From<Reason> for Argument {
    fn from(reason: Reason) -> Self {
        let square = |name: Option<Name>| name.map(|name| name.0);
        let case = |entry| match entry {
            WrittenCase::Split(from, to) => Case::Split((from.0, square(to))),
            WrittenCase::Clash => Case::Closed(Ending::Clash),
            WrittenCase::Apart => Case::Closed(Ending::Apart),
            WrittenCase::Shortage(needy) => {
                Case::Closed(Ending::Shortage(needy.into_iter().map(square).collect()))
            }
        };
        match reason {
            Reason::Degree => Self::Degree,
            Reason::Ends => Self::Ends,
            Reason::Colour => Self::Colour,
            Reason::LineParity => Self::LineParity,
            Reason::RowParity => Self::RowParity,
            Reason::Cut(names) => Self::Cut(squares(names)),
            Reason::Cases(entries) => Self::Cases(entries.into_iter().map(case).collect()),
        }
    }
}
