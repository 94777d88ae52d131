//! What one evaluation spends, and the two ways in which it can fail.

use std::cell::Cell;

use minijinja::Value;
use minijinja::value::ValueKind;

use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;

/// Work between two looks at the meter.
const BATCH: usize = 4096;
/// The most work that cannot be interrupted, and so all that is allowed with no meter.
const LARGEST_STEP: usize = 4_000_000;
const ITEM_BYTES: u64 = 48;

pub type Outcome<T = Value> = Result<T, Stop>;

/// The expression has no value.
pub fn error(reason: impl ToString) -> Stop {
    let mistake = Mistake::new(format!("the expression fails: {}", reason.to_string()));
    Stop::Faulty(mistake.with_hint("docs/expressions.md lists the names, and the limits"))
}

pub fn too_close() -> Stop {
    Stop::Unhandled("a number cannot be exact, and its rounding could change the result".into())
}

pub fn too_large() -> Stop {
    Stop::Unhandled("a number, list or text in the expression is too large to work with".into())
}

/// The unit is about the handling of one item of a list, or one byte of text.
#[derive(Default)]
pub struct Work<'a> {
    meter: Option<&'a Meter>,
    /// How many evaluations may share the memory at once.
    sharers: u64,
    owed: Cell<usize>,
    /// Items are never given back, so this is at least what is held.
    made: Cell<u64>,
}

impl<'a> Work<'a> {
    pub fn new(meter: Option<&'a Meter>, sharers: usize) -> Self {
        Self {
            meter,
            sharers: sharers as u64,
            ..Self::default()
        }
    }

    pub fn spend(&self, units: usize) -> Outcome<()> {
        self.owed.set(self.owed.get().saturating_add(units));
        match self.meter {
            Some(meter) if self.owed.get() >= BATCH => {
                meter.afford(self.made.get().saturating_mul(ITEM_BYTES * self.sharers))?;
                meter.spend(self.owed.take() as u64)
            }
            None if self.owed.get() > LARGEST_STEP => Err(too_large()),
            _ => Ok(()),
        }
    }

    /// Asks before so many items are made.
    pub fn make(&self, items: usize) -> Outcome<()> {
        self.made.set(self.made.get() + items as u64);
        self.spend(items)
    }

    /// The same, for a size that the expression chooses.
    pub fn make_at_once(&self, items: usize) -> Outcome<()> {
        match items {
            ..=LARGEST_STEP => self.make(items),
            _ => Err(error(
                "it makes a list or text of more than 4,000,000 items",
            )),
        }
    }

    /// Pays for going through a value, if it is text.
    pub fn read(&self, value: &Value) -> Outcome<()> {
        self.spend(1 + value.as_str().map_or(0, str::len))
    }

    /// A list's items, a text's letters or a record's keys.
    pub fn items(&self, value: &Value) -> Outcome<Vec<Value>> {
        if value.is_undefined() {
            return Err(error("an item is not defined"));
        }
        self.make(value.len().unwrap_or(0))?;
        let items = Vec::from_iter(value.try_iter().map_err(error)?);
        match items.iter().find(|item| item.kind() == ValueKind::Invalid) {
            Some(fault) => Err(error(fault)),
            None => Ok(items),
        }
    }
}
