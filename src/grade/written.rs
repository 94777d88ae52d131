//! The right value as JSON, which the keys of handouts store.

use serde::{Deserialize, Serialize};

use super::{Expected, Marking};
use crate::mistake::Mistake;
use crate::notation::values::Subject;
use crate::proof::WrittenScope;
use crate::scope::Sides;
use crate::value::{NSet, Value, parse_n};
use crate::words;

/// The right value, and what it is about: an answer that speaks of something else is not marked.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenValue {
    kind: Kind,
    equals: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<WrittenScope>,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counting: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    counts_squares: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Truth,
    Number,
    Decimal,
    Table,
    Squares,
    Sizes,
}

impl WrittenValue {
    pub fn of(expected: &Expected) -> Self {
        let Subject {
            scope,
            family,
            counting,
            counts_squares,
        } = &expected.subject;
        Self {
            kind: match expected.value {
                Value::Truth(_) => Kind::Truth,
                Value::Number(_) => Kind::Number,
                Value::Decimal(_) => Kind::Decimal,
                Value::Table(_) => Kind::Table,
                Value::Squares(_) => Kind::Squares,
                Value::Sizes(_) => Kind::Sizes,
            },
            equals: expected.value.to_string(),
            about: scope.as_ref().map(WrittenScope::of),
            family: family.map(|sides| sides.to_string().replace('×', "x")),
            n: (expected.range != NSet::all()).then(|| expected.range.to_string()),
            counting: counting.map(|counting| counting.to_string()),
            counts_squares: *counts_squares,
        }
    }

    pub fn read(self, marking: Marking) -> Result<Expected, Mistake> {
        let text = self.equals.as_str();
        let unfit = |text: &str, what| Mistake::new(format!("`{text}` is not {what}"));
        let row = |row: &str| {
            let (n, count) =
                (row.split_once(": ")).ok_or_else(|| unfit(row, "an N and its count"))?;
            Ok::<_, Mistake>((parse_n(n)?, count.parse()?))
        };
        let value = match self.kind {
            Kind::Truth => Value::Truth(text.parse().map_err(|_| unfit(text, "true or false"))?),
            Kind::Number => Value::Number(text.parse()?),
            Kind::Decimal => Value::Decimal(text.parse()?),
            Kind::Table => Value::Table(text.split(", ").map(row).collect::<Result<_, _>>()?),
            Kind::Squares if self.about.is_none() => {
                return Err(Mistake::new("squares need the board that they are `about`"));
            }
            Kind::Squares => {
                let names = words::items(text).filter(|&name| name != "none");
                Value::Squares(names.map(str::parse).collect::<Result<_, _>>()?)
            }
            Kind::Sizes => Value::Sizes(text.parse()?),
        };
        let sides = |text: String| Sides::parse(&text).ok_or_else(|| unfit(&text, "a family"));
        Ok(Expected {
            value,
            subject: Subject {
                scope: self.about.map(WrittenScope::read).transpose()?,
                family: self.family.map(sides).transpose()?,
                counting: self.counting.map(|text| text.parse()).transpose()?,
                counts_squares: self.counts_squares,
            },
            range: self.n.map_or(Ok(NSet::all()), |text| text.parse())?,
            points: marking.points,
        })
    }
}
