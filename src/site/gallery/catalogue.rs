//! What the gallery's filters need to know of every tour, on whichever page its card is.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::json;

use crate::board::Board;
use crate::book::{Credit, inline};
use crate::site::gallery_order::{PAGE, Profile};
use crate::site::plan::{SitePlan, title_from_name};
use crate::site::tours;
use crate::tour::Magic;

/// The keys stand in readers' bookmarks, as do the values.
const FACETS: [(&str, &str); 10] = [
    ("board", "Board"),
    ("ends", "Ends"),
    ("symmetry", "Symmetry"),
    ("magic", "Magic"),
    ("piece", "Piece"),
    ("holes", "Holes"),
    ("wrap", "Joined edges"),
    ("author", "Author"),
    ("tag", "Tag"),
    ("collection", "Collection"),
];

const MAGIC: [(Magic, &str); 5] = [
    (Magic::Rows, "rows"),
    (Magic::Cols, "cols"),
    (Magic::Semi, "semi"),
    (Magic::Full, "full"),
    (Magic::Quadrants, "quadrants"),
];

/// One value of a facet.
#[derive(Serialize)]
struct FacetValue {
    value: String,
    label: String,
    /// Their places in the gallery.
    tours: Vec<usize>,
}

/// `Catalogue` in `templates/scripts/gallery.js`. Each page's cards are in one of `files`.
pub fn catalogue(plan: &SitePlan, files: &[String]) -> serde_json::Value {
    let collections: HashMap<&str, &str> = (plan.book.collections.iter())
        .flat_map(|(id, it)| it.tours.iter().map(move |tour| (&**tour, &**id)))
        .collect();
    let mut found: [BTreeMap<String, Vec<usize>>; FACETS.len()] = Default::default();
    let mut rows = Vec::new();
    for (place, (&id, profile)) in plan.gallery.tours.iter().enumerate() {
        let credit = &plan.book.tours[id].credit;
        let values = values(profile, credit, collections.get(id).copied());
        for (facet, values) in found.iter_mut().zip(values) {
            for value in values {
                let tours = facet.entry(value).or_default();
                tours.extend((tours.last() != Some(&place)).then_some(place));
            }
        }
        let words = format!("{} {}", tours::summary(profile), tours::credits(credit));
        rows.push((id, inline::plain(&plan.tour_title(id)), words));
    }
    let facets = FACETS.iter().zip(found).map(
        |(&(key, label), found)| json!({"key": key, "label": label, "choices": choices(key, found)}),
    );
    json!({"page": PAGE, "files": files, "facets": Vec::from_iter(facets), "tours": rows})
}

fn values(
    profile: &Profile,
    credit: &Credit,
    collection: Option<&str>,
) -> [Vec<String>; FACETS.len()] {
    let of_board =
        |value: fn(&Board) -> String| Vec::from_iter(profile.path.map(|it| value(it.board())));
    let magic = MAGIC.iter().filter(|it| profile.magic.contains(&it.0));
    [
        of_board(Board::typed_size),
        vec![profile.ends().replace(' ', "-")],
        profile.symmetries.iter().map(ToString::to_string).collect(),
        magic.map(|it| it.1.into()).collect(),
        of_board(|it| it.piece().to_string()),
        of_board(|it| {
            if it.holes().is_empty() {
                "none"
            } else {
                "some"
            }
            .into()
        }),
        of_board(|it| it.wrap().to_string()),
        Vec::from_iter(credit.author.clone()),
        credit.tags.clone(),
        Vec::from_iter(collection.map(String::from)),
    ]
}

fn choices(key: &str, found: BTreeMap<String, Vec<usize>>) -> Vec<FacetValue> {
    let choice = |(value, tours): (String, _)| FacetValue {
        label: match (key, &*value) {
            ("board", _) => value.replace('x', "×"),
            ("symmetry", _) => title_from_name(&value).replace(' ', "-"),
            ("magic", "cols") => "Columns".into(),
            ("wrap", "flat") => "None".into(),
            ("wrap", "cols") => "Left and right".into(),
            ("wrap", "rows") => "Top and bottom".into(),
            ("author" | "tag", _) => value.clone(),
            _ => title_from_name(&value),
        },
        value,
        tours,
    };
    let mut choices: Vec<_> = found.into_iter().map(choice).collect();
    match key {
        "magic" => choices.sort_by_key(|it| MAGIC.iter().position(|known| known.1 == it.value)),
        "wrap" => choices.sort_by_key(|it| (it.value != "flat", it.value == "both")),
        _ => choices.sort_by(|one, other| {
            alphanumeric_sort::compare_str(one.value.to_lowercase(), other.value.to_lowercase())
        }),
    }
    choices
}
