//! The planner for rules about the numbering: the magic search where it is the faster, and otherwise
//! one step after another.

use super::magic;
use super::parallel::Shard;
use super::steps::numbering::{self, Test};
use super::tasks::{NoTours, Tasks};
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
/// The steps that are always tried first, in case there is no tour at all.
const CONTRADICTION: u64 = 200_000;

/// The `Source` of every search under rules.
pub fn source(scope: &Scope, shard: Shard, meter: &Meter) -> Result<Option<Box<dyn Tasks>>, Stop> {
    if !favours_magic(scope) {
        return Ok(None);
    }
    // The magic search would not notice that the other keys contradict one another.
    match by_steps(scope, &|_| Ok(true), meter, CONTRADICTION) {
        Ok(None) => Ok(Some(Box::new(NoTours))),
        Ok(Some(_)) | Err(Stop::Effort) => magic::source(scope, shard, meter),
        Err(stop) => Err(stop),
    }
}

fn by_steps(scope: &Scope, test: Test, meter: &Meter, work: u64) -> Result<Option<Tour>, Stop> {
    numbering::find_where(
        scope,
        test,
        |_, _, _| Ok(None),
        &meter.glance(work).unwatched(),
    )
}

/// A numbered tour of the scope that passes a test.
pub fn find_where(scope: &Scope, test: Test, meter: &Meter) -> Result<Option<Tour>, Stop> {
    // With lines in one direction only, tours are many and the sets are slow to list.
    let has_many = matches!(scope.rules.magic, Some(Magic::Rows | Magic::Cols));
    if has_many && meter.limits().0.is_none() && favours_magic(scope) {
        match by_steps(scope, test, meter, FIRST_LOOK) {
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
    use crate::budget::Budget;
    use crate::scope::ScopeKeys;
    use crate::search::counting::count_shard;

    #[test]
    fn a_shard_of_a_scope_with_a_plain_contradiction_is_empty_at_once() {
        for text in [
            "8x8 magic=semi clues=1:a1,3:h8",
            "8x8 magic=semi clues=1:a1,2:h7",
            "8x8 magic=semi start=a1 end=a3",
            "9x9 closed=true",
        ] {
            let scope = ScopeKeys::typed(text).scope().unwrap();
            let meter = Budget::default().start().glance(1_000_000);
            let counted = count_shard(&scope, "1/2".parse().unwrap(), &meter);
            assert_eq!(counted.map(|it| it.tours), Ok(0_u64.into()), "{text}");
        }
    }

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
