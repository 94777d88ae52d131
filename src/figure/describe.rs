//! Pictures in words, for those who cannot see them.

use super::overlays::{clues, distance::Distances, exits::Exits, parity, sums, symmetry};
use super::sheet::Lines;
use super::{Figure, Overlay};
use crate::board::{Board, Square};
use crate::explain::{Mark, Stroke};
use crate::tour::Path;
use crate::words;

fn board(board: &Board) -> String {
    let shape = format!("The {} {}", board.size(), board.wrap().noun());
    match board.holes() {
        [] => shape,
        holes => format!("{shape} without {}", words::list(holes, "and")),
    }
}

fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    let sentences: Vec<String> = clauses
        .into_iter()
        .map(|clause| words::sentence(&clause))
        .collect();
    sentences.join(" ")
}

fn listed(what: &str, items: Vec<impl ToString>) -> Option<String> {
    let names = items.iter().map(ToString::to_string);
    (!items.is_empty()).then(|| format!("{what}: {}", words::list(names, "and")))
}

fn route(path: &Path, upto: Option<u32>) -> String {
    let piece = path.board().piece().noun();
    let (Some(first), Some(last)) = (path.squares().first(), path.squares().last()) else {
        return "the path is empty".into();
    };
    if let Some(step) = upto {
        return format!("a {piece}'s path from {first}, as far as step {step}");
    }
    match path.faults().first() {
        Some(fault) => {
            let fault = path.describe(fault);
            format!("a path from {first} to {last}, which is not a tour: {fault}")
        }
        None if path.closes() => format!("a closed {piece}'s tour from {first} to {last}"),
        None => format!("a {piece}'s tour from {first} to {last}, which does not close"),
    }
}

fn line_sums(path: &Path) -> String {
    let (rows, cols) = path.sums();
    let lines = [
        ("rows", rows),
        ("columns", cols),
        ("diagonals", path.diagonals()),
    ];
    let sums = lines
        .into_iter()
        .filter_map(|(name, sums)| listed(name, sums));
    format!("sums of the {}", Vec::from_iter(sums).join("; "))
}

pub fn thumbnail(path: &Path) -> String {
    sentences([board(path.board()), route(path, None)])
}

pub fn figure(Figure { content, design }: &Figure) -> String {
    let hatched = |lines| {
        format!(
            "each {} is hatched",
            parity::names(&content.board, lines)[0]
        )
    };
    let mut clauses = vec![board(&content.board)];
    let path = content.path.as_ref().filter(|_| design.shows_tour());
    clauses.extend(path.map(|path| route(path, design.upto)));
    clauses.extend(design.overlays.iter().filter_map(|overlay| {
        Some(match overlay {
            Overlay::Colour => "dark squares are shaded".into(),
            Overlay::RowParity => hatched(Lines::Rows),
            Overlay::ColParity => hatched(Lines::Cols),
            Overlay::Path | Overlay::Loop => return None,
            Overlay::Distance => Distances::of(&content.board, design)?.in_words(),
            Overlay::Numbers => "the steps are numbered".into(),
            Overlay::Moves => format!("every {}'s move is drawn", content.board.piece().noun()),
            Overlay::Degrees => "each square shows how many moves it has".into(),
            Overlay::Growth => listed("its widths as it grew", content.growth.clone())?,
            Overlay::Starts => listed(
                "a tour can start on",
                content.starts.as_ref()?.iter().collect(),
            )
            .unwrap_or("no square starts a tour".into()),
            Overlay::Exits => {
                let exits = Exits::of(content, design)?.onward.into_iter();
                let exits = exits.map(|(to, count)| format!("{to} has {count}"));
                listed("onward moves from each exit", exits.collect())
                    .unwrap_or("there is no exit".into())
            }
            Overlay::Clues => {
                let clues = clues::given(content, design).into_iter();
                listed(
                    "clues",
                    clues
                        .map(|(step, square)| format!("{step} on {square}"))
                        .collect(),
                )?
            }
            Overlay::Sums => line_sums(path?),
            Overlay::Quadrants => path
                .and_then(|path| listed("sums of the quadrants", sums::quadrant_sums(path)))
                .unwrap_or("the quadrants are outlined".into()),
            Overlay::Pairs => path
                .and_then(|path| listed("sums of the upright dominoes", sums::pair_sums(path)))
                .unwrap_or("upright dominoes are outlined".into()),
            Overlay::Symmetry => symmetry::kind(path?)
                .map_or("it has no symmetry".into(), |kind| {
                    format!("it has {kind} symmetry")
                }),
        })
    }));
    let steps = design
        .steps
        .as_ref()
        .filter(|_| !design.has(Overlay::Clues));
    clauses.extend(steps.map(|steps| format!("the steps shown are {}", steps.in_words())));
    let arrows = design
        .arrows
        .iter()
        .map(|(from, to)| format!("{from} to {to}"));
    let labels = design
        .labels
        .iter()
        .map(|(square, text)| format!("“{text}” on {square}"));
    let wanted = design.blame.wanted.iter();
    let wanted = wanted.map(|(step, square)| format!("{step} on {square}"));
    clauses.extend(
        design
            .blame
            .is_broken
            .then(|| "it breaks a rule of the puzzle".into()),
    );
    clauses.extend(listed("where steps belong", wanted.collect()));
    clauses.extend(listed("marked", design.marks.clone()));
    clauses.extend(listed("arrows", arrows.collect()));
    clauses.extend(listed("labels", labels.collect()));
    sentences(clauses)
}

pub fn sketch(on: &Board, marks: &[Mark]) -> String {
    let squares = |pick: fn(&Mark) -> Option<Square>| marks.iter().filter_map(pick).collect();
    let moves = |wanted: Stroke| {
        let moves = marks.iter().filter_map(|mark| match mark {
            Mark::Move {
                from, to, stroke, ..
            } if *stroke == wanted => Some(format!("{from} to {to}")),
            _ => None,
        });
        moves.collect::<Vec<String>>()
    };
    let piece = squares(|mark| {
        if let Mark::Piece(at) = *mark {
            Some(at)
        } else {
            None
        }
    });
    let removed = squares(|mark| {
        if let Mark::Cross(at) = *mark {
            Some(at)
        } else {
            None
        }
    });
    let unreached = squares(|mark| {
        if let Mark::Unreached(at) = *mark {
            Some(at)
        } else {
            None
        }
    });
    let clauses = [
        Some(board(on)),
        listed(&format!("the {}", on.piece().noun()), piece),
        listed("taken out", removed),
        listed("never reached", unreached),
        listed("arrows", moves(Stroke::Arrow)),
        listed("crossed out", moves(Stroke::Forbidden)),
        listed("replaced", moves(Stroke::Dotted)),
    ];
    sentences(clauses.into_iter().flatten())
}
