//! Sets of N that repeat from some point on.

mod parse;

use std::fmt;

pub use parse::{LARGEST_STEP, parse_n};

use crate::words;

/// Shorter runs read better written out.
const SHORTEST_RANGE: u32 = 5;

/// A set of whole numbers from 1 that is periodic in the end. Equal sets compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NSet {
    /// Whether 1, 2, ... are members. As short as it can be.
    head: Vec<bool>,
    /// What follows the head, for ever. As short as it can be, and never empty.
    cycle: Vec<bool>,
}

impl NSet {
    /// The set of those N that pass a test which, beyond `settled`, repeats with `period`.
    pub fn from_fn(settled: u32, period: u32, has: impl Fn(u32) -> bool) -> Self {
        let mut head: Vec<bool> = (1..=settled).map(&has).collect();
        let mut cycle: Vec<bool> = (settled + 1..=settled + period).map(&has).collect();
        let repeats = |length: &usize| {
            cycle.len().is_multiple_of(*length) && cycle[*length..] == cycle[..cycle.len() - length]
        };
        cycle.truncate((1..cycle.len()).find(repeats).unwrap_or(cycle.len()));
        let backwards = head.iter().rev().zip(cycle.iter().rev().cycle());
        let absorbed = backwards.take_while(|(a, b)| a == b).count();
        head.truncate(head.len() - absorbed);
        let turn = absorbed % cycle.len();
        cycle.rotate_right(turn);
        Self { head, cycle }
    }

    pub fn none() -> Self {
        Self::from_fn(0, 1, |_| false)
    }

    pub fn all() -> Self {
        Self::from_fn(0, 1, |_| true)
    }

    /// `first`, `first + step`, and so on for ever.
    pub fn progression(first: u32, step: u32) -> Self {
        Self::from_fn(first, step, |n| {
            n >= first && (n - first).is_multiple_of(step)
        })
    }

    pub fn contains(&self, n: u32) -> bool {
        let Some(index) = (n as usize).checked_sub(1) else {
            return false;
        };
        match index.checked_sub(self.head.len()) {
            None => self.head[index],
            Some(beyond) => self.cycle[beyond % self.cycle.len()],
        }
    }

    pub fn is_finite(&self) -> bool {
        self.cycle == [false]
    }

    pub fn is_empty(&self) -> bool {
        self.least().is_none()
    }

    pub fn least(&self) -> Option<u32> {
        self.iter().next()
    }

    /// Beyond this N the set only repeats.
    pub fn settled(&self) -> u32 {
        self.head.len() as u32
    }

    pub fn period(&self) -> u32 {
        self.cycle.len() as u32
    }

    /// The members in order, without end unless the set is finite.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        let last = if self.is_finite() {
            self.settled()
        } else {
            u32::MAX
        };
        (1..=last).filter(|&n| self.contains(n))
    }

    /// Whether they share a member.
    pub fn meets(&self, other: &Self) -> bool {
        let period = self.period() / gcd(self.period(), other.period()) * other.period();
        let last = self.settled().max(other.settled()) + period;
        (self.iter().take_while(|&n| n <= last)).any(|n| other.contains(n))
    }

    pub fn complement(&self) -> Self {
        Self::from_fn(self.settled(), self.period(), |n| !self.contains(n))
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a || b)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a && b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a && !b)
    }

    fn combine(&self, other: &Self, rule: fn(bool, bool) -> bool) -> Self {
        let period = self.period() / gcd(self.period(), other.period()) * other.period();
        let settled = self.settled().max(other.settled());
        Self::from_fn(settled, period, |n| {
            rule(self.contains(n), other.contains(n))
        })
    }

    /// The set for a sentence: `no N`, `every N ≥ 3`, `every even N ≥ 10`, `N = 1, 2 and 4`.
    pub fn in_words(&self) -> String {
        let Some(least) = self.least() else {
            return "no N".into();
        };
        if self.is_finite() {
            return match runs(self.iter())[..] {
                [(first, last)] if last - first >= 2 => format!("every N from {first} to {last}"),
                _ => format!(
                    "N = {}",
                    words::whole_list(terms(self.iter(), " to "), "and")
                ),
            };
        }
        let parity = if least.is_multiple_of(2) {
            "even "
        } else {
            "odd "
        };
        for (step, kind) in [(1, ""), (2, parity)] {
            let regular = Self::progression(least, step);
            if *self == regular {
                return format!("every {kind}N ≥ {least}");
            }
        }
        let missing = self.complement();
        if missing.is_finite() {
            let listed = words::whole_list(terms(missing.iter(), " to "), "and");
            return format!("every N except {listed}");
        }
        format!("N = {self}")
    }
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The first and last of each stretch of consecutive numbers.
fn runs(numbers: impl Iterator<Item = u32>) -> Vec<(u32, u32)> {
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for n in numbers {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == n => *last = n,
            _ => runs.push((n, n)),
        }
    }
    runs
}

fn terms(numbers: impl Iterator<Item = u32>, to: &str) -> Vec<String> {
    let write = |(first, last): (u32, u32)| -> Vec<String> {
        if last - first + 1 >= SHORTEST_RANGE {
            vec![format!("{first}{to}{last}")]
        } else {
            (first..=last).map(|n| n.to_string()).collect()
        }
    };
    runs(numbers).into_iter().flat_map(write).collect()
}

impl FromIterator<u32> for NSet {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        let mut members: Vec<u32> = members.into_iter().collect();
        members.sort_unstable();
        let last = members.last().copied().unwrap_or(0);
        Self::from_fn(last, 1, |n| members.binary_search(&n).is_ok())
    }
}

/// The form that a book would hold: `none`, `1, 2, 4`, `5..40`, `3, 5, 6, 7, ...`, `10, 12, ...`.
/// Several endless lists are joined by `;`.
impl fmt::Display for NSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("none");
        }
        let (settled, step) = (self.settled(), self.period());
        let head = terms(self.iter().take_while(|&n| n <= settled), "..");
        let firsts = (settled + 1..=settled + step).filter(|&n| self.contains(n));
        let mut lists: Vec<String> = Vec::new();
        for first in firsts {
            let is_alone = head.is_empty() && step > 1;
            lists.push(match is_alone {
                true => format!("{first}, {}, ...", first + step),
                false => format!("{first}, {}, {}, ...", first + step, first + 2 * step),
            });
        }
        let joint = if head.is_empty() || lists.is_empty() {
            ""
        } else {
            ", "
        };
        write!(f, "{}{joint}{}", head.join(", "), lists.join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> NSet {
        text.parse().unwrap()
    }

    #[test]
    fn lists_and_ranges_are_read() {
        let first = |text| set(text).iter().take(5).collect::<Vec<_>>();
        assert_eq!(first("4, 1 and 2"), [1, 2, 4]);
        assert_eq!(first("5 .. 7"), [5, 6, 7]);
        assert_eq!(first("5–7"), [5, 6, 7]);
        assert_eq!(first("3, 5.."), [3, 5, 6, 7, 8]);
        assert_eq!(first("10, 12, …"), [10, 12, 14, 16, 18]);
        assert_eq!(first("1, 4, 7, 10,..."), [1, 4, 7, 10, 13]);
    }

    #[test]
    fn unclear_lists_are_refused() {
        for text in [
            "",
            "0",
            "1,000",
            "7..5",
            "1, 2, 4, ...",
            "5, ...",
            "4, 2, ...",
            "1, 3, ..., 9",
            "two",
        ] {
            assert!(text.parse::<NSet>().is_err(), "{text}");
        }
    }

    #[test]
    fn sets_read_well_in_a_sentence() {
        assert_eq!(
            set("1, 2, 4").complement().in_words(),
            "every N except 1, 2 and 4"
        );
        assert_eq!(set("10, 12, ...").in_words(), "every even N ≥ 10");
        assert_eq!(set("5..40").in_words(), "every N from 5 to 40");
        assert_eq!(set("1, 2, 4").in_words(), "N = 1, 2 and 4");
        assert_eq!(set("10, 12, ...").to_string(), "10, 12, ...");
    }

    #[test]
    fn algebra_and_printing_agree_with_membership() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || {
            let bits: Vec<bool> = (0..20).map(|_| random.bool()).collect();
            let (settled, period) = (random.u32(0..12), random.u32(1..6));
            let has = |n: u32| match n <= settled {
                true => bits[n as usize],
                false => bits[12 + (n % period) as usize],
            };
            let set = NSet::from_fn(settled, period, has);
            assert!((1..99).all(|n| set.contains(n) == has(n)));
            set
        };
        for _ in 0..500 {
            let (a, b) = (any(), any());
            let rest = a.without(&b);
            assert!((1..99).all(|n| rest.contains(n) == (a.contains(n) && !b.contains(n))));
            assert_eq!(rest.union(&a.intersection(&b)), a);
            assert_eq!(a.to_string().parse(), Ok(a));
        }
    }

    #[test]
    fn members_come_in_any_order_and_parities_are_told_apart() {
        assert_eq!(NSet::from_iter([7, 2, 4]).in_words(), "N = 2, 4 and 7");
        assert_eq!(NSet::progression(5, 2).in_words(), "every odd N ≥ 5");
    }
}
