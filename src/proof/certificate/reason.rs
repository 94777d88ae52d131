//! The JSON of squares and of arguments.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Square;
use crate::proof::{Argument, Case, Ending};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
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
pub enum WrittenCase {
    Split(Name, Option<Name>),
    Clash,
    Apart,
    Shortage(Vec<Option<Name>>),
}

pub struct Name(Square);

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

pub fn names(squares: Vec<Square>) -> Vec<Name> {
    squares.into_iter().map(Name).collect()
}

pub fn squares(names: Vec<Name>) -> Vec<Square> {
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
