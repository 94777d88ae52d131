//! How a base grows, one picture to a sentence.

use super::obstruction::ROOMY_SIDE;
use super::{Explanation, Ink, MOST_SQUARES_DRAWN, Mark, Sketch, Step, Stroke, bead, dots, lines};
use crate::board::Square;
use crate::budget::Meter;
use crate::proof::theorem::{Induction, Link, Placed, Role};
use crate::tour::Tour;
use crate::words::{self, counted};

/// On a longer board the squares are too small to number.
const LONGEST_NUMBERED: u32 = 14;

/// The steps of the base that shows most, and is the easiest to follow.
pub fn induction<'a>(inductions: impl IntoIterator<Item = &'a Induction>) -> Vec<Explanation> {
    let rank = |induction: &&Induction| {
        let (blocks, board) = (induction.blocks(), induction.base().board());
        let all = blocks.up.iter().chain(&blocks.right);
        let chains: usize = all.map(|block| block.chains.len()).sum();
        let longest = board.rows().max(board.cols());
        let is_thin = board.rows().min(board.cols()) < ROOMY_SIDE;
        (blocks.inner.is_empty(), is_thin, chains, longest)
    };
    let Some(induction) = inductions.into_iter().min_by_key(rank) else {
        return Vec::new();
    };
    match (&induction.blocks().up[..], &induction.blocks().right[..]) {
        ([], []) => Vec::new(),
        ([], _) => vec![one_way(induction, Role::Right)],
        (_, []) => vec![one_way(induction, Role::Up)],
        _ => vec![one_way(induction, Role::Right), both_ways(induction)],
    }
}

/// The links of one of an induction's tours.
pub(super) fn links(induction: &Induction, tour: &Tour) -> Vec<Link> {
    let closing = (induction.is_loop()).then(|| Link::new(tour.end(), tour.start()));
    Link::along(tour.squares()).chain(closing).collect()
}

fn one_way(induction: &Induction, role: Role) -> Explanation {
    let (title, noun) = match role {
        Role::Up => ("The step upwards", "row"),
        Role::Right | Role::Inner => ("The step sideways", "column"),
    };
    let steps = |count: usize| role.orient_size((0, count));
    let pictures = || {
        let (first, second) = (
            Growth::new(induction, steps(0), steps(1))?,
            ports(&added(induction, steps(1), steps(2))),
        );
        let longest = first.longest();
        let (cut, added) = (first.ports.len(), induction.blocks().of(role)[0].length);
        let squares = counted(
            first.new.squares().len() - first.old.squares().len(),
            "new square",
        );
        let captions = [
            format!(
                "The base is a {} with {}.",
                name(induction, &first.old),
                named(&first.ports)
            ),
            format!(
                "Cut {}, and add {}.",
                if cut == 1 { "that link" } else { "those links" },
                counted(added as usize, noun)
            ),
            match cut {
                1 => format!("A chain joins the loose ends, by way of the {squares}."),
                _ => {
                    format!("Each link gives way to a chain. The {cut} chains share the {squares}.")
                }
            },
            format!(
                "That is a {}. It has {}, where the next block fits.",
                name(induction, &first.new),
                named(&second)
            ),
        ];
        let sketches = [
            first.before(longest),
            first.cut(longest),
            first.chains(longest),
            first.after(&second, longest),
        ];
        Some(captioned(captions, sketches))
    };
    let others = match induction.blocks().of(role).len() {
        1 => "",
        _ => "With its other blocks too, ",
    };
    let reach = format!(
        "{others}this base gives tours with {} {noun}s",
        induction.sides(role)
    );
    Explanation {
        title: title.into(),
        purpose: format!("How a tour of {} grows.", induction.base().board().size()),
        steps: pictures().unwrap_or_default(),
        conclusion: format!(
            "Each block leaves the links that the next one needs, so the step can be repeated for ever. {}",
            words::sentence(&reach)
        ),
    }
}

fn both_ways(induction: &Induction) -> Explanation {
    let pictures = || {
        let up = Growth::new(induction, (0, 0), (1, 0))?;
        let right = Growth::new(induction, (1, 0), (1, 1))?;
        let (above, longest) = (ports(&added(induction, (1, 0), (2, 0))), right.longest());
        let captions = [
            format!("The same base also has {}.", named(&up.ports)),
            format!(
                "A block of {} fits there. The next can go on top, at {}.",
                counted(up.blocks[0].rows as usize, "row"),
                words::list(&above, "and")
            ),
            format!(
                "The base, and each block above it, keeps links for widening: here {}.",
                words::list(&right.ports, "and")
            ),
            format!(
                "So each gets a block beside it, which makes a {}.",
                name(induction, &right.new)
            ),
        ];
        let sketches = [
            up.before(longest),
            up.after(&above, longest),
            right.before(longest),
            right.after(&[], longest),
        ];
        Some(captioned(captions, sketches))
    };
    Explanation {
        title: "The step upwards".into(),
        purpose: "How it grows both ways.".into(),
        steps: pictures().unwrap_or_default(),
        conclusion: format!(
            "Go up as often as needed, and then sideways. So this base gives a tour of every board with {} rows and {} columns.",
            induction.sides(Role::Up),
            induction.sides(Role::Right)
        ),
    }
}

fn captioned(captions: [String; 4], sketches: [Sketch; 4]) -> Vec<Step> {
    let steps = captions.into_iter().zip(sketches);
    (steps.map(|(caption, sketch)| Step { caption, sketch })).collect()
}

fn name(induction: &Induction, tour: &Tour) -> String {
    let closed = if induction.is_loop() { "closed " } else { "" };
    format!("{closed}tour of {}", tour.board().size())
}

fn named(links: &[Link]) -> String {
    let ending = if links.len() == 1 { "" } else { "s" };
    format!("the link{ending} {}", words::list(links, "and"))
}

/// How many steps up, and then how many to the right.
type Steps = (usize, usize);

/// The blocks that more steps add.
fn added(induction: &Induction, before: Steps, after: Steps) -> Vec<Placed> {
    let layout =
        |(up, right): Steps| Vec::from_iter(induction.layout(&vec![0; up], &vec![0; right]));
    layout(after).split_off(layout(before).len())
}

/// The links that some blocks replace.
fn ports(blocks: &[Placed]) -> Vec<Link> {
    let chains = blocks.iter().flat_map(|block| &block.chains);
    (chains.map(|chain| Link::new(chain[0], chain[chain.len() - 1]))).collect()
}

fn drawn(links: impl IntoIterator<Item = Link>, ink: Ink, stroke: Stroke) -> Vec<Mark> {
    let moves = links.into_iter().map(|Link(from, to)| (from, to));
    lines(moves, ink, stroke).collect()
}

/// Dots at their ends tell these links from the others without colour.
fn picked_out(links: &[Link]) -> Vec<Mark> {
    let mut marks = drawn(links.iter().copied(), Ink::Alert, Stroke::Heavy);
    marks.extend(loose_ends(links));
    marks
}

fn loose_ends(links: &[Link]) -> impl Iterator<Item = Mark> + '_ {
    let ends = links.iter().flat_map(|link| [link.0, link.1]);
    ends.map(|square| Mark::Ring {
        square,
        ink: Ink::Alert,
    })
}

/// One step: the tours before and after it, and what it adds and cuts.
struct Growth {
    old: Tour,
    new: Tour,
    blocks: Vec<Placed>,
    ports: Vec<Link>,
    /// The links that both tours have.
    kept: Vec<Link>,
    is_loop: bool,
}

impl Growth {
    /// Nothing if it is too large to draw.
    fn new(induction: &Induction, before: Steps, after: Steps) -> Option<Self> {
        let grow = |(up, right): Steps| {
            induction
                .grow(&vec![0; up], &vec![0; right], &Meter::unlimited())
                .ok()
        };
        let new = grow(after).filter(|new| new.board().cell_count() <= MOST_SQUARES_DRAWN)?;
        let (old, blocks) = (grow(before)?, added(induction, before, after));
        let (ports, mut kept) = (ports(&blocks), links(induction, &old));
        kept.retain(|link| !ports.contains(link));
        Some(Self {
            old,
            new,
            blocks,
            ports,
            kept,
            is_loop: induction.is_loop(),
        })
    }

    fn longest(&self) -> u32 {
        self.new.board().rows().max(self.new.board().cols())
    }

    fn sketch(&self, tour: &Tour, mut marks: Vec<Mark>, longest: u32) -> Sketch {
        if !self.is_loop {
            marks.extend(dots([tour.start(), tour.end()], Ink::Plain));
        }
        Sketch::Stage {
            board: tour.board().clone(),
            marks,
            longest,
        }
    }

    /// The new board with its blocks tinted, and what is left of the old tour.
    fn ground(&self, stroke: Stroke) -> Vec<Mark> {
        let mut marks = drawn(self.kept.iter().copied(), Ink::Quiet, stroke);
        marks.extend(self.blocks.iter().map(|block| Mark::Block {
            first: block.corner,
            last: Square::new(
                block.corner.file() + block.cols as i32 - 1,
                block.corner.rank() + block.rows as i32 - 1,
            ),
        }));
        marks
    }

    fn laid(&self) -> impl Iterator<Item = Link> + '_ {
        let chains = self.blocks.iter().flat_map(|block| &block.chains);
        chains.flat_map(|chain| Link::along(chain))
    }

    fn before(&self, longest: u32) -> Sketch {
        let mut marks = drawn(self.kept.iter().copied(), Ink::Main, Stroke::Thin);
        marks.extend(picked_out(&self.ports));
        self.sketch(&self.old, marks, longest)
    }

    fn cut(&self, longest: u32) -> Sketch {
        // A link over a seam that has moved is no move on the new board.
        let ports = self.ports.iter().copied();
        let ports = ports.filter(|link| self.new.board().is_move(link.0, link.1));
        let mut marks = self.ground(Stroke::Solid);
        marks.extend(drawn(ports, Ink::Alert, Stroke::Dotted));
        marks.extend(loose_ends(&self.ports));
        self.sketch(&self.new, marks, longest)
    }

    fn chains(&self, longest: u32) -> Sketch {
        let mut marks = self.ground(Stroke::Thin);
        marks.extend(drawn(self.laid(), Ink::Main, Stroke::Solid));
        marks.extend(loose_ends(&self.ports));
        let chains = self.blocks.iter().flat_map(|block| &block.chains);
        for (index, chain) in chains.enumerate().filter(|_| longest <= LONGEST_NUMBERED) {
            let new = (1..).zip(&chain[1..chain.len() - 1]);
            marks.extend(new.map(|(count, &at)| bead(at, count, Ink::Main, index % 2 == 1)));
        }
        self.sketch(&self.new, marks, longest)
    }

    fn after(&self, next: &[Link], longest: u32) -> Sketch {
        let mut marks = self.ground(Stroke::Solid);
        marks.extend(drawn(self.laid(), Ink::Main, Stroke::Thin));
        marks.extend(picked_out(next));
        self.sketch(&self.new, marks, longest)
    }
}
