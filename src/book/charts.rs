//! Charts: experiments with Warnsdorff's rule.

use super::Origin;
use super::fields::{Fields, Vocabulary};
use super::scopes::Context;
use crate::board::Board;
use crate::mistake::{Mistake, keyword};
use crate::scope::BOARD_KEYS;
use crate::value::{Count, parse_n};
use crate::{warnsdorff, words};

const LONGEST_SIDE: u32 = 200;
const MOST_STARTS: usize = 400;
const USUAL_CAP: u64 = 100_000;

pub const CHART: Vocabulary = Vocabulary {
    noun: "a chart",
    keys: &["shows sizes seed cap caption hidden", BOARD_KEYS],
};

#[derive(Debug)]
pub struct ChartItem {
    pub origin: Origin,
    pub caption: Option<String>,
    pub experiment: Experiment,
}

#[derive(Debug)]
pub enum Experiment {
    /// Each tie-break from every start of square boards. The sides rise, and there is at least one.
    Success { sides: Vec<u32>, seed: u64 },
    /// Backtracking from every start, with the rule and without, for at most `cap` nodes each.
    Backtracking { board: Board, cap: u64 },
}

type Reader = fn(&mut Fields, &Context) -> Option<Experiment>;

pub fn read(origin: &Origin, context: &Context) -> Option<ChartItem> {
    let fields = &mut context.open(origin, &CHART)?;
    let caption = fields.text("caption");
    fields.require("shows", "write `shows: success` or `shows: backtracking`");
    let readers: [(_, Reader); 2] = [("success", success), ("backtracking", backtracking)];
    let reader = fields.parse("shows", |text| keyword(text, "a kind of chart", &readers))?;
    Some(ChartItem {
        origin: origin.clone(),
        caption,
        experiment: reader(fields, context)?,
    })
}

fn success(fields: &mut Fields, _: &Context) -> Option<Experiment> {
    for keys in [BOARD_KEYS, "cap"] {
        fields.forbid(
            keys,
            "in a chart of success",
            "it goes with `shows: backtracking`",
        );
    }
    fields.require("sizes", "list the sides of the boards, as in `8, 16, 24`");
    let seed = fields.parse("seed", warnsdorff::parse_seed).unwrap_or(0);
    let sides = parse_sides(&fields.joined("sizes")?);
    let sides = fields.note("sizes", sides)?;
    Some(Experiment::Success { sides, seed })
}

fn parse_sides(text: &str) -> Result<Vec<u32>, Mistake> {
    let hint = "list the sides of the boards, as in `8, 16, 24`";
    let sides: Result<Vec<u32>, _> = words::items(text).map(parse_n).collect();
    let mut sides = sides.map_err(|mistake| mistake.with_hint(hint))?;
    sides.sort_unstable();
    sides.dedup();
    match sides[..] {
        [] | [0, ..] => Err(Mistake::new("`sizes` needs sides of at least 1").with_hint(hint)),
        [.., side] if side > LONGEST_SIDE => Err(Mistake::new(format!(
            "a side of {side} is past a chart's limit of {LONGEST_SIDE}"
        ))),
        _ => Ok(sides),
    }
}

fn backtracking(fields: &mut Fields, context: &Context) -> Option<Experiment> {
    fields.forbid(
        "sizes seed",
        "in a chart of backtracking",
        "it goes with `shows: success`",
    );
    let cap = fields.parse("cap", parse_cap).unwrap_or(USUAL_CAP);
    let scope = context.scope_keys(fields).scope();
    let board = fields.note_all(scope)?.board;
    if board.square_count() > MOST_STARTS {
        let message = format!("the board is past a chart's limit of {MOST_STARTS} squares");
        fields.refuse("board", Mistake::new(message));
        return None;
    }
    Some(Experiment::Backtracking { board, cap })
}

fn parse_cap(text: &str) -> Result<u64, Mistake> {
    let cap = u64::try_from(text.parse::<Count>()?.0).ok();
    cap.filter(|cap| (10..=10u64.pow(12)).contains(cap))
        .ok_or_else(|| {
            Mistake::new(format!("`{text}` cannot cap a search"))
                .with_hint("give from 10 to a million million nodes")
        })
}
