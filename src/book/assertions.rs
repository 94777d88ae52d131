//! The claims that are about one tour or an expression: `fits`, `holds` and `value`.

use super::fields::{self, Fields};
use super::scopes::Context;
use super::{About, Assertion, Kind};
use crate::expression::Expression;
use crate::scope::{BOARD_KEYS, TOUR_KEYS};

/// What `evaluate` adds to the vocabulary.
const FUNCTIONS: [&str; 2] = ["value", "warnsdorff"];

pub fn read(fields: &mut Fields, key: &'static str, context: &Context) -> Option<Assertion> {
    fields.forbid(
        "m n except transposed counting",
        &format!("beside `{key}`"),
        "it goes with `exists` or `count`",
    );
    let tour = context.reference(fields, "tour", Kind::Tour);
    if key == "fits" {
        fields.require("tour", "name the tour that fits, or does not");
        let (keys, fits) = (context.scope_keys(fields), fields.parse(key, fields::truth));
        let checked = if fields.mentions("board") {
            keys.scope().map(drop)
        } else {
            keys.on_any_board()
        };
        fields.note_all(checked)?;
        return Some(Assertion::Fits {
            tour: tour?,
            keys: Box::new(keys),
            fits: fits?,
        });
    }
    let scope_keys = || BOARD_KEYS.split(' ').chain(TOUR_KEYS.split(' '));
    let is_general =
        key == "holds" && !fields.mentions("tour") && scope_keys().any(|key| fields.mentions(key));
    let has_tour = is_general || fields.mentions("tour");
    let expression = fields.parse(key, |text| Expression::parse(text, has_tour, &FUNCTIONS));
    fields.warn(key, expression.as_ref().and_then(Expression::ambiguity));
    if is_general {
        let keys = context.scope_keys(fields);
        let about = About::Every(Box::new(fields.note_all(keys.scope())?));
        return Some(Assertion::Holds {
            expression: expression?,
            about,
        });
    }
    for keys in [BOARD_KEYS, TOUR_KEYS] {
        fields.forbid(
            keys,
            &format!("beside this `{key}`"),
            "a tour has its own board; `fits` compares one with a scope",
        );
    }
    let tour = if fields.mentions("tour") {
        Some(tour?)
    } else {
        None
    };
    if key == "holds" {
        return Some(Assertion::Holds {
            expression: expression?,
            about: tour.map_or(About::Nothing, About::Tour),
        });
    }
    fields.require("equals", "give the number that it should be");
    let equals = fields.parse("equals", str::parse)?;
    Some(Assertion::Equals {
        expression: expression?,
        tour,
        equals,
    })
}
