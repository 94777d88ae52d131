//! A claim's `proof`: a word, a map, or a list of them.

use super::fields::{self, Vocabulary, every};
use super::origin::Value;
use super::scopes::Context;
use super::{Kind, Method, Origin};
use crate::mistake::Mistake;
use crate::proof::Argument;
use crate::scope::Subject;
use crate::words;

pub const PROOF: Vocabulary = Vocabulary {
    noun: "a proof",
    keys: &["cut construction tour"],
};

/// `subject` is what the claim is about, if it could be read.
pub fn read(value: &Origin, subject: Option<&Subject>, context: &Context) -> Option<Vec<Method>> {
    let entry = |entry: Origin| match entry.value() {
        Value::Map(_) => keyed(&entry, subject, context),
        _ => worded(&entry, context),
    };
    let methods = match value.value() {
        Value::List(_) => every(value.elements().map(entry))?.concat(),
        _ => entry(value.clone())?,
    };
    if methods.is_empty() {
        let hint = "name an argument, or remove it to let the tool choose";
        context.log.error(value.span(), "`proof` is empty", hint);
    }
    Some(methods)
}

fn worded(value: &Origin, context: &Context) -> Option<Vec<Method>> {
    let names = fields::text(value, context.log)?.split([',', ';']);
    let refuse = |mistake| context.log.refuse(value.span(), mistake);
    let names = names.map(str::trim).filter(|name| !name.is_empty());
    every(names.map(|name| method(name).map_err(refuse).ok()))
}

fn method(name: &str) -> Result<Method, Mistake> {
    let typed = name.to_lowercase().replace(['_', ' '], "-");
    match typed.as_str() {
        "search" => Ok(Method::Search),
        "colour" | "color" => Ok(Method::Argument(Argument::Colour)),
        "row-parity" => Ok(Method::Argument(Argument::RowParity)),
        "line-parity" => Ok(Method::Argument(Argument::LineParity)),
        _ => {
            let near =
                words::did_you_mean(&typed, ["search", "colour", "row-parity", "line-parity"]);
            let all = "use `search`, `colour`, `row-parity`, `line-parity`, `{cut: [b2, c3]}`, `{tour: ID}` or `{construction: ID}`";
            Err(Mistake::new(format!("`{name}` is not a proof"))
                .with_hint(near.unwrap_or(all.into())))
        }
    }
}

fn keyed(value: &Origin, subject: Option<&Subject>, context: &Context) -> Option<Vec<Method>> {
    let fields = &mut context.open(value, &PROOF)?;
    let method =
        match fields.one_of("cut construction tour", "argument in each entry of `proof`")? {
            "cut" => {
                let names = fields.joined("cut")?;
                Method::Argument(fields.note("cut", cut(&names, subject?))?)
            }
            "tour" => Method::Tour(context.reference(fields, "tour", Kind::Tour)?),
            key => Method::Construction(context.reference(fields, key, Kind::Construction)?),
        };
    Some(vec![method])
}

fn cut(names: &str, subject: &Subject) -> Result<Argument, Mistake> {
    let board = match subject {
        Subject::One(scope) => scope.board(),
        Subject::Family(family) if family.moves_with_n(names) => {
            return Err(Mistake::new(
                "a cut is the same squares on every board, and these move with N",
            )
            .with_hint("name them from the bottom left, as in `b2`"));
        }
        Subject::Family(family) => family.least().board(),
        Subject::Rectangles(_) => {
            return Err(Mistake::new("a cut is not an argument about every board")
                .with_hint("use `colour` or `row-parity`, or let the tool choose"));
        }
    };
    let mut squares = board.square_list(names)?;
    squares.sort_unstable();
    squares.dedup();
    if squares.is_empty() {
        return Err(Mistake::new("`cut` is empty").with_hint("list the squares to take out"));
    }
    Ok(Argument::Cut(squares))
}
