//! A theorem: families of boards that have a tour, and families that have none.

use super::block::{Blocks, Role};
use super::induction::Induction;
use super::obstruction::{Obstruction, Side};
use super::setting::Setting;
use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::proof::{Argument, Failure, Gap, Refutation};
use crate::tour::Tour;
use crate::value::{Boards, LARGEST_STEP, gcd};
use crate::words;

const MOST_LEMMAS: usize = 5_000;
/// The limit on the period that all the families have in common.
const LONGEST_PERIOD: u32 = 6 * LARGEST_STEP;

/// A family that has not been checked, from an author, a search or a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Draft {
    /// The size of a base, its squares in order, and its blocks.
    Tours((u32, u32), Vec<Square>, Blocks),
    NoTours((Side, Side), Argument),
}

/// A checked family.
#[derive(Clone, Debug)]
pub enum Lemma {
    Tours(Induction),
    NoTours(Obstruction),
}

impl Draft {
    fn size(&self) -> (u32, u32) {
        match self {
            Self::Tours(size, ..) => *size,
            Self::NoTours((rows, cols), _) => (rows.first, cols.first),
        }
    }

    fn check(self, setting: &Setting, meter: &Meter) -> Result<Lemma, Failure> {
        let (rows, cols) = self.size();
        if rows.max(cols) > Boards::LONGEST_SIDE {
            let limit = words::grouped(Boards::LONGEST_SIDE);
            return Err(Gap(format!("a side is past the limit of {limit}")).into());
        }
        meter.spend(0)?;
        Ok(match self {
            Self::NoTours(sides, argument) => {
                Lemma::NoTours(Obstruction::check(setting, sides, &argument, meter)?)
            }
            Self::Tours(_, squares, blocks) => {
                let base = Tour::new(setting.scope(rows, cols)?.board().clone(), squares);
                let base = base.map_err(|fault| Gap(fault.to_string()))?;
                let induction = Induction::check(setting, base, blocks);
                Lemma::Tours(induction.map_err(|flaws| Gap(flaws[0].to_string()))?)
            }
        })
    }
}

impl From<&Induction> for Draft {
    fn from(induction: &Induction) -> Self {
        let base = induction.base();
        let size = (base.board().rows(), base.board().cols());
        Self::Tours(size, base.squares().to_vec(), induction.blocks().clone())
    }
}

impl From<&Refutation> for Draft {
    fn from(refutation: &Refutation) -> Self {
        let (board, fixed) = (refutation.scope().board(), |first| Side { first, gap: 0 });
        let sides = (fixed(board.rows()), fixed(board.cols()));
        Self::NoTours(sides, refutation.argument().clone())
    }
}

impl Lemma {
    /// The boards of its own family. [`Theorem::boards_of`] adds their transposes.
    pub fn boards(&self) -> Boards {
        match self {
            Self::Tours(induction) => induction.boards(),
            Self::NoTours(obstruction) => obstruction.boards(),
        }
    }

    pub fn draft(&self) -> Draft {
        match self {
            Self::Tours(induction) => induction.into(),
            Self::NoTours(obstruction) => {
                Draft::NoTours(obstruction.sides(), obstruction.sample().argument().clone())
            }
        }
    }
}

/// What has been proved about the boards of a setting. It grows only through the checkers.
#[derive(Clone, Debug)]
pub struct Theorem {
    setting: Setting,
    lemmas: Vec<Lemma>,
    with_tour: Boards,
    without_tour: Boards,
    period: u32,
}

impl Theorem {
    /// It knows only that a board with no squares has no tour.
    pub fn new(setting: Setting) -> Self {
        let empty = setting.empty_board().into_iter();
        Self {
            lemmas: Vec::new(),
            with_tour: Boards::default(),
            without_tour: empty.map(|(rows, cols)| Boards::one(rows, cols)).collect(),
            period: 1,
            setting,
        }
    }

    /// Checks a family, and adds it.
    pub fn add(&mut self, draft: Draft, meter: &Meter) -> Result<(), Failure> {
        let (rows, cols) = draft.size();
        let lemma = (draft.check(&self.setting, meter)).map_err(|failure| match failure {
            Failure::Gap(Gap(gap)) => Gap(format!("in the family of {rows}×{cols}, {gap}")).into(),
            stop => stop,
        })?;
        let own = lemma.boards();
        let sides = own.products().iter().flat_map(|(rows, cols)| [rows, cols]);
        let period = sides.fold(self.period, |period, side| {
            period / gcd(period, side.period()) * side.period()
        });
        if period > LONGEST_PERIOD || self.lemmas.len() == MOST_LEMMAS {
            return Err(Gap(format!(
                "the families are past the limit of {MOST_LEMMAS}, or of {LONGEST_PERIOD} on their common period"
            ))
            .into());
        }
        self.period = period;
        self.push(lemma);
        Ok(())
    }

    /// Like [`Self::add`], for a family that may well fail. Says whether it was added.
    pub fn offer(&mut self, draft: Draft, meter: &Meter) -> Result<bool, Stop> {
        (self.add(draft, meter).map(|()| true)).or_else(|failure| failure.gap().map(|_| false))
    }

    fn push(&mut self, lemma: Lemma) {
        let boards = self.boards_of(&lemma);
        match lemma {
            Lemma::Tours(_) => self.with_tour = self.with_tour.union(&boards),
            Lemma::NoTours(_) => self.without_tour = self.without_tour.union(&boards),
        }
        self.lemmas.push(lemma);
    }

    /// Forgets the families that are not marked.
    pub fn retain(&mut self, is_kept: &[bool]) {
        let whole = std::mem::replace(self, Self::new(self.setting.clone()));
        self.period = whole.period;
        let kept = (whole.lemmas.into_iter().zip(is_kept)).filter(|(_, is_kept)| **is_kept);
        kept.for_each(|(lemma, _)| self.push(lemma));
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn lemmas(&self) -> &[Lemma] {
        &self.lemmas
    }

    /// The inductions that have blocks.
    pub fn growing(&self) -> impl Iterator<Item = &Induction> {
        self.lemmas.iter().filter_map(|lemma| match lemma {
            Lemma::Tours(induction) if *induction.blocks() != Blocks::default() => Some(induction),
            _ => None,
        })
    }

    pub fn obstructions(&self) -> impl Iterator<Item = &Obstruction> {
        self.lemmas.iter().filter_map(|lemma| match lemma {
            Lemma::NoTours(obstruction) => Some(obstruction),
            Lemma::Tours(_) => None,
        })
    }

    /// The boards that a family settles: its own and, in a symmetric setting, their transposes.
    pub fn boards_of(&self, lemma: &Lemma) -> Boards {
        let own = lemma.boards();
        match self.setting.is_symmetric() {
            true => own.union(&own.transposed()),
            false => own,
        }
    }

    pub fn with_tour(&self) -> &Boards {
        &self.with_tour
    }

    pub fn without_tour(&self) -> &Boards {
        &self.without_tour
    }

    /// The boards that are in no family.
    pub fn open(&self) -> Boards {
        (Boards::all().without(&self.with_tour)).without(&self.without_tour)
    }

    /// The first family that settles a board, and whether it is the transpose that is in it.
    pub fn lemma_for(&self, rows: u32, cols: u32) -> Option<(&Lemma, bool)> {
        let is_symmetric = self.setting.is_symmetric();
        self.lemmas.iter().find_map(|lemma| match lemma.boards() {
            own if own.contains(rows, cols) => Some((lemma, false)),
            own => (is_symmetric && own.contains(cols, rows)).then_some((lemma, true)),
        })
    }

    /// The tour of a board that it says has one.
    pub fn tour(&self, rows: u32, cols: u32, meter: &Meter) -> Result<Tour, Failure> {
        let none = || Gap(format!("the theorem gives no tour of {rows}×{cols}"));
        let scope = self.setting.scope(rows, cols)?;
        let Some((Lemma::Tours(induction), is_turned)) = self.lemma_for(rows, cols) else {
            return Err(none().into());
        };
        let (m, n) = if is_turned {
            (cols, rows)
        } else {
            (rows, cols)
        };
        let steps = (induction.steps_to(Role::Up, m)).zip(induction.steps_to(Role::Right, n));
        let (up, right) = steps.ok_or_else(none)?;
        let tour = induction.grow(&up, &right, meter)?;
        if !is_turned {
            return Ok(tour);
        }
        let squares = tour.squares().iter().map(|it| it.transposed()).collect();
        Ok(Tour::new(scope.board().clone(), squares).map_err(Gap::from)?)
    }
}
