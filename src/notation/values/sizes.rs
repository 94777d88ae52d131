//! Sets of N.
//!
//! ```text
//! set   = union ["except" union]
//! union = term {("or" | "and" | ",") term}
//! term  = {"all" | "N" | "even" | "multiples of" n | bound} [list | range | interval]
//! ```

use super::LineMistake;
use super::tokens::{Reader, Token};
use super::vocabulary::SIZES;
use crate::value::{LARGEST_STEP, NSet, parse_n};
use crate::words;

/// Each term costs time in proportion to the largest N named, so they are limited.
const MOST_TERMS: usize = 40;
const BOUNDS: &str = "≥ > ≤ <";

/// `least` is the first N of the family.
pub fn read(words: &[Token], least: u32, line: usize) -> Result<NSet, LineMistake> {
    let words = with_verdict_first(meaningful(words), least);
    let mut parser = Parser {
        reader: Reader::new(&words, line),
        terms: 0,
    };
    let set = parser.set()?;
    parser.reader.finish().map(|()| set)
}

fn meaningful(words: &[Token]) -> Vec<Token> {
    let mut words = SIZES.reworded(words.to_vec());
    for at in 1..words.len() {
        let ends_term = words.get(at + 1).is_none_or(|next| !next.is_filler());
        if words[at].is("on") && words[at - 1].is_number() && ends_term {
            words[at].text = "+".into();
        } else if words[at].is("but") && words[at - 1].is("n all") {
            words[at].text = "except".into();
        }
    }
    words.retain(|word| !word.is_filler());
    words.dedup_by(|a, b| a.is(",") && b.is(","));
    words.pop_if(|word| word.is(","));
    words.into_iter().skip_while(|word| word.is(",")).collect()
}

/// `For every N ≥ 1 it has none, except that for N = 3 it has one` becomes `none except 3`.
fn with_verdict_first(mut words: Vec<Token>, least: u32) -> Vec<Token> {
    let lead = Vec::from_iter(words.iter().take(6).map(|word| word.text.as_str()));
    let length = match lead[..] {
        ["all", "n", "none", ..] => 2,
        ["all", "n", ",", "none", ..] => 3,
        ["all", "n", "≥", first, ",", "none"] if first.parse().is_ok_and(|n: u32| n <= least) => {
            5
        }
        _ => 0,
    };
    words.drain(..length);
    if words.iter().any(|word| word.is("except")) {
        let opposite = if words[0].is("none") { "one" } else { "none" };
        words.pop_if(|word| word.is(opposite));
    }
    words
}

/// What `and` or a comma means depends on the kinds of term that it joins.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// `3, 5`, `5..8`: members in their own right.
    Values,
    /// `N > 8`, `N even`: a test that may narrow another.
    Condition,
    /// `all N > 8`, `even N`: a group in its own right.
    Group,
    /// `N ≠ 7`: narrows all that came before.
    Exclusion,
}

struct Parser<'a> {
    reader: Reader<'a>,
    terms: usize,
}

type Read<T = NSet> = Result<T, LineMistake>;

impl Parser<'_> {
    fn set(&mut self) -> Read {
        if self.reader.take("none") {
            self.reader.skip("all n");
            return if self.take_except() {
                self.union(None)
            } else {
                Ok(NSet::none())
            };
        }
        let base = if self.reader.sees(0, "except") {
            NSet::all()
        } else {
            self.union(None)?
        };
        let is_bracketed = self.reader.sees(0, "(");
        if !self.take_except() {
            return Ok(base);
        }
        let removed = self.union(Some(&base))?;
        if is_bracketed {
            self.reader.require(")", "`)`")?;
        }
        self.limited(base.without(&removed))
    }

    fn take_except(&mut self) -> bool {
        if self.reader.sees(1, "except") {
            self.reader.take(", (");
        }
        self.reader.take("except")
    }

    /// `base` is the set from which this one is to be removed, if any.
    fn union(&mut self, base: Option<&NSet>) -> Read {
        let mut done = NSet::none();
        let (mut set, mut kind) = self.term()?;
        while self.reader.sees(0, ", and or but") && !self.reader.sees(1, "except") {
            let is_or = self.reader.sees(0, "or") || self.reader.sees(1, "or");
            self.reader.take(",");
            self.reader.take("and or but");
            let has_subject = self.reader.sees(0, "n all even odd multiples");
            let (next, next_kind) = self.term()?;
            let common = set.intersection(&next);
            // In `N ≥ 5 except 7, and N = 3` the last term may not be an exception.
            let may_be_added = base.is_some_and(|base| {
                next_kind == Kind::Exclusion || base.intersection(&next).is_empty()
            });
            // In `even N < 5 or > 9` the last term may be meant to be even.
            let may_be_narrowed = set.period() > 1 && !has_subject && !next.is_finite()
                || kind == Kind::Group && is_or && !has_subject && next_kind != Kind::Values;
            let adds = match (kind, next_kind) {
                _ if may_be_added => return Err(self.ambiguous()),
                (_, Kind::Exclusion) if !is_or => {
                    done = self.limited(done.intersection(&next))?;
                    false
                }
                (Kind::Exclusion, _) if is_or => return Err(self.ambiguous()),
                (Kind::Condition | Kind::Group | Kind::Exclusion, Kind::Condition)
                    if !is_or && !common.is_empty() =>
                {
                    false
                }
                _ if may_be_narrowed => return Err(self.ambiguous()),
                _ if is_or => true,
                (Kind::Condition, Kind::Condition) => return Err(self.ambiguous()),
                (Kind::Values, Kind::Values) | (Kind::Group, Kind::Group) => true,
                _ if common.is_empty() => true,
                _ => return Err(self.ambiguous()),
            };
            if adds {
                done = self.limited(done.union(&set))?;
                (set, kind) = (next, next_kind);
            } else {
                set = self.limited(common)?;
            }
        }
        self.limited(done.union(&set))
    }

    fn term(&mut self) -> Read<(NSet, Kind)> {
        let is_group = self.reader.sees(0, "all")
            || (self.reader.sees(0, "even odd") && self.reader.sees(1, "n"));
        let mut kind = if is_group {
            Kind::Group
        } else {
            Kind::Condition
        };
        let mut set = self.reader.take("all").then(NSet::all);
        let is_plain_n = self.reader.sees(0, "n") && self.reader.sees(1, "except");
        loop {
            self.count_term()?;
            self.reader.skip("n");
            let narrower = if let Some(condition) = self.condition()? {
                condition
            } else if self.reader.take("≠") {
                kind = if set.is_none() { Kind::Exclusion } else { kind };
                self.values()?.complement()
            } else if set.is_none() && !is_plain_n {
                self.reader.take("=");
                return Ok((self.values()?, Kind::Values));
            } else if self.reader.take("=")
                || self.reader.sees(0, "{ [ from between")
                || self.reader.sees(1, "+ .. -")
            {
                self.values()?
            } else {
                return Ok((set.unwrap_or_else(NSet::all), kind));
            };
            set = Some(self.limited(set.unwrap_or_else(NSet::all).intersection(&narrower))?);
        }
    }

    fn condition(&mut self) -> Read<Option<NSet>> {
        let reader = &mut self.reader;
        if let Some(parity) = reader.take_if(|word| word.is("even odd")) {
            return Ok(Some(NSet::progression(1 + u32::from(parity.is("even")), 2)));
        }
        if reader.take("multiples") {
            let step = self.n()?;
            // `multiples of 3 and 5` has three meanings.
            if self.reader.sees(0, ", and or") && self.reader.sees_number(1) {
                return Err(self.ambiguous());
            }
            return self.limited(NSet::progression(step, step)).map(Some);
        }
        if reader.sees_number(0) && reader.sees(1, BOUNDS) && reader.sees(2, "n") {
            let n = self.bound()?;
            let sign = self.reader.require(BOUNDS, "a comparison")?;
            let (is_lower, is_strict) = (sign.is("< ≤"), sign.is("< >"));
            return Ok(Some(beyond(n, is_lower, is_strict)));
        }
        match reader.take_if(|sign| sign.is(BOUNDS)) {
            Some(sign) => Ok(Some(beyond(self.bound()?, sign.is("> ≥"), sign.is("< >")))),
            None => Ok(None),
        }
    }

    fn values(&mut self) -> Read {
        if self.reader.take("between") {
            let first = self.n()?;
            self.reader.require("and", "`and`")?;
            return self.range(first, 1);
        }
        if self.reader.take("from") {
            let first = self.n()?;
            if self.reader.take(".. - ≤") {
                return self.range(first, 1);
            }
            self.reader.take("+");
            return Ok(NSet::progression(first, 1));
        }
        if self.reader.sees(0, "[ (") && self.reader.sees(2, ",") && self.reader.sees(4, "] )") {
            return self.interval();
        }
        let is_bracketed = self.reader.take("{ [ (");
        let set = self.list()?;
        if is_bracketed {
            self.reader.require("} ] )", "a closing bracket")?;
        }
        Ok(set)
    }

    fn interval(&mut self) -> Read {
        let opening = self.reader.require("[ (", "a bracket")?;
        let from = beyond(self.bound()?, true, opening.is("("));
        self.reader.take(",");
        let last = if self.reader.take("∞") {
            None
        } else {
            Some(self.n()?)
        };
        let closing = self.reader.require("] )", "a closing bracket")?;
        let set = last.map_or(from.clone(), |last| {
            from.intersection(&beyond(last, false, closing.is(")")))
        });
        if set.is_empty() {
            Err(self.ambiguous())
        } else {
            Ok(set)
        }
    }

    /// Numbers and ranges, each perhaps continued.
    fn list(&mut self) -> Read {
        let (mut singles, mut runs) = (Vec::new(), NSet::none());
        loop {
            let n = self.n()?;
            match self.run(n, &singles)? {
                Some(run) => {
                    self.count_term()?;
                    runs = self.limited(runs.union(&run))?;
                }
                None => singles.push(n),
            }
            let links = self
                .reader
                .rest
                .iter()
                .take(2)
                .take_while(|word| word.is(", and or"))
                .count();
            if !self.reader.sees_number(links) || self.reader.sees(links + 1, BOUNDS) {
                return Ok(runs.union(&singles.into_iter().collect()));
            }
            self.reader.rest = &self.reader.rest[links..];
        }
    }

    /// The run that starts at `n`, if one does.
    fn run(&mut self, n: u32, before: &[u32]) -> Read<Option<NSet>> {
        let is_listed = self.reader.sees(1, "...") && self.reader.take(",");
        let step = if self.reader.take("...") {
            match *before {
                [] if !is_listed => 1,
                [a] if a < n => n - a,
                [.., a, b] if a < b && b < n && n - b == b - a => n - b,
                _ => {
                    return Err(self
                        .reader
                        .mistake("it is not clear how `...` continues the list"));
                }
            }
        } else if self.reader.take("+") {
            return Ok(Some(NSet::progression(n, 1)));
        } else if self.reader.take("downwards") {
            return Ok(Some(beyond(n, false, false)));
        } else if let Some(sign) = self.reader.take_if(|sign| sign.is("- ..")) {
            if self.reader.sees_number(0) || (sign.is("-") && !self.reader.sees(0, "∞")) {
                return self.range(n, 1).map(Some);
            }
            self.reader.take("∞");
            return Ok(Some(NSet::progression(n, 1)));
        } else {
            return Ok(None);
        };
        if self.reader.sees_number(1) {
            self.reader.take(",");
        }
        match self.reader.sees_number(0) {
            true => self.range(n, step).map(Some),
            false => self.limited(NSet::progression(n, step)).map(Some),
        }
    }

    fn range(&mut self, first: u32, step: u32) -> Read {
        let last = self.n()?;
        if last < first || !(last - first).is_multiple_of(step) {
            return Err(self
                .reader
                .mistake(format!("the run from {first} never reaches {last}")));
        }
        Ok((first..=last).step_by(step as usize).collect())
    }

    fn n(&mut self) -> Read<u32> {
        let word = self
            .reader
            .take_if(Token::is_number)
            .ok_or_else(|| self.reader.expected("a value of N"))?;
        parse_n(&word.text).map_err(|mistake| (word.line, mistake))
    }

    fn bound(&mut self) -> Read<u32> {
        if self.reader.take("0") {
            Ok(0)
        } else {
            self.n()
        }
    }

    fn count_term(&mut self) -> Read<()> {
        self.terms += 1;
        if self.terms > MOST_TERMS {
            let terms = words::counted(MOST_TERMS, "term");
            return Err(self
                .reader
                .mistake(format!("the answer is past the limit of {terms}")));
        }
        Ok(())
    }

    fn limited(&self, set: NSet) -> Read {
        if set.period() > LARGEST_STEP {
            let message =
                format!("the answer is past the limit of {LARGEST_STEP} on the step of N");
            return Err(self.reader.mistake(message));
        }
        Ok(set)
    }

    fn ambiguous(&self) -> LineMistake {
        self.reader
            .mistake("these values of N can be read in more than one way")
    }
}

/// The N on one side of a bound.
fn beyond(bound: u32, is_lower: bool, is_strict: bool) -> NSet {
    NSet::from_fn(bound, 1, |n| {
        if n == bound {
            !is_strict
        } else {
            (n > bound) == is_lower
        }
    })
}
