//! Arguments and constructions that settle infinitely many N.

use super::{Means, Part, Survey};
use crate::book::Method;
use crate::construction::Induction;
use crate::evaluate::Evidence;
use crate::evaluate::claims::{Doubt, Settled, argued};
use crate::proof::{Argument, EveryN, Failure, Gap};
use crate::scope::Sides;
use crate::{explain, words};

/// An argument for every N is drawn on the first board from this N, where it has room.
const DRAWN_FROM: u32 = 5;
const DRAWN_UP_TO: u32 = 20;

impl Survey<'_> {
    pub(super) fn apply_general_proofs(&mut self) -> Result<(), Doubt> {
        let own =
            [Argument::Colour, Argument::RowParity, Argument::LineParity].map(Method::Argument);
        for method in if self.bench.proof.is_empty() {
            &own
        } else {
            self.bench.proof
        } {
            match method {
                Method::Search => {}
                Method::Argument(argument) => {
                    match EveryN::check(argument, self.family, self.bench.meter) {
                        Ok(proofs) => proofs
                            .iter()
                            .for_each(|proof| self.add(self.argued_part(argument, proof))),
                        Err(Failure::Stop(stop)) => return Err(stop.into()),
                        Err(Failure::Gap(Gap(gap))) => self
                            .gaps
                            .push(format!("{argument} does not hold for every N: {gap}")),
                    }
                }
                Method::Construction(id) => {
                    let part = |induction: &Induction| self.constructed_part(id, induction);
                    match self.bench.with_induction(id, self.family.least(), part)? {
                        Ok(part) => self.add(part),
                        Err(gap) => self.gaps.push(gap),
                    }
                }
            }
        }
        Ok(())
    }

    fn argued_part(&self, argument: &Argument, proof: &EveryN) -> Part {
        let small = self
            .range
            .iter()
            .skip_while(|&n| n < DRAWN_FROM)
            .take(2)
            .filter(|&n| n <= DRAWN_UP_TO);
        let drawn = small
            .flat_map(|n| self.family.member(n))
            .find_map(|scope| argument.check(&scope, self.bench.meter).ok());
        let drawn = drawn.filter(|drawn| explain::title(drawn) == explain::title(proof.sample()));
        let detail = format!(
            "{} This is checked on the leaps themselves, so it holds however long the board.",
            explain::general_summary(proof)
        );
        let settled = Settled {
            detail,
            ..argued(&[drawn.unwrap_or_else(|| proof.sample().clone())])
        };
        Part {
            sizes: proof.sizes().clone(),
            has_tour: false,
            means: Means::Argument(argument.clone()),
            settled,
        }
    }

    fn constructed_part(&self, id: &str, induction: &Induction) -> Result<Part, String> {
        let (rows, sides) = (induction.rows(), self.family.sides());
        if sides != Sides::Rows(rows) && sides != Sides::Cols(rows) {
            return Err(format!(
                "it grows boards of {}, not {sides}",
                words::counted(rows as usize, "row")
            ));
        }
        let sizes = induction.widths();
        let settled = Settled {
            method: format!("Induction, by the construction {id}"),
            detail: format!("The construction gives a tour for {}.", sizes.in_words()),
            evidence: vec![Evidence::Construction(id.into())],
            ..Settled::default()
        };
        Ok(Part {
            sizes,
            has_tour: true,
            means: Means::Construction,
            settled,
        })
    }
}
