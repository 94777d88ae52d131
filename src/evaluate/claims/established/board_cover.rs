//! What is established about boards of every size, gathered one family at a time.

use std::ops::Deref;

use super::Established;
use crate::budget::{Meter, Stop};
use crate::construction::Construction;
use crate::evaluate::claims::fact::{BoardCoverage, Fact};
use crate::evaluate::claims::prover::Prover;
use crate::proof::theorem::{Blocks, Draft, Setting, Theorem};
use crate::proof::{Argument, Failure, Gap};
use crate::scope::Rectangles;
use crate::search::theorem;
use crate::value::Boards;

/// A coverage whose theorem is about its own boards, and whose single boards are known.
pub struct BoardCover(BoardCoverage);

impl Deref for BoardCover {
    type Target = BoardCoverage;

    fn deref(&self) -> &BoardCoverage {
        &self.0
    }
}

impl BoardCover {
    pub fn new(rectangles: &Rectangles) -> Self {
        Self(BoardCoverage {
            rectangles: rectangles.clone(),
            theorem: Theorem::new(Setting::of(rectangles.least())),
            searched: Default::default(),
            example: None,
        })
    }

    pub fn add_construction(
        &mut self,
        construction: &Construction,
        meter: &Meter,
    ) -> Result<(), Failure> {
        construction.serves(self.rectangles.least()).map_err(Gap)?;
        (construction.drafts()).try_for_each(|draft| self.0.theorem.add(draft, meter))
    }

    /// Adds the families that one argument rules out.
    pub fn add_argument(&mut self, argument: &Argument, meter: &Meter) -> Result<(), Stop> {
        let range = self.rectangles.range();
        let wanted = |boards: &Boards| boards.meets(&range);
        theorem::extend_by(&mut self.0.theorem, argument, &wanted, meter)
    }

    pub fn add_by_search(&mut self, prover: Prover) -> Result<(), Stop> {
        let known = &mut self.0;
        (prover.searches).extend_on_rectangles(&mut known.theorem, &known.rectangles, prover.meter)
    }

    /// It adds nothing unless what is established is whether that very board has a tour.
    pub fn add_board(&mut self, size: (u32, u32), board: &Established, prover: Prover) {
        let scope = self.rectangles.member(size.0, size.1).ok();
        let Some(has_tour) = scope.and_then(|scope| board.has_tour(&scope)) else {
            return;
        };
        let draft = match &**board {
            Fact::Tour(_, tour, _) => Some(Draft::Tours(
                size,
                tour.squares().to_vec(),
                Blocks::default(),
            )),
            Fact::Refuted(refutations) => refutations.first().map(Draft::from),
            Fact::Exhausted(scope) => {
                let cases = prover.searches.all_cases(scope, prover.meter);
                cases.ok().flatten().as_ref().map(Draft::from)
            }
            _ => None,
        };
        if draft.is_none_or(|draft| self.0.theorem.add(draft, prover.meter).is_err()) {
            let searched = &mut self.0.searched[usize::from(has_tour)];
            *searched = searched.union(&Boards::one(size.0, size.1));
        }
    }

    pub fn finish(mut self, example: Option<Established>) -> Established {
        self.0.example = example.map(|example| example.0);
        Established(Fact::Boards(Box::new(self.0)))
    }
}
