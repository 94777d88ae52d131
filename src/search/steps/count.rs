//! Counting tours by visiting them.

use std::ops::ControlFlow;

use super::bits::Node;
use super::branch::Goal;
use super::layout::{Image, Layout};
use super::walk::Order;
use crate::budget::{Meter, Stop};
use crate::scope::Closed;
use crate::search::metering::Pace;
use crate::search::parallel::share_out;
use crate::value::{Count, Counting};

/// Sums over a scope's numbered tours. They grow a visit at a time, so 128 bits cannot fill.
#[derive(Default)]
struct Sums {
    tours: u128,
    /// How many symmetries, each with or without reversal, leave a tour the same.
    self_images: u128,
}

impl<const W: usize> Layout<W> {
    /// The counts for conventions that the scope supports.
    pub fn count(
        &self,
        goal: &Goal,
        conventions: &[Counting],
        meter: &Meter,
    ) -> Result<Vec<Count>, Stop> {
        let sums = self.sums(goal, conventions.contains(&Counting::Distinct), meter)?;
        // Only `numbered` is asked of a scope with a given end, so the tours come in whole classes.
        let numberings = match goal.closed {
            Closed::Yes => u128::from(self.size()),
            Closed::No | Closed::Either => 1,
        };
        // The tour of a single square is its own reverse.
        let directions = if self.size() == 1 { 1 } else { 2 };
        let motions = 2 * self.symmetries.len() as u128;
        let count = |counting: &Counting| match counting {
            Counting::Numbered => sums.tours,
            Counting::Directed => sums.tours / numberings,
            Counting::Undirected => sums.tours / numberings / directions,
            // Burnside's lemma: within each class, the self-images add up to the size of the group.
            Counting::Distinct => sums.self_images / numberings / motions,
        };
        let counts = conventions.iter().map(count);
        Ok(counts.map(|count| Count(count.into())).collect())
    }

    fn sums(&self, goal: &Goal, wants_images: bool, meter: &Meter) -> Result<Sums, Stop> {
        let tasks = self.split(self.roots(goal, self.size()), meter)?;
        let parts = share_out(tasks.len(), meter, |index, report| {
            let mut sums = Sums::default();
            let visit = |tour: &[Node]| {
                sums.tours += 1;
                if wants_images {
                    sums.self_images += self.self_images(tour, goal.closed) as u128;
                }
                ControlFlow::Continue(())
            };
            let is_wanted = |_| {
                report();
                true
            };
            Pace::run(meter, &is_wanted, |pace| {
                self.walk(&tasks[index], Order::Reading, pace, visit)
            })?;
            Ok(sums)
        });
        let mut total = Sums::default();
        for (part, task) in parts.into_iter().zip(&tasks) {
            // The tours that one stands for are its images, which are just as symmetric.
            let (part, weight) = (part?, u128::from(task.weight));
            total.tours += part.tours * weight;
            total.self_images += part.self_images * weight;
        }
        Ok(total)
    }

    /// When only closed tours are counted, an image may be numbered from any square.
    fn self_images(&self, tour: &[Node], closed: Closed) -> usize {
        let matches = |image: &Image| {
            let images = || tour.iter().map(|&node| &image[node as usize]);
            let (forwards, backwards) = if closed == Closed::Yes {
                let first = image[tour[0] as usize];
                let place = tour.iter().take_while(|&&node| node != first).count();
                (place, place + 1)
            } else {
                (0, 0)
            };
            let from = |place: usize| tour[place..].iter().chain(&tour[..place]);
            usize::from(images().eq(from(forwards)))
                + usize::from(images().eq(from(backwards).rev()))
        };
        self.symmetries.iter().map(matches).sum()
    }
}
