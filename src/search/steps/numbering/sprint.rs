//! Handing a task to the tuned search for magic tours, where a scope suits it.

use std::ops::ControlFlow;

use super::descent::Flow;
use super::pincer::{Event, Pincer};
use super::plan::Plan;
use super::state::State;
use crate::search::steps::bits::Node;
use crate::search::steps::metering::Pace;

/// Steps between reports of progress.
const REPORT_EVERY: u64 = 1 << 18;

/// Rows and columns of the chessboard need 16 lines, and its diagonals or quadrants need more.
pub enum Sprint {
    Narrow(Box<Pincer<16>>),
    Wide(Box<Pincer<32>>),
}

impl Sprint {
    /// Rules that place steps in the middle of a tour prune better in the general search.
    pub fn new<const W: usize>(plan: &Plan<W>) -> Option<Self> {
        let rules = &plan.scope.rules;
        let is_plain = rules.clues.is_empty()
            && rules.symmetry.is_none()
            && !rules.is_asymmetric
            && rules.links.is_empty()
            && rules.pairs.is_empty()
            && !rules.is_warnsdorff;
        if W > 1 || !is_plain || rules.magic.is_none() {
            return None;
        }
        let moves = Vec::from_iter((0..plan.size()).map(|at| plan.layout.moves(at).first_word()));
        let lines = plan.lines.sums();
        let lines = Vec::from_iter(lines.map(|(line, sum)| (line.nodes().collect(), sum)));
        let distance = |from, to| plan.distance(from, to);
        let narrow = Pincer::new(&moves, &lines, distance).map(Box::new);
        let wide = || Pincer::new(&moves, &lines, distance).map(Box::new);
        narrow.map(Self::Narrow).or_else(|| wide().map(Self::Wide))
    }

    /// Shows `visit` every tour that completes a state, and adds the steps that it tries to `nodes`.
    pub fn walk<const W: usize>(
        &self,
        (plan, state): (&Plan<W>, &State<W>),
        (pace, nodes): (&mut Pace, &mut u64),
        report: &dyn Fn(f64),
        visit: &mut dyn FnMut(&[Node], &mut Pace) -> Flow,
    ) -> Flow {
        let mut homes = [0; 64];
        for (step, home) in (0..plan.size()).zip(&mut homes) {
            *home = state.homes(step).first_word();
        }
        let lasts = state.homes(plan.size() - 1);
        for (done, last) in (0..).zip(lasts.nodes()) {
            let mut tell = |event: Event| {
                let flow = match event {
                    Event::Path(path) if plan.lines.are_met_by(path) => visit(path, pace),
                    Event::Path(_) => Ok(ControlFlow::Continue(())),
                    Event::Work(tried, share) => {
                        *nodes += tried;
                        if *nodes % REPORT_EVERY < tried {
                            report((f64::from(done) + share()) / f64::from(lasts.len()));
                        }
                        pace.tick(tried).map(ControlFlow::Continue)
                    }
                };
                match flow {
                    Ok(ControlFlow::Continue(())) => ControlFlow::Continue(()),
                    ended => ControlFlow::Break(ended),
                }
            };
            let ends = [state.square_of[0], last];
            let walked = match self {
                Self::Narrow(pincer) => pincer.walk(ends, &homes, &mut tell),
                Self::Wide(pincer) => pincer.walk(ends, &homes, &mut tell),
            };
            if let ControlFlow::Break(ended) = walked {
                return ended;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
