//! Which M×N boards have a tour: families first, and then the boards that are left, one by one.

use super::established::{BoardCover, Established};
use super::exists;
use super::fact::Finder;
use super::prover::{BOARDS_TRIED, Prover};
use super::unsettled::Unsettled;
use crate::book::Method;
use crate::budget::{Meter, Stop};
use crate::evaluate::Obstacle;
use crate::scope::Rectangles;
use crate::value::{Boards, Clauses};
use crate::words;

/// The tour of a larger counterexample is not written out.
const MOST_SQUARES_ASSEMBLED: usize = 100_000;

/// `claimed` is the boards that are said to have a tour, if anything is said.
pub fn establish(
    rectangles: &Rectangles,
    claimed: Option<&Boards>,
    prover: Prover,
) -> Result<Established, Unsettled> {
    let mut cover = BoardCover::new(rectangles);
    let counterexample = |cover: &BoardCover| cover.least_against(claimed?);
    let mut gaps = Vec::new();
    for method in prover.proof {
        match method {
            Method::Argument(argument) => cover.add_argument(argument, prover.meter)?,
            Method::Construction(id) => {
                gaps.extend(
                    (prover.with_induction(id, |it| cover.add_construction(it, prover.meter))?)
                        .err(),
                );
            }
            Method::Search | Method::Tour(_) => {}
        }
    }
    let mut stuck = None;
    if prover.may_search() {
        stuck = cover.add_by_search(prover).err().map(Unsettled::from);
    } else if !cover.open().is_finite() || cover.theorem.lemmas().is_empty() {
        let open = Clauses::of(&cover.open(), &rectangles.range());
        gaps.push(match cover.theorem.lemmas() {
            [] => "the proof settles no family of boards".into(),
            _ => format!("the proof leaves out the boards where {open}"),
        });
        return Err(Unsettled::Gaps(gaps));
    }

    let (mut untried, mut briefly) = (cover.open(), 0);
    while let Some(size) = untried.least()
        && counterexample(&cover).is_none_or(|least| Boards::order(&size) < Boards::order(&least))
    {
        let is_brief = stuck.is_some() || !untried.is_finite();
        briefly += usize::from(is_brief);
        if is_brief && (claimed.is_none() || briefly > BOARDS_TRIED) {
            break;
        }
        match single_board(rectangles, size, is_brief, prover) {
            Ok(board) => cover.add_board(size, &board, prover),
            Err(faulty @ Unsettled::Faulty(_)) => return Err(faulty),
            Err(open) if !is_brief => stuck = Some(open),
            Err(_) => {}
        }
        untried = (untried.without(&Boards::one(size.0, size.1))).intersection(&cover.open());
        if let Err(stop) = prover.meter.spend(0) {
            stuck = Some(stop.into());
            break;
        }
    }

    match counterexample(&cover) {
        Some(size) => {
            let searched = single_board(rectangles, size, true, prover).ok();
            let example = searched.or_else(|| assembled(&cover, size, prover.meter));
            Ok(cover.finish(example))
        }
        None if cover.open().is_empty() => Ok(cover.finish(None)),
        None => Err(undecided(&cover, claimed.is_some(), stuck)),
    }
}

fn single_board(
    rectangles: &Rectangles,
    (rows, cols): (u32, u32),
    is_brief: bool,
    prover: Prover,
) -> Result<Established, Unsettled> {
    let unsuited = |mistake| Stop::Unhandled(format!("on {rows}×{cols}, {mistake}"));
    let scope = rectangles.member(rows, cols).map_err(unsuited)?;
    prover.briefly(is_brief, |it| exists::establish(&scope, it.unaided()))
}

/// The theorem's tour of a board on which a brief search finds none.
fn assembled(cover: &BoardCover, (rows, cols): (u32, u32), meter: &Meter) -> Option<Established> {
    let scope = cover.rectangles.member(rows, cols).ok();
    let scope = scope.filter(|scope| scope.board().cell_count() <= MOST_SQUARES_ASSEMBLED)?;
    let tour = cover.theorem.tour(rows, cols, meter).ok()?;
    Established::by_tour(&scope, tour, Finder::Search, meter).ok()?
}

/// Says exactly which boards are open, and what is known of the others.
fn undecided(cover: &BoardCover, is_claimed: bool, stuck: Option<Unsettled>) -> Unsettled {
    let (rectangles, open) = (&cover.rectangles, cover.open());
    let settled = rectangles.range().without(&open);
    let mut sentences = vec![match settled.is_empty() {
        true => "no board is settled".into(),
        false => format!(
            "{}a board is still open if {}",
            rectangles.range_in_words(),
            Clauses::of(&open, &rectangles.range())
        ),
    }];
    sentences.extend(match (settled.is_empty(), is_claimed) {
        (true, _) => None,
        (false, true) => Some("the claim holds on all the others".into()),
        (false, false) => {
            let rule = rectangles.rule(&cover.boards(true), &settled);
            Some(format!("apart from those, {rule}"))
        }
    });
    if cover.theorem.setting().has_rules {
        sentences.push("blocks are not known to keep a rule about the tour".into());
    }
    let mut reason = Vec::from_iter(sentences.iter().map(|it| words::sentence(it))).join(" ");
    let mut obstacle = Obstacle::NoMethod;
    if let Some(Unsettled::Open(why, cause)) = stuck {
        (reason, obstacle) = (format!("{reason} {why}"), cause);
    }
    Unsettled::Open(reason, obstacle)
}
