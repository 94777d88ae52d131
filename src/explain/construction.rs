//! A step of a construction, before and after.

use super::{Explanation, Ink, MOST_SQUARES_DRAWN, Mark, Step, Stroke, bead, dots, lines};
use crate::board::Square;
use crate::budget::Meter;
use crate::construction::{Construction, Derivation, Detour};
use crate::proof::theorem::{Link, shifted};
use crate::tour::Tour;
use crate::words;

/// Shows one step of a construction at work on its first base.
pub fn growth(induction: &Construction, index: usize) -> Option<Explanation> {
    let step = &induction.steps()[index];
    let old = &induction.bases()[0];
    let new = induction
        .grow(
            &Derivation {
                base: 0,
                steps: vec![index],
            },
            &Meter::unlimited(),
        )
        .ok()?
        .tour;
    let scene = Widening {
        old,
        new: &new,
        width: step.width as i32,
        detours: &step.detours,
    };
    let mut steps = Vec::new();
    if new.board().cell_count() <= MOST_SQUARES_DRAWN {
        steps.push(scene.before());
        steps.extend((0..step.detours.len()).map(|detour| scene.detour(detour)));
        steps.push(scene.after());
    }
    let links = induction.links();
    Some(Explanation {
        title: words::counted(step.width as usize, "more column"),
        purpose: format!(
            "How {} grows a tour of {} into one of {}.",
            step.name,
            old.board().size(),
            new.board().size()
        ),
        steps,
        conclusion: format!(
            "If the old tour runs along a link the other way, the detour is walked backwards. The new tour has the link{} {}, as the old one did, so any step can follow.",
            if links.len() == 1 { "" } else { "s" },
            words::list(&links, "and"),
        ),
    })
}

struct Widening<'a> {
    old: &'a Tour,
    new: &'a Tour,
    width: i32,
    detours: &'a [Detour],
}

fn ink(detour: usize) -> Ink {
    [Ink::Main, Ink::Alert, Ink::Plain][detour % 3]
}

fn pairs(squares: &[Square]) -> impl Iterator<Item = (Square, Square)> + '_ {
    squares.windows(2).map(|pair| (pair[0], pair[1]))
}

fn link_name(detour: &Detour) -> String {
    format!("{0}–{0}′", detour.letter)
}

impl Widening<'_> {
    /// The links of the old tour that stay, moved `files` to the right.
    fn kept_links(&self, files: i32) -> impl Iterator<Item = Mark> + '_ {
        let is_kept = |&(from, to): &(Square, Square)| {
            let link = Link::new(shifted(from, self.width), shifted(to, self.width));
            self.detours
                .iter()
                .all(|detour| Link::new(detour.ends().0, detour.ends().1) != link)
        };
        let kept = pairs(self.old.squares()).filter(is_kept);
        lines(
            kept.map(move |(from, to)| (shifted(from, files), shifted(to, files))),
            Ink::Quiet,
            Stroke::Thin,
        )
    }

    /// The link that a detour replaces, moved `files` to the right of its place on the new board.
    fn link(&self, index: usize, files: i32, stroke: Stroke) -> [Mark; 3] {
        let (detour, ink) = (&self.detours[index], ink(index));
        let (from, to) = (
            shifted(detour.ends().0, files),
            shifted(detour.ends().1, files),
        );
        [
            Mark::Move {
                from,
                to,
                ink,
                stroke,
            },
            bead(from, detour.letter, ink, true),
            bead(to, format!("{}′", detour.letter), ink, true),
        ]
    }

    fn before(&self) -> Step {
        let marks = (self
            .kept_links(0)
            .chain(dots(self.old.squares().iter().copied(), Ink::Quiet)))
        .chain(
            (0..self.detours.len()).flat_map(|index| self.link(index, -self.width, Stroke::Solid)),
        );
        let names = words::list(self.detours.iter().map(link_name), "and");
        Step::new(
            format!("Before: a tour with {names}."),
            self.old.board(),
            marks,
        )
    }

    fn detour(&self, index: usize) -> Step {
        let detour = &self.detours[index];
        let inner = (1..).zip(&detour.squares[1..detour.squares.len() - 1]);
        let marks = (self
            .kept_links(self.width)
            .chain(self.link(index, 0, Stroke::Dotted)))
        .chain(lines(pairs(&detour.squares), ink(index), Stroke::Solid))
        .chain(inner.map(|(count, &square)| bead(square, format!("+{count}"), ink(index), false)))
        .chain([Mark::Seam { file: self.width }]);
        Step::new(
            format!("A detour replaces the dotted link {}.", link_name(detour)),
            self.new.board(),
            marks,
        )
    }

    fn after(&self) -> Step {
        let mut marks: Vec<Mark> = self
            .kept_links(self.width)
            .chain([Mark::Seam { file: self.width }])
            .collect();
        for (index, detour) in self.detours.iter().enumerate() {
            marks.extend(lines(pairs(&detour.squares), ink(index), Stroke::Solid));
        }
        for (number, &square) in (1..).zip(self.new.squares()) {
            let detour = self
                .detours
                .iter()
                .position(|detour| square.file() < self.width && detour.squares.contains(&square));
            marks.push(bead(
                square,
                number,
                detour.map_or(if number == 1 { Ink::Plain } else { Ink::Quiet }, ink),
                number == 1,
            ));
        }
        Step::new(
            format!(
                "After: one tour of all {} squares.",
                self.new.squares().len()
            ),
            self.new.board(),
            marks,
        )
    }
}
