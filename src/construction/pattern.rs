//! Patterns as they are typed.

use std::fmt;

use crate::mistake::Mistake;
use crate::value::LARGEST_STEP;
use crate::words;

/// The limit on a pattern's sides. Its width is a step of N.
const LONGEST_SIDE: usize = LARGEST_STEP as usize;
const PRIMES: [char; 6] = ['\'', '’', '′', '‘', '´', '`'];

/// One cell of a pattern. A letter names a link of the old tour and the detour that replaces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    /// `?`: an old square that plays no part.
    Other,
    /// `k`: the old square where the detour leaves.
    Leave(char),
    /// `k+3`: a new square.
    Detour(char, u32),
    /// `k'`: the old square where it comes back.
    Rejoin(char),
}

impl Cell {
    fn parse(text: &str) -> Option<Self> {
        if text == "?" {
            return Some(Self::Other);
        }
        let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
        let (letter, rest) = (letter.to_ascii_lowercase(), &text[1..]);
        match rest.strip_prefix('+') {
            Some(count) => count
                .parse()
                .ok()
                .filter(|&count| count > 0)
                .map(|count| Self::Detour(letter, count)),
            None if rest.is_empty() => Some(Self::Leave(letter)),
            None => (rest.strip_prefix(PRIMES) == Some("")).then_some(Self::Rejoin(letter)),
        }
    }

    pub fn letter(self) -> Option<char> {
        match self {
            Self::Other => None,
            Self::Leave(letter) | Self::Detour(letter, _) | Self::Rejoin(letter) => Some(letter),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other => write!(f, "?"),
            Self::Leave(letter) => write!(f, "{letter}"),
            Self::Detour(letter, count) => write!(f, "{letter}+{count}"),
            Self::Rejoin(letter) => write!(f, "{letter}′"),
        }
    }
}

/// One step of a construction, read but not yet checked.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// From the top. There is at least one, and all have one length.
    pub(super) rows: Vec<Vec<Cell>>,
    /// The line of the text, from 0, on which each row stands.
    pub(super) lines: Vec<usize>,
}

impl Pattern {
    /// The error has the line of the text, from 0, that is at fault.
    pub fn parse(text: &str) -> Result<Self, (usize, Mistake)> {
        let mut pattern = Self {
            rows: Vec::new(),
            lines: Vec::new(),
        };
        for (line, row) in text.lines().enumerate() {
            let row = parse_row(row).map_err(|mistake| (line, mistake))?;
            if row.is_empty() {
                continue;
            }
            if row.len().max(pattern.rows.len() + 1) > LONGEST_SIDE {
                let message =
                    format!("the pattern is past the limit of {LONGEST_SIDE} cells on a side");
                return Err((line, Mistake::new(message)));
            }
            if let Some(first) = pattern
                .rows
                .first()
                .filter(|first| first.len() != row.len())
            {
                let message = format!(
                    "this row has {}, and the first has {}",
                    words::counted(row.len(), "cell"),
                    first.len()
                );
                return Err((
                    line,
                    Mistake::new(message)
                        .with_hint("write `?` for an old square that plays no part"),
                ));
            }
            pattern.rows.push(row);
            pattern.lines.push(line);
        }
        if pattern.rows.is_empty() {
            return Err((
                0,
                Mistake::new("the pattern has no cells").with_hint(CELL_HINT),
            ));
        }
        Ok(pattern)
    }

    /// How many columns it adds, if it is sound: as far as its last detour cell.
    pub fn width(&self) -> u32 {
        let is_new = |cell: &Cell| matches!(cell, Cell::Detour(..));
        let last = self
            .rows
            .iter()
            .filter_map(|row| row.iter().rposition(is_new));
        last.max().map_or(0, |col| col as u32 + 1)
    }
}

/// The cells in aligned columns.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.rows.iter().flatten();
        let width = cells.fold(0, |width, cell| width.max(cell.to_string().chars().count()));
        for row in &self.rows {
            let padded = row
                .iter()
                .map(|cell| format!("{:width$}", cell.to_string()));
            writeln!(f, "{}", Vec::from_iter(padded).join(" ").trim_end())?;
        }
        Ok(())
    }
}

const CELL_HINT: &str = "a cell is `k`, `k+1`, `k+2`... or `k'`, with any letter, or `?`";

fn parse_row(text: &str) -> Result<Vec<Cell>, Mistake> {
    let text = text
        .replace('|', " ")
        .split('+')
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("+");
    let cell = |item| {
        Cell::parse(item).ok_or_else(|| {
            Mistake::new(format!("`{item}` is not a cell of a pattern")).with_hint(CELL_HINT)
        })
    };
    words::items(&text).map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_case_and_primes_are_free() {
        let typed = Pattern::parse("\nK + 1, k,\t?\n\n| k+2 | ? | k’ |").unwrap();
        assert_eq!(
            typed.rows,
            Pattern::parse("k+1 k ?\nk+2 ? k'").unwrap().rows
        );
        assert_eq!(typed.lines, [1, 3]);
    }

    #[test]
    fn a_mistake_has_its_line() {
        let mistake = |text| {
            Pattern::parse(text)
                .map(|_| ())
                .map_err(|(line, mistake)| (line, mistake.to_string()))
        };
        assert_eq!(
            mistake("k ?\nk-1 ?"),
            Err((1, "`k-1` is not a cell of a pattern".into()))
        );
        assert_eq!(
            mistake("k ?\n\nk'"),
            Err((2, "this row has 1 cell, and the first has 2".into()))
        );
        assert_eq!(
            mistake("k+0"),
            Err((0, "`k+0` is not a cell of a pattern".into()))
        );
    }
}
