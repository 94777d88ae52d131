//! Collections. Each file or row is declared as a tour, and then read like any other.

use indexmap::IndexMap;

use super::declarations::Declarations;
use super::fields::{self, Fields, Vocabulary};
use super::ids::{Sort, slug};
use super::log::Log;
use super::members::{MOST_TOURS, Member, too_many};
use super::scopes::{BOARD_KEYS, Context, END_KEYS};
use super::sources::{self, Sources};
use super::tours::DESCRIBING_KEYS;
use super::{CollectionItem, Kind, Origin, table};
use crate::budget::Stop;
use crate::scope::Scope;
use crate::tour::Tour;
use crate::value::Counting;

pub const COLLECTION: Vocabulary = Vocabulary {
    noun: "a collection",
    keys: &["files table all counting", BOARD_KEYS, DESCRIBING_KEYS],
};

pub const ALL: Vocabulary = Vocabulary {
    noun: "`all`",
    keys: &[BOARD_KEYS, END_KEYS],
};

/// Lists one tour of each class of a scope, unless there are more than so many.
pub type Lister<'a> = &'a dyn Fn(&Scope, Counting, usize) -> Result<Vec<Tour>, Stop>;

/// Declares the tours of every collection.
pub fn declare(
    declarations: &mut Declarations,
    sources: &Sources,
    list: Lister,
    log: &Log,
) -> IndexMap<String, CollectionItem> {
    let declared = declarations.of(Sort::Shown(Kind::Collection));
    let declared = Vec::from_iter(declared.map(|item| (item.id.clone(), item.origin.clone())));
    let mut collections = IndexMap::new();
    for (id, origin) in declared {
        let mut tours = Vec::new();
        let (members, unfinished) = match origin.entries().any(|entry| entry.name() == "all") {
            false => (members(&origin, sources, log), None),
            true => match searched(
                &id,
                &origin,
                list,
                &super::context(declarations, sources, log),
            ) {
                Some(Err(stop)) => (None, Some((origin.key("all"), stop))),
                found => (found.and_then(Result::ok), None),
            },
        };
        for member in members.unwrap_or_default() {
            let sort = Sort::Shown(Kind::Tour);
            declarations.declare(&member.id, sort, member.span, member.definition, log);
            tours.push(member.id);
        }
        collections.insert(id, CollectionItem { tours, unfinished });
    }
    collections
}

fn members(origin: &Origin, sources: &Sources, log: &Log) -> Option<Vec<Member>> {
    let fields = &mut Fields::open(origin, &COLLECTION, log)?;
    fields.forbid(
        "counting",
        "without `all`",
        "it says which of the tours that are found are the same",
    );
    let key = fields.one_of("files table", "source of the tours")?;
    let value = fields.get(key)?;
    let members = match key {
        "files" => files(fields, &value, sources)?,
        _ => {
            let (file, path) = sources.claim(&value, fields::text(&value, log)?)?;
            table::read(file, &path, log)?
        }
    };
    let keys = BOARD_KEYS.split(' ').chain(DESCRIBING_KEYS.split(' '));
    let defaults: std::sync::Arc<[Origin]> = keys.filter_map(|key| fields.get(key)).collect();
    let completed = |member: Member| Member {
        definition: member.definition.with_defaults(defaults.clone()),
        ..member
    };
    Some(members.into_iter().map(completed).collect())
}

/// The tours of `all`, each as if it had been written out.
fn searched(
    id: &str,
    origin: &Origin,
    list: Lister,
    context: &Context,
) -> Option<Result<Vec<Member>, Stop>> {
    let fields = &mut context.open(origin, &COLLECTION)?;
    fields.forbid(
        "files table",
        "beside `all`",
        "give a collection one source",
    );
    fields.forbid(BOARD_KEYS, "beside `all`", "put it inside `all`");
    fields.require(
        "counting",
        "say when two tours are the same: `numbered`, `directed`, `undirected` or `distinct`",
    );
    let (value, counting) = (fields.get("all")?, fields.parse("counting", str::parse));
    let inner = &mut context.open(&value, &ALL)?;
    let keys = context.scope_keys(inner);
    let scope = inner.note_all(keys.scope())?;
    fields.note("counting", scope.supports(counting?))?;
    let board = BOARD_KEYS.split(' ').filter_map(|key| inner.get(key));
    let defaults: std::sync::Arc<[Origin]> = board
        .chain(DESCRIBING_KEYS.split(' ').filter_map(|key| fields.get(key)))
        .collect();
    let member = |(tour, number): (&Tour, usize)| {
        let moves: Vec<String> = tour.squares().iter().map(ToString::to_string).collect();
        let definition = value
            .defining("moves", moves.join(" "))
            .with_defaults(defaults.clone());
        Member {
            id: format!("{id}-{number}"),
            span: value.key_span(),
            definition,
        }
    };
    match list(&scope, counting?, MOST_TOURS) {
        Err(Stop::Faulty(mistake)) => inner.note("where", Err(mistake)),
        Err(Stop::TooMany(_)) => fields.note("all", Err(too_many())),
        tours => Some(tours.map(|tours| tours.iter().zip(1..).map(member).collect())),
    }
}

fn files(fields: &mut Fields, value: &Origin, sources: &Sources) -> Option<Vec<Member>> {
    let (mut found, log) = (indexmap::IndexSet::new(), fields.log);
    for (typed, place) in fields.list("files")? {
        let pattern = sources::pattern(value.file(), &typed);
        let pattern = pattern.map_err(|mistake| log.refuse(place.span(), mistake));
        let matching = sources.matching(&pattern.ok()?);
        if matching.is_empty() {
            let hint = "a pattern such as `entries/*.txt` is relative to the file that names it";
            log.error(place.span(), format!("no file matches `{typed}`"), hint);
        }
        found.extend(matching);
    }
    if found.len() > MOST_TOURS {
        fields.refuse("files", too_many());
        return None;
    }
    let member = |file: &String| {
        let name = file.rsplit('/').next().unwrap_or(file);
        let id = slug(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let span = sources.name_only(file).span(0..0);
        if id.is_empty() {
            let hint = "put a letter from a to z, or a digit, in its name";
            log.error(span, format!("the name `{name}` gives no id"), hint);
            return None;
        }
        let definition = value.defining("file", crate::files::relative(value.file(), file));
        Some(Member {
            id,
            span,
            definition,
        })
    };
    Some(found.iter().filter_map(member).collect())
}
