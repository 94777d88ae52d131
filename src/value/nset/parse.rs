//! Sets of N as a book writes them.

use std::str::FromStr;

use super::{NSet, gcd};
use crate::mistake::Mistake;
use crate::words;

/// The largest N that a set may name.
const LARGEST_N: u32 = 1_000_000;
/// The largest step of an endless list. It keeps the common period of a few sets small.
pub const LARGEST_STEP: u32 = 200;

impl FromStr for NSet {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let text = text
            .to_lowercase()
            .replace('…', "...")
            .replace("...", " … ")
            .replace('–', "..");
        if text.trim() == "none" {
            return Ok(Self::none());
        }
        let mut terms = Terms::default();
        text.split(';').try_for_each(|list| terms.add(list))?;
        terms.set()
    }
}

/// What some lists name. The set is built once, since that takes as long as its largest N.
#[derive(Default)]
struct Terms {
    ranges: Vec<(u32, u32)>,
    /// The first term and the step of each list that never ends.
    endless: Vec<(u32, u32)>,
}

impl Terms {
    /// Numbers and ranges, and perhaps `…` at the end.
    fn add(&mut self, list: &str) -> Result<(), Mistake> {
        let list = Vec::from_iter(list.split("..").map(str::trim)).join("..");
        let mut singles = Vec::new();
        let mut items = words::items(&list).filter(|&item| item != "and").peekable();
        while let Some(item) = items.next() {
            match item.split_once("..") {
                _ if item == "…" && items.peek().is_some() => {
                    return Err(Mistake::new("`...` must end the list")
                        .with_hint("it continues for ever; write a range as `5..40`"));
                }
                _ if item == "…" => self.endless.push(continued(&singles)?),
                Some((first, "")) => self.endless.push((parse_n(first)?, 1)),
                Some((first, last)) => {
                    let (first, last) = (parse_n(first)?, parse_n(last)?);
                    if first > last {
                        return Err(Mistake::new(format!("the range `{item}` runs backwards"))
                            .with_hint(format!("write `{last}..{first}`")));
                    }
                    self.ranges.push((first, last));
                    singles.clear();
                }
                None => {
                    let n = parse_n(item)?;
                    self.ranges.push((n, n));
                    singles.push(n);
                }
            }
        }
        Ok(())
    }

    fn set(mut self) -> Result<NSet, Mistake> {
        let lasts = self.ranges.iter().map(|&(_, last)| last);
        let firsts = self.endless.iter().map(|&(first, _)| first);
        let settled = lasts.chain(firsts).max().ok_or_else(|| not_a_set(""))?;
        let period = self.endless.iter().try_fold(1, |period, &(_, step)| {
            let common = period / gcd(period, step) * step;
            (common <= LARGEST_STEP)
                .then_some(common)
                .ok_or_else(step_too_large)
        })?;
        // For each remainder, the N from which an endless list has it.
        let mut starts = vec![u32::MAX; period as usize];
        for (first, step) in self.endless {
            for n in (first..first + period).step_by(step as usize) {
                let start = &mut starts[(n % period) as usize];
                *start = n.min(*start);
            }
        }
        self.ranges.sort_unstable();
        let mut is_listed = Vec::new();
        for (first, last) in self.ranges {
            is_listed.resize(is_listed.len().max(first as usize), false);
            is_listed.resize(is_listed.len().max(last as usize + 1), true);
        }
        Ok(NSet::from_fn(settled, period, |n| {
            n >= starts[(n % period) as usize] || is_listed.get(n as usize) == Some(&true)
        }))
    }
}

/// The last term before `…`, and the step that continues it.
fn continued(terms: &[u32]) -> Result<(u32, u32), Mistake> {
    let (last, step) = match *terms {
        [a, b] if a < b => (b, b - a),
        [.., a, b, c] if a < b && b < c && c - b == b - a => (c, c - b),
        _ => {
            return Err(
                Mistake::new("it is not clear how `...` continues the list").with_hint(
                    "give exactly two rising terms, or make the last three equally spaced",
                ),
            );
        }
    };
    if step > LARGEST_STEP {
        return Err(step_too_large());
    }
    Ok((last, step))
}

/// One value of N.
pub fn parse_n(text: &str) -> Result<u32, Mistake> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_set(text));
    }
    if text.starts_with('0') {
        return Err(Mistake::new(format!("`{text}` is not a value of N"))
            .with_hint("N starts at 1, and is written without thousands separators"));
    }
    let n = text.parse().ok().filter(|&n| n <= LARGEST_N);
    n.ok_or_else(|| {
        Mistake::new(format!(
            "{text} is past the limit of {} on N",
            words::grouped(LARGEST_N)
        ))
    })
}

fn not_a_set(item: &str) -> Mistake {
    Mistake::new(format!("`{item}` is not a value or a range of N"))
        .with_hint("write `1, 2, 4`, `5..40`, `5..` or `10, 12, ...`")
}

fn step_too_large() -> Mistake {
    Mistake::new(format!(
        "the list is past the limit of {LARGEST_STEP} on the step of N"
    ))
}
