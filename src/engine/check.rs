//! Marking an answer, by the code that `grade` uses.

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{self, File};
use super::key::{self, PuzzleKey};
use super::picture::{self, View};
use super::{Reply, TypedScope};
use crate::budget::Meter;
use crate::grade::{self, AnswerKey, Mark, Rules, Verdict};
use crate::mistake::Mistake;
use crate::notation::{Coords, lines};
use crate::proof::Certificate;
use crate::scope::{KeyMistake, Scope, ScopeKeys};
use crate::tour::{Magic, Path, Tour};
use crate::words;

/// Signs of web pages, notebooks and other documents, which only the command can open.
const DOCUMENT_SIGNS: [&str; 7] = ["</", "<br", "<BR", "\"nbformat\"", "{\\rtf", "%PDF", "\0"];
/// Crossings are found pair by pair, and a check must feel instant.
const LONGEST_CROSSED: usize = 400;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    text: String,
    /// In place of a text. They may be the start of a tour.
    moves: Option<String>,
    scope: TypedScope,
    allow_stuck: bool,
    /// In place of the two above.
    key: Option<PuzzleKey>,
    coords: Option<String>,
    /// Which of the text's answers to give details of, from 0.
    answer: usize,
    /// Without one, nothing is drawn.
    view: Option<View>,
    save: Option<File>,
}

impl Check {
    pub fn reply(mut self) -> Reply {
        let coords: Option<Coords> = self.coords.as_deref().map(str::parse).transpose()?;
        let keys = self.scope.keys()?;
        let key = match self.key.take() {
            Some(key) => key.read(coords)?,
            None => {
                let rules = Rules::of_keys(keys.clone(), coords).map_err(KeyMistake::first)?;
                AnswerKey::Tour(Box::new(rules.with_marking(key::marking(self.allow_stuck))))
            }
        };
        let marks = match (&self.moves, &key) {
            (Some(moves), AnswerKey::Tour(rules)) => {
                vec![rules.grade_squares(super::squares(moves)?)?]
            }
            (Some(_), _) => return Err(Mistake::new("only a tour can be chosen on a board")),
            (None, _) => grade_text(&key, &self.text),
        };
        let mark = &marks[self.answer.min(marks.len() - 1)];
        if let Some(file) = self.save {
            return Ok(json!({"file": self.file(file, mark, &keys)?}));
        }
        let outcomes = Vec::from_iter(marks.iter().map(grade::outcome));
        Ok(json!({"marks": outcomes, "details": self.details(mark)?}))
    }

    fn details(&self, mark: &Mark) -> Reply {
        let parts: Result<Vec<_>, _> = mark.parts.iter().map(|it| self.details(it)).collect();
        let tour = mark.tour.as_ref();
        let mut properties = mark.properties();
        let right = tour.filter(|_| mark.verdict == Verdict::Correct);
        properties.extend(right.into_iter().flat_map(more_properties));
        let sentences = properties.iter().map(|it| words::sentence(it));
        let path = mark.path.as_ref();
        let picture = match (&self.view, path) {
            (Some(view), Some(path)) => view.picture(path, mark, self.is_unfinished(path))?,
            _ => Value::Null,
        };
        Ok(json!({
            "score": mark.score_in_words(),
            "score_reason": mark.score_reason().map(words::sentence),
            "properties": Vec::from_iter(sentences),
            "description": tour.map(|it| format!("a {}", picture::title(it))),
            "scope": path.map(|it| super::typed(&Scope::new(it.board().clone()))),
            "next": path.map(onward),
            "digest": tour.map(|it| it.path().likeness_digest()),
            "picture": picture,
            "parts": parts?,
        }))
    }

    fn is_unfinished(&self, path: &Path) -> bool {
        self.moves.is_some() && path.squares().len() < path.board().square_count()
    }

    fn file(&self, file: File, mark: &Mark, keys: &ScopeKeys) -> Result<String, Mistake> {
        let path = (mark.path.as_ref()).ok_or_else(|| Mistake::new("there is no path to save"))?;
        let tour = || (mark.tour.as_ref()).ok_or_else(|| Mistake::new("this is not a tour"));
        match file {
            File::Svg => {
                let view = self.view.clone().unwrap_or_default();
                view.file(path, mark, self.is_unfinished(path))
            }
            File::Text => Ok(files::text(path)),
            File::Yaml => Ok(files::tour_yaml(tour()?)),
            File::Certificate => {
                let scope = keys.scope_to_fit(path.board())?;
                let certificate = Certificate::of_tour(&scope, tour()?, &Meter::unlimited());
                let unfit = |_| Mistake::new(format!("this is not one of the {scope}"));
                Ok(certificate.map_err(unfit)?.json())
            }
        }
    }
}

fn grade_text(key: &AnswerKey, text: &str) -> Vec<Mark> {
    let text = lines::tidied(text.strip_prefix('\u{feff}').unwrap_or(text).into());
    let marks = key.grade(&text);
    // Markup that was taken for part of an answer would make a right one wrong.
    let is_faulty = marks.iter().any(|mark| mark.verdict != Verdict::Correct);
    if is_faulty && DOCUMENT_SIGNS.iter().any(|sign| text.contains(sign)) {
        let mistake = Mistake::new("this is a document, and a page reads only plain text");
        return vec![key.unreadable(mistake.with_hint("open it, and copy the answer from there"))];
    }
    marks
}

/// What `grade` leaves unsaid.
fn more_properties(tour: &Tour) -> impl Iterator<Item = String> {
    let kinds = tour.path().magic();
    let names = [
        (Magic::Full, "it is fully magic"),
        (Magic::Semi, "it is semi-magic"),
    ];
    let magic = names.into_iter().find(|it| kinds.contains(&it.0));
    let quadrants = (kinds.contains(&Magic::Quadrants)).then_some("every quadrant is magic");
    let is_short = tour.squares().len() <= LONGEST_CROSSED;
    let crossings = is_short
        .then(|| tour.path().crossings())
        .flatten()
        .map(|count| match count {
            0 => "its line never crosses itself".into(),
            _ => format!("its line has {}", words::counted(count, "crossing")),
        });
    let magic = magic.map(|it| it.1).into_iter().chain(quadrants);
    magic.map(String::from).chain(crossings)
}

/// The squares that could come next.
fn onward(path: &Path) -> Vec<String> {
    let last = (path.squares().last()).filter(|&&last| path.board().contains(last));
    let exits = last.into_iter().flat_map(|&last| path.board().moves(last));
    let free = exits.filter(|exit| !path.squares().contains(exit));
    free.map(|square| square.to_string()).collect()
}
