//! What every reader of an item needs: ids, named boards and the scope keys.

use std::collections::HashMap;

use super::fields::{self, Fields, Vocabulary};
use super::ids::{Ids, Sort, is_id_letter};
use super::log::Log;
use super::sources::Sources;
use super::{Kind, Origin};
use crate::board::{Board, is_every_size, split_size};
use crate::expression::Expression;
use crate::mistake::Mistake;
use crate::scope::{Form, ScopeKeys};

/// The parts of a book that items refer to.
pub struct Context<'a> {
    pub log: &'a Log,
    pub ids: &'a Ids,
    pub sources: &'a Sources<'a>,
    /// The picture or size of each named board that is sound.
    boards: HashMap<String, String>,
}

impl<'a> Context<'a> {
    pub fn new(log: &'a Log, ids: &'a Ids, sources: &'a Sources) -> Self {
        let boards = HashMap::new();
        Self {
            log,
            ids,
            sources,
            boards,
        }
    }

    pub fn define_board(&mut self, id: &str, value: &Origin) {
        let Some(text) = fields::joined(value, "\n", self.log) else {
            return;
        };
        match text.parse::<Board>() {
            Ok(_) => drop(self.boards.insert(id.to_owned(), text)),
            Err(mistake) => self.log.refuse(value.span(), mistake),
        }
    }

    /// The picture or size of the board with an id.
    pub fn named_board(&self, id: &str) -> Option<&str> {
        self.boards.get(id).map(String::as_str)
    }

    pub fn open(&self, origin: &Origin, vocabulary: &Vocabulary) -> Option<Fields<'a>> {
        Fields::open(origin, vocabulary, self.log)
    }

    /// The id under a key, if it names an item of the right kind.
    pub fn reference(&self, fields: &mut Fields, key: &'static str, kind: Kind) -> Option<String> {
        fields.read(key, |value| {
            let id = fields::text(value, self.log)?.trim();
            let is_sound = self
                .ids
                .check(id, Sort::Shown(kind), value.span(), self.log);
            is_sound.then(|| id.to_owned())
        })
    }

    pub fn scope_keys(&self, fields: &mut Fields) -> ScopeKeys {
        let keys = ScopeKeys::from_fn(|key| match key.form {
            Form::Text | Form::Truth(_) => fields.text(key.name),
            Form::Board => self.board(fields),
            Form::List => fields.joined(key.name).filter(|list| !is_none(list)),
            Form::Parts(joint) => fields.read(key.name, |it| fields::joined(it, joint, self.log)),
            Form::Steps => fields.read(key.name, |value| self.clues(value)),
        });
        let filter = keys
            .filter
            .as_ref()
            .and_then(|text| Expression::parse(text, true, &[]).ok());
        fields.warn("where", filter.and_then(|filter| filter.ambiguity()));
        keys
    }

    /// A map of steps as `1: a1, 20: e4`, or a grid as it stands.
    fn clues(&self, value: &Origin) -> Option<String> {
        if value.entries().next().is_none() {
            return fields::joined(value, "\n", self.log);
        }
        let clue = |(entry, _): (Origin, bool)| {
            Some(format!(
                "{}: {}",
                entry.name(),
                fields::text(&entry, self.log)?
            ))
        };
        Some(
            fields::every(
                fields::entries(value, "the clues", self.log)?
                    .into_iter()
                    .map(clue),
            )?
            .join(", "),
        )
    }

    /// The value of `board`, with a named board's text in place of its id.
    fn board(&self, fields: &mut Fields) -> Option<String> {
        let text = fields.read("board", |value| fields::joined(value, "\n", self.log))?;
        let id = text.trim();
        if let Some(named) = self.boards.get(id) {
            return Some(named.clone());
        }
        let is_word = id.starts_with(|first: char| first.is_ascii_lowercase())
            && id.chars().all(is_id_letter);
        if split_size(id).is_some()
            || (is_every_size(id) && !self.ids.knows(id))
            || !(is_word || self.ids.knows(id))
        {
            return Some(text);
        }
        if self.ids.knows(id) {
            // A board that is declared and unsound has its own error.
            fields.read("board", |value| {
                self.ids.check(id, Sort::Board, value.span(), self.log);
                None::<()>
            });
        } else {
            let hint = self.ids.suggest(id, |sort| sort == Sort::Board, self.log);
            let hint = hint.unwrap_or_else(|| {
                "write rows by columns, as in `8x8`, or define it under `boards`".into()
            });
            fields.refuse(
                "board",
                Mistake::new(format!("there is no board `{id}`")).with_hint(hint),
            );
        }
        None
    }
}

/// Whether a list of squares is the word for no squares.
pub fn is_none(list: &str) -> bool {
    list.trim().eq_ignore_ascii_case("none")
}
