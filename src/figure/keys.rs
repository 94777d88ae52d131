//! The one parser of figure keys, for books and flags alike.

use std::collections::{BTreeMap, BTreeSet};

use super::scene::{Scene, check_pixels};
use super::steps::Steps;
use super::{MOST_SQUARES, Overlay};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::scope::{Blame, KeyMistake, Mistakes};
use crate::words;

const LEAST_SIZE: u64 = 32;
const LONGEST_LABEL: usize = 200;
/// Numbers are added unasked only while they are easy to read.
const MOST_NUMBERED: usize = 256;
const LEAST_NUMBERED_PIXELS: u32 = 28;

/// The figure keys as they were typed, in a book or as flags. Lists are joined by commas.
#[derive(Clone, Debug, Default)]
pub struct FigureKeys {
    pub overlays: Option<String>,
    pub mark: Option<String>,
    /// `a1-b3, b3-c5`, or a chain `a1-b3-c5`.
    pub arrows: Option<String>,
    /// Square and text.
    pub labels: Vec<(String, String)>,
    pub upto: Option<String>,
    pub at: Option<String>,
    /// `1..16, 33..48`.
    pub steps: Option<String>,
    pub size: Option<String>,
    pub mono: bool,
    pub bare: bool,
}

/// Checked figure keys.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub overlays: BTreeSet<Overlay>,
    pub(super) marks: Vec<Square>,
    pub(super) arrows: Vec<(Square, Square)>,
    pub(super) labels: BTreeMap<Square, String>,
    pub(super) upto: Option<u32>,
    pub(super) at: Option<Square>,
    pub(super) steps: Option<Steps>,
    pub(super) clues: Vec<(u32, Square)>,
    pub(super) blame: Blame,
    /// Whether a tour is shown as a sheet of dominoes, and not on its board.
    pub is_cut_out: bool,
    pub size: Option<u32>,
    is_mono: bool,
    /// Whether the board has no coordinates or chequering.
    pub(super) is_bare: bool,
    typed: FigureKeys,
}

impl Design {
    /// The exits of the squares that one square reaches, or else of every square.
    pub fn exits(at: Option<Square>) -> Self {
        let overlay = at.map_or(Overlay::Degrees, |_| Overlay::Exits);
        Self {
            overlays: [overlay].into(),
            at,
            ..Self::default()
        }
    }

    /// A tour's path, and its numbers if they fit.
    pub(super) fn usual(board: &Board, size: Option<u32>) -> Self {
        let mut overlays = BTreeSet::from([Overlay::Path]);
        let width = size.unwrap_or(1200);
        if board.square_count() <= MOST_NUMBERED && width / board.cols() >= LEAST_NUMBERED_PIXELS {
            overlays.insert(Overlay::Numbers);
        }
        Self {
            overlays,
            ..Self::default()
        }
    }

    pub(super) fn has(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub(super) fn finish(&self, scene: Scene) -> Scene {
        if self.is_mono { scene.mono() } else { scene }
    }

    /// Whether `degrees` must leave the middles of the squares to another overlay.
    pub(super) fn fills_squares(&self) -> bool {
        self.shows_tour() || self.has(Overlay::Distance)
    }

    pub(super) fn shows_tour(&self) -> bool {
        self.overlays.iter().any(|overlay| overlay.needs_tour())
    }
}

/// Reads each item of a list, and keeps the good ones.
fn each<T>(
    mistakes: &mut Mistakes,
    key: &'static str,
    list: Option<&str>,
    read: impl Fn(&str) -> Result<T, Mistake>,
) -> Vec<T> {
    if list.is_some_and(|list| words::items(list).next().is_none()) {
        let mistake =
            Mistake::new(format!("`{key}` is empty")).with_hint("fill it in, or leave it out");
        mistakes.0.push(KeyMistake { key, mistake });
    }
    let items = words::items(list.unwrap_or_default());
    items
        .filter_map(|item| mistakes.note(key, read(item)))
        .collect()
}

impl FigureKeys {
    /// Checks the keys against a board, and against whether it will have a path and a growth.
    /// With no overlays a tour gets its path, and numbers if they fit.
    pub fn design(
        &self,
        board: &Board,
        has_path: bool,
        has_growth: bool,
    ) -> Result<Design, Vec<KeyMistake>> {
        let mut mistakes = Mistakes::default();
        mistakes.note("board", check_board(board));
        let size = self
            .size
            .as_deref()
            .and_then(|text| mistakes.note("size", size(text, board)));
        let mut design = match self.overlays {
            None if has_path => Design::usual(board, size),
            _ => Design::default(),
        };
        let known = mistakes.0.len();
        let overlays = self.overlays.as_deref().map(join_overlay_words);
        let read = |name: &str| overlay(name, has_path, has_growth);
        design
            .overlays
            .extend(each(&mut mistakes, "overlays", overlays.as_deref(), read));
        if has_path {
            design.add_implied(self.upto.is_some());
        }
        // A misspelt overlay may be the one that shows the steps.
        let has_steps = has_path && (design.shows_tour() || mistakes.0.len() > known);
        let arrows = self.arrows.as_deref().map(join_arrows);
        let design = Design {
            marks: each(&mut mistakes, "mark", self.mark.as_deref(), |name| {
                board.square(name)
            }),
            arrows: each(&mut mistakes, "arrows", arrows.as_deref(), |text| {
                chain(text, board)
            })
            .concat(),
            labels: self.labels(board, &mut mistakes),
            upto: self
                .upto
                .as_deref()
                .and_then(|text| mistakes.note("upto", upto(text, board, has_steps))),
            at: (self.at.as_deref())
                .and_then(|name| mistakes.note("at", board.square(name.trim()))),
            steps: self.steps.as_deref().and_then(|list| {
                mistakes.note("steps", Steps::parse(list, board.square_count() as u32))
            }),
            size,
            is_mono: self.mono,
            is_bare: self.bare,
            typed: self.clone(),
            ..design
        };
        if mistakes.0.is_empty() {
            mistakes.0.extend(design.unmet_need(board, has_path));
        }
        if mistakes.0.is_empty() {
            Ok(design)
        } else {
            Err(mistakes.0)
        }
    }

    /// These keys, with an earlier design's in place of those that are absent.
    pub fn over(self, earlier: &Design) -> Self {
        let earlier = earlier.typed.clone();
        Self {
            overlays: self.overlays.or(earlier.overlays),
            mark: self.mark.or(earlier.mark),
            arrows: self.arrows.or(earlier.arrows),
            labels: if self.labels.is_empty() {
                earlier.labels
            } else {
                self.labels
            },
            upto: self.upto.or(earlier.upto),
            at: self.at.or(earlier.at),
            steps: self.steps.or(earlier.steps),
            size: self.size.or(earlier.size),
            mono: self.mono || earlier.mono,
            bare: self.bare || earlier.bare,
        }
    }

    fn labels(&self, board: &Board, mistakes: &mut Mistakes) -> BTreeMap<Square, String> {
        let mut labels = BTreeMap::new();
        for (name, text) in &self.labels {
            let added = board.square(name).and_then(|square| {
                match labels.insert(square, label(text, square)?) {
                    None => Ok(()),
                    Some(_) => {
                        Err(Mistake::new(format!("{square} has two labels")).with_hint("keep one"))
                    }
                }
            });
            mistakes.note("labels", added);
        }
        labels
    }
}

pub fn check_board(board: &Board) -> Result<(), Mistake> {
    if board.cell_count() <= MOST_SQUARES {
        return Ok(());
    }
    let (size, limit) = (board.size(), words::grouped(MOST_SQUARES));
    Err(Mistake::new(format!(
        "a {size} board is past the limit of {limit} squares to draw"
    ))
    .with_hint("draw a board of at most 500×500"))
}

/// `row parity` is one overlay, though spaces may also separate them.
fn join_overlay_words(list: &str) -> String {
    list.to_lowercase().replace(" parity", "-parity")
}

fn overlay(name: &str, has_path: bool, has_growth: bool) -> Result<Overlay, Mistake> {
    let overlay: Overlay = name.parse()?;
    if overlay == Overlay::Growth && !has_growth {
        return Err(
            Mistake::new("the overlay `growth` needs a tour that a construction grew")
                .with_hint("draw a tour that has `construct`"),
        );
    }
    if overlay.needs_tour() && !has_path {
        return Err(Mistake::new(format!("the overlay `{name}` needs a tour"))
            .with_hint("give a tour in place of the board; `moves` draws every move of a board"));
    }
    Ok(overlay)
}

/// Rewrites `a1 -> b3`, `a1 to b3` and the like as `a1-b3`.
fn join_arrows(list: &str) -> String {
    let dashed = list
        .to_lowercase()
        .replace(" to ", "-")
        .replace("->", "-")
        .replace(['–', '—', '→', '>'], "-");
    dashed
        .split('-')
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("-")
}

fn chain(text: &str, board: &Board) -> Result<Vec<(Square, Square)>, Mistake> {
    let no_arrow = || {
        Mistake::new(format!("`{text}` is not an arrow"))
            .with_hint("join different squares, as in `a1-b3`, or `a1-b3-c5` for two arrows")
    };
    let square = |name: &str| {
        if name.is_empty() {
            Err(no_arrow())
        } else {
            board.square(name)
        }
    };
    let squares: Vec<Square> = text.split('-').map(square).collect::<Result<_, _>>()?;
    let arrows: Vec<_> = squares.windows(2).map(|pair| (pair[0], pair[1])).collect();
    if arrows.is_empty() || arrows.iter().any(|(from, to)| from == to) {
        return Err(no_arrow());
    }
    Ok(arrows)
}

fn label(text: &str, square: Square) -> Result<String, Mistake> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.chars().count() {
        0 => Err(Mistake::new(format!("the label of {square} is empty"))
            .with_hint("use `mark` to pick out a square without words")),
        1..=LONGEST_LABEL => Ok(text),
        _ => Err(Mistake::new(format!(
            "the label of {square} is past the limit of {LONGEST_LABEL} characters"
        ))
        .with_hint("move the rest to the caption")),
    }
}

/// A number too large to hold counts as the largest, so that its message names the limit.
fn whole_number(text: &str) -> Option<u64> {
    let digits = text.trim().replace([',', '_'], "");
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

fn upto(text: &str, board: &Board, has_steps: bool) -> Result<u32, Mistake> {
    if !has_steps {
        return Err(Mistake::new("`upto` needs a tour's steps to cut short")
            .with_hint("draw a tour with the overlay `path` or `numbers`"));
    }
    let last = board.square_count() as u64;
    let step = whole_number(text).filter(|step| (1..=last).contains(step));
    step.map(|step| step as u32).ok_or_else(|| {
        Mistake::new(format!(
            "`{text}` is not a step on the {} board",
            board.size()
        ))
        .with_hint(format!(
            "give a whole number from 1 to {}",
            words::grouped(last)
        ))
    })
}

fn size(text: &str, board: &Board) -> Result<u32, Mistake> {
    let width =
        whole_number(text.trim().to_lowercase().trim_end_matches("px")).ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a size"))
                .with_hint("give the width in pixels, such as `600`")
        })?;
    let least = LEAST_SIZE.max(u64::from(board.cols()).min(MOST_SQUARES as u64));
    if width < least {
        return Err(Mistake::new(format!(
            "a size of {width} is too small to show the {} board",
            board.size()
        ))
        .with_hint(format!(
            "`size` is the whole width in pixels; give at least {least}"
        )));
    }
    // The coordinates add about half a square each way. A PNG is checked again when it is made.
    let shape = (f64::from(board.rows()) + 0.5) / (f64::from(board.cols()) + 0.5);
    check_pixels(width, (width as f64 * shape).ceil() as u64)?;
    Ok(width as u32)
}
