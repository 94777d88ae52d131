//! The planner for rules about the numbering: the magic search where it is the faster, and otherwise
//! one step after another.

use super::magic;
use super::parallel::Shard;
use super::tasks::Tasks;
use crate::budget::{Meter, Stop};
use crate::scope::{Rules, Scope};

/// The magic search gains nothing from given steps and links. The search by steps gains about as
/// much from one step as from this many links.
const LINKS_A_STEP: usize = 3;
/// With more than this, counted in links, the search by steps is the faster.
const MOST_GIVEN: usize = 8;

/// The `Source` of every search under rules.
pub fn source(scope: &Scope, shard: Shard, meter: &Meter) -> Result<Option<Box<dyn Tasks>>, Stop> {
    let Scope {
        board: _,
        closed: _,
        start,
        end,
        rules:
            Rules {
                clues,
                symmetry,
                is_asymmetric: _,
                magic: _,
                pairs,
                is_warnsdorff,
                filter: _,
                links,
            },
    } = scope;
    let steps = clues.len() + start.iter().chain(end).count();
    // Under these rules, each step settles another or has few squares to try.
    let is_narrow = symmetry.is_some() || !pairs.is_empty() || *is_warnsdorff;
    if is_narrow || LINKS_A_STEP * steps + links.len() > MOST_GIVEN {
        return Ok(None);
    }
    magic::source(scope, shard, meter)
}
