//! The planner for rules about the numbering: the magic search where it is the faster, and otherwise
//! one step after another.

use super::magic;
use super::parallel::Shard;
use super::steps::numbering::{self, Test};
use super::tasks::Tasks;
use crate::budget::{Meter, Stop};
use crate::scope::{Rules, Scope};
use crate::tour::{Magic, Tour};

/// The magic search gains nothing from given steps and links. The search by steps gains about as
/// much from one step as from this many links.
const LINKS_A_STEP: usize = 3;
/// With more than this, counted in links, the search by steps is the faster.
const MOST_GIVEN: usize = 8;
/// With no more moves to a square than this, as for a wazir, there are few paths to try.
const FEW_MOVES: usize = 2;
/// The steps that are tried before the magic search lists its sets, where one tour is enough.
const FIRST_LOOK: u64 = 20_000_000;

/// The `Source` of every search under rules.
pub fn source(scope: &Scope, shard: Shard, meter: &Meter) -> Result<Option<Box<dyn Tasks>>, Stop> {
    match favours_magic(scope) {
        true => magic::source(scope, shard, meter),
        false => Ok(None),
    }
}

/// A numbered tour of the scope that passes a test.
pub fn find_where(scope: &Scope, test: Test, meter: &Meter) -> Result<Option<Tour>, Stop> {
    // With lines in one direction only, tours are many and the sets are slow to list.
    let has_many = matches!(scope.rules.magic, Some(Magic::Rows | Magic::Cols));
    if has_many && meter.limits().0.is_none() && favours_magic(scope) {
        let brief = meter.glance(FIRST_LOOK).unwatched();
        match numbering::find_where(scope, test, |_, _, _| Ok(None), &brief) {
            Err(Stop::Effort) => {}
            settled => return settled,
        }
    }
    numbering::find_where(scope, test, source, meter)
}

fn favours_magic(scope: &Scope) -> bool {
    let Scope {
        board,
        closed: _,
        start,
        end,
        rules:
            Rules {
                clues,
                symmetry,
                is_asymmetric: _,
                magic,
                pairs,
                is_warnsdorff,
                filter: _,
                links,
            },
    } = scope;
    let steps = clues.len() + start.iter().chain(end).count();
    // Under these rules, each step settles another or has few squares to try.
    let is_narrow = symmetry.is_some() || !pairs.is_empty() || *is_warnsdorff;
    magic.is_some()
        && !is_narrow
        && LINKS_A_STEP * steps + links.len() <= MOST_GIVEN
        && board.square_count() <= magic::MOST_SQUARES
        && board.all_moves().count() > FEW_MOVES * board.square_count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scope::ScopeKeys;

    #[test]
    fn the_search_by_steps_keeps_the_scopes_that_narrow_it() {
        for (keys, expected) in [
            ("magic=semi", true),
            ("magic=rows start=a1 end=c2 closed=true", true),
            ("magic=semi start=a1 end=c2 clues=5:a3", false),
            ("magic=semi pairs=49/81", false),
            ("magic=semi symmetry=half-turn", false),
            ("magic=semi piece=wazir", false),
            ("start=a1", false),
        ] {
            let scope = ScopeKeys::typed(&format!("8x8 {keys}")).scope().unwrap();
            assert_eq!(favours_magic(&scope), expected, "{keys}");
        }
    }
}
