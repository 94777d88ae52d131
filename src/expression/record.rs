//! A record whose keys keep their order as numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ValueKind};

use super::number::Number;

/// The library's own map would put every fraction and large number after the small ones.
#[derive(Debug)]
pub struct Record(BTreeMap<Value, Value>);

impl Record {
    pub fn sorted(pairs: BTreeMap<Value, Value>) -> Value {
        match pairs.keys().any(|key| key.kind() == ValueKind::Plain) {
            true => Value::from_object(Self(pairs)),
            false => Value::from_pairs(pairs),
        }
    }
}

impl Object for Record {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.get(key).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let mut keys = Vec::from_iter(self.0.keys().cloned());
        keys.sort_by_cached_key(|key| {
            let number = Number::of(key).ok().and_then(|it| it.exactly().cloned());
            (number.is_none(), number)
        });
        Enumerator::Values(keys)
    }
}
