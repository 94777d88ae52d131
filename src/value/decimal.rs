//! A number as an author wrote it, with as many digits as they meant.

use std::fmt;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

use super::Count;
use crate::mistake::Mistake;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    is_negative: bool,
    whole: Count,
    /// The digits after the point, if any.
    fraction: String,
}

impl Decimal {
    /// These digits, with the point so many places from their end.
    pub fn new(digits: &BigInt, places: usize) -> Self {
        let unit = BigUint::from(10u8).pow(places as u32);
        Self {
            is_negative: digits.sign() == Sign::Minus,
            whole: Count(digits.magnitude() / &unit),
            fraction: (digits.magnitude() % &unit + unit).to_string().split_off(1),
        }
    }

    /// Without the zeros that end its fraction.
    pub fn trimmed(mut self) -> Self {
        self.fraction
            .truncate(self.fraction.trim_end_matches('0').len());
        self
    }

    /// With halves away from zero.
    fn rounded(&self, places: usize) -> Self {
        let mut digits = self.fraction.bytes().chain(std::iter::repeat(b'0'));
        let kept = digits.by_ref().take(places);
        let size = kept.fold(self.whole.0.clone(), |sum, digit| {
            sum * 10u8 + (digit - b'0')
        });
        let size = size + u8::from(digits.next() >= Some(b'5'));
        let sign = if self.is_negative {
            Sign::Minus
        } else {
            Sign::Plus
        };
        Self::new(&BigInt::from_biguint(sign, size), places)
    }

    /// How many digits follow the point.
    pub fn places(&self) -> usize {
        self.fraction.len()
    }

    /// Whether it gives the other when rounded to the other's places, with halves away from zero.
    /// A whole number must be met exactly.
    pub fn rounds_to(&self, other: &Self) -> bool {
        let is_whole = self.fraction.bytes().all(|digit| digit == b'0');
        (is_whole || other.places() > 0) && self.rounded(other.places()) == *other
    }

    /// Nothing unless it is written as a whole number, and is not negative.
    pub fn count(&self) -> Option<Count> {
        (!self.is_negative && self.fraction.is_empty()).then(|| self.whole.clone())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, point) = (
            if self.is_negative { "-" } else { "" },
            if self.fraction.is_empty() { "" } else { "." },
        );
        write!(f, "{sign}{}{point}{}", self.whole, self.fraction)
    }
}

impl FromStr for Decimal {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let unsigned = text.trim().strip_prefix(['-', '−']);
        let digits = unsigned.unwrap_or(text.trim());
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let whole = whole
            .parse::<Count>()
            .ok()
            .filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()));
        let whole = whole.ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a number"))
                .with_hint("write it as `9,862` or `0.979`")
        })?;
        let is_zero = whole == Count::default() && fraction.bytes().all(|byte| byte == b'0');
        Ok(Self {
            is_negative: unsigned.is_some() && !is_zero,
            whole,
            fraction: fraction.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_must_agree_to_every_place_written() {
        for (answer, right, agrees) in [
            ("0.979074", "0.979", true),
            ("0.9785", "0.979", true),
            ("0.9795", "0.979", false),
            ("0.98", "0.979", false),
            ("0.5", "0.500", true),
            ("9.996", "10.00", true),
            ("-0.25", "0.25", false),
            ("-0.004", "0.00", true),
            ("-3.0", "-3", true),
            ("-3.2", "-3", false),
            ("-3.20", "-3", false),
            ("-3.0", "3", false),
            ("0", "-0.0", true),
            ("-0.50", "0.50", false),
        ] {
            let number = |text: &str| text.parse::<Decimal>().unwrap();
            assert_eq!(number(answer).rounds_to(&number(right)), agrees, "{answer}");
        }
    }

    #[test]
    fn only_a_whole_number_with_no_sign_is_a_count() {
        let count = |text: &str| text.parse::<Decimal>().map(|it| it.count().is_some()).ok();
        assert_eq!(
            ["3", "-3", "3.5", "3.x", "3.5x"].map(count),
            [Some(true), Some(false), Some(false), None, None]
        );
    }
}
