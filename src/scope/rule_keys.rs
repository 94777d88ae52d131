//! Reading the keys that are about a tour's numbering.

use super::keys::Mistakes;
use super::rules::{Rules, dominoes};
use crate::board::{Board, Square};
use crate::expression::Expression;
use crate::mistake::{Mistake, keyword};
use crate::tour::{Magic, Symmetric};
use crate::words;

/// The keys as they were typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleKeys {
    /// `1: a1, 20: e4`, or a grid with `.` for a blank.
    pub clues: Option<String>,
    pub symmetry: Option<String>,
    pub magic: Option<String>,
    pub pairs: Option<String>,
    pub rule: Option<String>,
    pub filter: Option<String>,
}

impl RuleKeys {
    pub(super) fn of(rules: &Rules) -> Self {
        let Rules {
            clues,
            symmetry,
            magic,
            pairs,
            is_warnsdorff,
            filter,
        } = rules;
        let joined = |items: Vec<String>, joint| (!items.is_empty()).then(|| items.join(joint));
        Self {
            clues: joined(
                clues
                    .iter()
                    .map(|(step, square)| format!("{step}: {square}"))
                    .collect(),
                ", ",
            ),
            symmetry: symmetry.map(|kind| kind.to_string()),
            magic: magic.map(|magic| magic.to_string()),
            pairs: joined(pairs.iter().map(ToString::to_string).collect(), "/"),
            rule: is_warnsdorff.then(|| "warnsdorff".into()),
            filter: filter.as_ref().map(ToString::to_string),
        }
    }

    /// Whether the clues are a grid, which fixes the size of the board.
    pub(super) fn has_grid(&self) -> bool {
        self.clues
            .as_deref()
            .is_some_and(|clues| !clues.contains([':', '=']))
    }

    pub(super) fn rules(&self, board: &Board, mistakes: &mut Mistakes) -> Rules {
        let Self {
            clues,
            symmetry,
            magic,
            pairs,
            rule,
            filter,
        } = self;
        fn read<T>(
            mistakes: &mut Mistakes,
            key: &'static str,
            text: &Option<String>,
            parse: impl FnOnce(&str) -> Result<T, Mistake>,
        ) -> Option<T> {
            mistakes.note(key, parse(text.as_ref()?))
        }
        let read_clues = if self.has_grid() {
            clue_grid
        } else {
            clue_list
        };
        Rules {
            clues: read(mistakes, "clues", clues, |text| {
                checked_clues(read_clues(text, board)?, board)
            })
            .unwrap_or_default(),
            symmetry: read(mistakes, "symmetry", symmetry, |text| {
                symmetric(text, board)
            }),
            magic: read(mistakes, "magic", magic, |text| {
                text.parse()
                    .and_then(|magic: Magic| magic.suits(board).map(|()| magic))
            }),
            pairs: read(mistakes, "pairs", pairs, |text| sums(text, board)).unwrap_or_default(),
            is_warnsdorff: read(mistakes, "rule", rule, |text| {
                keyword(text, "a rule", &[("warnsdorff", ())])
            })
            .is_some(),
            filter: read(mistakes, "where", filter, |text| {
                Expression::parse(text, true, &[])
            }),
        }
    }
}

fn symmetric(text: &str, board: &Board) -> Result<Symmetric, Mistake> {
    let kind: Symmetric = text.parse()?;
    if kind.motions(board).is_empty() {
        return Err(Mistake::new(format!(
            "this {} board has no {kind} symmetry itself",
            board.size()
        ))
        .with_hint("choose one that its shape has"));
    }
    Ok(kind)
}

fn whole_number(text: &str, what: &str) -> Result<u32, Mistake> {
    text.parse().map_err(|_| {
        Mistake::new(format!("`{text}` is not {what}")).with_hint("write a whole number")
    })
}

fn sums(text: &str, board: &Board) -> Result<Vec<u32>, Mistake> {
    // Keys are also tried on the largest board there is, which is too large to go through.
    let is_plain = board.holes().is_empty() && board.rows().is_multiple_of(2);
    let whole = dominoes(board).filter(|[_, lower]| board.contains(*lower));
    if !is_plain && 2 * whole.count() != board.square_count() {
        return Err(Mistake::new("upright dominoes do not cover this board")
            .with_hint("`pairs` needs an even number of rows, and no half dominoes"));
    }
    let mut sums: Vec<u32> = words::items(&text.replace('/', ","))
        .map(|sum| whole_number(sum, "a sum"))
        .collect::<Result<_, _>>()?;
    sums.sort_unstable();
    sums.dedup();
    if sums.is_empty() {
        return Err(Mistake::new("`pairs` has no sum").with_hint("write `49/81` or `65`"));
    }
    Ok(sums)
}

type Clues = Vec<(u32, Square)>;

fn clue_list(text: &str, board: &Board) -> Result<Clues, Mistake> {
    let text = text.replace([':', '=', '{', '}'], " ");
    let items: Vec<&str> = words::items(&text).collect();
    let clue = |pair: &[&str]| {
        Ok((
            whole_number(pair[0], "a step")?,
            board.square(pair.get(1).unwrap_or(&""))?,
        ))
    };
    items.chunks(2).map(clue).collect()
}

fn clue_grid(text: &str, board: &Board) -> Result<Clues, Mistake> {
    let text = text.replace('|', " ");
    let rows = text
        .split(['\n', '/'])
        .map(|row| words::items(row).collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows.filter(|row| !row.is_empty()).collect();
    if rows.len() != board.rows() as usize
        || rows.iter().any(|row| row.len() != board.cols() as usize)
    {
        let hint =
            "give every cell, with `.` for a blank, or list the clues as in `{1: a1, 20: e4}`";
        return Err(
            Mistake::new(format!("the grid of clues is not {}", board.size())).with_hint(hint),
        );
    }
    let cells = (0..).zip(rows).flat_map(|(row, cells)| {
        (0..)
            .zip(cells)
            .map(move |(col, cell)| (board.at(row, col), cell))
    });
    let given = cells.filter(|(_, cell)| !cell.chars().all(|mark| ".-_Xx·".contains(mark)));
    given
        .map(|(square, cell)| Ok((whole_number(cell, "a step")?, board.require(square)?)))
        .collect()
}

fn checked_clues(mut clues: Clues, board: &Board) -> Result<Clues, Mistake> {
    let last = board.square_count() as u32;
    if let Some((step, _)) = clues.iter().find(|(step, _)| !(1..=last).contains(step)) {
        return Err(
            Mistake::new(format!("a tour of this board has no step {step}"))
                .with_hint(format!("its steps run from 1 to {last}")),
        );
    }
    clues.sort_unstable();
    clues.dedup();
    Ok(clues)
}
