//! A tour that is partly numbered, and all that follows from placing one more step.

use super::Step;
use super::lines::{Lines, Need};
use super::plan::Plan;
use super::roots::{Roots, StepMap};
use crate::scope::Closed;
use crate::search::steps::bits::{Bits, Node};

pub struct State<'a, const W: usize> {
    plan: &'a Plan<'a, W>,
    roots: &'a Roots<W>,
    pub marks: Marks<W>,
    /// Only the entries of placed steps mean anything, here and in `step_of`.
    pub square_of: Vec<Node>,
    step_of: Vec<Step>,
    needs: Vec<Need>,
    /// The placed steps, in the order of placing.
    trail: Vec<(Step, Node)>,
    step_map: Option<StepMap>,
    /// The lines that the step map exchanges, if it slides the tour half way round.
    folds: Vec<[usize; 2]>,
    /// The squares for even steps and for odd ones.
    by_parity: [Bits<W>; 2],
    /// The colour of the first step: 0 if it is that of square 0, or else 1.
    first_colour: usize,
    /// The squares for the last step.
    ends: Bits<W>,
}

/// The part of a state that is restored by copying.
#[derive(Clone, Copy)]
pub struct Marks<const W: usize> {
    left: Bits<W>,
    /// The empty squares, and those whose step lacks the one before or after it.
    pub usable: Bits<W>,
    placed: Bits<W>,
    /// Empty halves of dominoes whose other halves are filled.
    half_filled: Bits<W>,
    /// Whether the key steps of the pairing are placed, so that every further move is linked.
    is_linked: bool,
    /// The squares of `next` and later steps. It is kept only under Warnsdorff's rule.
    unvisited: Bits<W>,
    /// The earliest free step, and the latest.
    next: Step,
    last: Step,
    trail_length: usize,
}

/// What is to be chosen next.
#[derive(Clone, Copy)]
pub enum Choice {
    SquareOf(Step),
    StepOn(Node),
}

impl<const W: usize> Marks<W> {
    fn blank(plan: &Plan<W>) -> Self {
        Self {
            left: plan.layout.all,
            usable: plan.layout.all,
            placed: Bits::EMPTY,
            half_filled: Bits::EMPTY,
            is_linked: false,
            unvisited: plan.layout.all,
            next: 0,
            last: plan.size() - 1,
            trail_length: 0,
        }
    }
}

impl<'a, const W: usize> State<'a, W> {
    pub fn new(plan: &'a Plan<'a, W>, roots: &'a Roots<W>) -> Self {
        Self {
            plan,
            roots,
            marks: Marks::blank(plan),
            square_of: vec![0; plan.size() as usize],
            step_of: vec![0; plan.size() as usize],
            needs: plan.lines.blank.clone(),
            trail: Vec::new(),
            step_map: None,
            folds: Vec::new(),
            by_parity: [plan.layout.all; 2],
            first_colour: 0,
            ends: Bits::EMPTY,
        }
    }

    /// Starts afresh at a root, and says whether it may have a tour.
    fn open(&mut self, root: usize) -> bool {
        let (plan, layout, size) = (self.plan, &self.plan.layout, self.plan.size());
        self.restore(&Marks::blank(plan));
        let (opening, step_map) = self.roots.get(root);
        let even = layout.colour_of(opening.start);
        self.by_parity = even.map_or([layout.all; 2], |even| [even, layout.all - even]);
        self.first_colour = usize::from(!self.by_parity[0].contains(0));
        self.step_map = step_map;
        self.ends = opening.ends & self.by_parity[(size as usize - 1) % 2];
        if step_map.is_some_and(|step_map| step_map.needs_loop(size)) {
            self.ends = self.ends & layout.moves(opening.start);
        }
        let slide = step_map.filter(|step_map| step_map.is_half_slide(size));
        let folds =
            |step_map: StepMap| plan.lines.exchanged_by(&layout.symmetries[step_map.motion]);
        self.folds = slide.map(folds).unwrap_or_default();
        even.is_none_or(|even| even.len() == size.div_ceil(2))
            && plan.lines.allow(even.map(|even| layout.all - even))
            && self.put(0, opening.start)
            && plan.given.iter().all(|&(step, node)| self.put(step, node))
            && self.settle(Bits::EMPTY, layout.all)
    }

    /// Opens a root and makes some choices, and says whether that may lead to a tour.
    pub fn resume(&mut self, root: usize, choices: &[(Step, Node)]) -> bool {
        self.open(root) && choices.iter().all(|&(step, node)| self.place(step, node))
    }

    #[inline]
    pub fn restore(&mut self, marks: &Marks<W>) {
        for &(step, node) in &self.trail[marks.trail_length..] {
            let colour = self.first_colour ^ step as usize;
            (self.plan.lines).enter(&mut self.needs, step, node, colour, -1);
        }
        self.trail.truncate(marks.trail_length);
        self.marks = *marks;
    }

    #[inline]
    pub fn is_complete(&self) -> bool {
        self.marks.left.is_empty()
    }

    /// Places a step and whatever it forces. After a failure the state must be restored.
    #[inline]
    pub fn place(&mut self, step: Step, node: Node) -> bool {
        let usable = self.marks.usable;
        self.put(step, node) && self.settle(usable, Bits::EMPTY)
    }

    /// Where a step may lie.
    fn homes(&self, step: Step) -> Bits<W> {
        let free = self.marks.left & self.by_parity[step as usize % 2];
        match self.marks.placed.contains(step) {
            true => Bits::from_iter([self.square_of[step as usize]]),
            false if step + 1 == self.plan.size() => free & self.ends,
            false => free,
        }
    }

    /// The moves from a square that a step yet to be placed can make or receive.
    #[inline]
    fn moves(&self, from: Node) -> Bits<W> {
        match &self.plan.pairing {
            Some(pairing) if self.marks.is_linked => pairing.linked[from as usize],
            _ => self.plan.layout.moves(from),
        }
    }

    #[inline]
    fn colour(&self, step: Step) -> usize {
        self.first_colour ^ step as usize
    }

    /// Places one step, unless that is at odds with those already placed.
    #[inline]
    fn put(&mut self, step: Step, node: Node) -> bool {
        if step >= self.plan.size() {
            return false;
        } else if self.marks.placed.contains(step) {
            return self.square_of[step as usize] == node;
        } else if !self.fits(step, node) {
            return false;
        }
        let (plan, colour) = (self.plan, self.colour(step));
        (self.square_of[step as usize], self.step_of[node as usize]) = (node, step);
        self.trail.push((step, node));
        plan.lines.enter(&mut self.needs, step, node, colour, 1);
        let marks = &mut self.marks;
        marks.left.remove(node);
        marks.placed.insert(step);
        if let Some(&mate) = plan.mates.get(node as usize) {
            marks.half_filled.insert(mate);
            marks.half_filled = marks.half_filled & marks.left;
        }
        while marks.last > 0 && marks.placed.contains(marks.last) {
            marks.last -= 1;
        }
        let is_settled = |step: Step| step >= plan.size() || marks.placed.contains(step);
        let [far_before, before, after, far_after] =
            [-2, -1, 1, 2].map(|offset| is_settled(step.wrapping_add_signed(offset)));
        if before && after {
            marks.usable.remove(node);
        }
        if before && far_before && step > 0 {
            marks.usable.remove(self.square_of[step as usize - 1]);
        }
        if after && far_after && step + 1 < plan.size() {
            marks.usable.remove(self.square_of[step as usize + 1]);
        }
        plan.required.is_empty()
            || (self.can_link(step)
                && self
                    .beside(step)
                    .into_iter()
                    .all(|step| self.can_link(step)))
    }

    /// The steps before and after one. The ends count as such, since a link between them closes the tour.
    fn beside(&self, step: Step) -> [Step; 2] {
        let size = self.plan.size();
        [(step + size - 1) % size, (step + 1) % size]
    }

    /// Whether each link of a step's square is made, or leads to an empty square with a free step for it.
    fn can_link(&self, step: Step) -> bool {
        if !self.marks.placed.contains(step) {
            return true;
        }
        let (mut unmade, mut free) = (
            self.plan.required[self.square_of[step as usize] as usize],
            0,
        );
        for other in self.beside(step) {
            match self.marks.placed.contains(other) {
                true => unmade.remove(self.square_of[other as usize]),
                false => free += 1,
            }
        }
        unmade.len() <= free && (unmade - self.marks.left).is_empty()
    }

    #[inline]
    fn fits(&self, step: Step, node: Node) -> bool {
        let (plan, marks) = (self.plan, &self.marks);
        let reaches = |other: Step| {
            plan.distance(node, self.square_of[other as usize]) <= other.abs_diff(step)
        };
        let adds_up = |&mate: &Node| {
            let sum = step + self.step_of[mate as usize] + 2;
            marks.left.contains(mate) || plan.scope.rules.pairs.contains(&sum)
        };
        (marks.left & self.by_parity[step as usize % 2]).contains(node)
            && (step + 1 < plan.size() || self.ends.contains(node))
            && marks.placed.before(step).is_none_or(reaches)
            && marks.placed.after(step).is_none_or(reaches)
            && plan.mates.get(node as usize).is_none_or(adds_up)
    }

    /// Draws consequences until there are no more. `usable` is as it was before the new steps, and
    /// `doubtful` holds any further squares that may be short of moves.
    #[inline]
    fn settle(&mut self, mut usable: Bits<W>, mut doubtful: Bits<W>) -> bool {
        while self.marks.trail_length < self.trail.len() {
            while let Some(&(step, node)) = self.trail.get(self.marks.trail_length) {
                self.marks.trail_length += 1;
                if !self.follow(step, node) {
                    return false;
                }
            }
            if let Some(pairing) = &self.plan.pairing
                && !self.marks.is_linked
                && (pairing.keys - self.marks.placed).is_empty()
            {
                (self.marks.is_linked, doubtful) = (true, self.marks.left);
            }
            for lost in (usable - self.marks.usable).nodes() {
                doubtful = doubtful | self.moves(lost);
            }
            usable = self.marks.usable;
            doubtful = doubtful & self.marks.left;
            // An empty square with no way out as well as in can only be the last.
            while let Some(node) = doubtful.pop() {
                let is_passable = (self.moves(node) & usable).has_several();
                if !is_passable && !self.put(self.plan.size() - 1, node) {
                    return false;
                }
            }
        }
        self.advance()
    }

    /// Places a step's image and its only partner, and completes any of its lines that now lacks one step.
    #[inline]
    fn follow(&mut self, step: Step, node: Node) -> bool {
        let plan = self.plan;
        if let Some(step_map) = self.step_map {
            let image = plan.layout.symmetries[step_map.motion][node as usize];
            if !self.put(step_map.apply(step, plan.size()), image) {
                return false;
            }
        }
        if let Some(pairing) = &plan.pairing {
            let (mut partners, mate) = (pairing.partners[step as usize], plan.mates[node as usize]);
            if !partners.has_several() && !partners.pop().is_some_and(|only| self.put(only, mate)) {
                return false;
            }
        }
        plan.lines.through(node).iter().all(|&line| {
            let last = self.marks.last;
            Lines::<W>::can_fill(&self.needs[line], last, self.colour(last))
                && (plan.lines.completion(&self.needs, line, self.marks.left))
                    .is_none_or(|(step, node)| self.put(step, node))
        })
    }

    /// Moves on to the earliest free step, judging those that it passes by Warnsdorff's rule.
    #[inline]
    fn advance(&mut self) -> bool {
        let (plan, marks) = (self.plan, &mut self.marks);
        while marks.next < plan.size() && marks.placed.contains(marks.next) {
            if plan.scope.rules.is_warnsdorff {
                let node = self.square_of[marks.next as usize];
                let from = self.square_of[..marks.next as usize].last();
                let allowed = from.map(|&from| plan.warnsdorff_moves(from, marks.unvisited));
                if allowed.is_some_and(|allowed| !allowed.contains(node)) {
                    return false;
                }
                marks.unvisited.remove(node);
            }
            marks.next += 1;
        }
        true
    }

    /// What to choose next in a state that is not complete, and the options worth trying.
    #[inline]
    pub fn choice(&self) -> (Choice, Bits<W>) {
        let (plan, marks, rules) = (self.plan, &self.marks, &self.plan.scope.rules);
        if let Some(pairing) = &plan.pairing {
            if let Some(node) = marks.half_filled.nodes().next() {
                let taken = self.step_of[plan.mates[node as usize] as usize];
                let steps = pairing.partners[taken as usize] - marks.placed;
                return (Choice::StepOn(node), steps);
            } else if pairing.is_rigid && !marks.is_linked && !rules.is_warnsdorff {
                return self.key_choice(pairing.keys - marks.placed);
            }
        }
        let mut ends = Bits::EMPTY;
        if marks.last + 1 == plan.size() {
            ends = self.ends & marks.left;
            // A known end tightens every line sum, and a loop has few ends to try.
            let pays = rules.magic.is_some() || plan.scope.closed == Closed::Yes;
            if (pays && !rules.is_warnsdorff) || !ends.has_several() {
                return (Choice::SquareOf(marks.last), ends);
            }
        }
        (Choice::SquareOf(marks.next), self.next_squares(ends))
    }

    /// The key step with the fewest squares to try.
    fn key_choice(&self, keys: Bits<W>) -> (Choice, Bits<W>) {
        let squares = |key: Step| {
            let squares = self.homes(key).nodes();
            (
                key,
                Bits::from_iter(squares.filter(|&at| self.fits(key, at))),
            )
        };
        let fewest = keys.nodes().map(squares).min_by_key(|(_, at)| at.len());
        let (key, squares) = fewest.expect("a state is linked once its keys are placed");
        (Choice::SquareOf(key), squares)
    }

    /// The squares for the earliest free step, given those on which the tour may yet end.
    #[inline]
    fn next_squares(&self, ends: Bits<W>) -> Bits<W> {
        let (plan, marks) = (self.plan, &self.marks);
        let head = self.square_of[marks.next as usize - 1];
        let mut squares = self.moves(head) & marks.left;
        let (mut beyond, mut forced) = (marks.usable, Bits::EMPTY);
        beyond.remove(head);
        // Unless it is entered now, a square with one other move could not be left again.
        for node in (squares - ends).nodes() {
            if !(self.moves(node) & beyond).has_several() {
                forced.insert(node);
            }
        }
        if forced.has_several() {
            return Bits::EMPTY;
        } else if !forced.is_empty() {
            squares = forced;
        }
        if plan.scope.rules.is_warnsdorff {
            squares = squares & plan.warnsdorff_moves(head, marks.unvisited);
        }
        let bounds = [marks.next, marks.last, plan.size() / 2].map(Step::cast_signed);
        for &fold in &self.folds {
            squares = plan.lines.narrow_folded(&self.needs, fold, bounds, squares);
        }
        (plan.lines).narrow(&self.needs, marks.next, self.colour(marks.next), squares)
    }

    /// Whether a complete tour belongs to this root. One that several motions keep is the first's,
    /// and one that any keeps is no root's if it must have no symmetry.
    pub fn is_own(&self) -> bool {
        let (plan, tour) = (self.plan, &self.square_of);
        let closes = tour.len() >= 3 && plan.layout.moves(tour[0]).contains(tour[tour.len() - 1]);
        let keeps = |&motion: &usize| {
            let image = &plan.layout.symmetries[motion];
            let step = |node: Node| self.step_of[image[node as usize] as usize];
            let is_joined = |from, to| {
                let gap = step(from).abs_diff(step(to));
                gap == 1 || (closes && gap == plan.size() - 1)
            };
            tour.windows(2).all(|pair| is_joined(pair[0], pair[1]))
                && (!closes || is_joined(tour[0], tour[tour.len() - 1]))
        };
        let is_earlier = |motion: &&usize| {
            self.step_map
                .is_none_or(|step_map| step_map.motion != **motion)
        };
        !self.roots.motions.iter().take_while(is_earlier).any(keeps)
    }
}
