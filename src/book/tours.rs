//! Tours: written out, read from a file, found, or grown by a construction.

use std::sync::Arc;

use super::fields::{self, Fields, Vocabulary};
use super::scopes::Context;
use super::{Credit, Kind, Origin, Recipe, TourItem, year};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::notation::{self, Form, Setting};
use crate::scope::{BOARD_KEYS, KeyMistake, Scope, ScopeKeys, TOUR_KEYS};
use crate::value::parse_n;
use crate::warnsdorff::{self, Ties};
use crate::words;

const RECIPES: &str = "grid moves file find warnsdorff construct";
/// The keys that any tour takes, wherever it comes from.
pub const DESCRIBING_KEYS: &str = "title author year source notes tags broken hidden";

pub const TOUR: Vocabulary = Vocabulary {
    noun: "a tour",
    keys: &[RECIPES, "n from apply start", BOARD_KEYS, DESCRIBING_KEYS],
};

pub const FIND: Vocabulary = Vocabulary {
    noun: "`find`",
    keys: &[BOARD_KEYS, TOUR_KEYS],
};

pub const WARNSDORFF: Vocabulary = Vocabulary {
    noun: "`warnsdorff`",
    keys: &[BOARD_KEYS, "start ties seed"],
};

pub fn read(origin: &Origin, context: &Context) -> Option<TourItem> {
    let fields = &mut context.open(origin, &TOUR)?;
    let broken = fields.flag("broken");
    let tags = fields.list("tags").unwrap_or_default();
    let credit = Credit {
        title: fields.text("title"),
        author: fields.text("author"),
        year: fields.text("year"),
        source: fields.text("source"),
        notes: fields.text("notes"),
        tags: tags.into_iter().map(|(tag, _)| tag).collect(),
    };
    if let Some(Err(mistake)) = credit.year.as_deref().map(year::parse)
        && !context.log.is_flooded()
    {
        let warning = Diagnostic::from(mistake).into_warning();
        context.log.push(warning.at(origin.key("year").span()));
    }
    let recipe = recipe(fields, broken, context)?;
    let origin = origin.clone();
    Some(TourItem {
        origin,
        credit,
        recipe,
        broken,
    })
}

fn recipe(fields: &mut Fields, broken: bool, context: &Context) -> Option<Recipe> {
    let is_renumbered =
        fields.mentions("from") && !RECIPES.split(' ').any(|key| fields.mentions(key));
    let key = match is_renumbered {
        true => "from",
        false => fields.one_of(RECIPES, "source of the tour")?,
    };
    let beside = format!("beside `{key}`");
    if key != "construct" {
        fields.forbid("n apply", &beside, "it goes with `construct`");
    }
    if !matches!(key, "construct" | "from") {
        fields.forbid("from", &beside, "keep one of the two");
    }
    if key != "from" {
        fields.forbid(
            "start",
            &beside,
            "it goes with `from`, or inside `find` or `warnsdorff`",
        );
    }
    if broken && matches!(key, "find" | "construct" | "from") {
        fields.forbid(
            "broken",
            &beside,
            "it goes with `grid`, `moves`, `file` or `warnsdorff`",
        );
    }
    match key {
        "find" => {
            let inner = &mut context.open(&fields.get(key)?, &FIND)?;
            nested_scope(fields, key, inner, context).map(Recipe::Find)
        }
        "warnsdorff" => by_warnsdorff(fields, context),
        "from" => renumbered(fields, context),
        "construct" => grown(fields, context),
        _ => written(fields, key, broken, context),
    }
}

fn written(
    fields: &mut Fields,
    key: &'static str,
    broken: bool,
    context: &Context,
) -> Option<Recipe> {
    let keys = context.scope_keys(fields);
    let value = fields.get(key)?;
    let source = match key {
        "file" => context
            .sources
            .tour(&value, fields::text(&value, context.log)?)?,
        _ => Source::new("", rows(&value, context)?),
    };
    let in_file = |line| (key == "file").then(|| line_of(&source, line));
    let refuse = |(line, mistake)| {
        let span = in_file(line).unwrap_or_else(|| value.line_span(line));
        context.log.refuse(span, mistake);
    };
    let setting = Setting {
        form: match key {
            "grid" => Form::Grid,
            "moves" => Form::List,
            _ => Form::Any,
        },
        // Holes that are named are the only holes, so a blank elsewhere is a square that was missed.
        blanks_are_holes: !broken && !fields.mentions("holes"),
        ..Setting::on(None)
    };
    let board = match fields.mentions("board") {
        true => Some(fields.note_all(keys.scope())?.board),
        false => fields.note_all(keys.on_any_board()).map(|()| None)?,
    };
    let setting = Setting {
        board: board.as_ref(),
        furnish: &|shape| keys.furnish(shape),
        ..setting
    };
    let reading = notation::read_one(&source.text, &setting)
        .map_err(refuse)
        .ok()?;
    Some(Recipe::Written {
        in_file: in_file(reading.lines.0),
        path: reading.path,
        key,
    })
}

/// A line of a file, from 0.
fn line_of(source: &Arc<Source>, line: usize) -> Span {
    let before = source.text.split_inclusive('\n').take(line);
    source.span(source.line_at(before.map(str::len).sum()).1)
}

/// Text as it is, or a list with one entry to a line. An entry may be a row: a list in turn.
fn rows(value: &Origin, context: &Context) -> Option<String> {
    if value.elements().next().is_none() {
        return fields::joined(value, "", context.log);
    }
    let row = |row: Origin| fields::joined(&row, " ", context.log);
    Some(fields::every(value.elements().map(row))?.join("\n"))
}

/// The keys of the board may stand beside `recipe` or inside it.
fn nested_scope(
    outer: &mut Fields,
    recipe: &str,
    inner: &mut Fields,
    context: &Context,
) -> Option<Scope> {
    for key in BOARD_KEYS.split(' ').filter(|key| inner.mentions(key)) {
        outer.forbid(
            key,
            &format!("beside a `{recipe}` that has its own"),
            "keep one of the two",
        );
    }
    let (beside, inside) = (context.scope_keys(outer), context.scope_keys(inner));
    let keys = ScopeKeys {
        board: inside.board.or(beside.board),
        holes: inside.holes.or(beside.holes),
        piece: inside.piece.or(beside.piece),
        wrap: inside.wrap.or(beside.wrap),
        ..inside
    };
    let refuse_all = |mistakes: Vec<KeyMistake>| {
        for KeyMistake { key, mistake } in mistakes {
            match outer.mentions(key) && !inner.mentions(key) {
                true => outer.refuse(key, mistake),
                false => inner.refuse(key, mistake),
            }
        }
    };
    keys.scope().map_err(refuse_all).ok()
}

fn by_warnsdorff(outer: &mut Fields, context: &Context) -> Option<Recipe> {
    let inner = &mut context.open(&outer.get("warnsdorff")?, &WARNSDORFF)?;
    let ties: Ties = inner.parse("ties", str::parse).unwrap_or_default();
    if ties != Ties::Random && !inner.is_spoilt("ties") {
        inner.forbid(
            "seed",
            "without `ties: random`",
            "no other tie-break uses chance",
        );
    }
    let seed = inner.parse("seed", warnsdorff::parse_seed).unwrap_or(0);
    let Scope { board, start, .. } = nested_scope(outer, "warnsdorff", inner, context)?;
    Some(Recipe::Warnsdorff {
        start: start.unwrap_or_else(|| warnsdorff::usual_start(&board)),
        board,
        ties,
        seed,
    })
}

fn renumbered(fields: &mut Fields, context: &Context) -> Option<Recipe> {
    fields.forbid(BOARD_KEYS, "beside `from`", "the tour keeps its board");
    fields.require("start", "name the square to number the tour from");
    let (from, start) = (
        context.reference(fields, "from", Kind::Tour),
        fields.text("start"),
    );
    Some(Recipe::Renumbered {
        from: from?,
        start: start?,
    })
}

fn grown(fields: &mut Fields, context: &Context) -> Option<Recipe> {
    fields.forbid(
        BOARD_KEYS,
        "beside `construct`",
        "a grown tour takes its board from its base",
    );
    let construction = context.reference(fields, "construct", Kind::Construction);
    if fields.mentions("n") || !(fields.mentions("from") || fields.mentions("apply")) {
        fields.require("n", "give the width to reach, or `from` and `apply`");
        fields.forbid(
            "from apply",
            "beside `n`",
            "give the width, or else a base and its steps",
        );
        let n = fields.parse("n", parse_n)?;
        let construction = construction?;
        return Some(Recipe::ConstructWidth { construction, n });
    }
    fields.require("from", "name the base that the steps are applied to");
    fields.require("apply", "list the steps, in order");
    let base = context.reference(fields, "from", Kind::Tour);
    let steps = fields.joined("apply")?;
    Some(Recipe::ConstructSteps {
        construction: construction?,
        base: base?,
        steps: words::items(&steps).map(String::from).collect(),
    })
}
