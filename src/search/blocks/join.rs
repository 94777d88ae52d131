//! Joins paths across blocks into one path across a region.

use std::cmp::Ordering;

use super::cuts::{Cuts, Place};
use super::linked_path::LinkedPath;
use super::paths::Paths;
use super::region::Region;
use crate::board::Square;
use crate::budget::Stop;

/// How often a chain may go back a block before other cuts are tried.
const MOST_RETREATS: usize = 24;

/// A path over all of a region, from `start` to `end`.
pub fn path_across(
    region: Region,
    start: Square,
    end: Square,
    paths: &mut Paths,
) -> Result<Option<LinkedPath>, Stop> {
    if !region.colours_allow(start, end) {
        return Ok(None);
    }
    'cuts: for cuts in Cuts::all(region, start) {
        if !paths.has_steps_left() {
            break;
        }
        let home = cuts.place_of(start);
        let route = route(home, cuts.place_of(end));
        let blocks: Vec<Region> = route.map(|place| cuts.block(place)).collect();
        let Some(mut linked) = chain(region, &blocks, start, end, paths)? else {
            continue;
        };
        for place in cuts.outwards(home) {
            let block = cuts.block(place);
            let is_covered = (block.squares().take(2)).any(|square| linked.after(square).is_some());
            if !is_covered && !add_detour(&mut linked, region, block, paths)? {
                continue 'cuts;
            }
        }
        return Ok(Some(linked));
    }
    Ok(None)
}

/// The places from one to another, across and then up or down.
fn route(from: Place, to: Place) -> impl Iterator<Item = Place> {
    std::iter::successors(Some(from), move |&(across, up)| {
        match (across.cmp(&to.0), up.cmp(&to.1)) {
            (Ordering::Less, _) => Some((across + 1, up)),
            (Ordering::Greater, _) => Some((across - 1, up)),
            (_, Ordering::Less) => Some((across, up + 1)),
            (_, Ordering::Greater) => Some((across, up - 1)),
            _ => None,
        }
    })
}

/// A move from one block of a chain into the next.
struct Crossing {
    /// How many of the moves between the two blocks have been tried, with this one.
    tried: usize,
    exit: Square,
    entry: Square,
}

/// A path from `start` to `end` that covers each of the blocks in turn.
fn chain(
    region: Region,
    blocks: &[Region],
    start: Square,
    end: Square,
    paths: &mut Paths,
) -> Result<Option<LinkedPath>, Stop> {
    // A long chain is not worth starting if it cannot be finished.
    if let [.., before, last] = *blocks
        && next_crossing(last, end, before, 0, paths)?.is_none()
    {
        return Ok(None);
    }
    let Some(crossings) = crossings(blocks, start, end, paths)? else {
        return Ok(None);
    };
    let mut linked = LinkedPath::new(region, start);
    let mut entry = start;
    for (index, &block) in blocks.iter().enumerate() {
        let crossing = crossings.get(index);
        let exit = crossing.map_or(end, |crossing| crossing.exit);
        let Some(path) = paths.across(block, entry, exit)? else {
            return Ok(None);
        };
        let onward = crossing.map(|crossing| crossing.entry);
        linked.lay(entry, path.skip(1).chain(onward));
        entry = onward.unwrap_or(end);
    }
    Ok(Some(linked))
}

/// Moves between successive blocks such that every block has a path from its entry to its exit.
fn crossings(
    blocks: &[Region],
    start: Square,
    end: Square,
    paths: &mut Paths,
) -> Result<Option<Vec<Crossing>>, Stop> {
    let mut chosen: Vec<Crossing> = Vec::with_capacity(blocks.len());
    let (mut tried, mut retreats) = (0, 0);
    while retreats <= MOST_RETREATS {
        let block = blocks[chosen.len()];
        let entry = chosen.last().map_or(start, |crossing| crossing.entry);
        if let Some(&next) = blocks.get(chosen.len() + 1) {
            if let Some(crossing) = next_crossing(block, entry, next, tried, paths)? {
                chosen.push(crossing);
                tried = 0;
                continue;
            }
        } else if paths.across(block, entry, end)?.is_some() {
            return Ok(Some(chosen));
        }
        let Some(undone) = chosen.pop() else { break };
        tried = undone.tried;
        retreats += 1;
    }
    Ok(None)
}

/// The first move into `next`, after those already tried, that can follow a path over `block`.
fn next_crossing(
    block: Region,
    from: Square,
    next: Region,
    tried: usize,
    paths: &mut Paths,
) -> Result<Option<Crossing>, Stop> {
    let moves = (block.squares())
        .filter(|&exit| block.colours_allow(from, exit))
        .flat_map(|exit| next.leaps_from(exit).map(move |entry| (exit, entry)));
    for (tried, (exit, entry)) in (1..).zip(moves).skip(tried) {
        if paths.across(block, from, exit)?.is_some() {
            return Ok(Some(Crossing { tried, exit, entry }));
        }
    }
    Ok(None)
}

/// Replaces a move beside a block by a detour over all of the block, and says whether it could.
fn add_detour(
    linked: &mut LinkedPath,
    region: Region,
    block: Region,
    paths: &mut Paths,
) -> Result<bool, Stop> {
    for entry in block.squares() {
        for from in region.leaps_from(entry) {
            let Some(to) = linked.after(from) else {
                continue;
            };
            for exit in block.leaps_from(to) {
                if let Some(path) = paths.across(block, entry, exit)? {
                    linked.lay(from, path.chain([to]));
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
