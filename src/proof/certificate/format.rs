//! The JSON of a certificate. An unknown field is refused, since it might narrow the statement.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Square;
use crate::mistake::Mistake;
use crate::proof::{Argument, Case, Ending};
use crate::scope::{RuleKeys, ScopeKeys};
use crate::value::NSet;

const VERSION: u32 = 1;
const HINT: &str = "`tourbook solve BOARD --certificate FILE` writes a certificate";

/// A certificate as it is written: nothing in it has been checked.
pub struct Document {
    pub keys: ScopeKeys,
    pub range: Option<NSet>,
    pub evidence: Evidence,
}

pub enum Evidence {
    Tour(Vec<Square>),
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
    no_tour: Option<Reason>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holes: Option<Typed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<Typed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    magic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    filter: Option<String>,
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
    Cases(Vec<Entry>),
}

/// `null` in place of a square stands for the ends of the tour.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Entry {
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
            .map_err(serde::de::Error::custom)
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
            no_tour,
            ..
        } = serde_json::from_str(json).map_err(malformed)?;
        let evidence = match (tour, no_tour) {
            (Some(tour), None) => Evidence::Tour(squares(tour)),
            (None, Some(reason)) => Evidence::Argument(reason.into()),
            _ => {
                return Err(
                    Mistake::new("a certificate has either `tour` or `no_tour`").with_hint(HINT)
                );
            }
        };
        let Keys {
            board,
            n,
            holes,
            piece,
            wrap,
            closed,
            start,
            end,
            clues,
            symmetry,
            magic,
            pairs,
            rule,
            filter,
        } = scope;
        let (holes, closed) = (holes.map(Typed::text), closed.map(Typed::text));
        let keys = ScopeKeys {
            board: Some(board),
            holes,
            piece,
            wrap,
            closed,
            start,
            end,
            rules: RuleKeys {
                clues,
                symmetry,
                magic,
                pairs,
                rule,
                filter,
            },
        };
        Ok(Self {
            keys,
            range: n.map(|n| n.parse()).transpose()?,
            evidence,
        })
    }

    pub fn write(self) -> String {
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
        } = self.keys;
        let closed = closed.map(|text| text.parse().map_or(Typed::Text(text), Typed::Truth));
        let (board, n) = (
            board.unwrap_or_default(),
            self.range.map(|range| range.to_string()),
        );
        let scope = Keys {
            board,
            n,
            holes: holes.map(Typed::Text),
            piece,
            wrap,
            closed,
            start,
            end,
            clues,
            symmetry,
            magic,
            pairs,
            rule,
            filter,
        };
        let (tour, no_tour) = match self.evidence {
            Evidence::Tour(squares) => (Some(names(squares)), None),
            Evidence::Argument(argument) => (None, Some(argument.into())),
        };
        let file = File {
            version: VERSION,
            scope,
            tour,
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
            Case::Split((from, to)) => Entry::Split(Name(from), to.map(Name)),
            Case::Closed(Ending::Clash) => Entry::Clash,
            Case::Closed(Ending::Apart) => Entry::Apart,
            Case::Closed(Ending::Shortage(needy)) => {
                Entry::Shortage(needy.into_iter().map(|square| square.map(Name)).collect())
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
            Entry::Split(from, to) => Case::Split((from.0, square(to))),
            Entry::Clash => Case::Closed(Ending::Clash),
            Entry::Apart => Case::Closed(Ending::Apart),
            Entry::Shortage(needy) => {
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
