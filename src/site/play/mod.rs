//! Boards to play on. The scripts know no chess, so all that they need is worked out here as JSON.

pub mod puzzle;
mod shape;

use serde::Serialize;
use serde_json::json;

use super::model::{Drill, Field, Practice, fact};
use super::picture::Picture;
use super::plan::SitePlan;
use crate::board::Board;
use crate::evaluate::Answers;
use crate::figure::{self, Content, Design, Figure};
use crate::tour::Path;
use shape::{Shape, cells};

/// On a larger board a player draws neither sums nor every move, and a puzzle is not clicked out.
const MOST_SQUARES: usize = 900;

/// `Playback` in `templates/scripts/player.js`. Every tour's page has one, so it is not built as a tree of JSON.
#[derive(Serialize)]
struct Playback {
    cells: Vec<usize>,
    closes: bool,
    numbers: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Option<Vec<usize>>>,
    shape: Shape,
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<serde_json::Value>,
    wrong: Vec<usize>,
}

/// For stepping through a path. Nothing if it leaves the board, or has no move.
/// Overlays are what the switches on a tour's own page show.
pub fn player(path: &Path, is_tour: bool, has_overlays: bool) -> Option<String> {
    let (board, squares) = (path.board(), path.squares());
    if squares.len() < 2 || !squares.iter().all(|&square| board.frames(square)) {
        return None;
    }
    let is_wrong = |&to: &usize| !is_tour && !board.is_move(squares[to - 1], squares[to]);
    let numbers: Vec<_> = (0..squares.len()).map(|index| path.number(index)).collect();
    let is_plainly_numbered = numbers.iter().copied().eq(1..=squares.len() as u32);
    let shows_all = has_overlays && board.cell_count() <= MOST_SQUARES;
    let playback = Playback {
        cells: cells(board, squares),
        closes: is_tour && path.closes(),
        numbers: (!is_plainly_numbered).then_some(numbers),
        parts: has_overlays.then(|| figure::symmetric_parts(path)),
        shape: match shows_all {
            true => Shape::with_moves(board),
            false => Shape::along(path),
        },
        sums: shows_all.then(|| {
            let (rows, cols) = path.sums();
            json!({"rows": rows, "cols": cols, "diagonals": path.diagonals()})
        }),
        wrong: (1..squares.len()).filter(is_wrong).collect(),
    };
    serde_json::to_string(&playback).ok()
}

pub fn practice(plan: &SitePlan, id: &str, anchor: Option<String>) -> Practice {
    let item = &plan.book.practices[id];
    let field = |(index, (typed, board)): (usize, &(String, Board))| {
        let start = item.start.filter(|_| index == 0);
        let known = &plan.results.practices[id][index];
        let data = json!({
            "shape": Shape::with_moves(board),
            "key": storage_key(board),
            "start": start.map(|square| board.cell(square)),
            "any": answers(board, &known.any),
            "closed": answers(board, &known.closed),
        });
        let is_named = typed.starts_with(|first: char| first.is_ascii_lowercase());
        // Without scripts, and on paper, the picture itself must show them.
        let design = match item.shows_exits {
            true => Design::exits(start),
            false => Design::default(),
        };
        let picture = unplayed(board, design, format!("{id}.{}", index + 1));
        Field {
            name: match is_named {
                true => super::plan::title_from_name(typed),
                false => board.size(),
            },
            picture: picture.playing(Some(data.to_string())),
        }
    };
    Practice {
        anchor,
        title: item.title.clone(),
        piece: item.boards[0].1.piece().noun(),
        is_closed: item.is_closed,
        shows_exits: item.shows_exits,
        fields: item.boards.iter().enumerate().map(field).collect(),
    }
}

/// `Answers` in `templates/scripts/practice.js`.
fn answers(board: &Board, answers: &Answers) -> serde_json::Value {
    let barren = answers.barren.iter();
    json!({
        "ring": answers.ring.as_ref().map(|ring| cells(board, ring)),
        "paths": Vec::from_iter(answers.paths.iter().map(|path| cells(board, path))),
        "none": answers.none,
        "barren": Vec::from_iter(barren.map(|(start, why)| (board.cell(*start), why))),
    })
}

/// The tour that a drill teaches, if it is one and closes.
fn drilled<'a>(plan: &'a SitePlan, id: &str) -> Option<&'a Path> {
    let profile = &plan.gallery.tours[&*plan.book.drills[id].tour];
    (profile.path).filter(|path| profile.is_tour && path.closes())
}

pub fn drill(plan: &SitePlan, page: &str, id: &str, anchor: Option<String>) -> Drill {
    let item = &plan.book.drills[id];
    let mut drill = Drill {
        anchor,
        title: item.title.clone(),
        tour: plan.tour_link(page, &item.tour),
        picture: None,
        facts: Vec::new(),
        problems: Vec::new(),
    };
    let Some(path) = drilled(plan, id) else {
        drill.problems = vec!["There is no drill, since that is not a closed tour.".into()];
        return drill;
    };
    let (board, squares) = (path.board(), path.squares());
    let words: Vec<_> = squares.iter().map(|it| item.words.get(it)).collect();
    let named = (squares.iter().zip(&words)).map(|(square, word)| match word {
        Some(word) => format!("{square} {word}"),
        None => square.to_string(),
    });
    drill.facts = vec![fact("The loop", Vec::from_iter(named).join(", "))];
    let line = path.fingerprint().unwrap_or_default();
    let data = json!({
        "shape": Shape::along(path),
        "key": format!("{} {line:032x}", storage_key(board)),
        "cells": cells(board, squares),
        "words": words,
    });
    let figure = Figure::of_path(path.clone());
    let picture = Picture::figure(id.into(), "The closed tour to learn", &figure);
    drill.picture = picture.ok().map(|it| it.playing(Some(data.to_string())));
    drill
}

fn unplayed(board: &Board, design: Design, name: String) -> Picture {
    let figure = Figure {
        content: Content::board(board.clone()),
        design,
    };
    Picture::figure(name, &format!("The {board}"), &figure).expect("it is small enough to play on")
}

/// Readers' scores are saved under this, so its form must never change.
fn storage_key(board: &Board) -> String {
    let mut leaps = board.piece().offsets().to_vec();
    leaps.retain(|&(across, up)| 0 <= across && across <= up);
    leaps.sort_unstable();
    let leaps = Vec::from_iter(leaps.iter().map(|(across, up)| format!("{across}:{up}")));
    let mut key = format!("{}x{} {}", board.rows(), board.cols(), leaps.join("+"));
    let wrap = board.wrap();
    key.extend(wrap.joins_cols().then_some(" cols"));
    key.extend(wrap.joins_rows().then_some(" rows"));
    key.extend(board.holes().iter().map(|hole| format!(" -{hole}")));
    key
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Wrap;

    #[test]
    fn scores_are_kept_under_the_same_keys_for_ever() {
        assert_eq!(storage_key(&"5x5".parse().unwrap()), "5x5 1:2");
        let ring: Board = ".../.X./...".parse().unwrap();
        let odd = ring
            .with_piece("king".parse().unwrap())
            .with_wrap(Wrap::Both);
        assert_eq!(storage_key(&odd), "3x3 0:1+1:1 cols rows -b2");
    }
}
