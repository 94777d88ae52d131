//! A JSON Schema for editors, made from the same vocabularies that read a book.
//!
//! It is strict about keys and lenient about values, which may be written in many ways.

use serde_json::{Map, Value as Json, json};

use super::fields::Vocabulary;
use super::{
    charts, claims, collections, constructions, declarations, figures, proofs, puzzles,
    recurrences, sizes, tours,
};
use crate::scope::{Form, KEYS, Key};

/// Rows of a key, its meaning and some values, which editors offer.
const MEANINGS: &str = include_str!("meanings.tsv");

/// Those rows, and the same of each scope key.
fn meanings() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = MEANINGS.lines().map(|row| {
        let mut cells = row.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    });
    rows.chain((KEYS.iter()).map(|key| [key.name, key.schema.0, key.schema.1]))
}

/// The schema of one YAML file.
pub fn schema() -> String {
    let mut schema = object(&declarations::FILE);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("A YAML file of a tourbook book");
    // A file may be empty.
    schema["type"] = json!(["object", "null"]);
    format!("{schema:#}\n")
}

fn object(vocabulary: &Vocabulary) -> Json {
    let properties: Map<String, Json> = vocabulary
        .keys()
        .map(|key| (key.into(), property(key)))
        .collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn property(key: &str) -> Json {
    let by_id = |item: Json| json!({"type": "object", "propertyNames": {"pattern": "^[a-z0-9-]+$"}, "additionalProperties": item});
    let is_steps = Key::named(key).is_some_and(|key| key.form == Form::Steps);
    let mut schema = match key {
        "book" => object(&declarations::BOOK),
        "boards" => by_id(json!({"type": ["string", "number"]})),
        "tours" => by_id(object(&tours::TOUR)),
        "constructions" => by_id(object(&constructions::CONSTRUCTION)),
        "claims" => by_id(object(&claims::CLAIM)),
        "figures" => by_id(object(&figures::FIGURE)),
        "charts" => by_id(object(&charts::CHART)),
        "puzzles" => by_id(object(&puzzles::PUZZLE)),
        "collections" => by_id(object(&collections::COLLECTION)),
        "find" => object(&tours::FIND),
        "warnsdorff" => object(&tours::WARNSDORFF),
        "all" => object(&collections::ALL),
        "recurrence" => object(&recurrences::RECURRENCE),
        "proof" => {
            let one = json!({"anyOf": [{"type": "string"}, object(&proofs::PROOF)]});
            json!({"anyOf": [one, {"type": "array", "items": one}]})
        }
        "vary" => json!({"anyOf": [{"type": "string"}, object(&puzzles::VARY)]}),
        "except" => {
            let one = json!({"anyOf": [{"type": ["string", "number"]}, object(&sizes::EXCEPTION)]});
            json!({"anyOf": [one, {"type": "array", "items": one}]})
        }
        _ if is_steps || matches!(key, "count" | "labels" | "steps") => {
            json!({"not": {"type": "null"}})
        }
        // Editors would offer `true` and `false` for any key that named `boolean` among its types.
        _ => json!({"not": {"type": ["null", "object"]}}),
    };
    if let Some([_, meaning, values]) = meanings().find(|row| row[0] == key) {
        schema["description"] = json!(meaning);
        if !values.is_empty() {
            schema["examples"] = values.split(' ').map(example).collect();
        }
    }
    schema
}

/// Editors put quotes round text that looks like a number or a truth value.
fn example(value: &str) -> Json {
    value.parse().unwrap_or_else(|_| json!(value))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn gather_keys(schema: &Json, keys: &mut BTreeSet<String>) {
        let properties = schema["properties"].as_object().into_iter().flatten();
        keys.extend(properties.map(|(key, _)| key.clone()));
        let members = schema.as_object().into_iter().flat_map(Map::values);
        for part in members.chain(schema.as_array().into_iter().flatten()) {
            gather_keys(part, keys);
        }
    }

    #[test]
    fn only_keys_that_take_truth_values_are_completed_with_them() {
        assert!(!schema().contains("boolean"));
        assert_eq!(property("format")["examples"], json!([1]));
        assert_eq!(property("exists")["examples"], json!([true, false]));
        assert_eq!(
            property("closed")["examples"],
            json!([true, false, "either"])
        );
    }

    #[test]
    fn every_key_has_a_meaning_and_every_meaning_a_key() {
        let mut keys = BTreeSet::new();
        gather_keys(&serde_json::from_str(&schema()).unwrap(), &mut keys);
        let explained = meanings().map(|row| row[0].to_owned());
        assert_eq!(keys, explained.collect());
    }
}
