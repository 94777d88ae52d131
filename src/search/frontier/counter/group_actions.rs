//! The ways in which a group of a board's symmetries can keep a loop.
//!
//! Seen from along the loop, a symmetry either turns it or reverses it. Those that turn it form a
//! cyclic group, and they are all or half of those that keep it.

use super::network::Image;

/// Some of a board's at most eight symmetries, a bit each. The lowest is the identity.
pub type Members = u8;

pub struct Group<'a> {
    pub images: &'a [Image],
    products: Vec<Vec<usize>>,
}

/// A subgroup that keeps a loop, and those of its members that keep the loop's direction too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Action {
    pub all: Members,
    pub turning: Members,
}

impl Action {
    /// The action of one symmetry that reverses a loop or a path.
    pub fn reversal(member: usize) -> Self {
        let all = 1 | 1 << member;
        Self { all, turning: 1 }
    }

    pub fn order(self) -> u32 {
        self.all.count_ones()
    }

    pub fn reversing(self) -> Members {
        self.all & !self.turning
    }

    /// Whether every loop that is kept in the other way is kept in this way too.
    pub fn is_part_of(self, other: Self) -> bool {
        other.all & self.all == self.all && other.turning & self.all == self.turning
    }
}

pub fn each(members: Members) -> impl Iterator<Item = usize> + Clone {
    (0..8).filter(move |member| members >> member & 1 == 1)
}

impl<'a> Group<'a> {
    pub fn new(images: &'a [Image]) -> Self {
        let product = |one: &Image, other: &Image| {
            let both = || other.iter().map(|&node| &one[node as usize]);
            let product = images.iter().position(|image| both().eq(image));
            product.expect("the symmetries form a group")
        };
        let row = |one| images.iter().map(|other| product(one, other)).collect();
        let products = images.iter().map(row).collect();
        Self { images, products }
    }

    /// The symmetries of order two.
    pub fn involutions(&self) -> impl Iterator<Item = usize> {
        (1..self.images.len()).filter(|&member| self.products[member][member] == 0)
    }

    /// Every action, those of larger groups first.
    pub fn actions(&self) -> Vec<Action> {
        let sets = (1..1_u16 << self.images.len()).map(|set| set as Members);
        let is_closed = |&set: &Members| each(set).all(|one| self.times(one, set) == set);
        let cyclic = (0..self.images.len()).map(|member| self.powers(member));
        let mut cyclic = Vec::from_iter(cyclic);
        cyclic.sort_unstable();
        cyclic.dedup();
        let mut actions = Vec::new();
        for all in sets.filter(is_closed) {
            for &turning in cyclic.iter().filter(|&&turning| turning & !all == 0) {
                let action = Action { all, turning };
                let is_reversal = |member: usize| self.products[member][member] == 0;
                if action.order() <= 2 * turning.count_ones()
                    && each(action.reversing()).all(is_reversal)
                {
                    actions.push(action);
                }
            }
        }
        actions.sort_by_key(|action| !action.order());
        actions
    }

    /// Half of an action's turning members: those that go an even number of its least turns.
    pub fn even_turns(&self, action: Action) -> Members {
        let squares = each(action.turning).map(|member| self.products[member][member]);
        squares.fold(0, |set, square| set | 1 << square)
    }

    pub fn times(&self, member: usize, set: Members) -> Members {
        each(set).fold(0, |all, other| all | 1 << self.products[member][other])
    }

    fn powers(&self, member: usize) -> Members {
        (0..4).fold(1, |set, _| set | self.times(member, set))
    }
}
