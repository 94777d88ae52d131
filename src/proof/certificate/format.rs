//! The JSON of a certificate. An unknown field is refused, since it might narrow the statement.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::families::WrittenFamily;
use super::reason::{Name, Reason, names, squares};
use crate::board::Square;
use crate::mistake::Mistake;
use crate::proof::Argument;
use crate::proof::theorem::Draft;
use crate::scope::{Form, KEYS, Key, KeyMistake, Scope, ScopeKeys};
use crate::value::NSet;
use crate::words;

const VERSION: u32 = 1;
const RANGES: [&str; 2] = ["m", "n"];
const HINT: &str = "`tourbook solve BOARD --certificate FILE` writes a certificate";

/// A certificate as it is written: nothing in it has been checked.
pub struct Document {
    pub keys: ScopeKeys,
    /// `m` and `n`.
    pub ranges: [Option<NSet>; 2],
    pub evidence: Evidence,
}

pub enum Evidence {
    Tour {
        squares: Vec<Square>,
        is_named: bool,
    },
    Argument(Argument),
    Families(Vec<Draft>),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    scope: WrittenScope,
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    this_tour: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_tour: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    families: Option<Vec<WrittenFamily>>,
}

/// The scope keys, and a family's `m` and `n`.
#[derive(Default)]
pub struct WrittenScope {
    pub keys: ScopeKeys,
    pub ranges: [Option<String>; 2],
}

impl WrittenScope {
    pub fn of(scope: &Scope) -> Self {
        Self {
            keys: ScopeKeys::of(scope),
            ..Self::default()
        }
    }

    /// The scope, which must be of one board.
    pub fn read(self) -> Result<Scope, Mistake> {
        if self.ranges.iter().any(Option::is_some) {
            return Err(Mistake::new("a scope of one board has no `m` or `n`"));
        }
        (self.keys.scope()).map_err(KeyMistake::first)
    }
}

impl Serialize for WrittenScope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(key, text): (&Key, &str)| match (key.form, text.parse()) {
            (Form::Truth(_), Ok(truth)) => (key.name, Typed::Truth(truth)),
            _ => (key.name, Typed::Text(text.into())),
        };
        let mut entries = self.keys.given().map(entry);
        let ranges = (RANGES.into_iter().zip(self.ranges.clone()))
            .filter_map(|(name, range)| Some((name, Typed::Text(range?))));
        serializer.collect_map(entries.next().into_iter().chain(ranges).chain(entries))
    }
}

impl<'de> Deserialize<'de> for WrittenScope {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for WrittenScope {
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
                None if !RANGES.contains(&name.as_str()) => {
                    let choices = words::choices(&name, KEYS.iter().map(|key| key.name));
                    return Err(Error::custom(format!("unknown field `{name}` ({choices})")));
                }
                _ => map.next_value()?,
            };
            texts.insert(name, text);
        }
        let mut take = |name: &str| texts.remove(name).flatten();
        let (keys, ranges) = (ScopeKeys::from_fn(|key| take(key.name)), RANGES.map(take));
        match keys.board {
            Some(_) => Ok(Self { keys, ranges }),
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
            families,
            ..
        } = serde_json::from_str(json).map_err(malformed)?;
        let evidence = match (tour, this_tour, no_tour, families) {
            (Some(tour), None, None, None) => Evidence::Tour {
                squares: squares(tour),
                is_named: false,
            },
            (None, Some(tour), None, None) => Evidence::Tour {
                squares: squares(tour),
                is_named: true,
            },
            (None, None, Some(reason), None) => Evidence::Argument(reason.into()),
            (None, None, None, Some(families)) => {
                let drafts: Option<_> = families.into_iter().map(WrittenFamily::read).collect();
                Evidence::Families(drafts.ok_or_else(|| {
                    Mistake::new(
                        "a family has either `tour` and its blocks, or `no_tour` and `gaps`",
                    )
                })?)
            }
            _ => {
                return Err(Mistake::new(
                    "a certificate has one of `tour`, `this_tour`, `no_tour` and `families`",
                )
                .with_hint(HINT));
            }
        };
        let [m, n] = scope
            .ranges
            .map(|range| range.map(|text| text.parse()).transpose());
        Ok(Self {
            keys: scope.keys,
            ranges: [m?, n?],
            evidence,
        })
    }

    pub fn write(self) -> String {
        let mut file = File {
            version: VERSION,
            scope: WrittenScope {
                keys: self.keys,
                ranges: self
                    .ranges
                    .map(|range| range.map(|range| range.to_string())),
            },
            ..File::default()
        };
        match self.evidence {
            Evidence::Tour {
                squares,
                is_named: false,
            } => file.tour = Some(names(squares)),
            Evidence::Tour {
                squares,
                is_named: true,
            } => file.this_tour = Some(names(squares)),
            Evidence::Argument(argument) => file.no_tour = Some(argument.into()),
            Evidence::Families(drafts) => {
                file.families = Some(drafts.into_iter().map(WrittenFamily::from).collect());
            }
        }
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
