//! Arguments for every N.
//!
//! What the moves do is checked on the piece's leaps, since a long leap first fits on a long
//! board. All else that colour and row parity use is differences between counts of squares, and
//! the colours and lines of named squares. Two more columns change none of those, so one board of
//! each parity speaks for all the larger ones.

use super::{Argument, Failure, Finding, Gap, ParityClash, Refutation};
use crate::board::Wrap;
use crate::budget::Meter;
use crate::scope::{Family, Sides};
use crate::value::NSet;

/// From here on a strip is not four squares long, so only its fixed side has outer lines.
const LONGER_THAN_FOUR: u32 = 5;

/// The files and the ranks that a move crosses.
type Leap = (u32, u32);

/// A checked proof that infinitely many members of a family have no tour.
#[derive(Clone, Debug)]
pub struct EveryN {
    sizes: NSet,
    sample: Refutation,
}

impl EveryN {
    /// One proof for each parity of N to which the argument applies. Smaller N are left open.
    pub fn check(
        argument: &Argument,
        family: &Family,
        meter: &Meter,
    ) -> Result<Vec<Self>, Failure> {
        match argument {
            Argument::Colour | Argument::LineParity => {}
            Argument::RowParity => leaps_leave_the_outer_lines(family)?,
            _ => return Err(Gap("it is checked on one board at a time".into()).into()),
        }
        leaps_change_colour(family)?;
        let first = family.roomy_n().max(LONGER_THAN_FOUR);
        let attempts = [first, first + 1].map(|n| Self::from_sample(argument, family, n, meter));
        match attempts {
            [Err(stop @ Failure::Stop(_)), _] | [_, Err(stop @ Failure::Stop(_))] => Err(stop),
            [Err(gap), Err(_)] => Err(gap),
            attempts => Ok(attempts.into_iter().flatten().collect()),
        }
    }

    fn from_sample(
        argument: &Argument,
        family: &Family,
        n: u32,
        meter: &Meter,
    ) -> Result<Self, Failure> {
        let scope = family.member(n).map_err(Gap::from)?;
        let board = scope.board();
        let (joins_rows, joins_cols) = joins(family);
        if (joins_rows && board.rows() % 2 == 1) || (joins_cols && board.cols() % 2 == 1) {
            return Err(Gap(
                "a move across the joined edges of an odd side keeps its colour".into(),
            )
            .into());
        }
        let sample = (argument.check(&scope, meter)).map_err(|failure| failure.for_n(n))?;
        match sample.finding() {
            Finding::Colour(..)
            | Finding::LineParity(_)
            | Finding::RowParity(_, _, ParityClash::Loop | ParityClash::InnerEnd(_)) => {
                let sizes = NSet::progression(n, 2);
                Ok(Self { sizes, sample })
            }
            _ => Err(Gap(format!(
                "it holds for N = {n} for a reason that longer boards need not share"
            ))
            .into()),
        }
    }

    /// The N that have no tour.
    pub fn sizes(&self) -> &NSet {
        &self.sizes
    }

    /// The argument on the least of them.
    pub fn sample(&self) -> &Refutation {
        &self.sample
    }
}

/// Whether the top meets the bottom, and the left the right. These arguments hold only where edges
/// meet without a twist.
fn joins(family: &Family) -> (bool, bool) {
    match family.wrap() {
        Wrap::Flat => (false, false),
        Wrap::Cols => (false, true),
        Wrap::Rows => (true, false),
        Wrap::Both => (true, true),
    }
}

/// The leaps that fit on some board of the family.
fn usable_leaps(family: &Family) -> impl Iterator<Item = Leap> + '_ {
    let leaps = family
        .piece()
        .offsets()
        .iter()
        .map(|&(files, ranks)| (files.unsigned_abs(), ranks.unsigned_abs()));
    leaps.filter(|&(files, ranks)| match family.sides() {
        Sides::Rows(rows) => ranks < rows || joins(family).0,
        Sides::Cols(cols) => files < cols || joins(family).1,
        Sides::Square => true,
    })
}

fn leaps_change_colour(family: &Family) -> Result<(), Gap> {
    match usable_leaps(family).find(|(files, ranks)| (files + ranks) % 2 == 0) {
        Some(leap) => Err(Gap(format!("the leap {} keeps its colour", name(leap)))),
        None => Ok(()),
    }
}

fn leaps_leave_the_outer_lines(family: &Family) -> Result<(), Gap> {
    let (is_joined, across): (bool, fn(Leap) -> u32) = match family.sides() {
        Sides::Rows(4) => (joins(family).0, |(_, ranks)| ranks),
        Sides::Cols(4) => (joins(family).1, |(files, _)| files),
        sides => {
            return Err(Gap(format!(
                "it needs four rows or four columns, and the boards are {sides}"
            )));
        }
    };
    if is_joined {
        return Err(Gap("the wrap puts the two outer lines side by side".into()));
    }
    match usable_leaps(family).find(|&leap| matches!(across(leap), 0 | 3)) {
        Some(leap) => Err(Gap(format!(
            "the leap {} joins two outer squares once it fits on the board",
            name(leap)
        ))),
        None => Ok(()),
    }
}

fn name((files, ranks): Leap) -> String {
    format!("{}:{}", files.min(ranks), files.max(ranks))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scope::{ScopeKeys, Subject};

    fn family(keys: &str, least_n: u32) -> Family {
        match ScopeKeys::typed(keys).subject(least_n) {
            Ok(Subject::Family(family)) => *family,
            other => panic!("{keys}: {other:?}"),
        }
    }

    fn covered(argument: &Argument, family: &Family) -> Result<NSet, Gap> {
        let proofs = EveryN::check(argument, family, &Meter::unlimited())
            .map_err(|failure| failure.gap().unwrap())?;
        Ok(proofs
            .iter()
            .fold(NSet::none(), |all, proof| all.union(proof.sizes())))
    }

    #[test]
    fn each_argument_covers_the_parities_that_it_fits() {
        for (argument, keys, sizes) in [
            (Argument::RowParity, "4xN closed=true", "5.."),
            (Argument::RowParity, "Nx4 start=b1", "5.."),
            (
                Argument::RowParity,
                "4xN closed=true wrap=cols",
                "6, 8, ...",
            ),
            (Argument::Colour, "NxN closed=true", "5, 7, ..."),
        ] {
            assert_eq!(
                covered(&argument, &family(keys, 1)),
                Ok(sizes.parse().unwrap()),
                "{keys}"
            );
        }
    }

    #[test]
    fn a_leap_counts_before_it_fits() {
        let Gap(gap) = covered(
            &Argument::RowParity,
            &family("4xN closed=true piece=1:2+0:9", 1),
        )
        .unwrap_err();
        assert!(
            gap.starts_with("the leap 0:9 joins two outer squares"),
            "{gap}"
        );
    }

    #[test]
    fn what_holds_only_on_short_boards_is_refused() {
        use Argument::{Colour, Degree, RowParity};

        for (argument, keys, reason) in [
            (Colour, "3xN piece=1:2+2:8", "2:8 keeps its colour"),
            (Colour, "Nx3 piece=1:2+2:8", "2:8 keeps its colour"),
            (Colour, "NxN piece=1:2+9:9", "9:9 keeps its colour"),
            (Colour, "3xN piece=1:2+1:9", "1:9 keeps its colour"),
            (Colour, "4xN piece=8:10 wrap=rows", "8:10 keeps its colour"),
            (Colour, "Nx4 piece=8:10 wrap=cols", "8:10 keeps its colour"),
            (Colour, "3xN piece=2:7 wrap=rows", "joined edges"),
            (Colour, "5xN piece=2:7 wrap=rows", "joined edges"),
            (Colour, "Nx3 piece=2:7 wrap=cols", "joined edges"),
            (RowParity, "4xN piece=1:8 wrap=both", "side by side"),
            (RowParity, "Nx4 piece=1:8 wrap=both", "side by side"),
            (RowParity, "4xN piece=1:2+3:8", "3:8 joins two outer"),
            (RowParity, "Nx4 piece=1:2+3:8", "3:8 joins two outer"),
            (RowParity, "4xN piece=1:8 wrap=rows", "side by side"),
            (RowParity, "Nx4 piece=1:8 wrap=cols", "side by side"),
            (RowParity, "3xN", "four rows or four columns"),
            (Degree, "3xN piece=1:8", "one board at a time"),
        ] {
            let family = family(&format!("{keys} closed=true"), 1);
            let Gap(gap) = covered(&argument, &family).unwrap_err();
            assert!(gap.contains(reason), "{keys}: {gap}");
        }
        // No move joins the inner rows until the leap fits.
        let Gap(gap) = covered(&RowParity, &family("4xN piece=1:8", 1)).unwrap_err();
        assert!(gap.contains("longer boards need not share"), "{gap}");
    }

    #[test]
    fn two_names_for_one_hole_do_not_speak_for_longer_boards() {
        // On 5×3 `r1c1` is `a5`. On longer boards it is one more hole.
        let family = family("Nx3 closed=true holes=a5,r1c1,b1", 5);
        assert_eq!(
            covered(&Argument::Colour, &family).unwrap().least(),
            Some(10)
        );
    }

    #[test]
    fn what_is_proved_for_every_n_holds_on_each_board() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut proofs = 0;
        for _ in 0..1500 {
            let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
            let keys = [
                pick(&["4xN", "Nx4", "3xN", "Nx5", "NxN"]),
                pick(&[
                    "",
                    "",
                    "",
                    "piece=1:2+0:9",
                    "piece=1:2+2:8",
                    "piece=wazir",
                    "piece=1:2+1:8",
                    "piece=2:7",
                ]),
                pick(&["", "", "wrap=cols", "wrap=rows", "wrap=both"]),
                pick(&["", "closed=true", "closed=false"]),
                pick(&[
                    "",
                    "",
                    "holes=a1",
                    "holes=r1c1,b2",
                    "holes=a3,r1c1",
                    "holes=a1,b1,r2c1,r1c3",
                ]),
                pick(&["", "start=c2", "start=r2c2", "start=c1 end=r3c3"]),
            ]
            .join(" ");
            let Ok(Subject::Family(family)) = ScopeKeys::typed(&keys).subject(3) else {
                continue;
            };
            for argument in [Argument::Colour, Argument::RowParity] {
                for n in covered(&argument, &family)
                    .iter()
                    .flat_map(|sizes| sizes.iter().take(9))
                {
                    assert!(
                        argument
                            .check(&family.member(n).unwrap(), &Meter::unlimited())
                            .is_ok(),
                        "{keys} at {n}"
                    );
                    proofs += 1;
                }
            }
        }
        assert!(proofs > 1000, "only {proofs}");
    }
}
