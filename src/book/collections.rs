//! Collections. Each file or row is declared as a tour, and then read like any other.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::declarations::Declarations;
use super::fields::{self, Fields, Vocabulary};
use super::ids::{Sort, slug};
use super::log::Log;
use super::members::{MOST_TOURS, Member, Name, too_many};
use super::scopes::Context;
use super::sources::{self, Sources};
use super::tours::DESCRIBING_KEYS;
use super::{CollectionItem, Kind, Origin, SlowCollection, table};
use crate::budget::Stop;
use crate::mistake::Mistake;
use crate::scope::{BOARD_KEYS, Scope, TOUR_KEYS};
use crate::tour::Tour;
use crate::value::Counting;

pub const COLLECTION: Vocabulary = Vocabulary {
    noun: "a collection",
    keys: &[
        "files table all counting slow shards",
        BOARD_KEYS,
        DESCRIBING_KEYS,
    ],
};

pub const ALL: Vocabulary = Vocabulary {
    noun: "`all`",
    keys: &[BOARD_KEYS, TOUR_KEYS],
};

/// The tours that an `all` asks for: one of each class, unless there are more than `most`.
pub struct Query {
    pub scope: Scope,
    pub counting: Counting,
    pub most: usize,
    /// They are read from the book's record.
    pub is_slow: bool,
    /// The parts in which they are recorded.
    pub shards: Option<u32>,
}

/// The tours that answer a [`Query`].
pub type Found = Result<Vec<Tour>, Stop>;

pub enum Collection<'a> {
    Listed(Vec<Member>),
    All(Box<All<'a>>),
}

pub struct All<'a> {
    pub query: Query,
    outer: Fields<'a>,
    inner: Fields<'a>,
}

/// Reads every collection, with its id.
pub fn read<'a>(
    declarations: &Declarations,
    sources: &Sources,
    log: &'a Log,
) -> Vec<(String, Collection<'a>)> {
    let read = |origin: &Origin| match origin.entries().any(|entry| entry.name() == "all") {
        true => all(origin, &super::context(declarations, sources, log), log)
            .map(|all| Collection::All(Box::new(all))),
        false => members(origin, sources, log).map(Collection::Listed),
    };
    let declared = declarations.of(Sort::Shown(Kind::Collection));
    let or_empty = |origin| read(origin).unwrap_or(Collection::Listed(Vec::new()));
    Vec::from_iter(declared.map(|item| (item.id.clone(), or_empty(&item.origin))))
}

/// Declares the tours of every collection. `found` answers their queries, in order.
/// It also gives the names from which their titles are to be made.
pub fn declare(
    mut collections: Vec<(String, Collection)>,
    found: Vec<Found>,
    declarations: &mut Declarations,
    log: &Log,
) -> (IndexMap<String, CollectionItem>, Vec<(String, Name)>) {
    tell_files_apart(&mut collections, declarations);
    let (mut found, mut names) = (found.into_iter(), Vec::new());
    let declare = |(id, collection): (String, Collection)| {
        let slow = match &collection {
            Collection::All(all) if all.query.is_slow => Some(SlowCollection {
                origin: all.outer.origin.key("slow"),
                scope: all.query.scope.clone(),
                counting: all.query.counting,
            }),
            _ => None,
        };
        let (members, unfinished) = match collection {
            Collection::Listed(members) => (members, None),
            Collection::All(mut all) => {
                match all.members(&id, found.next().expect("each query has an answer")) {
                    Ok(members) => (members, None),
                    Err(stop) => {
                        (declarations.ids).note_unlisted(&id, unlisted(&id, &all.query, &stop));
                        (Vec::new(), Some((all.outer.origin.key("all"), stop)))
                    }
                }
            }
        };
        let mut tours = Vec::new();
        for member in members {
            let sort = Sort::Shown(Kind::Tour);
            declarations.declare(&member.id, sort, member.span, member.definition, log);
            names.extend(member.name.map(|name| (member.id.clone(), name)));
            tours.push(member.id);
        }
        (
            id,
            CollectionItem {
                tours,
                unfinished,
                slow,
            },
        )
    };
    (collections.into_iter().map(declare).collect(), names)
}

fn unlisted(id: &str, query: &Query, stop: &Stop) -> Mistake {
    let message = format!("this needs the tours of `{id}`, which were not listed: {stop}");
    Mistake::new(message).with_hint(match query.is_slow {
        true => format!("run `tourbook record --claim {id}` first"),
        false => "give the search a larger budget, or narrow its scope".into(),
    })
}

/// `Иван 1.txt` has the id `1`, which books may refer to. If `Пётр 1.txt` joins it, neither keeps
/// that, so a reference fails and never passes to the other.
fn tell_files_apart(collections: &mut [(String, Collection)], declarations: &Declarations) {
    let members = collections.iter_mut().flat_map(|(_, it)| match it {
        Collection::Listed(members) => &mut members[..],
        Collection::All(_) => &mut [],
    });
    let mut members = Vec::from_iter(members);
    let mut uses = HashMap::<String, usize>::new();
    for member in &members {
        *uses.entry(member.id.clone()).or_default() += 1;
    }
    for member in &mut members {
        let is_unfit = |id: &str| id.is_empty() || uses[id] > 1 || declarations.ids.knows(id);
        if let Some(id) = member.id_with_digest().filter(|_| is_unfit(&member.id)) {
            member.id = id;
        }
    }
}

fn members(origin: &Origin, sources: &Sources, log: &Log) -> Option<Vec<Member>> {
    let fields = &mut Fields::open(origin, &COLLECTION, log)?;
    fields.forbid(
        "counting",
        "without `all`",
        "it says which of the tours that are found are the same",
    );
    fields.forbid("slow shards", "without `all`", "only a search is recorded");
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

fn all<'a>(origin: &Origin, context: &Context, log: &'a Log) -> Option<All<'a>> {
    let mut fields = Fields::open(origin, &COLLECTION, log)?;
    fields.forbid(
        "files table",
        "beside `all`",
        "give a collection one source",
    );
    fields.forbid(BOARD_KEYS, "beside `all`", "put it inside `all`");
    let (counting, is_slow) = (fields::counting(&mut fields), fields.flag("slow"));
    let shards = fields::shards(&mut fields, is_slow);
    let value = fields.get("all")?;
    let mut inner = Fields::open(&value, &ALL, log)?;
    let keys = context.scope_keys(&mut inner);
    let scope = inner.note_all(keys.scope())?;
    fields.note("counting", scope.supports(counting?))?;
    let query = Query {
        scope,
        counting: counting?,
        most: MOST_TOURS,
        is_slow,
        shards,
    };
    Some(All {
        query,
        outer: fields,
        inner,
    })
}

impl All<'_> {
    /// Its tours, each as if it had been written out.
    fn members(&mut self, id: &str, found: Found) -> Result<Vec<Member>, Stop> {
        let Self { outer, inner, .. } = self;
        let tours = match found {
            Err(Stop::Faulty(mistake)) => inner.note("where", Err(mistake)),
            Err(Stop::TooMany(_)) => outer.note("all", Err(too_many())),
            found => Some(found?),
        };
        let board = BOARD_KEYS.split(' ').filter_map(|key| inner.get(key));
        let defaults: std::sync::Arc<[Origin]> = board
            .chain(DESCRIBING_KEYS.split(' ').filter_map(|key| outer.get(key)))
            .collect();
        let member = |(tour, number): (&Tour, usize)| {
            let moves: Vec<String> = tour.squares().iter().map(ToString::to_string).collect();
            let definition = (inner.origin)
                .defining("moves", moves.join(" "))
                .with_defaults(defaults.clone());
            Member {
                id: format!("{id}-{number}"),
                span: inner.origin.key_span(),
                definition,
                name: Some(Name::Number(number)),
            }
        };
        Ok(tours.iter().flatten().zip(1..).map(member).collect())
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
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Member {
            id: slug(stem),
            span: sources.name_only(file).span(0..0),
            definition: value.defining("file", crate::files::relative(value.file(), file)),
            name: Some(Name::File(stem.into())),
        }
    };
    Some(found.iter().map(member).collect())
}
