//! Leaping pieces.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::mistake::Mistake;
use crate::words;

const LONGEST_LEAP: u32 = 1000;
const MOST_LEAPS: usize = 16;

/// Each leap is written with its shorter side first, and the leaps in order.
const NAMED: [(&str, &[(u32, u32)]); 8] = [
    ("knight", &[(1, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
    ("wazir", &[(0, 1)]),
    ("ferz", &[(1, 1)]),
    ("king", &[(0, 1), (1, 1)]),
    ("fiveleaper", &[(0, 5), (3, 4)]),
];

/// A piece that leaps in every direction: a name such as `camel`, or leaps such as `0:3+2:2`.
///
/// ```
/// use tourbook::{Board, Piece, Wrap};
///
/// let camel: Piece = "camel".parse()?;
/// assert_eq!(camel, "1:3".parse()?);
/// let board = Board::new(8, 8)?.with_piece(camel);
/// assert_eq!(board.moves("a1".parse()?).len(), 2);
/// assert_eq!(board.with_wrap(Wrap::Both).moves("a1".parse()?).len(), 8);
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    leaps: Arc<[(u32, u32)]>,
    offsets: Arc<[(i32, i32)]>,
}

impl Piece {
    fn new(mut leaps: Vec<(u32, u32)>) -> Self {
        leaps.sort_unstable();
        leaps.dedup();
        let mut offsets = Vec::new();
        for &(short, long) in &leaps {
            let (short, long) = (short as i32, long as i32);
            for (x, y) in [(short, long), (long, short)] {
                offsets.extend([(x, y), (-x, y), (x, -y), (-x, -y)]);
            }
        }
        offsets.sort_unstable();
        offsets.dedup();
        Self {
            leaps: leaps.into(),
            offsets: offsets.into(),
        }
    }

    /// Every leap as a change of file and of rank, each once.
    pub(crate) fn offsets(&self) -> &[(i32, i32)] {
        &self.offsets
    }

    pub(crate) fn is_name(word: &str) -> bool {
        NAMED.iter().any(|(name, _)| *name == word)
    }

    pub(crate) fn is_knight(&self) -> bool {
        self.name() == Some("knight")
    }

    /// `knight` or `1:4+0:2 leaper`, for sentences.
    pub(crate) fn noun(&self) -> String {
        (self.name()).map_or_else(|| format!("{self} leaper"), String::from)
    }

    /// A clause to follow a sentence with its noun, since `1:2+1:3` could mean that leaps take turns.
    pub(crate) fn choice_of_leaps(&self) -> &'static str {
        match (self.name(), self.leaps.len()) {
            (Some(_), _) | (None, 1) => "",
            (None, 2) => ", with either leap at each step",
            (None, _) => ", with any of its leaps at each step",
        }
    }

    fn name(&self) -> Option<&'static str> {
        let named = NAMED.iter().find(|(_, leaps)| **leaps == *self.leaps);
        named.map(|&(name, _)| name)
    }
}

impl Default for Piece {
    /// The knight.
    fn default() -> Self {
        Self::new(vec![(1, 2)])
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        let leaps: Vec<String> = (self.leaps.iter())
            .map(|(short, long)| format!("{short}:{long}"))
            .collect();
        f.write_str(&leaps.join("+"))
    }
}

impl FromStr for Piece {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let mut leaps = Vec::new();
        for part in text.to_lowercase().split(['+', ',']).map(str::trim) {
            match NAMED.iter().find(|(name, _)| *name == part) {
                Some((_, named)) => leaps.extend_from_slice(named),
                None => leaps.push(parse_leap(part, text)?),
            }
            if leaps.len() > MOST_LEAPS {
                return Err(Mistake::new(format!(
                    "the piece is past the limit of {MOST_LEAPS} leaps"
                )));
            }
        }
        Ok(Self::new(leaps))
    }
}

fn parse_leap(part: &str, whole: &str) -> Result<(u32, u32), Mistake> {
    let side = |text: &str| text.trim().parse::<u32>().ok();
    let leap = (part.split_once(':')).and_then(|(a, b)| Some((side(a)?, side(b)?)));
    match leap {
        Some((0, 0)) => {
            Err(Mistake::new("the leap `0:0` goes nowhere").with_hint("a knight's leap is `1:2`"))
        }
        Some((a, b)) if a.max(b) > LONGEST_LEAP => Err(Mistake::new(format!(
            "`{part}` is past the limit of {LONGEST_LEAP} squares in a leap"
        ))),
        Some((a, b)) => Ok((a.min(b), a.max(b))),
        None => {
            let names = NAMED.map(|(name, _)| name);
            let hint = words::did_you_mean(part, names)
                .unwrap_or_else(|| format!("use {}, or leaps such as `1:4`", names.join(", ")));
            Err(Mistake::new(format!("`{whole}` is not a piece")).with_hint(hint))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(text: &str) -> Piece {
        text.parse().unwrap()
    }

    #[test]
    fn pieces_are_compared_by_their_leaps() {
        assert_eq!(piece("2:1"), Piece::default());
        assert_eq!(piece("Ferz + wazir").to_string(), "king");
        assert_eq!(piece("2:2+3:0").to_string(), "0:3+2:2");
    }

    #[test]
    fn each_direction_is_listed_once() {
        let directions = ["knight", "wazir", "fiveleaper"].map(|name| piece(name).offsets().len());
        assert_eq!(directions, [8, 4, 12]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "dragon", "0:0", "1:", "1:2+", "1:99999"] {
            assert!(text.parse::<Piece>().is_err(), "{text}");
        }
    }
}
