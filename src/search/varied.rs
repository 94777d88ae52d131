//! A choice among a scope's tours, made by a seed.
//!
//! If there are few tours they are listed, and each is as likely as any other. Otherwise one tour
//! is changed at random, which spreads the choice widely but not evenly.

use super::decide::{Answer, decide};
use super::{Shard, checked, enumerate, find};
use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::rng::Rng;
use crate::scope::Scope;
use crate::tour::Tour;
use crate::value::Counting;

/// Tours are listed only if there are at most this many, on a board of at most this many squares.
/// Only rules leave a larger board so few that it is worth trying.
const MOST_LISTED: usize = 4096;
const MOST_SQUARES_LISTED: usize = 48;
const MOST_SQUARES_LISTED_UNDER_RULES: usize = 100;
const WORK_FOR_A_LIST: u64 = 1_000_000;
/// Of each kind of change to a path. They stop sooner if they have moved too many squares.
const CHANGES_A_SQUARE: usize = 60;
const MOST_SQUARES_MOVED: usize = 30_000_000;
/// How many random clues are tried under rules, and the work that each gets.
const CLUES_TRIED: usize = 16;
const WORK_FOR_A_CLUE: u64 = 60_000;
const IMAGES_TRIED: usize = 64;

/// What is needed to draw any number of a scope's tours.
pub(crate) struct Variety {
    scope: Scope,
    source: Source,
}

enum Source {
    All(Vec<Tour>),
    One(Tour),
}

impl Variety {
    /// `tour` is any one of the scope's.
    pub fn new(scope: &Scope, tour: Tour, meter: &Meter) -> Result<Self, Stop> {
        let list = |meter| enumerate(scope, Counting::Numbered, MOST_LISTED, Shard::WHOLE, &meter);
        let most_squares = match scope.rules.is_empty() {
            true => MOST_SQUARES_LISTED,
            false => MOST_SQUARES_LISTED_UNDER_RULES,
        };
        let listed = (scope.board().square_count() <= most_squares)
            .then(|| briefly(list(meter.glance(WORK_FOR_A_LIST).unwatched())));
        let listed = listed.transpose()?.flatten().filter(|all| !all.is_empty());
        Ok(Self {
            scope: scope.clone(),
            source: listed.map_or(Source::One(tour), Source::All),
        })
    }

    /// How many tours there are, if they are few.
    pub fn count(&self) -> Option<usize> {
        match &self.source {
            Source::All(tours) => Some(tours.len()),
            Source::One(_) => None,
        }
    }

    pub fn draw(&self, rng: &mut Rng, meter: &Meter) -> Result<Tour, Stop> {
        let tour = match &self.source {
            Source::All(tours) => return Ok(tours[rng.below(tours.len())].clone()),
            Source::One(tour) if self.scope.rules.is_empty() => self.rerouted(tour, rng, meter)?,
            Source::One(tour) => self.narrowed(tour, rng, meter)?,
        };
        Ok(self.image(&tour, rng).unwrap_or(tour))
    }

    /// Reverses stretches of the path, wherever that leaves it a path.
    fn rerouted(&self, tour: &Tour, rng: &mut Rng, meter: &Meter) -> Result<Tour, Stop> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = &self.scope;
        let graph = Graph::new(board, meter)?;
        let size = graph.node_count();
        if size < 3 {
            return Ok(tour.clone());
        }
        let keeps_keys = |nodes: &[u32]| {
            let (first, last) = (nodes[0], nodes[size - 1]);
            closed.admits(graph.neighbours(first).contains(&last))
                && start.is_none_or(|start| start == graph.square(first))
                && end.is_none_or(|end| end == graph.square(last))
        };
        let mut kept = Vec::from_iter(tour.squares().iter().map(|&it| graph.node(it)));

        // An end joins one of its neighbours, and that square's next step becomes the end. The path
        // may leave the scope for a while, so the last one inside it is kept.
        let mut route = Route::new(&graph, kept.clone());
        while route.goes_on(meter)? {
            let is_first = start.is_none() && (end.is_some() || rng.below(2) == 0);
            let met = route.neighbour_of(if is_first { 0 } else { size - 1 }, rng);
            route.reverse(if is_first { 0..met } else { met + 1..size });
            if keeps_keys(&route.nodes) {
                route.moved += size / 8;
                kept.clone_from(&route.nodes);
            }
        }

        // Two moves give way to the other sides of their rhombus. That keeps the ends, so it also
        // works on a board so large that an end never finds its way back.
        let mut route = Route::new(&graph, kept);
        while route.goes_on(meter)? {
            let one = rng.below(size);
            let other = route.neighbour_of(one, rng);
            let (low, high) = (one.min(other) + 1, one.max(other) + 1);
            if high < size && (graph.neighbours(route.nodes[low])).contains(&route.nodes[high]) {
                route.reverse(low..high);
            }
        }
        let squares = route.nodes.iter().map(|&node| graph.square(node));
        checked(&self.scope, squares.collect())
    }

    /// Rules rarely survive a change to the path, so the search is steered by random clues instead.
    fn narrowed(&self, tour: &Tour, rng: &mut Rng, meter: &Meter) -> Result<Tour, Stop> {
        let (mut scope, mut tour) = (self.scope.clone(), tour.clone());
        let size = tour.squares().len();
        for attempt in 0..CLUES_TRIED {
            let index = if attempt < 2 { 0 } else { rng.below(size) };
            // Steps of one parity tend to share a colour.
            let alike = index % 2 + 2 * rng.below((size - index % 2).div_ceil(2));
            let mut narrower = scope.clone();
            let clues = &mut narrower.rules.clues;
            clues.push((index as u32 + 1, tour.squares()[alike]));
            clues.sort_unstable();
            clues.dedup();
            let glance = meter.glance(WORK_FOR_A_CLUE).unwatched();
            if let Some(Some(found)) = briefly(find(&narrower, &glance))? {
                (scope, tour) = (narrower, found);
            }
        }
        Ok(tour)
    }

    /// The tour turned, reflected, reversed or renumbered, in a way that the scope admits.
    fn image(&self, tour: &Tour, rng: &mut Rng) -> Option<Tour> {
        let (symmetries, squares) = (tour.board().symmetries(), tour.squares());
        let size = squares.len();
        (0..IMAGES_TRIED).find_map(|attempt| {
            let (symmetry, is_reversed) = (symmetries[rng.below(symmetries.len())], rng.below(2));
            let may_shift = tour.is_closed() && attempt < IMAGES_TRIED / 4;
            let shift = if may_shift { rng.below(size) } else { 0 };
            let at = |index: usize| {
                let index = [index, size - 1 - index][is_reversed];
                symmetry.apply(squares[(index + shift) % size])
            };
            let keeps = |given: Option<Square>, index| given.is_none_or(|it| it == at(index));
            (keeps(self.scope.start, 0) && keeps(self.scope.end, size - 1))
                .then(|| checked(&self.scope, (0..size).map(at).collect()).ok())?
        })
    }
}

/// The result of a search that was free to give up.
fn briefly<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Effort | Stop::TooMany(_) | Stop::Unhandled(_)) => Ok(None),
        result => result.map(Some),
    }
}

/// A path through every node, which knows where each one stands in it.
struct Route<'a> {
    graph: &'a Graph,
    nodes: Vec<u32>,
    places: Vec<u32>,
    changes: usize,
    moved: usize,
}

impl<'a> Route<'a> {
    fn new(graph: &'a Graph, nodes: Vec<u32>) -> Self {
        let mut places = vec![0; nodes.len()];
        for (place, &node) in (0..).zip(&nodes) {
            places[node as usize] = place;
        }
        Self {
            graph,
            nodes,
            places,
            changes: 0,
            moved: 0,
        }
    }

    fn goes_on(&mut self, meter: &Meter) -> Result<bool, Stop> {
        meter.poll(self.changes)?;
        self.changes += 1;
        self.moved += 1;
        Ok(self.changes <= CHANGES_A_SQUARE * self.nodes.len() && self.moved < MOST_SQUARES_MOVED)
    }

    /// The place of a random neighbour of the node at a place.
    fn neighbour_of(&self, place: usize, rng: &mut Rng) -> usize {
        let neighbours = self.graph.neighbours(self.nodes[place]);
        self.places[neighbours[rng.below(neighbours.len())] as usize] as usize
    }

    fn reverse(&mut self, stretch: std::ops::Range<usize>) {
        self.nodes[stretch.clone()].reverse();
        self.moved += stretch.len();
        for place in stretch {
            self.places[self.nodes[place] as usize] = place as u32;
        }
    }
}

/// Like [`decide`], but a seed chooses among the tours.
pub(crate) fn decide_by_seed(
    scope: &Scope,
    seed: Option<u64>,
    meter: &Meter,
) -> Result<Answer, Stop> {
    match (decide(scope, meter)?, seed) {
        (Answer::Found(first), Some(seed)) => {
            let variety = Variety::new(scope, first, meter)?;
            variety.draw(&mut Rng::of(seed), meter).map(Answer::Found)
        }
        (answer, _) => Ok(answer),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::scope::ScopeKeys;

    fn drawn(keys: &str, draws: usize) -> Vec<Tour> {
        let (scope, meter) = (ScopeKeys::typed(keys).scope().unwrap(), Meter::unlimited());
        let first = find(&scope, &meter).unwrap().unwrap();
        let variety = Variety::new(&scope, first, &meter).unwrap();
        let draw = |seed| variety.draw(&mut Rng::of(seed), &meter).unwrap();
        let tours = Vec::from_iter((0..draws).map(draw));
        assert!(tours.iter().all(|tour| scope.admits(tour)), "{keys}");
        assert_eq!(tours[0], draw(0), "{keys}");
        tours
    }

    #[test]
    fn seeds_give_different_lines_in_every_kind_of_scope() {
        for keys in [
            "6x6",
            "8x8 closed=true",
            "8x8 closed=false end=d4",
            "8x8 start=a1 end=h1",
            "8x8 closed=true start=a1 end=b3",
            "3x20 closed=true",
            "7x7 holes=d4",
            "7x8 wrap=both",
            "7x7 piece=king",
            "20x20 start=a1 end=b1",
            "6x6 clues=10:c3",
            "6x6 rule=warnsdorff",
        ] {
            let lines = drawn(keys, 8).into_iter().map(|it| it.path().fingerprint());
            assert!(BTreeSet::from_iter(lines).len() >= 7, "{keys}");
        }
    }

    #[test]
    fn every_tour_of_a_small_board_is_drawn() {
        for (keys, count) in [("3x4", 16), ("1x1", 1), ("1x2 piece=wazir", 2)] {
            let tours = drawn(keys, 200);
            let different = BTreeSet::from_iter(tours.iter().map(Tour::squares));
            assert_eq!(different.len(), count, "{keys}");
        }
    }

    #[test]
    fn tours_start_all_over_the_board() {
        let starts = BTreeSet::from_iter(drawn("6x6", 300).iter().map(Tour::start));
        assert!(starts.len() >= 32, "{starts:?}");
    }
}
