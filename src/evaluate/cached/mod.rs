//! Where an answer comes from: the cache, the book's record, or an engine.

mod list;
mod searches;
mod shards;
pub mod stored;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use serde_json::Value as Json;

use list::List;
pub use shards::Sample;
use stored::Stored;

use super::RecordUse;
use crate::book::{Found, Query};
use crate::budget::{Meter, Stop};
use crate::cache::{Cache, CacheKey, Record};
use crate::diagnostic::Diagnostic;
use crate::scope::Scope;
use crate::search::frontier::{Strip, Sweep};

/// Stands for the answer of a search that used up its fixed allowance of work, as it always will.
const TOO_BRIEF: &str = "a brief search is not enough";

/// What a run may take from earlier ones. By default, nothing.
#[derive(Default)]
pub struct Cached {
    cache: Cache,
    record: Record,
    afresh: Afresh,
    purpose: Purpose,
    /// The questions of which this run took some shards from an earlier one.
    resumed: RefCell<BTreeSet<CacheKey>>,
    lists: RefCell<Vec<Rc<List>>>,
    fresh: RefCell<BTreeMap<CacheKey, Json>>,
    /// The sweeps that have finished in this run. Several families may share a strip.
    sweeps: RefCell<HashMap<Strip, Sweep>>,
    /// What each `all` had to do with the record, when the book was loaded.
    pub(super) collections: RefCell<HashMap<String, RecordUse>>,
}

/// Which slow items are computed, and not read from the record.
#[derive(Default)]
pub enum Afresh {
    #[default]
    None,
    One(String),
    All,
}

/// Why they are computed, which decides what becomes of a search with shards.
#[derive(Clone, Copy, Default)]
pub enum Purpose {
    /// It is repeated as a whole.
    #[default]
    Recheck,
    Sample(Sample),
    /// Each shard is saved as it ends.
    Record,
}

impl Cached {
    pub fn new(book: &Path, cache: Cache) -> Result<Self, Diagnostic> {
        Ok(Self {
            cache,
            record: Record::of_book(book)?,
            ..Self::default()
        })
    }

    /// It has no cache on disk, since a result that is recorded or rechecked must come from a run.
    pub fn afresh(book: &Path, afresh: Afresh, purpose: Purpose) -> Result<Self, Diagnostic> {
        let cached = Self::new(book, Cache::default())?;
        Ok(Self {
            afresh,
            purpose,
            ..cached
        })
    }

    /// What has been computed for slow items so far.
    pub fn fresh(&self) -> BTreeMap<CacheKey, Json> {
        self.fresh.borrow().clone()
    }

    /// Adds the fresh answers to the record, which is read anew, since another run may have added to it.
    /// Once everything slow in a book has been computed, what none of it asked for is dropped.
    pub fn save(&self, is_complete: bool) -> Result<Record, Diagnostic> {
        let mut record = Record::at(self.record.path.clone())?;
        if !self.fresh.borrow().is_empty() {
            if is_complete {
                record.answers.clear();
            }
            for (question, answer) in self.fresh.borrow().iter() {
                record.answers.remove(&shards::unfinished(question));
                record.answers.insert(question.clone(), answer.clone());
            }
            record.write()?;
        }
        Ok(record)
    }

    fn save_unfinished(&self, question: &CacheKey, parts: Json) -> Result<(), Diagnostic> {
        let mut record = Record::at(self.record.path.clone())?;
        record.answers.insert(shards::unfinished(question), parts);
        record.write()
    }

    pub fn searches(&self) -> Searches<'_> {
        Searches {
            cached: self,
            source: Source::Cache,
            shards: None,
            record_use: RefCell::default(),
        }
    }

    pub(super) fn slow_searches(&self, item: &str, shards: Option<u32>) -> Searches<'_> {
        let source = match &self.afresh {
            Afresh::All => Source::Afresh,
            Afresh::One(id) if id == item => Source::Afresh,
            _ => Source::Record,
        };
        Searches {
            source,
            shards,
            ..self.searches()
        }
    }

    /// The tours of a collection. If it is slow, slow claims about its scope will rest on them.
    pub(super) fn list(&self, id: &str, query: &Query, meter: &Meter) -> Found {
        let searches = match query.is_slow {
            true => self.slow_searches(id, query.shards),
            false => self.searches(),
        };
        let found = searches.enumerate(&query.scope, query.counting, query.most, meter);
        let record_use = searches.record_use.take();
        let whole = found.as_ref().ok().filter(|_| !record_use.is_contradicted);
        self.collections.borrow_mut().insert(id.into(), record_use);
        if query.is_slow {
            self.lists.borrow_mut().push(Rc::new(List {
                id: id.into(),
                scope: query.scope.clone(),
                counting: query.counting,
                tours: whole.cloned(),
            }));
        }
        found
    }
}

#[derive(PartialEq)]
enum Source {
    Cache,
    Record,
    Afresh,
}

/// The engines, as one item of a book sees them.
pub struct Searches<'a> {
    cached: &'a Cached,
    source: Source,
    shards: Option<u32>,
    pub record_use: RefCell<RecordUse>,
}

impl Searches<'_> {
    pub fn is_slow(&self) -> bool {
        self.source != Source::Cache
    }

    /// The slow collection that answers a slow claim's questions about a scope, if there is one.
    pub fn list(&self, scope: &Scope, meter: &Meter) -> Result<Option<Rc<List>>, Stop> {
        let lists = self.cached.lists.borrow();
        let same = lists.iter().filter(|list| list.scope == *scope);
        let list = same.min_by_key(|list| list.tours.is_none());
        let Some(list) = list.filter(|_| self.is_slow() && meter.limits().0.is_none()) else {
            return Ok(None);
        };
        let mut record_use = self.record_use.borrow_mut();
        if list.tours.is_none() {
            record_use.unlisted = Some(list.id.clone());
            let reason = "it rests on a slow collection whose tours are not all known";
            return Err(Stop::Unhandled(reason.into()));
        }
        record_use.rests_on |= self.cached.collections.borrow()[&list.id].rests_on;
        Ok(Some(Rc::clone(list)))
    }

    /// `read` gives nothing for an answer that fails its check. A brief search is never recorded,
    /// since it is cheap, and what it finds depends on the engines.
    pub fn ask<T: Stored>(
        &self,
        question: CacheKey,
        meter: &Meter,
        read: impl Fn(&Json) -> Option<T>,
        work: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if !self.is_slow() || meter.limits().0.is_some() {
            return self.cached(question, meter, read, work);
        }
        let recorded = self.cached.record.answers.get(&question).map(&read);
        if self.source == Source::Record {
            return self.trust(recorded);
        }
        let answer = self.cached(question.clone(), meter, read, work)?;
        self.compare(recorded, &answer);
        let mut fresh = self.cached.fresh.borrow_mut();
        fresh.entry(question).or_insert_with(|| answer.stored());
        Ok(answer)
    }

    fn cached<T: Stored>(
        &self,
        question: CacheKey,
        meter: &Meter,
        read: impl Fn(&Json) -> Option<T>,
        work: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        // A brief search must not learn from a full one, or pages would depend on the cache.
        let (allowance, memory) = meter.limits();
        let question = question
            .with_any("allowance", allowance)
            .with_any("memory", T::VARIES_WITH_MEMORY.then_some(memory));
        let cache = &self.cached.cache;
        match cache.get(&question).as_deref() {
            Some(known) if allowance.is_some() && known == TOO_BRIEF => return Err(Stop::Effort),
            Some(known) if let Some(answer) = read(known) => return Ok(answer),
            _ => {}
        }
        let outcome = work();
        match &outcome {
            Ok(answer) => cache.put(&question, answer.stored()),
            Err(Stop::Effort) if allowance.is_some() => cache.put(&question, TOO_BRIEF.into()),
            Err(_) => {}
        }
        outcome
    }

    fn trust<T>(&self, recorded: Option<Option<T>>) -> Result<T, Stop> {
        let mut record_use = self.record_use.borrow_mut();
        let reason = match recorded {
            Some(Some(answer)) => {
                record_use.rests_on = true;
                return Ok(answer);
            }
            Some(None) => "it is marked slow, and its recorded result fails its check",
            None => "it is marked slow, and no result has been recorded for it",
        };
        record_use.is_lacking = true;
        Err(Stop::Unhandled(reason.into()))
    }

    fn compare<T: Stored>(&self, recorded: Option<Option<T>>, answer: &T) {
        let mut record_use = self.record_use.borrow_mut();
        let Some(recorded) = recorded else {
            record_use.is_lacking = true;
            return;
        };
        let old = recorded.map_or("an answer that fails its check".into(), |old| old.gist());
        let new = answer.gist();
        if old != new {
            let mismatch = format!("the record has {old}, and this run gives {new}");
            record_use.mismatch.get_or_insert(mismatch);
        }
    }
}
