//! Pictures for a page, with the overlays that its reader chose.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use crate::board::file_name;
use crate::figure::{self, Content, Figure, FigureKeys, Overlay};
use crate::grade::Mark;
use crate::mistake::Mistake;
use crate::scope::{KeyMistake, Scope};
use crate::tour::{Path, Tour};

/// Those that need no other key.
const OVERLAYS: [Overlay; 12] = [
    Overlay::Path,
    Overlay::Numbers,
    Overlay::Loop,
    Overlay::Symmetry,
    Overlay::Sums,
    Overlay::Quadrants,
    Overlay::Pairs,
    Overlay::Colour,
    Overlay::RowParity,
    Overlay::ColParity,
    Overlay::Degrees,
    Overlay::Moves,
];
/// On a larger board, a numeral for each square is too small to read and too slow to draw.
const MOST_NUMERALS: usize = 10_000;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// Those that do not suit the path are passed over. Without the list, it has the usual ones.
    overlays: Option<Vec<String>>,
}

impl View {
    /// Nothing, if the board is too large to draw.
    pub fn picture(&self, path: &Path, mark: &Mark, is_unfinished: bool) -> Reply {
        if figure::check_board(path.board()).is_err() {
            return Ok(Value::Null);
        }
        let figure = self.figure(path, mark, is_unfinished)?;
        let mut picture = inline(&figure, &mark_title(mark));
        picture["offered"] = offered(path, mark).map(Overlay::name).collect();
        Ok(picture)
    }

    pub fn file(&self, path: &Path, mark: &Mark, is_unfinished: bool) -> Result<String, Mistake> {
        let figure = self.figure(path, mark, is_unfinished)?;
        Ok(figure.scene_with_legend(&mark_title(mark)).svg_file())
    }

    fn figure(&self, path: &Path, mark: &Mark, is_unfinished: bool) -> Result<Figure, Mistake> {
        let usual = Figure::of_answer(path.clone(), mark.blame.clone());
        let is_wanted = |overlay: &Overlay| match &self.overlays {
            Some(names) => names.iter().any(|name| name == overlay.name()),
            None => usual.design.overlays.contains(overlay),
        };
        let wanted = Vec::from_iter(offered(path, mark).filter(is_wanted));
        let steps = path.squares().len();
        let keys = keys_of(&wanted);
        // The squares still to come are no fault. Overlays of the board alone have no steps to cut.
        let so_far = FigureKeys {
            upto: is_unfinished.then(|| steps.to_string()),
            ..keys.clone()
        };
        let design = |keys: FigureKeys| keys.design(path.board(), !wanted.is_empty(), false);
        let design = design(so_far).or_else(|_| design(keys));
        let design = design.map_err(KeyMistake::first)?;
        Ok(Figure { design, ..usual }.with_blame(mark.blame.clone()))
    }
}

fn keys_of(overlays: &[Overlay]) -> FigureKeys {
    let names = Vec::from_iter(overlays.iter().map(|it| it.name()));
    FigureKeys {
        overlays: (!names.is_empty()).then(|| names.join(",")),
        ..FigureKeys::default()
    }
}

fn offered(path: &Path, mark: &Mark) -> impl Iterator<Item = Overlay> {
    let is_small = path.board().cell_count() <= MOST_NUMERALS;
    OVERLAYS.into_iter().filter(move |&overlay| {
        let suits = match overlay {
            _ if path.squares().is_empty() => false,
            Overlay::Path | Overlay::Colour | Overlay::RowParity | Overlay::ColParity => true,
            Overlay::Loop => mark.tour.as_ref().is_some_and(Tour::is_closed),
            Overlay::Symmetry => mark.tour.is_some(),
            _ => is_small,
        };
        let keys = keys_of(&[overlay]);
        suits && keys.design(path.board(), true, false).is_ok()
    })
}

/// `knight's tour of the 8×8 board`.
pub fn title(tour: &Tour) -> String {
    let board = tour.board();
    format!("{}'s tour of the {board}", board.piece().noun())
}

fn mark_title(mark: &Mark) -> String {
    match &mark.tour {
        Some(tour) if mark.remarks.is_empty() => format!("A {}", title(tour)),
        _ => "A path, with any faults marked".into(),
    }
}

/// The empty board, with the ends that the scope gives.
pub fn of_scope(scope: &Scope) -> Reply {
    let ends = [(scope.start, "start"), (scope.end, "end")].into_iter();
    let mut labels =
        Vec::from_iter(ends.filter_map(|(at, name)| Some((at?.to_string(), name.into()))));
    labels.dedup_by(|one, other| one.0 == other.0);
    let keys = FigureKeys {
        labels,
        ..FigureKeys::default()
    };
    let figure = Figure {
        design: (keys.design(scope.board(), false, false)).map_err(KeyMistake::first)?,
        content: Content::board(scope.board().clone()),
    };
    let picture = inline(&figure, &format!("The {}", scope.board()));
    Ok(json!({"picture": picture, "scope": super::typed(scope)}))
}

fn inline(figure: &Figure, title: &str) -> Value {
    let (scene, board) = (figure.scene(title), &figure.content.board);
    json!({
        "svg": scene.svg_inline(),
        "legend": figure.legend().map(|legend| legend.svg_inline()),
        "width": scene.size().0,
        "rows": board.rows(),
        "files": Vec::from_iter((0..board.cols()).map(file_name)),
        "overlays": Vec::from_iter(figure.design.overlays.iter().map(|it| it.name())),
        "offered": [],
    })
}
