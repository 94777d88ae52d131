//! Answers that are recorded shard by shard, and rechecked by a sample of their shards.
//!
//! Only one build is sure to divide a search in the same way each time, so shards name theirs.

use std::collections::HashSet;

use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::stored::{self, Classes, Stored};
use super::{Purpose, Searches, Source};
use crate::budget::{Meter, Stop};
use crate::cache::{CacheKey, ENGINES};
use crate::search::Shard;
use crate::tour::Tour;
use crate::value::Count;

/// How many shards of each record are repeated, and what chooses them.
#[derive(Clone, Copy)]
pub struct Sample {
    pub shards: u32,
    pub seed: u64,
}

impl Sample {
    fn choose(self, question: &CacheKey, parts: u32) -> Vec<Shard> {
        let mut shards = Vec::from_iter((1..=parts).map(|part| Shard { part, parts }));
        shards.sort_by_cached_key(|shard| {
            xxh3_64_with_seed(format!("{question} {shard}").as_bytes(), self.seed)
        });
        shards.truncate(self.shards as usize);
        shards
    }
}

/// An answer that is the sum of those of its shards.
pub trait Summed: Stored + Sized {
    fn sum(parts: &[Self]) -> Self;

    /// Whether it can be a part of a total however the search is divided, if that can be told.
    fn is_within(&self, total: &Self) -> Option<bool>;
}

impl Summed for Count {
    fn sum(parts: &[Self]) -> Self {
        Self(parts.iter().map(|part| &part.0).sum())
    }

    fn is_within(&self, _: &Self) -> Option<bool> {
        None
    }
}

impl Summed for Classes {
    fn sum(parts: &[Self]) -> Self {
        let mut tours = Vec::from_iter(parts.iter().flat_map(|part| part.0.iter().cloned()));
        tours.sort_unstable_by(|one, other| one.squares().cmp(other.squares()));
        Self(tours)
    }

    fn is_within(&self, total: &Self) -> Option<bool> {
        let known: HashSet<_> = total.0.iter().map(Tour::squares).collect();
        Some(self.0.iter().all(|tour| known.contains(tour.squares())))
    }
}

/// Where the first shards of a question wait for the rest, so that an older answer stays meanwhile.
pub fn unfinished(question: &CacheKey) -> CacheKey {
    question.clone().with("unfinished", true)
}

/// The total and the shards of an answer, if it has them all and they add up.
fn parts<T: Summed>(json: &Json, read: impl Fn(&Json) -> Option<T>) -> Option<(T, Vec<T>)> {
    let (total, parts) = (read(&json["total"])?, stored::list(&json["shards"], &read)?);
    let is_whole = !parts.is_empty() && json["of"] == parts.len();
    (is_whole && T::sum(&parts).stored() == total.stored()).then_some((total, parts))
}

type Read<'a, T> = &'a dyn Fn(&Json) -> Option<T>;
/// Searches one shard, or else the whole.
type Work<'a, T> = &'a dyn Fn(Option<Shard>, &Meter) -> Result<T, Stop>;

impl Searches<'_> {
    /// Like `ask`, for a search that can be divided.
    pub(super) fn ask_divisible<T: Summed>(
        &self,
        question: CacheKey,
        meter: &Meter,
        read: Read<T>,
        work: Work<T>,
    ) -> Result<T, Stop> {
        let total = |json: &Json| match json.is_object() {
            true => Some(parts(json, read)?.0),
            false => read(json),
        };
        let recorded = self.cached.record.answers.get(&question);
        let is_afresh = self.source == Source::Afresh && meter.limits().0.is_none();
        let finished = self.cached.fresh.borrow().get(&question).cloned();
        let finished = finished.filter(Json::is_object).as_ref().and_then(total);
        match (self.cached.purpose, self.shards, recorded) {
            // Another claim has just recorded it, in its own shards.
            (Purpose::Record, ..) if is_afresh && let Some(answer) = finished => {
                let is_resumed = self.cached.resumed.borrow().contains(&question);
                self.record_use.borrow_mut().rests_on |= is_resumed;
                Ok(answer)
            }
            (Purpose::Record, Some(count), _) if is_afresh => {
                let answer = self.record_shards(&question, count, meter, read, work)?;
                self.compare(recorded.map(total), &answer);
                Ok(answer)
            }
            (Purpose::Sample(sample), _, Some(json)) if is_afresh && json.is_object() => {
                self.sample_shards(&question, (json, sample), meter, read, work)
            }
            // Whoever asks for a sample does not mean to wait for the whole.
            (Purpose::Sample(_), Some(_), None) if is_afresh => self.trust(None),
            _ => self.ask(question, meter, total, || work(None, meter)),
        }
    }

    fn record_shards<T: Summed>(
        &self,
        question: &CacheKey,
        count: u32,
        meter: &Meter,
        read: Read<T>,
        work: Work<T>,
    ) -> Result<T, Stop> {
        let earlier = self.cached.record.answers.get(&unfinished(question));
        let mut parts = earlier
            .filter(|json| json["build"] == ENGINES && json["of"] == count)
            .and_then(|json| stored::list(&json["shards"], read))
            .filter(|parts| parts.len() <= count as usize)
            .filter(|parts| read(&T::sum(parts).stored()).is_some())
            .unwrap_or_default();
        let resumed = parts.len() as u32;
        if resumed > 0 {
            self.record_use.borrow_mut().rests_on = true;
            self.cached.resumed.borrow_mut().insert(question.clone());
        }
        let stored =
            |parts: &Vec<T>| json!({"build": ENGINES, "of": count, "shards": parts.stored()});
        for part in resumed + 1..=count {
            let meter = meter.for_task(part - resumed - 1, count - resumed);
            let shard = Shard { part, parts: count };
            let found = self.shard(question, shard, &meter, read, work);
            parts.push(found.inspect_err(|stop| {
                let can_go_on = matches!(stop, Stop::Time(_) | Stop::Memory(_) | Stop::Cancelled);
                self.record_use.borrow_mut().is_unfinished |= can_go_on && part > 1;
            })?);
            (self.cached.save_unfinished(question, stored(&parts)))
                .map_err(|failure| Stop::Unhandled(failure.message))?;
        }
        let mut answer = stored(&parts);
        answer["total"] = T::sum(&parts).stored();
        let unsound = || Stop::Unhandled("its shards have too many tours, or one twice".into());
        let total = read(&answer["total"]).ok_or_else(unsound)?;
        (self.cached.fresh.borrow_mut()).insert(question.clone(), answer);
        Ok(total)
    }

    fn sample_shards<T: Summed>(
        &self,
        question: &CacheKey,
        (recorded, sample): (&Json, Sample),
        meter: &Meter,
        read: Read<T>,
        work: Work<T>,
    ) -> Result<T, Stop> {
        let differs = |clause: String| {
            let mut record_use = self.record_use.borrow_mut();
            record_use.mismatch = Some(clause);
            (record_use.is_contradicted, record_use.is_lacking) = (true, true);
        };
        let Some((total, parts)) = parts(recorded, read) else {
            differs("its shards fail their check, or do not add up to its total".into());
            return self.trust(Some(None));
        };
        let chosen = sample.choose(question, parts.len() as u32);
        for (done, &shard) in (0..).zip(&chosen) {
            let meter = meter.for_task(done, chosen.len() as u32);
            let found = self.shard(question, shard, &meter, read, work)?;
            let (old, new) = (parts[shard.part as usize - 1].gist(), found.gist());
            match found.is_within(&total) {
                _ if old == new => continue,
                _ if recorded["build"] == ENGINES => differs(format!(
                    "in shard {shard} the record has {old}, and this run gives {new}"
                )),
                Some(true) => continue,
                Some(false) => differs(format!("shard {shard} has a tour that the record lacks")),
                None => {
                    self.record_use.borrow_mut().is_lacking = true;
                    return Err(Stop::Unhandled(format!(
                        "shard {shard} is not as recorded, but the record is from another build \
                         of tourbook, which may have divided the count in another way"
                    )));
                }
            }
            break;
        }
        self.trust(Some(Some(total)))
    }

    /// Claims about one question share each shard.
    fn shard<T: Summed>(
        &self,
        question: &CacheKey,
        shard: Shard,
        meter: &Meter,
        read: Read<T>,
        work: Work<T>,
    ) -> Result<T, Stop> {
        let question = question.clone().with("shard", shard);
        self.cached(question, meter, read, || work(Some(shard), meter))
    }
}
