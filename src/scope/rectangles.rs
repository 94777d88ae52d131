//! Boards of every size M×N.

use super::keys::{KeyMistake, check_rules_stay_put};
use super::{Scope, ScopeKeys};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::value::{Boards, Clauses, NSet};
use crate::words;

/// The same scope keys on each board of some M rows and some N columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rectangles {
    keys: ScopeKeys,
    rows: NSet,
    cols: NSet,
    /// The scope on the least board that has a square.
    least: Scope,
}

impl Rectangles {
    /// The named squares must be on the least board.
    pub fn new(keys: ScopeKeys, rows: NSet, cols: NSet) -> Result<Self, Vec<KeyMistake>> {
        let refuse = |key, mistake| vec![KeyMistake { key, mistake }];
        let Some((m, n)) = rows.least().zip(cols.least()) else {
            let mistake = Mistake::new("`m` and `n` leave no board");
            return Err(refuse(
                "board",
                mistake.with_hint("give at least one of each"),
            ));
        };
        check_rules_stay_put(&keys)?;
        if rows.settled().max(cols.settled()) > Boards::LONGEST_SIDE {
            let limit = words::grouped(Boards::LONGEST_SIDE);
            let message = format!("a side of M×N is past the limit of {limit}");
            return Err(refuse("board", Mistake::new(message)));
        }
        let mut named = Vec::new();
        for (key, names) in [
            ("holes", &keys.holes),
            ("start", &keys.start),
            ("end", &keys.end),
        ] {
            for name in words::items(names.as_deref().unwrap_or_default()) {
                let hint = "on M×N, name each square from the bottom left, as in `b2`";
                let square = name.parse::<Square>();
                named.push((key, square.map_err(|it| refuse(key, it.with_hint(hint)))?));
            }
        }
        let is_off = |square: Square| square.rank() as u32 >= m || square.file() as u32 >= n;
        if let Some(&(key, square)) = named.iter().find(|(_, square)| is_off(*square)) {
            let (rank, file) = (square.rank().max(0).saturating_add(1), square.file() + 1);
            let hint = format!("it must be on every board; give `m: {rank}..` and `n: {file}..`");
            let mistake = Mistake::new(format!("{square} is off the {m}×{n} board"));
            return Err(refuse(key, mistake.with_hint(hint)));
        }
        let is_empty = Board::new(m, n)
            .is_ok_and(|board| (board.squares()).all(|square| named.contains(&("holes", square))));
        let least = keys.scope_on(Board::new(m, n + u32::from(is_empty)))?;
        Ok(Self {
            keys,
            rows,
            cols,
            least,
        })
    }

    /// Every board that has the named squares.
    pub fn widest(keys: ScopeKeys) -> Result<Self, Vec<KeyMistake>> {
        let names = [&keys.holes, &keys.start, &keys.end].into_iter().flatten();
        let squares = (names.flat_map(|names| words::items(names))).flat_map(str::parse::<Square>);
        let (rank, file) = squares.fold((0, 0), |(rank, file), square| {
            (square.rank().max(rank), square.file().max(file))
        });
        let from = |line: i32| NSet::progression((line as u32 + 1).min(Boards::LONGEST_SIDE), 1);
        Self::new(keys, from(rank), from(file))
    }

    pub fn keys(&self) -> &ScopeKeys {
        &self.keys
    }

    /// The values of M, and those of N.
    pub fn sides(&self) -> (&NSet, &NSet) {
        (&self.rows, &self.cols)
    }

    pub fn range(&self) -> Boards {
        Boards::product(&self.rows, &self.cols)
    }

    /// The scope on the least board that has a square.
    pub fn least(&self) -> &Scope {
        &self.least
    }

    /// The scope for one size. It fails past the limit on squares, or if a rule does not suit it.
    pub fn member(&self, rows: u32, cols: u32) -> Result<Scope, Mistake> {
        let scope = self.keys.scope_on(Board::new(rows, cols));
        scope.map_err(KeyMistake::first)
    }

    /// `for every M ≥ 2 and every even N ≥ 10, `, or nothing for all boards.
    pub fn range_in_words(&self) -> String {
        let sides = [(&self.rows, "M"), (&self.cols, "N")].into_iter();
        let narrowed = sides.filter(|(side, _)| **side != NSet::all());
        let ranges = narrowed.map(|(side, letter)| side.in_words().replace('N', letter));
        match words::whole_list(ranges, "and") {
            ranges if ranges.is_empty() => ranges,
            ranges => format!("for {ranges}, "),
        }
    }

    /// That exactly these boards have a tour, as a clause.
    pub fn statement(&self, with_tour: &Boards) -> String {
        self.range_in_words() + &self.rule(with_tour, &self.range())
    }

    /// Which of some boards have a tour. It names those or the others, whichever is shorter.
    pub fn rule(&self, with_tour: &Boards, range: &Boards) -> String {
        let (with_tour, without_tour) = (range.intersection(with_tour), range.without(with_tour));
        let rule = self.least.phrase_for("M×N").has(!with_tour.is_empty());
        if with_tour.is_empty() || without_tour.is_empty() {
            return rule;
        }
        let [when, unless] =
            [with_tour, without_tour].map(|it| Clauses::of(&it, range).to_string());
        // "closed or not" is an aside, which needs its second comma.
        let comma = if rule.ends_with(" or not") { "," } else { "" };
        match when.len() <= unless.len() {
            true => format!("{rule}{comma} if and only if {when}"),
            false => format!("{rule}{comma} unless {unless}. Those boards have none"),
        }
    }
}
