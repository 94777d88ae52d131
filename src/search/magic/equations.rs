//! What the line sums say about the three lowest bits of the steps.
//!
//! A step is c + 2y + 4x + 8…, where c is 1 on light squares. Every equation here is a whole
//! combination of the line sums, so every magic tour meets it, and leaving one out loses no tour.

use std::array;

use super::problem::{HALF, Problem, Set};

const DARK: u64 = Set::MAX as u64;
const LIGHT: u64 = !DARK;
/// The bits of a key, which indexes a table.
const KEY_BITS: usize = 20;
/// The most equations about x. One more bit of a word is for the number of odd runs.
const MOST_EQUATIONS: usize = 31;
/// The equation that has the x of each square of A, and so counts the odd runs.
pub const ODD_RUNS: u32 = 1 << MOST_EQUATIONS;

/// The steps, each times its square's weight, add up to `total`, in the lowest `bits` bits.
#[derive(Clone)]
struct Sum {
    weights: [u32; 2 * HALF],
    total: u32,
    bits: u32,
}

impl Sum {
    fn of(squares: u64, total: u32) -> Self {
        Self {
            weights: array::from_fn(|square| (squares >> square & 1) as u32),
            total,
            bits: u32::BITS,
        }
    }

    /// The squares whose weights have a bit set.
    fn plane(&self, bit: u32) -> u64 {
        let weights = self.weights.iter().rev();
        weights.fold(0, |set, weight| set << 1 | u64::from(weight >> bit & 1))
    }

    fn subtract(&mut self, other: &Self) {
        for (own, other) in self.weights.iter_mut().zip(other.weights) {
            *own = own.wrapping_sub(other);
        }
        self.total = self.total.wrapping_sub(other.total);
        self.bits = self.bits.min(other.bits);
    }

    /// The total, less what c adds to it.
    fn rest(&self) -> u32 {
        (self.weights[HALF..].iter()).fold(self.total, |rest, &weight| rest.wrapping_sub(weight))
    }
}

/// Sums that are independent modulo 2, or nothing if they contradict one another. A combination
/// with only even weights is halved, which tells a bit more than the lines do one by one.
fn basis(sums: impl Iterator<Item = Sum>) -> Option<Vec<Sum>> {
    let mut basis: Vec<(usize, Sum)> = Vec::new();
    for mut sum in sums {
        loop {
            for (pivot, earlier) in &basis {
                if sum.weights[*pivot] % 2 == 1 {
                    sum.subtract(earlier);
                }
            }
            if sum.bits < 3 {
                break;
            } else if let Some(pivot) = sum.weights.iter().position(|weight| weight % 2 == 1) {
                basis.push((pivot, sum));
                break;
            } else if sum.total % 2 == 1 {
                return None;
            }
            sum.weights = sum.weights.map(|weight| weight / 2);
            (sum.total, sum.bits) = (sum.total / 2, sum.bits - 1);
        }
    }
    Some(basis.into_iter().map(|(_, sum)| sum).collect())
}

/// Whether some squares hold an odd number of the squares of A and D.
#[derive(Clone, Copy)]
pub struct Parity {
    pub squares: u64,
    pub is_odd: bool,
}

/// Combines parities into those that are independent on some squares, and those that have none.
fn split(parities: &[Parity], within: u64) -> [Vec<Parity>; 2] {
    let mut parts = [Vec::<Parity>::new(), Vec::new()];
    for mut parity in parities.iter().copied() {
        for earlier in &parts[0] {
            if parity.squares >> (earlier.squares & within).trailing_zeros() & 1 == 1 {
                parity.squares ^= earlier.squares;
                parity.is_odd ^= earlier.is_odd;
            }
        }
        parts[usize::from(parity.squares & within == 0)].push(parity);
    }
    parts
}

pub struct Equations {
    /// The parities that concern only dark squares, and only light ones.
    pub alone: [Vec<Parity>; 2],
    /// Those that concern both.
    pub shared: Vec<Parity>,
    /// For each square, the equations that have its x.
    pub of_square: [[u32; HALF]; 2],
    /// For each equation, two planes of its weights, and what y + 2x must add up to modulo 4.
    planes: Vec<([u64; 2], u32)>,
    /// Whether the odd runs are odd in number, as the bit `ODD_RUNS`.
    odd_runs: u32,
}

impl Equations {
    /// Nothing if no numbering that starts on a dark square can meet the sums. Then no other can,
    /// since its reverse would.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (dark, half) = (u64::from(problem.all()), 2 * problem.runs as u32);
        let colours = [(dark, half * (half - 1)), (dark << HALF, half * half)];
        let lines = (problem.lines.iter()).map(|&line| (line, problem.sum(line)));
        let sums = colours.into_iter().chain(lines);
        let sums = basis(sums.map(|(squares, total)| Sum::of(squares, total)))?;
        if sums.iter().any(|sum| sum.rest() % 2 == 1) {
            return None;
        }
        // y is 1 on D, and on the dark squares that are not in A.
        let parities = Vec::from_iter(sums.iter().map(|sum| Parity {
            squares: sum.plane(0),
            is_odd: (sum.rest() / 2 + (sum.plane(0) & DARK).count_ones()) % 2 == 1,
        }));
        let [with_light, dark_only] = split(&parities, LIGHT);
        let [with_dark, light_only] = split(&[&dark_only[..], &with_light].concat(), DARK);
        let shared = with_dark.into_iter().skip(dark_only.len());

        let planes = sums.iter().skip(colours.len()).take(MOST_EQUATIONS);
        let planes = planes.map(|sum| ([sum.plane(0), sum.plane(1)], sum.rest() / 2));
        let planes = Vec::from_iter(planes);
        let of_square = |square: usize| {
            let planes = planes.iter().rev();
            planes.fold(0, |bits, ([ones, _], _)| {
                bits << 1 | (ones >> square & 1) as u32
            })
        };
        Some(Self {
            shared: shared.take(KEY_BITS).collect(),
            alone: [dark_only, light_only],
            of_square: [0, HALF].map(|first| array::from_fn(|at| of_square(first + at))),
            planes,
            odd_runs: ODD_RUNS * (problem.runs as u32 / 2 % 2),
        })
    }

    /// How many equations about x there are.
    pub fn count(&self) -> usize {
        self.planes.len() + 1
    }

    /// The right-hand sides of the equations about x, given the squares where y is 1.
    #[inline(always)]
    pub fn sides(&self, c: Set, d: Set) -> u32 {
        let (y, mut sides) = (u64::from(d) << HALF | u64::from(c), self.odd_runs);
        for (place, ([ones, twos], wanted)) in self.planes.iter().enumerate() {
            let given = (ones & y).count_ones() + 2 * (twos & y).count_ones();
            sides |= (wanted.wrapping_sub(given) >> 1 & 1) << place;
        }
        sides
    }
}
