//! What overlays need of each other, of the other keys and of the scope.

use super::{Design, Overlay};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::scope::KeyMistake;
use crate::tour::Path;

impl Design {
    /// Sums mean nothing without their steps, nor symmetry without its line.
    pub(super) fn add_implied(&mut self, has_upto: bool) {
        let has_line = self.has(Overlay::Path) || self.has(Overlay::Loop);
        let is_blank = !has_line && !self.has(Overlay::Numbers);
        let adds_up = [Overlay::Sums, Overlay::Quadrants, Overlay::Pairs];
        if is_blank && adds_up.iter().any(|&overlay| self.has(overlay)) {
            self.overlays.insert(Overlay::Numbers);
        }
        let lacks_line = !has_line && self.has(Overlay::Symmetry);
        if lacks_line || (is_blank && has_upto && self.has(Overlay::Exits)) {
            self.overlays.insert(Overlay::Path);
        }
    }

    /// The first key that lacks something, or that would change nothing.
    pub(super) fn unmet_need(&self, board: &Board, has_path: bool) -> Option<KeyMistake> {
        let (has_exits, has_at) = (self.has(Overlay::Exits), self.at.is_some());
        let is_even = [board.rows(), board.cols()].map(|side| side.is_multiple_of(2));
        let takes_steps = self.shows_tour() || (has_path && self.has(Overlay::Clues));
        let needs = [
            (
                has_at && !has_exits && !self.has(Overlay::Distance),
                "at",
                "`at` needs the overlay `exits` or `distance`",
                "add that overlay; to point at a square, use `mark`",
            ),
            (
                self.has(Overlay::Distance) && !has_at,
                "overlays",
                "the overlay `distance` needs a square to measure from",
                "give `at`, with a square such as `a1`",
            ),
            (
                has_exits && !has_at && self.upto.is_none(),
                "overlays",
                "the overlay `exits` needs a square to leave",
                "give `at`, or a tour and `upto`",
            ),
            (
                has_at && has_exits && self.shows_tour(),
                "at",
                "`at` is for the empty board",
                "for the exits from a step of a tour, give `upto` instead",
            ),
            (
                self.steps.is_some() && !takes_steps,
                "steps",
                "`steps` needs a tour's steps to choose from",
                "draw a tour with the overlay `path`, `numbers` or `clues`",
            ),
            (
                self.has(Overlay::Quadrants) && is_even != [true; 2],
                "overlays",
                "the overlay `quadrants` needs two even sides",
                "`sums` suits any board",
            ),
            (
                self.has(Overlay::Pairs) && !is_even[0],
                "overlays",
                "the overlay `pairs` needs an even number of rows",
                "its dominoes stand upright, on two rows each",
            ),
        ];
        let (_, key, message, hint) = needs.into_iter().find(|need| need.0)?;
        let mistake = Mistake::new(message).with_hint(hint);
        Some(KeyMistake { key, mistake })
    }

    /// Takes the clues of a scope. They are shown unasked where no overlay was named.
    pub fn with_clues(mut self, clues: &[(u32, Square)]) -> Result<Self, Vec<KeyMistake>> {
        if !clues.is_empty() && self.overlays.is_empty() {
            self.overlays.insert(Overlay::Clues);
        }
        if self.has(Overlay::Clues) && clues.is_empty() && self.steps.is_none() {
            let mistake = Mistake::new("the overlay `clues` has no clues to show")
                .with_hint("give `clues`, or a tour and the `steps` of it to give away");
            return Err(vec![KeyMistake {
                key: "overlays",
                mistake,
            }]);
        }
        self.clues = clues.to_vec();
        Ok(self)
    }

    /// How many squares of a path come no later than `upto`.
    pub(super) fn length_shown(&self, path: &Path) -> usize {
        let is_shown = |&index: &usize| self.upto.is_none_or(|step| path.number(index) <= step);
        (0..path.squares().len()).take_while(is_shown).count()
    }

    /// Beside the overlay `clues`, `steps` chooses the clues and hides nothing.
    pub(super) fn shows_step(&self, step: u32) -> bool {
        self.has(Overlay::Clues) || self.steps.as_ref().is_none_or(|steps| steps.contains(step))
    }
}
