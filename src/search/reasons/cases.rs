//! Trees of cases: one that is small enough to read, or any that can be checked.

use super::shortage;
use crate::budget::{Meter, Stop};
use crate::proof::{Case, CaseState, DEEPEST_CASE, Ending, Network};
use crate::scope::Scope;

/// No tree for a certificate has more cases.
pub const MOST_CERTIFIED_CASES: usize = 100_000;
/// The moves that may be looked at in making one, so that a large board gives up sooner.
const CERTIFYING_WORK: usize = 100_000_000;
/// No tree for a reader has more cases. That also bounds the depth of the search.
const MOST_CASES: usize = DEEPEST_CASE;
/// At each split this many moves are tried both ways, to see which settles most.
const MOVES_PROBED: usize = 120;
/// First any tree is looked for, and then a smaller one: the moves pursued at each split, and the work.
const ROUNDS: [(usize, u64); 2] = [(1, 30_000_000), (4, 3_000_000)];

pub fn smallest_tree(scope: &Scope, meter: &Meter) -> Result<Option<Vec<Case>>, Stop> {
    let network = match Network::new(scope, meter) {
        Ok(network) => network,
        Err(failure) => return failure.gap().map(|_| None),
    };
    let root = CaseState::new(&network);
    if let Some(ending) = ending(&root, meter)? {
        return Ok(Some(vec![Case::Closed(ending)]));
    }
    let mut best = None;
    for (breadth, work) in ROUNDS {
        let search = Search {
            breadth,
            meter: &meter.glance(work),
        };
        match search.improve(&root, MOST_CASES, &mut best) {
            Ok(()) | Err(Stop::Effort) if best.is_some() => {}
            Ok(()) | Err(Stop::Effort | Stop::Memory(_)) => break,
            Err(stop) => return Err(stop),
        }
    }
    Ok(best)
}

/// Splits at a square with the fewest moves to spare, until every case has ended.
pub fn any_tree(scope: &Scope, meter: &Meter) -> Result<Option<Vec<Case>>, Stop> {
    let network = match Network::new(scope, meter) {
        Ok(network) => network,
        Err(failure) => return failure.gap().map(|_| None),
    };
    let links = network.links.len();
    let most = MOST_CERTIFIED_CASES.min(CERTIFYING_WORK / links.max(1));
    let (mut tree, mut waiting) = (Vec::new(), vec![CaseState::new(&network)]);
    while let Some(state) = waiting.pop() {
        meter.spend(1)?;
        meter.afford(((waiting.len() + 2) * links * 16 + tree.len() * 64) as u64)?;
        if let Some(ending) = ending(&state, meter)? {
            tree.push(Case::Closed(ending));
            continue;
        }
        // With no move left to decide, this is a tour that only a rule forbids.
        let open = (0..links as u32).filter(|&link| state.known(link).is_none());
        let link = open.min_by_key(|&link| crowding(&state, link));
        let Some(link) = link
            .filter(|_| tree.len() + waiting.len() + 3 < 2 * most && waiting.len() < DEEPEST_CASE)
        else {
            return Ok(None);
        };
        tree.push(Case::Split(network.choice(link)));
        waiting.extend([state.assuming(link, false), state.assuming(link, true)]);
    }
    Ok(Some(tree))
}

/// Little follows from a move whose squares have many to spare.
fn crowding(state: &CaseState, link: u32) -> usize {
    let slack = |node: u32| state.undecided(node).min(9) - state.need(node);
    state.network.links[link as usize]
        .map(slack)
        .iter()
        .product()
}

fn ending(state: &CaseState, meter: &Meter) -> Result<Option<Ending>, Stop> {
    if state.clash.is_some() {
        return Ok(Some(Ending::Clash));
    }
    meter.spend(0)?;
    if state.cut_off_part().is_some() {
        return Ok(Some(Ending::Apart));
    }
    let named = |nodes: Vec<u32>| {
        nodes
            .into_iter()
            .map(|node| state.network.square(node))
            .collect()
    };
    Ok(shortage::find(state, meter)?
        .map(named)
        .map(Ending::Shortage))
}

fn count(tree: &[Case]) -> usize {
    tree.len().div_ceil(2)
}

struct Search<'a> {
    breadth: usize,
    meter: &'a Meter,
}

impl Search<'_> {
    /// A tree of at most so many cases.
    fn tree(&self, state: &CaseState, most: usize) -> Result<Option<Vec<Case>>, Stop> {
        let mut best = ending(state, self.meter)?.map(|ending| vec![Case::Closed(ending)]);
        self.improve(state, most, &mut best)?;
        Ok(best)
    }

    /// Replaces the best tree whenever a split gives a smaller one.
    fn improve(
        &self,
        state: &CaseState,
        most: usize,
        best: &mut Option<Vec<Case>>,
    ) -> Result<(), Stop> {
        let room = |best: &Option<Vec<Case>>| best.as_deref().map_or(most, |best| count(best) - 1);
        if room(best) < 2 {
            return Ok(());
        }
        for link in self.promising(state)? {
            let most = room(best);
            if most < 2 {
                break;
            }
            let Some(with) = self.tree(&state.assuming(link, true), most - 1)? else {
                continue;
            };
            if let Some(without) = self.tree(&state.assuming(link, false), most - count(&with))? {
                *best =
                    Some([vec![Case::Split(state.network.choice(link))], with, without].concat());
            }
        }
        Ok(())
    }

    /// The moves after which least is left undecided, either way.
    fn promising(&self, state: &CaseState) -> Result<Vec<u32>, Stop> {
        let links = state.network.links.len();
        self.meter.afford((MOST_CASES * links * 16) as u64)?;
        let mut open: Vec<u32> = (0..links as u32)
            .filter(|&link| state.known(link).is_none())
            .collect();
        open.sort_by_cached_key(|&link| crowding(state, link));
        let mut scored = Vec::new();
        for link in open.into_iter().take(MOVES_PROBED) {
            self.meter.spend(50 + links as u64 / 8)?;
            let left = |state: CaseState| {
                if state.clash.is_some() {
                    0
                } else {
                    (links - state.events.len()) as u64 + 1
                }
            };
            scored.push((
                left(state.assuming(link, true)).pow(2) + left(state.assuming(link, false)).pow(2),
                link,
            ));
        }
        scored.sort_unstable();
        Ok(scored
            .into_iter()
            .take(self.breadth)
            .map(|(_, link)| link)
            .collect())
    }
}
