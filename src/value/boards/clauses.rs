//! A set of sizes as a few plain clauses.
//!
//! The widest clauses are chosen first: those about both sides without end, then those about one,
//! and last the single boards. Each may overlap the others, and stray outside the range in question.

use std::fmt;

use super::set::Boards;
use crate::value::{NSet, gcd};
use crate::words;

/// Remainders of a longer period are no plainer than the set as it is stored.
const LONGEST_PERIOD: u32 = 24;

/// Products of M and N whose union is a set, within a range.
#[derive(Clone, Debug)]
pub struct Clauses {
    products: Vec<(NSet, NSet)>,
    /// Each product stands for its transpose too.
    is_symmetric: bool,
    range: Boards,
}

impl Clauses {
    /// Clauses that are true of exactly those sizes of `range` that are in `set`.
    pub fn of(set: &Boards, range: &Boards) -> Self {
        let set = set.intersection(range);
        let mut clauses = Self {
            products: Vec::new(),
            is_symmetric: set == set.transposed() && *range == range.transposed(),
            range: range.clone(),
        };
        let barred = range.without(&set);
        let classes = classes(&set, range);
        clauses.add_quadrants(&set, &barred, &classes);
        clauses.add_strips(&set, &barred, &classes, false);
        clauses.add_strips(&set, &barred, &classes, true);
        clauses.add_the_rest(&set);
        clauses.drop_needless(&set);
        clauses.leave_sides_unsaid(&barred);
        clauses.join_alike();
        clauses
    }

    /// The sizes of the range of which some clause is true.
    pub fn boards(&self) -> Boards {
        let products = self.products.iter();
        let all: Boards = products.map(|(m, n)| Boards::product(m, n)).collect();
        match self.is_symmetric {
            true => all.union(&all.transposed()).intersection(&self.range),
            false => all.intersection(&self.range),
        }
    }

    fn add_quadrants(&mut self, set: &Boards, barred: &Boards, classes: &[NSet]) {
        let mut pairs: Vec<_> = (classes.iter())
            .flat_map(|rows| classes.iter().map(move |cols| (rows, cols)))
            .collect();
        pairs.sort_by_key(|(rows, cols)| (rows.period() * cols.period(), cols.period()));
        let mut left = set.clone();
        for (rows, cols) in pairs {
            let meets = |boards: &Boards| {
                let mut products = boards.products().iter();
                products.any(|(m, n)| {
                    !m.intersection(rows).is_finite() && !n.intersection(cols).is_finite()
                })
            };
            if meets(&left) && !meets(barred) {
                self.products.push(clear_of(barred, rows, cols));
                left = set.without(&self.boards());
            }
        }
    }

    /// Finitely many M with endless N, or the other way round.
    fn add_strips(&mut self, set: &Boards, barred: &Boards, classes: &[NSet], is_turned: bool) {
        let turn = |boards: Boards| match is_turned {
            true => boards.transposed(),
            false => boards,
        };
        let barred = turn(barred.clone());
        let mut left = turn(set.without(&self.boards()));
        for class in classes {
            let strips = (left.products().iter())
                .filter(|(rows, cols)| rows.is_finite() && !cols.intersection(class).is_finite());
            let strips: Boards = (strips.map(|(rows, _)| Boards::product(rows, class))).collect();
            let allowed = strips.without(&barred);
            let whole_tails = allowed.products().iter().filter_map(|(rows, cols)| {
                let gaps = class.without(cols);
                (gaps.is_finite()).then(|| Boards::product(rows, &beyond(class, &gaps)))
            });
            let found: Boards = whole_tails.collect();
            for (rows, cols) in found.products().iter().cloned() {
                (self.products).push(if is_turned {
                    (cols, rows)
                } else {
                    (rows, cols)
                });
            }
            if !found.is_empty() {
                left = turn(set.without(&self.boards()));
            }
        }
    }

    fn add_the_rest(&mut self, set: &Boards) {
        loop {
            let left = set.without(&self.boards());
            let turned = left.transposed();
            self.products
                .push(match (left.products(), turned.products()) {
                    (by_rows, by_cols @ [(cols, rows), ..]) if by_cols.len() < by_rows.len() => {
                        (rows.clone(), cols.clone())
                    }
                    ([first, ..], _) => first.clone(),
                    ([], _) => return,
                });
        }
    }

    fn drop_needless(&mut self, set: &Boards) {
        for index in (0..self.products.len()).rev() {
            let product = self.products.remove(index);
            if self.boards() != *set {
                self.products.insert(index, product);
            }
        }
    }

    /// The range may say all that needs saying of a side.
    fn leave_sides_unsaid(&mut self, barred: &Boards) {
        let is_clear = |m: &NSet, n: &NSet| !Boards::product(m, n).meets(barred);
        for (rows, cols) in &mut self.products {
            if is_clear(rows, &NSet::all()) {
                *cols = NSet::all();
            } else if is_clear(&NSet::all(), cols) {
                *rows = NSet::all();
            }
        }
    }

    /// Two clauses that agree about one side become one, if the other side is still easily said.
    fn join_alike(&mut self) {
        for (rows, cols) in std::mem::take(&mut self.products) {
            let turned = self.is_symmetric.then_some((&cols, &rows));
            let join = |(m, n): &mut (NSet, NSet)| {
                [(&rows, &cols)]
                    .into_iter()
                    .chain(turned)
                    .any(|(rows, cols)| {
                        let (side, joined) = match (m == rows, n == cols) {
                            (true, _) => (&mut *n, cols),
                            (_, true) => (&mut *m, rows),
                            _ => return false,
                        };
                        let joined = side.union(joined);
                        let is_plain =
                            predicate(&joined).is_some() && joined.settled() <= LONGEST_PERIOD;
                        if is_plain {
                            *side = joined;
                        }
                        is_plain
                    })
            };
            if !self.products.iter_mut().any(join) {
                self.products.push((rows, cols));
            }
        }
    }

    fn clause(&self, rows: &NSet, cols: &NSet) -> String {
        let [m, n] = [rows, cols].map(|it| predicate(it).unwrap_or_else(|| format!("one of {it}")));
        let only = |set: &NSet| set.least().filter(|_| set.iter().nth(1).is_none());
        let is_any = |set: &NSet| *set == NSet::all();
        match (self.is_symmetric, is_any(rows), is_any(cols)) {
            (_, true, true) => "M and N are any numbers".into(),
            (true, false, true) => format!("a side is {m}"),
            (true, true, false) => format!("a side is {n}"),
            (false, false, true) => format!("M is {m}"),
            (false, true, false) => format!("N is {n}"),
            (is_symmetric, ..) => match (only(rows), only(cols)) {
                (Some(m), Some(n)) if m == n || !is_symmetric => format!("the board is {m}×{n}"),
                // "Both are 2 or 4" might be taken to leave out 2×4.
                _ if rows == cols && m.contains(" or ") => format!("each side is {m}"),
                _ if rows == cols => format!("both sides are {m}"),
                _ if is_symmetric => format!("one side is {m} and the other is {n}"),
                _ => format!("M is {m} and N is {n}"),
            },
        }
    }
}

/// `both sides are odd; a side is 1, 2 or 4; or one side is 3 and the other is 6 or 8`.
impl fmt::Display for Clauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses: Vec<String> = (self.products.iter())
            .map(|(rows, cols)| self.clause(rows, cols))
            .collect();
        match &clauses[..] {
            [] => f.write_str("there is no such board"),
            [only] => f.write_str(only),
            [one, other] => write!(f, "{one}, or {other}"),
            [others @ .., last] => write!(f, "{}; or {last}", others.join("; ")),
        }
    }
}

/// Every remainder of every divisor of the sets' period, the widest classes first.
fn classes(set: &Boards, range: &Boards) -> Vec<NSet> {
    let sides = (set.products().iter().chain(range.products())).flat_map(|(m, n)| [m, n]);
    let period = sides.fold(1, |period, side| {
        let common = period / gcd(period, side.period()) * side.period();
        if common > LONGEST_PERIOD {
            period
        } else {
            common
        }
    });
    let steps = (1..=period).filter(|&step| period.is_multiple_of(step));
    (steps.flat_map(|step| (1..=step).map(move |first| NSet::progression(first, step)))).collect()
}

/// The members of a class that are greater than all of a finite set.
fn beyond(class: &NSet, gaps: &NSet) -> NSet {
    class.intersection(&NSet::progression(gaps.settled() + 1, 1))
}

/// Raises the least M and N of two classes until their product misses a set, which it does in the end.
fn clear_of(barred: &Boards, rows: &NSet, cols: &NSet) -> (NSet, NSet) {
    let (mut rows, mut cols) = (rows.clone(), cols.clone());
    loop {
        let clash = barred.intersection(&Boards::product(&rows, &cols));
        let strip = (clash.products().iter()).find(|(m, n)| !m.is_finite() || !n.is_finite());
        let Some((m, n)) = strip.or(clash.products().first()) else {
            return (rows, cols);
        };
        if !m.is_finite() || (n.is_finite() && n.settled() < m.settled()) {
            cols = beyond(&cols, n);
        } else {
            rows = beyond(&rows, m);
        }
    }
}

/// What follows "M is": `odd`, `1, 2 or 4`, `4 or at least 7`, `even and at least 10`. Nothing if
/// there is no such plain way to say it.
fn predicate(set: &NSet) -> Option<String> {
    let (least, last, step) = (set.least()?, set.settled(), set.period());
    if set.is_finite() {
        let is_run =
            |step| set.iter().nth(4).is_some() && set.iter().eq((least..=last).step_by(step));
        return Some(match (is_run(1), is_run(2), least % 2) {
            (true, ..) => format!("from {least} to {last}"),
            (_, true, 0) => format!("even and from {least} to {last}"),
            (_, true, _) => format!("odd and from {least} to {last}"),
            _ => words::whole_list(set.iter(), "or"),
        });
    }
    let first = set.iter().find(|&n| n > last)?;
    let whole_class = NSet::progression((first - 1) % step + 1, step);
    let class = match (step, first % step) {
        (1, _) => format!("at least {first}"),
        (2, 0) => "even".into(),
        (2, _) => "odd".into(),
        (_, 0) => format!("a multiple of {step}"),
        _ => return None,
    };
    let tail = match step > 1 && whole_class.without(set).is_empty() {
        true => whole_class,
        false if step == 1 => NSet::progression(first, 1),
        false => {
            let is_tail = *set == NSet::progression(first, step);
            return is_tail.then(|| format!("{class} and at least {first}"));
        }
    };
    let others = Some(set.without(&tail)).filter(NSet::is_finite)?;
    let others = others.iter().map(|n| n.to_string());
    Some(words::whole_list(others.chain([class]), "or"))
}
