//! How far a person gets with a clue puzzle without guessing. It only ranks puzzles: whether one has
//! a single solution is settled by a search.

use crate::board::{Graph, Square};

/// The table of steps against squares is too slow past this.
const MOST_SQUARES: usize = 400;

/// How many steps are still open after these deductions, or nothing if the board is too large:
///
/// - a step is one move from a place for the step before, and from one for the step after;
/// - a step with one place left takes it;
/// - so does the last step left for a square.
pub fn open_steps(graph: &Graph, clues: &[(u32, Square)], is_closed: bool) -> Option<usize> {
    let size = graph.node_count();
    if size > MOST_SQUARES {
        return None;
    }
    let mut places: Vec<Vec<u32>> = vec![(0..size as u32).collect(); size];
    for &(step, square) in clues {
        places[step as usize - 1] = vec![graph.node(square)];
    }
    let links = (1..size).map(|step| (step - 1, step));
    let links = Vec::from_iter(links.chain(is_closed.then_some((size - 1, 0))));
    let backwards = links.iter().rev().map(|&(from, to)| (to, from));
    let links = Vec::from_iter(links.iter().copied().chain(backwards));
    let total = |places: &[Vec<u32>]| places.iter().map(Vec::len).sum::<usize>();
    loop {
        let before = total(&places);
        for &(from, to) in &links {
            let mut is_reached = vec![false; size];
            for &node in places[from].iter().flat_map(|&it| graph.neighbours(it)) {
                is_reached[node as usize] = true;
            }
            places[to].retain(|&node| is_reached[node as usize]);
        }
        let (mut is_taken, mut steps_on) = (vec![false; size], vec![0; size]);
        for nodes in &places {
            for &node in nodes {
                is_taken[node as usize] |= nodes.len() == 1;
                steps_on[node as usize] += 1;
            }
        }
        for nodes in places.iter_mut().filter(|nodes| nodes.len() > 1) {
            match nodes.iter().find(|&&node| steps_on[node as usize] == 1) {
                Some(&node) => *nodes = vec![node],
                None => nodes.retain(|&node| !is_taken[node as usize]),
            }
        }
        if total(&places) == before {
            return Some(places.iter().filter(|nodes| nodes.len() != 1).count());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Meter;
    use crate::scope::ScopeKeys;

    #[test]
    fn a_ring_is_deduced_once_its_direction_is_known() {
        let open = |clues: &str| {
            let scope = ScopeKeys::typed(&format!("3x3 holes=b2 clues={clues}")).scope();
            let scope = scope.unwrap();
            let graph = Graph::new(scope.board(), &Meter::unlimited()).unwrap();
            open_steps(&graph, &scope.rules.clues, false)
        };
        assert_eq!(open("1:a1"), Some(7));
        assert_eq!(open("1:a1,3:a3"), Some(0));
    }
}
