//! Counts of any size, and the conventions that they follow.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::mistake::{Mistake, keyword};

/// Reading is quadratic in the digits, so they are limited.
const MOST_DIGITS: usize = 100_000;

/// A whole number of any size. It prints as bare digits, and is read with or without separators.
///
/// ```
/// let count: tourbook::Count = "13,267,364,410,532".parse()?;
/// assert_eq!(count.to_string(), "13267364410532");
/// assert!(count > 9_862.into());
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Count {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        if text.len() > MOST_DIGITS {
            return Err(Mistake::new(
                "the number is past the limit of 100,000 digits",
            ));
        }
        let is_separator = |mark: char| mark.is_whitespace() || ",._'’".contains(mark);
        let groups: Vec<&str> = text.trim().split(is_separator).collect();
        // Groups of three tell `9,862` and `9.862` from a list and from a fraction.
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let digits = groups.concat();
        let is_number =
            (groups.len() == 1 || is_grouped) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let number = digits.parse().ok().filter(|_| is_number);
        number.map(Self).ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a whole number"))
                .with_hint("write its digits in full, as in `9862` or `9,862`")
        })
    }
}

/// When two tours count as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Counting {
    /// When they are the same sequence of squares.
    Numbered,
    /// Also, if only closed tours are counted, when just the starting point differs.
    Directed,
    /// Also when one is the other reversed.
    Undirected,
    /// Also when a rotation or reflection of the shape maps one to the other.
    Distinct,
}

const NAMES: [(&str, Counting); 4] = [
    ("numbered", Counting::Numbered),
    ("directed", Counting::Directed),
    ("undirected", Counting::Undirected),
    ("distinct", Counting::Distinct),
];

impl fmt::Display for Counting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].0)
    }
}

impl FromStr for Counting {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        keyword(text, "a way of counting", &NAMES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_thousands_separator_is_read() {
        for text in [
            "6637920",
            "6,637,920",
            "6 637 920",
            "6.637.920",
            "6\u{202f}637\u{202f}920",
        ] {
            assert_eq!(text.parse(), Ok(Count::from(6_637_920)), "{text}");
        }
    }

    #[test]
    fn fractions_and_lists_are_not_counts() {
        for text in [
            "", "1.5", "0.125", "1, 2", "12,34", "-1", "+1", "1e3", "1234,567", "1,234,56",
        ] {
            assert!(text.parse::<Count>().is_err(), "{text}");
        }
    }
}
