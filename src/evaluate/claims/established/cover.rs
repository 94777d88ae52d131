//! What is established about a family, gathered one part at a time.

use std::ops::Deref;

use super::Established;
use crate::budget::{Meter, Stop};
use crate::construction::Construction;
use crate::evaluate::claims::fact::{Coverage, Fact, Means, Part};
use crate::evaluate::claims::prover::Prover;
use crate::proof::theorem::Lemma;
use crate::proof::{Argument, EveryN, Failure};
use crate::scope::{Family, Sides};
use crate::value::NSet;
use crate::words;

/// A coverage whose every part is known to be true.
pub struct Cover(Coverage);

impl Deref for Cover {
    type Target = Coverage;

    fn deref(&self) -> &Coverage {
        &self.0
    }
}

impl Cover {
    pub fn new(family: &Family, range: &NSet) -> Self {
        Self(Coverage {
            family: family.clone(),
            range: range.clone(),
            parts: Vec::new(),
            example: None,
            theorem: None,
        })
    }

    pub fn add_argument(&mut self, argument: &Argument, meter: &Meter) -> Result<(), Failure> {
        for proof in EveryN::check(argument, &self.family, meter)? {
            self.add(&proof.sizes().clone(), false, false, Means::Argument(proof));
        }
        Ok(())
    }

    pub fn add_induction(&mut self, id: &str, induction: &Construction) -> Result<(), String> {
        induction.serves(self.family.least())?;
        let (rows, sides) = (induction.rows(), self.family.sides());
        if sides != Sides::Rows(rows) && sides != Sides::Cols(rows) {
            let rows = words::counted(rows as usize, "row");
            return Err(format!("it grows boards of {rows}, not {sides}"));
        }
        let sizes = induction.widths();
        self.add(
            &sizes,
            true,
            false,
            Means::Induction(id.into(), sizes.clone()),
        );
        Ok(())
    }

    /// Adds the families that the finder of blocks proves. Its single boards are left to be settled
    /// like any others.
    pub fn add_blocks(&mut self, prover: Prover) {
        let Some(theorem) =
            prover
                .searches
                .theorem(&self.family, &self.range, Vec::new(), prover.meter)
        else {
            return;
        };
        let sides = self.family.sides();
        for lemma in theorem.lemmas() {
            let sizes = sides.within(&theorem.boards_of(lemma));
            match lemma {
                Lemma::Tours(_) if !lemma.boards().is_finite() => {
                    self.add(&sizes, true, false, Means::Blocks);
                }
                Lemma::NoTours(obstruction) if !sizes.is_finite() => {
                    self.add(
                        &sizes,
                        false,
                        false,
                        Means::Obstruction(obstruction.clone()),
                    );
                }
                _ => {}
            }
        }
        self.0.theorem = Some(theorem);
    }

    /// The sweep takes over from the single boards, which serve as a check on it. It gives the
    /// least N about which they disagree, and then adds nothing.
    pub fn add_sweep(&mut self, prover: Prover) -> Result<Option<u32>, Stop> {
        let sweep = prover.searches.sweep(&self.family, prover.meter)?;
        let disputed = self.least_against(&sweep.sizes);
        if disputed.is_none() {
            self.0.parts.retain(|part| !part.is_by_board());
            self.add(&sweep.sizes, true, false, Means::Sweep(sweep.clone()));
            self.add(&sweep.sizes.complement(), false, false, Means::Sweep(sweep));
        }
        Ok(disputed)
    }

    /// It adds nothing unless what is established is whether that very board has a tour.
    pub fn add_board(&mut self, n: u32, board: Established, is_leftover: bool) {
        let scope = self.family.member(n).ok();
        if let Some(has_tour) = scope.and_then(|scope| board.has_tour(&scope)) {
            let sizes = NSet::from_iter([n]);
            self.add(&sizes, has_tour, is_leftover, Means::Board(board.0));
        }
    }

    pub fn finish(mut self, example: Option<Established>) -> Established {
        self.0.example = example.map(|example| example.0);
        Established(Fact::Sizes(Box::new(self.0)))
    }

    /// Adds what is new, joining it to an earlier part that is settled in the same way.
    fn add(&mut self, sizes: &NSet, has_tour: bool, is_leftover: bool, means: Means) {
        let part = Part {
            sizes: sizes.intersection(&self.unsettled()),
            has_tour,
            is_leftover,
            means,
        };
        match self.0.parts.iter_mut().find(|it| it.is_like(&part)) {
            Some(earlier) => earlier.sizes = earlier.sizes.union(&part.sizes),
            None if part.sizes.is_empty() => {}
            None => self.0.parts.push(part),
        }
    }
}
