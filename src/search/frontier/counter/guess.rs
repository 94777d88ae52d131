//! A guess at how many states a sweep makes. It steers the plan, and no count depends on it.
//!
//! States are fewer than the ways to choose the edges so far, and fewer than the patterns and pairings
//! that the frontier could hold. Only arithmetic and square roots are used, which are the same on every
//! machine, so that all choose the same plan.

use super::half::{Half, Progress, Stage};
use super::network::Node;
use super::step::WIDEST;

/// Only about one pattern in this many has the right number of edges on each colour.
const BALANCED: f64 = 5.0;

/// The chances that a node has 0, 1 or 2 edges, taken to be independent of other nodes'.
type Chances = [f64; 3];

/// After each step, how many of the side's nodes are settled, and about how many states there are.
/// Nothing if the sweep is too wide.
pub fn layers(half: &Half) -> Option<Vec<(usize, f64)>> {
    let (mut layers, mut ways) = (Vec::new(), 1.0);
    let mut chances = vec![[1.0, 0.0, 0.0]; half.network.size];
    half.walk(|stage, progress| {
        ways = (ways * growth(stage, progress, &mut chances)).clamp(1.0, 1e30);
        let staying = &progress.frontier[..progress.frontier.len() - usize::from(stage.leaves)];
        let most = most_states(staying.iter().map(|&node| chances[node as usize]));
        let root = 1.0 / (1.0 / ways.sqrt() + 1.0 / most.sqrt());
        layers.push((progress.settled, root * root));
    })?;
    Some(layers)
}

/// By how much a stage multiplies the ways. It brings the chances up to date.
fn growth(stage: &Stage, progress: &Progress, chances: &mut [Chances]) -> f64 {
    let room = |chances: &[Chances], node: Node| 1.0 - chances[node as usize][2];
    let (mut growth, mut touched) = (1.0, Vec::new());
    if let Some(&leaver) = progress.frontier.last().filter(|_| stage.leaves) {
        let others = || stage.edges.iter().map(|edge| edge.other(leaver));
        let rooms = others().map(|node| room(chances, node));
        let (ones, twos) = rooms.fold((0.0, 0.0), |(ones, twos), room| {
            (ones + room, twos + ones * room)
        });
        let had = chances[leaver as usize];
        growth = had[2] + had[1] * ones + had[0] * twos;
        for node in others() {
            let with = had[1] + had[0] * (ones - room(chances, node));
            touched.push((node, growth - with * room(chances, node), with));
        }
    } else {
        for edge in &stage.edges {
            let [one, other] = edge.ends.map(|node| room(chances, node));
            touched.extend([(edge.ends[0], 1.0, other), (edge.ends[1], 1.0, one)]);
            growth *= 1.0 + one * other;
        }
    }
    for (node, without, with) in touched {
        let [none, one, two] = chances[node as usize];
        let all = [
            none * without,
            one * without + none * with,
            two * without + one * with,
        ];
        chances[node as usize] = scaled(all.map(|chance| chance.max(0.0)));
    }
    for &node in &progress.frontier[..progress.frontier.len() - usize::from(stage.leaves)] {
        let own = &mut chances[node as usize];
        let allowed = [0, 1, 2].map(|edges| own[edges] * f64::from(progress.allows(node, edges)));
        growth *= allowed.iter().sum::<f64>();
        *own = scaled(allowed);
    }
    growth
}

fn scaled(chances: Chances) -> Chances {
    let sum = chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    chances.map(|chance| chance / sum)
}

/// How many states these nodes could have between them.
fn most_states(nodes: impl Iterator<Item = Chances>) -> f64 {
    // How many patterns have each number of ends.
    let mut patterns = [0.0; WIDEST + 1];
    patterns[0] = 1.0;
    for (before, chances) in nodes.enumerate() {
        let [none, one, two] = chances.map(|chance| f64::from(chance > 0.0));
        for ends in (0..=before).rev() {
            patterns[ends + 1] += patterns[ends] * one;
            patterns[ends] *= none + two;
        }
    }
    let (mut states, mut pairings) = (0.0, 1.0);
    for ends in (0..=WIDEST).step_by(2) {
        states += patterns[ends] * pairings;
        pairings *= (ends + 1) as f64;
    }
    1.0 + states / BALANCED
}
