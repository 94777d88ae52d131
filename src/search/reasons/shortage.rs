//! Squares that need more moves than their neighbours can give, found by a failed matching.

use crate::budget::{Meter, Stop};
use crate::proof::CaseState;

/// Of this many sets that fall short, the smallest is kept.
const SETS_COMPARED: usize = 8;

/// Each node asks its neighbours for the moves that it needs, and gives as many as it asks for.
struct Matching<'a> {
    state: &'a CaseState<'a>,
    /// For each link, whether its first node takes it, and whether its second does.
    taken: Vec<[bool; 2]>,
    spare: Vec<usize>,
    /// The search in which each node was last met, as a taker and as a giver, and by which link.
    met: [Vec<(u32, u32)>; 2],
    search: u32,
}

pub fn find(state: &CaseState, meter: &Meter) -> Result<Option<Vec<u32>>, Stop> {
    let nodes = 0..state.network.around.len() as u32;
    let mut matching = Matching {
        state,
        taken: vec![[false; 2]; state.network.links.len()],
        spare: nodes.clone().map(|node| state.need(node)).collect(),
        met: [0; 2].map(|_| vec![(0, 0); nodes.len()]),
        search: 0,
    };
    let (mut failures, mut work) = (Vec::new(), 0);
    for node in nodes.flat_map(|node| std::iter::repeat_n(node, state.need(node))) {
        let (is_served, takers) = matching.serve(node);
        work += takers.len() as u64;
        if work > 1000 {
            meter.spend(std::mem::take(&mut work))?;
        }
        failures.extend((!is_served).then_some(takers));
        if failures.len() == SETS_COMPARED {
            break;
        }
    }
    Ok(failures.into_iter().min_by_key(Vec::len))
}

impl Matching<'_> {
    fn is_taken(&mut self, link: u32, taker: u32) -> &mut bool {
        &mut self.taken[link as usize]
            [usize::from(self.state.network.links[link as usize][1] == taker)]
    }

    fn meets(&mut self, side: usize, node: u32, link: u32) -> bool {
        let met = &mut self.met[side][node as usize];
        let is_new = met.0 != self.search;
        if is_new {
            *met = (self.search, link);
        }
        is_new
    }

    /// Gets a node one more move, if need be by having others change theirs. If that fails, the
    /// takers that were asked need more than all their neighbours have.
    fn serve(&mut self, first: u32) -> (bool, Vec<u32>) {
        let (state, network) = (self.state, self.state.network);
        self.search += 1;
        self.meets(0, first, 0);
        let (mut takers, mut done) = (vec![first], 0);
        while let Some(&taker) = takers.get(done) {
            done += 1;
            for link in state.links(taker, None) {
                let giver = network.across(link, taker);
                if *self.is_taken(link, taker) || !self.meets(1, giver, link) {
                    continue;
                }
                if self.spare[giver as usize] > 0 {
                    self.hand_back(giver, first);
                    return (true, takers);
                }
                for held in state.links(giver, None) {
                    let holder = network.across(held, giver);
                    if *self.is_taken(held, holder) && self.meets(0, holder, held) {
                        takers.push(holder);
                    }
                }
            }
        }
        (false, takers)
    }

    /// Each taker on the way takes a new link and gives up the one by which it was reached.
    fn hand_back(&mut self, mut giver: u32, first: u32) {
        self.spare[giver as usize] -= 1;
        loop {
            let link = self.met[1][giver as usize].1;
            let taker = self.state.network.across(link, giver);
            *self.is_taken(link, taker) = true;
            if taker == first {
                return;
            }
            let held = self.met[0][taker as usize].1;
            *self.is_taken(held, taker) = false;
            giver = self.state.network.across(held, taker);
        }
    }
}
