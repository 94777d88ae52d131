//! What follows from one tour of each class of a scope: every numbered tour, and so every count.

use std::collections::BTreeSet;

use crate::board::{Square, Symmetry};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};
use crate::tour::Tour;
use crate::value::{Count, Counting};

/// The tours of a slow collection.
pub struct List {
    pub id: String,
    pub scope: Scope,
    pub counting: Counting,
    /// Nothing unless they are all known.
    pub tours: Option<Vec<Tour>>,
}

impl List {
    pub fn first(&self) -> Option<Tour> {
        self.tours.iter().flatten().next().cloned()
    }

    pub fn count(&self, counting: Counting, meter: &Meter) -> Result<Count, Stop> {
        let sameness = Sameness::new(&self.scope, counting);
        let bytes_each = size_of::<Square>() * (self.scope.board().square_count() + 8);
        let (mut count, mut forms) = (0, BTreeSet::new());
        for class in self.classes(meter) {
            // Unless this convention joins listed classes, no earlier form can come again.
            if counting <= self.counting {
                forms.clear();
            }
            for tour in class? {
                count += u64::from(forms.insert(sameness.least_form(&tour)));
            }
            meter.afford(forms.len() as u64 * bytes_each as u64)?;
        }
        Ok(count.into())
    }

    /// A numbered tour of the scope that passes a test, or nothing if every one fails it.
    pub fn find_where(
        &self,
        test: &dyn Fn(&Tour) -> Result<bool, Stop>,
        meter: &Meter,
    ) -> Result<Option<Tour>, Stop> {
        for class in self.classes(meter) {
            for tour in class? {
                if test(&tour)? {
                    return Ok(Some(tour));
                }
            }
        }
        Ok(None)
    }

    /// The numbered tours that each listed one stands for. A rule may tell a tour from its images
    /// and its other numberings, so each is put to the checker.
    fn classes(&self, meter: &Meter) -> impl Iterator<Item = Result<Vec<Tour>, Stop>> {
        let sameness = Sameness::new(&self.scope, self.counting);
        let size = self.scope.board().square_count();
        let starts = if sameness.ignores_start { size } else { 1 };
        self.tours.iter().flatten().map(move |listed| {
            let mut class = Vec::new();
            for mut form in sameness.forms(listed) {
                for _ in 0..starts {
                    meter.spend(size as u64)?;
                    meter.afford((class.len() * size) as u64 * size_of::<Square>() as u64)?;
                    if let Ok(tour) = Tour::new(self.scope.board().clone(), form.clone())
                        && self.scope.test(&tour, Some(meter))?
                    {
                        class.push(tour);
                    }
                    form.rotate_left(1);
                }
            }
            Ok(class)
        })
    }
}

/// Whether no two of a scope's tours count as one.
pub fn are_unlike(tours: &[Tour], scope: &Scope, counting: Counting) -> bool {
    let sameness = Sameness::new(scope, counting);
    BTreeSet::from_iter(tours.iter().map(|tour| sameness.least_form(tour))).len() == tours.len()
}

/// What a convention ignores.
struct Sameness {
    symmetries: Vec<Symmetry>,
    ignores_direction: bool,
    ignores_start: bool,
}

impl Sameness {
    fn new(scope: &Scope, counting: Counting) -> Self {
        let mut symmetries = scope.board().symmetries();
        if counting != Counting::Distinct {
            symmetries.truncate(1);
        }
        Self {
            symmetries,
            ignores_direction: counting >= Counting::Undirected,
            ignores_start: counting != Counting::Numbered && scope.closed == Closed::Yes,
        }
    }

    /// A tour's images and their reverses. If the start is ignored, each begins at its least square.
    fn forms(&self, tour: &Tour) -> BTreeSet<Vec<Square>> {
        let images = self.symmetries.iter().map(|symmetry| {
            Vec::from_iter(tour.squares().iter().map(|&square| symmetry.apply(square)))
        });
        let mut forms = Vec::from_iter(images);
        if self.ignores_direction {
            let reversed = |form: Vec<Square>| Vec::from_iter(form.into_iter().rev());
            forms.extend(forms.clone().into_iter().map(reversed));
        }
        if self.ignores_start {
            for form in &mut forms {
                let least = (0..form.len()).min_by_key(|&step| form[step]);
                form.rotate_left(least.unwrap_or(0));
            }
        }
        BTreeSet::from_iter(forms)
    }

    fn least_form(&self, tour: &Tour) -> Option<Vec<Square>> {
        self.forms(tour).pop_first()
    }
}
