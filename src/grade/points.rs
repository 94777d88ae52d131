//! What a part is worth, and what an answer to it earns.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::mistake::Mistake;

const MOST_POINTS: f64 = 1e6;

/// In hundredths, so that sums are exact and every output shows the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(100);

    /// This much of `part / whole`, to the nearest hundredth. Only the whole earns it all.
    fn share(self, part: u64, whole: u64) -> Self {
        if part >= whole {
            return self;
        }
        let (points, part, whole) = (u128::from(self.0), u128::from(part), u128::from(whole));
        let nearest = (2 * points * part + whole) / (2 * whole);
        Self((nearest as u64).min(self.0.saturating_sub(1)))
    }

    /// The same share of another maximum.
    pub fn scaled(self, out_of: Self, maximum: Self) -> Self {
        maximum.share(self.0, out_of.0)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl FromStr for Points {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let number = text.trim().replace(',', ".").parse::<f64>().ok();
        let hundredths = number
            .filter(|number| (0.0..=MOST_POINTS).contains(number))
            .map(|number| number * 100.0)
            .filter(|hundredths| (hundredths - hundredths.round()).abs() < 1e-6);
        let mistake = || {
            Mistake::new(format!("`{text}` is not a number of points")).with_hint(
                "write a number from 0 to a million with at most two decimals, as in 2.5",
            )
        };
        Ok(Self(hundredths.ok_or_else(mistake)?.round() as u64))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_f64().to_string())
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?.to_string();
        number.parse().map_err(serde::de::Error::custom)
    }
}

/// How the answer to one part is marked. It is stored under the keys that a book uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marking {
    pub points: Points,
    /// A wrong tour earns the share that its score has of the board.
    #[serde(rename = "partial")]
    pub is_partial: bool,
    /// A path is correct if it keeps Warnsdorff's rule until no move is left.
    #[serde(rename = "allow_stuck")]
    pub allows_stuck: bool,
}

impl Default for Marking {
    fn default() -> Self {
        Self {
            points: Points::ONE,
            is_partial: false,
            allows_stuck: false,
        }
    }
}

impl Marking {
    /// What a wrong answer earns. One that goes on after a whole tour has a full score, yet is wrong.
    pub fn of_wrong(self, score: usize, out_of: usize) -> Points {
        match self.is_partial && out_of > 0 {
            true => (self.points).share(score.min(out_of - 1) as u64, out_of as u64),
            false => Points::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_and_written_alike() {
        for (typed, shown) in [
            ("6", "6"),
            ("2.50", "2.5"),
            ("10,00", "10"),
            ("0.07", "0.07"),
        ] {
            assert_eq!(typed.parse::<Points>().unwrap().to_string(), shown);
        }
        for typed in ["-1", "many", "0.125", "NaN", "1e9", ""] {
            assert!(typed.parse::<Points>().is_err(), "{typed}");
        }
    }

    #[test]
    fn partial_credit_is_never_full_credit() {
        let marking = |points: &str| Marking {
            points: points.parse().unwrap(),
            is_partial: true,
            allows_stuck: false,
        };
        assert_eq!(marking("6").of_wrong(17, 25).to_string(), "4.08");
        assert_eq!(marking("10").of_wrong(25, 25).to_string(), "9.6");
        assert_eq!(marking("1").of_wrong(999, 1000).to_string(), "0.99");
        assert_eq!(Marking::default().of_wrong(24, 25), Points::ZERO);
    }
}
