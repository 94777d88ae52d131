//! Each costly question of a book: its key, its engine, and how its answer is read back.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::list::are_unlike;
use super::stored::Classes;
use super::{Searches, Stored, stored};
use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::cache::CacheKey;
use crate::proof::theorem::{Draft, Setting, Theorem};
use crate::proof::{Refutation, theorem_from_json};
use crate::scope::{Family, Rectangles, Scope};
use crate::search::frontier::{self, Strip, Sweep};
use crate::search::sequence::{self, Finding};
use crate::search::theorem::Wanted;
use crate::search::{self, Answer, Shard};
use crate::tour::{Path, Tour};
use crate::value::{Boards, Count, Counting, NSet, Recurrence};
use crate::warnsdorff::{self, Effort, Order, Ties, Tree};

/// A tour of a larger board is built about as fast as it could be read.
const MOST_SQUARES_CACHED: usize = 1_000_000;

fn on_board(ask: &str, board: &Board) -> CacheKey {
    CacheKey::about(ask, &Scope::new(board.clone()))
}

fn any_refutation(json: &Json, scope: &Scope) -> Option<Option<Refutation>> {
    stored::optional(json, |json| stored::refutation(json, scope))
}

impl Searches<'_> {
    fn seek<T: Stored>(
        &self,
        (ask, scope, meter): (&str, &Scope, &Meter),
        read: impl Fn(&Json, &Scope) -> Option<T>,
        engine: fn(&Scope, &Meter) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let work = || engine(scope, meter);
        if scope.board().cell_count() > MOST_SQUARES_CACHED && !self.is_slow() {
            return work();
        }
        let question = CacheKey::about(ask, scope);
        self.ask(question, meter, |json| read(json, scope), work)
    }

    pub fn decide(&self, scope: &Scope, meter: &Meter) -> Result<Answer, Stop> {
        if let Some(list) = self.list(scope, meter)? {
            return Ok(list.first().map_or(Answer::Exhausted, Answer::Found));
        }
        self.seek(("exists", scope, meter), stored::answer, search::decide)
    }

    pub fn find(&self, scope: &Scope, meter: &Meter) -> Result<Option<Tour>, Stop> {
        if let Some(list) = self.list(scope, meter)? {
            return Ok(list.first());
        }
        let read = |json: &_, scope: &_| stored::optional(json, |json| stored::tour(json, scope));
        self.seek(("find", scope, meter), read, search::find)
    }

    /// It is always brief, so it is never recorded.
    pub fn refute(&self, scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
        (self.cached.searches()).seek(("refute", scope, meter), any_refutation, search::refute)
    }

    /// It only certifies what is known already, so it is never recorded.
    pub fn all_cases(&self, scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
        (self.cached.searches()).seek(("cases", scope, meter), any_refutation, search::all_cases)
    }

    pub fn start_squares(&self, scope: &Scope, meter: &Meter) -> Result<BTreeSet<Square>, Stop> {
        let read = |json: &_, scope: &_| stored::squares(json, scope).map(BTreeSet::from_iter);
        self.seek(("start_squares", scope, meter), read, search::start_squares)
    }

    pub fn longest(&self, scope: &Scope, meter: &Meter) -> Result<Path, Stop> {
        self.seek(("longest", scope, meter), stored::path, search::longest)
    }

    pub fn count(&self, scope: &Scope, counting: Counting, meter: &Meter) -> Result<Count, Stop> {
        if let Some(list) = self.list(scope, meter)? {
            return list.count(counting, meter);
        }
        let question = CacheKey::about("count", scope).with("counting", counting);
        let work = |shard, meter: &Meter| match shard {
            None => Ok(search::count(scope, &[counting], meter)?.swap_remove(0)),
            Some(shard) if counting == Counting::Numbered => {
                Ok(search::count_shard(scope, shard, meter)?.tours)
            }
            Some(_) => Err(Stop::Unhandled("only `numbered` counts have shards".into())),
        };
        let count = self.ask_divisible(question, meter, &stored::parsed, &work)?;
        if self.record_use.borrow().is_contradicted {
            let reason = "a sample of its shards shows that its recorded result is wrong";
            return Err(Stop::Unhandled(reason.into()));
        }
        Ok(count)
    }

    pub fn enumerate(
        &self,
        scope: &Scope,
        counting: Counting,
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Tour>, Stop> {
        let question = CacheKey::about("all", scope).with("counting", counting);
        let read = |json: &Json| {
            let tours = stored::list(json, |json| stored::tour(json, scope))?;
            // Anyone may have written a record, and only that it lacks no tour is taken on trust.
            let is_sound = !self.is_slow() || are_unlike(&tours, scope, counting);
            (is_sound && tours.len() <= most).then_some(Classes(tours))
        };
        let work = |shard: Option<Shard>, meter: &Meter| {
            let shard = shard.unwrap_or(Shard::WHOLE);
            search::enumerate(scope, counting, most, shard, meter).map(Classes)
        };
        Ok(self.ask_divisible(question, meter, &read, &work)?.0)
    }

    pub fn recurrence(
        &self,
        family: &Family,
        counting: Counting,
        range: &NSet,
        recurrence: &Recurrence,
        meter: &Meter,
    ) -> Result<Finding, Stop> {
        let question = CacheKey::about_family("recurrence", family)
            .with("counting", counting)
            .with("n", range)
            .with("gap", recurrence.gap)
            .with("coefficients", stored::joined(&recurrence.coefficients));
        let read = |json: &_| stored::finding(json, range);
        self.ask(question, meter, read, || {
            sequence::check(family, counting, range, recurrence, meter)
        })
    }

    /// Adds what the finder of blocks proves about some M×N boards.
    pub fn extend_on_rectangles(
        &self,
        theorem: &mut Theorem,
        rectangles: &Rectangles,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let ((rows, cols), range) = (rectangles.sides(), rectangles.range());
        let question = CacheKey::about("blocks", rectangles.least()).with("board", "MxN");
        let question = question.with("m", rows).with("n", cols);
        self.extend(theorem, question, &|boards| boards.meets(&range), meter)
    }

    /// As much of a theorem about a family as is found in time, after an author's own families.
    /// Nothing if blocks would not keep its keys.
    pub fn theorem(
        &self,
        family: &Family,
        range: &NSet,
        given: Vec<Draft>,
        meter: &Meter,
    ) -> Option<Theorem> {
        let mut theorem = Theorem::new(Setting::of_family(family).filter(|it| !it.has_rules)?);
        for draft in given {
            theorem.add(draft, meter).ok()?;
        }
        let question = CacheKey::about("blocks", family.least()).with("board", family.sides());
        let wanted = |boards: &Boards| family.sides().within(boards).meets(range);
        // Whoever goes on to the other N meets the same limit, and reports it.
        _ = self.extend(&mut theorem, question.with("n", range), &wanted, meter);
        Some(theorem)
    }

    /// It is checked on every read, so it is never recorded. If it is stopped, the theorem keeps
    /// what was found.
    fn extend(
        &self,
        theorem: &mut Theorem,
        question: CacheKey,
        wanted: Wanted,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (question, setting) = (
            question.with("given", theorem.stored()),
            theorem.setting().clone(),
        );
        let read = |json: &_| theorem_from_json(json, &setting, &meter.with_grace());
        let work = || search::theorem::extend(theorem, wanted, meter).map(|()| theorem.clone());
        *theorem = self.cached.searches().ask(question, meter, read, work)?;
        Ok(())
    }

    pub fn sweep(&self, family: &Family, meter: &Meter) -> Result<Sweep, Stop> {
        // With a strip, the family has no keys but those that a sweep handles.
        let strip = Strip::of(family)?;
        let question = CacheKey::about_family("sweep", family);
        let work = || frontier::sweep(&strip, meter);
        // What comes from the record must not pass for computed, nor the other way round.
        if self.is_slow() {
            return self.ask(question, meter, stored::sweep, work);
        }
        if let Some(known) = self.cached.sweeps.borrow().get(&strip) {
            return Ok(known.clone());
        }
        let sweep = self.ask(question, meter, stored::sweep, work)?;
        self.cached.sweeps.borrow_mut().insert(strip, sweep.clone());
        Ok(sweep)
    }

    pub fn tree(&self, board: &Board, start: Option<Square>, meter: &Meter) -> Result<Tree, Stop> {
        let question = on_board("warnsdorff", board).with_any("start", start);
        self.ask(question, meter, stored::tree, || {
            warnsdorff::tree(board, start, meter)
        })
    }

    pub fn successes(
        &self,
        board: &Board,
        ties: Ties,
        seed: u64,
        meter: &Meter,
    ) -> Result<usize, Stop> {
        let question = on_board("successes", board).with("ties", format!("{ties:?}"));
        self.ask(question.with("seed", seed), meter, stored::parsed, || {
            warnsdorff::successes(board, ties, seed, meter)
        })
    }

    pub fn efforts(
        &self,
        board: &Board,
        order: Order,
        cap: u64,
        meter: &Meter,
    ) -> Result<Vec<(Square, Effort)>, Stop> {
        let question = on_board("efforts", board).with("guided", order == Order::FewestExits);
        let read = |json: &_| stored::list(json, stored::effort);
        self.ask(question.with("cap", cap), meter, read, || {
            warnsdorff::efforts(board, order, cap, meter)
        })
    }
}
