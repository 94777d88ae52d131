//! Going through the small boards in order, and making each the least of as large a family as it can be.

use super::families::Families;
use crate::budget::{Meter, Stop};
use crate::proof::Argument;
use crate::proof::theorem::{Draft, Setting, Side, Theorem};
use crate::scope::Scope;
use crate::search::{moves, reasons};
use crate::value::{Boards, NSet};

/// No side of a family's least board is longer, beyond the named squares.
const LONGEST_SIDE: u32 = 40;
/// No block is longer.
const LONGEST_BLOCK: u32 = 14;
/// The work that a single board gets for each square.
const WORK_A_SQUARE: u64 = 5_000;
/// The work after which no more blocks are sought.
const MOST_WORK: u64 = 40_000_000;
/// A row or column of boards is given up after so many that could not be settled.
const MOST_FAILURES: usize = 2;

/// Whether a set has any of the boards in question.
pub type Wanted<'a> = &'a dyn Fn(&Boards) -> bool;

/// Adds families to a theorem until the wanted boards are settled, or it runs out of ideas. If it
/// is stopped, the theorem keeps what was found.
pub(crate) fn extend(theorem: &mut Theorem, wanted: Wanted, meter: &Meter) -> Result<(), Stop> {
    survey(theorem, None, wanted, meter)
}

/// Adds only the families that one argument rules out.
pub(crate) fn extend_by(
    theorem: &mut Theorem,
    argument: &Argument,
    wanted: Wanted,
    meter: &Meter,
) -> Result<(), Stop> {
    survey(theorem, Some(argument), wanted, meter)
}

fn survey(
    theorem: &mut Theorem,
    only: Option<&Argument>,
    wanted: Wanted,
    meter: &Meter,
) -> Result<(), Stop> {
    let setting = theorem.setting().clone();
    let given = theorem.lemmas().len();
    let leaps = setting.piece.offsets().iter();
    let span = leaps.map(|(files, ranks)| files.unsigned_abs() + ranks.unsigned_abs());
    let mut survey = Survey {
        open: theorem.open(),
        theorem,
        wanted,
        only,
        setting: &setting,
        families: Families::new(&setting),
        span: span.max().unwrap_or(1),
        period: None,
        failures: Vec::new(),
        blocks_meter: meter.glance(MOST_WORK),
        meter,
    };
    let outcome = survey.run();
    drop_needless(theorem, given, wanted);
    outcome
}

struct Survey<'a> {
    theorem: &'a mut Theorem,
    open: Boards,
    wanted: Wanted<'a>,
    /// The one argument that may be used, and no search.
    only: Option<&'a Argument>,
    setting: &'a Setting,
    families: Families<'a>,
    /// The files and ranks that the longest leap crosses, together.
    span: u32,
    /// The side of the least inner block, once it has been looked for.
    period: Option<Option<u32>>,
    failures: Vec<(u32, u32)>,
    blocks_meter: Meter,
    meter: &'a Meter,
}

impl Survey<'_> {
    /// The wanted boards come first. The others serve only as the least boards of families.
    fn run(&mut self) -> Result<(), Stop> {
        let (rows, cols) = self.setting.extent();
        let reach = (6 * self.span + 2).min(LONGEST_SIDE);
        let mut sizes: Vec<(u32, u32)> = (rows.max(1)..=rows + reach)
            .flat_map(|m| (cols.max(1)..=cols + reach).map(move |n| (m, n)))
            .collect();
        sizes.sort_by_cached_key(|size| {
            let is_wanted = (self.wanted)(&Boards::one(size.0, size.1));
            (!is_wanted, Boards::order(size))
        });
        for (rows, cols) in sizes {
            if !(self.wanted)(&self.open) {
                break;
            }
            self.meter.spend(0)?;
            if let Ok(scope) = self.setting.scope(rows, cols) {
                self.visit(&scope)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, scope: &Scope) -> Result<(), Stop> {
        let size @ (rows, cols) = (scope.board().rows(), scope.board().cols());
        let is_wanted = (self.wanted)(&Boards::one(rows, cols));
        if !self.has_use(size) {
            return Ok(());
        }
        if let Some(argument) = self.only {
            let is_done = !self.open.contains(rows, cols) || self.obstruct(scope)?;
            if is_wanted && !is_done {
                self.add(Draft::NoTours(sides(size, (0, 0)), argument.clone()))?;
            }
            return Ok(());
        }
        if self.theorem.with_tour().contains(rows, cols) {
            return self.grow(scope);
        }
        if !self.open.contains(rows, cols) || self.obstruct(scope)? {
            return Ok(());
        }
        let failed = |side: fn(&(u32, u32)) -> u32| {
            let same = self.failures.iter().filter(|&at| side(at) == side(&size));
            same.count() >= MOST_FAILURES
        };
        if (rows <= cols && failed(|at| at.0)) || (cols <= rows && failed(|at| at.1)) {
            return Ok(());
        }
        if let Some(refutation) = reasons::plain(scope, self.meter)? {
            if is_wanted {
                self.add(Draft::from(&refutation))?;
            }
            return Ok(());
        }
        let glance = (self.meter).glance(WORK_A_SQUARE * u64::from(rows * cols));
        match moves::find(scope, &glance) {
            Ok(Some(_)) if self.setting.has_rules => {}
            Ok(Some(squares)) => {
                self.grow(scope)?;
                if is_wanted && self.open.contains(rows, cols) {
                    self.add(Draft::Tours(size, squares, Default::default()))?;
                }
            }
            Ok(None) if is_wanted => match reasons::searched(scope, self.meter)? {
                Some(refutation) => {
                    self.add(Draft::from(&refutation))?;
                }
                None => self.failures.push(size),
            },
            Ok(None) => {}
            Err(Stop::Effort) => self.failures.push(size),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn add(&mut self, draft: Draft) -> Result<bool, Stop> {
        let is_added = self.theorem.offer(draft, self.meter)?;
        if is_added {
            self.open = self.theorem.open();
        }
        Ok(is_added)
    }

    /// Whether any board from this one on is wanted and open.
    fn has_use(&self, (rows, cols): (u32, u32)) -> bool {
        let onward = Boards::product(&NSet::progression(rows, 1), &NSet::progression(cols, 1));
        (self.wanted)(&onward.intersection(&self.open))
    }

    /// Whether a family would settle a wanted board that fewer growing sides would not.
    fn is_useful(&self, (rows, cols): (u32, u32), gaps: (u32, u32)) -> bool {
        let (rows, cols) = sides((rows + gaps.0, cols + gaps.1), gaps);
        let beyond = Boards::product(&rows.lengths(), &cols.lengths());
        (self.wanted)(&beyond.intersection(&self.open))
    }

    /// Adds the families without tours that start from a board, and says whether there were any.
    fn obstruct(&mut self, scope: &Scope) -> Result<bool, Stop> {
        let size = (scope.board().rows(), scope.board().cols());
        let leaps = self.setting.piece.offsets();
        let divides_a_leap = |gap: &u32| {
            leaps
                .iter()
                .any(|leap| leap.0 > 0 && leap.0 % *gap as i32 == 0)
        };
        let gaps = [1, 2]
            .into_iter()
            .chain((3..=self.span.min(LONGEST_BLOCK)).filter(divides_a_leap));
        let gaps: Vec<u32> = gaps.chain([0]).collect();
        let mut pairs: Vec<(u32, u32)> = (gaps.iter())
            .flat_map(|&rows| gaps.iter().map(move |&cols| (rows, cols)))
            .filter(|&pair| pair != (0, 0))
            .collect();
        pairs.sort_by_key(|&(rows, cols)| (rows.min(cols) == 0, rows.max(1) * cols.max(1)));
        let mut arguments = match self.only {
            Some(argument) => vec![argument.clone()],
            None => vec![
                Argument::Cut(Vec::new()),
                Argument::Colour,
                Argument::RowParity,
                Argument::Degree,
            ],
        };
        arguments.retain(|argument| argument.check(scope, self.meter).is_ok());
        let mut is_added = false;
        for gaps in pairs.into_iter().filter(|_| !arguments.is_empty()) {
            if !self.is_useful(size, gaps) {
                continue;
            }
            for argument in &arguments {
                if self.add(Draft::NoTours(sides(size, gaps), argument.clone()))? {
                    is_added = true;
                    break;
                }
            }
        }
        Ok(is_added)
    }

    /// The least even side of an inner block. An even period keeps the balance of colours.
    fn period(&mut self) -> Result<Option<u32>, Stop> {
        if self.period.is_none() {
            let mut found = None;
            for side in (2..=LONGEST_BLOCK).step_by(2) {
                if self.families.has_inner(side, &self.blocks_meter)? {
                    found = Some(side);
                    break;
                }
            }
            self.period = Some(found);
        }
        Ok(self.period.flatten())
    }

    /// Adds a family that grows both sides of a board that has a tour, or else each side alone.
    fn grow(&mut self, scope: &Scope) -> Result<(), Stop> {
        match self.try_lengths(scope) {
            Err(Stop::Effort) => Ok(()),
            outcome => outcome,
        }
    }

    fn try_lengths(&mut self, scope: &Scope) -> Result<(), Stop> {
        self.blocks_meter.spend(0)?;
        let size = (scope.board().rows(), scope.board().cols());
        let (period, is_open) = (self.period()?, self.open.contains(size.0, size.1));
        let others = (2..=LONGEST_BLOCK.min(2 * self.span + 2)).step_by(2);
        let others = others.filter(|&length| Some(length) != period);
        let lengths: Vec<u32> = period.into_iter().chain(others).collect();
        for grows in [(true, true), (false, true), (true, false)] {
            let (along, across) = if grows.0 { size } else { (size.1, size.0) };
            let count = match grows {
                (true, true) => usize::from(period.is_some()),
                // A strip is better begun from a board that is open, and not too thin for the ports.
                _ if !is_open || along < across.min(self.span) => 0,
                _ => lengths.len(),
            };
            for &length in &lengths[..count] {
                let gaps = (u32::from(grows.0) * length, u32::from(grows.1) * length);
                if !self.is_useful(size, gaps) {
                    break;
                }
                if (self.families).grow(self.theorem, scope, grows, length, &self.blocks_meter)? {
                    self.open = self.theorem.open();
                    break;
                }
            }
        }
        Ok(())
    }
}

fn sides((rows, cols): (u32, u32), gaps: (u32, u32)) -> (Side, Side) {
    let side = |first, gap| Side { first, gap };
    (side(rows, gaps.0), side(cols, gaps.1))
}

/// Takes out each family, after the first few, whose wanted boards the others settle.
fn drop_needless(theorem: &mut Theorem, given: usize, wanted: Wanted) {
    let boards: Vec<Boards> = (theorem.lemmas().iter())
        .map(|lemma| theorem.boards_of(lemma))
        .collect();
    let mut earlier = vec![Boards::default()];
    for own in &boards {
        earlier.push(own.union(&earlier[earlier.len() - 1]));
    }
    let (mut later, mut is_kept) = (Boards::default(), vec![true; boards.len()]);
    for index in (given..boards.len()).rev() {
        is_kept[index] = wanted(&boards[index].without(&earlier[index]).without(&later));
        if is_kept[index] {
            later = later.union(&boards[index]);
        }
    }
    theorem.retain(&is_kept);
}
