//! Answers as JSON, and back. Reading checks every tour and argument anew.
//!
//! Records are committed with books, so these forms must stay readable.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;

use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::board::Square;
use crate::proof::theorem::Theorem;
use crate::proof::{Certificate, Refutation, families_json};
use crate::scope::Scope;
use crate::search::frontier::Sweep;
use crate::search::sequence::Finding;
use crate::search::{self, Answer};
use crate::tour::{Path, Tour};
use crate::value::{Count, NSet, Value};
use crate::warnsdorff::{Effort, Stuck, Tree};
use crate::words;

const NONE: &str = "none";

pub trait Stored {
    /// Whether a search with less memory may give another answer that is as true.
    const VARIES_WITH_MEMORY: bool = false;

    fn stored(&self) -> Json;

    /// What every correct engine agrees on, whichever example it finds.
    fn gist(&self) -> String {
        self.stored().to_string()
    }
}

pub fn parsed<T: FromStr>(json: &Json) -> Option<T> {
    json.as_str()?.parse().ok()
}

fn number<T: TryFrom<u64>>(json: &Json) -> Option<T> {
    json.as_u64()?.try_into().ok()
}

pub fn list<T>(json: &Json, read: impl Fn(&Json) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(read).collect()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

fn spaced(items: impl IntoIterator<Item = impl Display>) -> Json {
    joined(items).into()
}

pub fn squares(json: &Json, scope: &Scope) -> Option<Vec<Square>> {
    let square = |name: &str| scope.board().require(name.parse().ok()?).ok();
    json.as_str()?.split_whitespace().map(square).collect()
}

impl<T: Stored> Stored for Option<T> {
    const VARIES_WITH_MEMORY: bool = T::VARIES_WITH_MEMORY;

    fn stored(&self) -> Json {
        self.as_ref().map_or(NONE.into(), T::stored)
    }

    fn gist(&self) -> String {
        self.as_ref().map_or(NONE.into(), T::gist)
    }
}

pub fn optional<T>(json: &Json, read: impl Fn(&Json) -> Option<T>) -> Option<Option<T>> {
    match json == NONE {
        true => Some(None),
        false => read(json).map(Some),
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn stored(&self) -> Json {
        self.iter().map(T::stored).collect()
    }
}

impl Stored for Theorem {
    const VARIES_WITH_MEMORY: bool = true;

    fn stored(&self) -> Json {
        families_json(self)
    }
}

impl Stored for Count {
    fn stored(&self) -> Json {
        self.to_string().into()
    }

    fn gist(&self) -> String {
        words::grouped(self)
    }
}

impl Stored for usize {
    fn stored(&self) -> Json {
        self.to_string().into()
    }
}

impl Stored for BTreeSet<Square> {
    fn stored(&self) -> Json {
        spaced(self)
    }

    fn gist(&self) -> String {
        Value::Squares(self.clone()).in_words()
    }
}

impl Stored for Tour {
    fn stored(&self) -> Json {
        spaced(self.squares())
    }

    fn gist(&self) -> String {
        "a tour".into()
    }
}

pub fn tour(json: &Json, scope: &Scope) -> Option<Tour> {
    let tour = Tour::new(scope.board().clone(), squares(json, scope)?).ok();
    tour.filter(|tour| scope.admits(tour))
}

/// One tour of each class of a scope.
pub struct Classes(pub Vec<Tour>);

impl Stored for Classes {
    fn stored(&self) -> Json {
        self.0.stored()
    }

    fn gist(&self) -> String {
        let sum = xxh3_64(self.stored().to_string().as_bytes());
        format!(
            "{} (checksum {sum:016x})",
            words::counted(self.0.len(), "tour")
        )
    }
}

impl Stored for Path {
    fn stored(&self) -> Json {
        spaced(self.squares())
    }

    fn gist(&self) -> String {
        words::counted(self.squares().len(), "square")
    }
}

pub fn path(json: &Json, scope: &Scope) -> Option<Path> {
    search::checked_path(scope, squares(json, scope)?).ok()
}

impl Stored for Refutation {
    const VARIES_WITH_MEMORY: bool = true;

    fn stored(&self) -> Json {
        let certificate = Certificate::of_refutation(self).json();
        serde_json::from_str(&certificate).expect("a certificate is JSON")
    }
}

pub fn refutation(json: &Json, scope: &Scope) -> Option<Refutation> {
    let refutation = Certificate::verify(&json.to_string()).ok()?.refutation();
    refutation.filter(|refutation| refutation.scope() == scope)
}

impl Stored for Answer {
    const VARIES_WITH_MEMORY: bool = true;

    fn stored(&self) -> Json {
        match self {
            Self::Found(tour) => tour.stored(),
            Self::Refuted(refutation) => refutation.stored(),
            Self::Exhausted => NONE.into(),
        }
    }

    fn gist(&self) -> String {
        match self {
            Self::Found(tour) => tour.gist(),
            Self::Refuted(_) | Self::Exhausted => NONE.into(),
        }
    }
}

pub fn answer(json: &Json, scope: &Scope) -> Option<Answer> {
    if json.is_object() {
        return Some(Answer::Refuted(Box::new(refutation(json, scope)?)));
    }
    let tour = optional(json, |json| tour(json, scope))?;
    Some(tour.map_or(Answer::Exhausted, Answer::Found))
}

impl Stored for Sweep {
    fn stored(&self) -> Json {
        json!({
            "n": self.sizes.to_string(),
            "repeats_from": self.repeats_from,
            "period": self.period,
            "states": self.states,
        })
    }

    fn gist(&self) -> String {
        format!("a tour for {}", self.sizes.in_words())
    }
}

pub fn sweep(json: &Json) -> Option<Sweep> {
    Some(Sweep {
        sizes: parsed(&json["n"])?,
        repeats_from: number::<u16>(&json["repeats_from"])?.into(),
        period: number::<u16>(&json["period"])?.into(),
        states: number(&json["states"])?,
    })
}

impl Stored for Finding {
    fn stored(&self) -> Json {
        match self {
            Self::Each => "holds".into(),
            Self::Always { order, step, last } => {
                json!({"order": order, "step": step, "last": last})
            }
            Self::Fails { n, count, gives } => {
                json!({"fails_at": n, "count": count.to_string(), "gives": gives.to_string()})
            }
        }
    }

    fn gist(&self) -> String {
        match self {
            Self::Each | Self::Always { .. } => "no failure".into(),
            Self::Fails { n, count, gives } => format!("{count} against {gives} at N = {n}"),
        }
    }
}

pub fn finding(json: &Json, range: &NSet) -> Option<Finding> {
    if json == "holds" {
        return range.is_finite().then_some(Finding::Each);
    }
    let Some(n) = json.get("fails_at") else {
        return Some(Finding::Always {
            order: number(&json["order"])?,
            step: number(&json["step"])?,
            last: number(&json["last"])?,
        });
    };
    let (n, count, gives) = (number(n)?, parsed(&json["count"])?, parsed(&json["gives"])?);
    (range.contains(n) && count != gives).then_some(Finding::Fails { n, count, gives })
}

impl Stored for Tree {
    fn stored(&self) -> Json {
        let group = |stuck: &Stuck| {
            json!({
                "length": stuck.length,
                "dark_left": stuck.dark_left,
                "light_left": stuck.light_left,
                "count": stuck.count.stored(),
            })
        };
        json!({
            "tours": self.tours.stored(),
            "closed": self.closed.stored(),
            "dead_ends": self.dead_ends.stored(),
            // As text, it comes back to the last bit.
            "success": self.success.to_string(),
            "stuck": Json::from_iter(self.stuck.iter().map(group)),
        })
    }
}

pub fn tree(json: &Json) -> Option<Tree> {
    let group = |json: &Json| {
        Some(Stuck {
            length: number(&json["length"])?,
            dark_left: number(&json["dark_left"])?,
            light_left: number(&json["light_left"])?,
            count: parsed(&json["count"])?,
        })
    };
    Some(Tree {
        tours: parsed(&json["tours"])?,
        closed: parsed(&json["closed"])?,
        dead_ends: parsed(&json["dead_ends"])?,
        success: parsed(&json["success"]).filter(|share| (0.0..=1.1).contains(share))?,
        stuck: list(&json["stuck"], group)?,
    })
}

impl Stored for (Square, Effort) {
    fn stored(&self) -> Json {
        let start = self.0.to_string();
        match self.1 {
            Effort::Found(nodes) => json!({"start": start, "found": nodes}),
            Effort::Exhausted(nodes) => json!({"start": start, "exhausted": nodes}),
            Effort::OverCap => json!({"start": start}),
        }
    }
}

pub fn effort(json: &Json) -> Option<(Square, Effort)> {
    let found = number(&json["found"]).map(Effort::Found);
    let effort = found.or(number(&json["exhausted"]).map(Effort::Exhausted));
    Some((parsed(&json["start"])?, effort.unwrap_or(Effort::OverCap)))
}
