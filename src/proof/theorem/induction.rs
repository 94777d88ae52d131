//! The induction checker: a base and its blocks give a tour of every board that they reach.
//!
//! A chain leaves one end of a link, its *port*, and comes back at the other. A move is legal in
//! both directions, so the chain fits whichever way the tour runs. The chains share out the new
//! squares and nothing else changes, so the result is a tour again, with the same ends.
//!
//! All the up steps come first. Then each row of blocks is widened by itself: the base's by right
//! blocks, and the others by inner blocks.

use std::collections::{BTreeMap, BTreeSet};

use super::block::{Block, Blocks, Link, Role, shifted};
use super::flaw::{BlockId, Flaw};
use super::setting::Setting;
use crate::board::Square;
use crate::scope::Closed;
use crate::tour::Tour;
use crate::value::LARGEST_STEP;

/// Links that count from the growing edge, each with a block that needs it.
type Needs = BTreeMap<Link, BlockId>;

/// A base and blocks that have been checked.
#[derive(Clone, Debug)]
pub struct Induction {
    base: Tour,
    blocks: Blocks,
    /// The links of the base that the up blocks need, and those that the right blocks need.
    needs: [BTreeSet<Link>; 2],
    is_loop: bool,
}

impl Induction {
    pub fn check(setting: &Setting, base: Tour, blocks: Blocks) -> Result<Self, Vec<Flaw>> {
        let mut checker = Checker {
            setting,
            base: &base,
            blocks: &blocks,
            flaws: Vec::new(),
        };
        checker.check_scope().map_err(|flaw| vec![flaw])?;
        let roles = [Role::Up, Role::Right, Role::Inner];
        roles.iter().for_each(|&role| checker.check_chains(role));
        if !checker.flaws.is_empty() {
            return Err(checker.flaws);
        }
        let [up, right, inner] = roles.map(|role| checker.needs(role));
        checker.check_inner_ports(&inner, &up);
        let is_loop = checker.check_base(up.iter().chain(&right));
        if !checker.flaws.is_empty() {
            return Err(checker.flaws);
        }
        let size = checker.size();
        let on_base = |(link, (role, _)): (Link, BlockId)| link.map(|end| role.place(end, size));
        Ok(Self {
            needs: [up, right].map(|needs| needs.into_iter().map(on_base).collect()),
            base,
            blocks,
            is_loop,
        })
    }

    pub fn base(&self) -> &Tour {
        &self.base
    }

    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// The links of the base that the steps upwards need, and that they hand on.
    pub fn up_links(&self) -> &BTreeSet<Link> {
        &self.needs[0]
    }

    /// The same for the steps to the right.
    pub fn right_links(&self) -> &BTreeSet<Link> {
        &self.needs[1]
    }

    /// Whether the move from the base's end to its start counts as a link.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }
}

struct Checker<'a> {
    setting: &'a Setting,
    base: &'a Tour,
    blocks: &'a Blocks,
    flaws: Vec<Flaw>,
}

impl Checker<'_> {
    fn size(&self) -> (u32, u32) {
        (self.base.board().rows(), self.base.board().cols())
    }

    /// Whether the rows grow, and whether the columns do.
    fn grows(&self) -> (bool, bool) {
        (!self.blocks.up.is_empty(), !self.blocks.right.is_empty())
    }

    /// Whether two squares stay a move apart while these sides grow. Only a joined side that stays
    /// fixed is read modulo its length.
    fn is_move(&self, Link(one, other): Link, grows: (bool, bool)) -> bool {
        let ((rows, cols), joins) = (self.size(), self.setting.joins());
        let agrees = |gap: i32, leap: i32, is_ring: bool, side: u32| match is_ring {
            true => (gap - leap) % side as i32 == 0,
            false => gap == leap,
        };
        self.setting.piece.offsets().iter().any(|&(files, ranks)| {
            agrees(other.rank() - one.rank(), ranks, joins.0 && !grows.0, rows)
                && agrees(other.file() - one.file(), files, joins.1 && !grows.1, cols)
        })
    }

    /// The base is a tour of the scope, and so holds every named square. Growth keeps each key.
    fn check_scope(&self) -> Result<(), Flaw> {
        let ((rows, cols), grows, joins) = (self.size(), self.grows(), self.setting.joins());
        if !(self.setting.scope(rows, cols)).is_ok_and(|scope| scope.admits(self.base)) {
            return Err(Flaw::Base);
        }
        if self.setting.has_rules {
            return Err(Flaw::Unkept("a rule about the tour"));
        }
        // The ends stay where they are. They can come to close only over a seam that moves, or
        // because two squares were too few to count as closed.
        let may_close = (grows.0 && joins.0)
            || (grows.1 && joins.1)
            || ((grows.0 || grows.1) && self.base.squares().len() == 2);
        if self.setting.closed == Closed::No && may_close {
            return Err(Flaw::Unkept("closed: false"));
        }
        let Blocks { up, right, inner } = self.blocks;
        let fit = match (&up[..], &right[..], &inner[..]) {
            ([_], [right], [inner]) => right.length == inner.length,
            ([], _, []) | (_, [], []) => true,
            _ => false,
        };
        let mut lengths = up.iter().chain(right).map(|block| block.length);
        match fit && lengths.all(|length| (1..=LARGEST_STEP).contains(&length)) {
            true => Ok(()),
            false => Err(Flaw::Misfit),
        }
    }

    /// The chains of each block cover it exactly once, by legal moves, between old squares.
    fn check_chains(&mut self, role: Role) {
        for (index, Block { length, chains }) in self.blocks.of(role).iter().enumerate() {
            let height = match role {
                Role::Inner => self.blocks.up[0].length,
                Role::Up | Role::Right => role.orient_size(self.size()).0,
            };
            let has_seam = role.orient_size(self.setting.joins()).1;
            let is_level = |square: &Square| (0..height as i32).contains(&square.rank());
            let is_new = |square: &Square| (0..*length as i32).contains(&square.file());
            let is_old = |end: &Square| end.file() < 0 || (has_seam && !is_new(end));
            let mut seen = BTreeSet::new();
            let is_sound = chains.iter().all(|chain| match &chain[..] {
                [first, new @ .., last] if !new.is_empty() && chain.iter().all(is_level) => {
                    (is_old(first) && is_old(last) && first.file().min(last.file()) < 0)
                        && new
                            .iter()
                            .all(|square| is_new(square) && seen.insert(square))
                }
                _ => false,
            });
            if !is_sound || seen.len() as u64 != u64::from(height) * u64::from(*length) {
                self.flaws.push(Flaw::Cover((role, index)));
                continue;
            }
            for pair in chains.iter().flat_map(|chain| chain.windows(2)) {
                let link = Link::new(role.orient(pair[0]), role.orient(pair[1]));
                if !self.is_move(link, self.grows()) {
                    (self.flaws).push(Flaw::Illegal((role, index), pair[0], pair[1]));
                }
            }
        }
    }

    /// The induction hypothesis: the least set of links that lets every step follow every other.
    ///
    /// After a step, a needed link is there if the step laid it, or if it was there before, nearer
    /// the edge, and was not replaced. Then that earlier link is needed too. Links only come nearer
    /// the edge in this way, so the set is finite.
    fn needs(&mut self, role: Role) -> Needs {
        let blocks = self.blocks.of(role);
        let (mut ports, mut laid, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
        for (index, block) in blocks.iter().enumerate() {
            let mut own = BTreeSet::new();
            let twice = block.ports().filter(|&port| !own.insert(port));
            self.flaws.extend(twice.map(Flaw::Shared));
            waiting.splice(..0, block.ports().map(|port| (port, (role, index))));
            ports.push(own);
            laid.push(BTreeSet::from_iter(block.laid()));
        }
        // A link that a chain lays over the seam is too long once the board grows again.
        let crossing = laid.iter().flatten().filter(|link| link.1.file() >= 0);
        let kept = crossing.filter(|link| ports.iter().any(|own| !own.contains(link)));
        self.flaws.extend(kept.copied().map(Flaw::Seam));

        let mut needs = Needs::new();
        while let Some((link, user)) = waiting.pop() {
            if needs.contains_key(&link) {
                continue;
            }
            needs.insert(link, user);
            for index in (0..blocks.len()).filter(|&index| !laid[index].contains(&link)) {
                let old = link.map(|end| shifted(end, blocks[index].length as i32));
                match old.1.file() < 0 && !ports[index].contains(&old) {
                    true => waiting.push((old, user)),
                    false => self.flaws.push(Flaw::NotLaid((role, index), user, link)),
                }
            }
        }
        needs
    }

    /// Each up block lays what the inner blocks need, and the next up blocks leave it alone.
    fn check_inner_ports(&mut self, inner: &Needs, up_needs: &Needs) {
        for up in &self.blocks.up {
            let (laid, cols) = (BTreeSet::from_iter(up.laid()), self.size().1 as i32);
            for (&link, &user) in inner {
                let seen_from_the_top = |end| Role::Up.orient(shifted(end, cols));
                let link = link.map(|end| shifted(seen_from_the_top(end), -(up.length as i32)));
                if !laid.contains(&link) {
                    self.flaws.push(Flaw::Lacks(user, link));
                } else if up_needs.contains_key(&link) {
                    self.flaws.push(Flaw::Shared(link));
                }
            }
        }
    }

    /// The base has each needed link, no two of them are one, and none of its links is left across
    /// a seam that moves. Says whether the closing move is among its links.
    fn check_base<'a>(&mut self, needs: impl Iterator<Item = (&'a Link, &'a BlockId)>) -> bool {
        let size = self.size();
        let mut links = BTreeSet::from_iter(Link::along(self.base.squares()));
        let closing =
            (self.base.is_closed()).then(|| Link::new(self.base.end(), self.base.start()));
        // A chain in place of the closing move would give the tour another end.
        let spare = closing.filter(|_| self.setting.end.is_none());
        let mut taken = BTreeSet::new();
        for (&link, &user) in needs {
            let placed = link.map(|end| user.0.place(end, size));
            if !links.contains(&placed) && spare != Some(placed) {
                self.flaws.push(Flaw::Lacks(user, link));
            } else if !taken.insert(placed) {
                self.flaws.push(Flaw::Shared(placed));
            }
        }
        let closing =
            closing.filter(|link| self.setting.closed == Closed::Yes || taken.contains(link));
        links.extend(closing);

        let is_port = |role: Role, link: Link| {
            let replaces = |port: Link| port.map(|end| role.place(end, size)) == link;
            (self.blocks.of(role).iter()).all(|block| block.ports().any(replaces))
        };
        // Once a side has grown, each link is either gone or must do without that side's seam.
        let (up, right) = self.grows();
        let survives = |link: Link, grown: (bool, bool)| {
            self.is_move(link, grown)
                || (grown.0 && is_port(Role::Up, link))
                || (grown.1 && is_port(Role::Right, link))
        };
        let ways = [(up, false), (false, right), (up, right)];
        links.retain(|&link| !ways.iter().all(|&grown| survives(link, grown)));
        self.flaws.extend(links.into_iter().map(Flaw::Seam));
        closing.is_some()
    }
}
