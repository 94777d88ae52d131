//! The least recurrence of a strip's counts.
//!
//! Berlekamp and Massey's algorithm finds it modulo some primes, and the Chinese remainder theorem
//! makes its coefficients whole. That is only a guess until `check` has proved it in whole numbers.
//! None is shorter, since a shorter one would hold modulo each prime too.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::check::{Finding, by_sweep, sides};
use super::terms::swept;
use crate::budget::{Meter, Stop};
use crate::scope::Family;
use crate::search::frontier::Lengths;
use crate::value::{Counting, NSet, Recurrence, gcd};
use crate::words;

/// A recurrence that looks further back than this takes too long to find and to prove.
const LONGEST_REACH: usize = 1000;
/// Terms beyond twice the reach, so that a recurrence does not fit by chance.
const SPARE_TERMS: usize = 40;
const MOST_PRIMES: usize = 400;
/// The bits after the point to which the growth is found.
const GROWTH_BITS: usize = 30;

pub struct Least {
    pub recurrence: Recurrence,
    /// It holds for every N from this on. Before it, it fails, or lacks a term, or has only zeros.
    pub from: u32,
    /// The factor by which the counts grow from one N to the next, in the long run.
    pub growth: f64,
}

pub(crate) fn least(family: &Family, counting: Counting, meter: &Meter) -> Result<Least, Stop> {
    let lengths = Lengths::new(family, counting, meter)?;
    let mut coefficients = guess(&lengths, meter)?;
    // Zeros at the end only put off the N from which it holds.
    let surely_from = lengths.first() + coefficients.len() as u32;
    while coefficients.pop_if(|last| last.is_zero()).is_some() {}
    let backs = (1..).zip(&coefficients).filter(|(_, it)| !it.is_zero());
    let gap = backs.fold(0, |gap, (back, _)| gcd(gap, back)).max(1);
    let coefficients = coefficients.into_iter().skip(gap as usize - 1);
    let recurrence = Recurrence {
        gap,
        coefficients: coefficients.step_by(gap as usize).collect(),
    };
    let range = NSet::progression(surely_from, 1);
    let Finding::Always { .. } = by_sweep(family, counting, &lengths, &range, &recurrence, meter)?
    else {
        return Err(out_of_reach(
            "the one that fits the first counts fails later",
        ));
    };

    let counts = swept(family, counting, &lengths, meter);
    let counts = counts.take((surely_from + gap - family.least_n()) as usize);
    let counts = counts.collect::<Result<Vec<_>, _>>()?;
    let mut from = family.least_n() + recurrence.reach();
    for sides in sides(counts.iter().cloned().map(Ok), &recurrence, meter) {
        let (n, count, gives) = sides?;
        if count != gives {
            from = n + 1;
        }
    }
    let is_zero = |n: u32| counts[(n - family.least_n()) as usize].1.is_zero();
    let says_something = |&n: &u32| recurrence.terms().any(|(back, _)| !is_zero(n - back));
    Ok(Least {
        from: (from..from + gap).find(says_something).unwrap_or(from),
        growth: largest_root(&recurrence.coefficients, meter)?.powf(1.0 / f64::from(gap)),
        recurrence,
    })
}

fn out_of_reach(why: &str) -> Stop {
    Stop::Unhandled(format!("the least recurrence is out of reach: {why}"))
}

/// The coefficients for a gap of 1, as soon as one more prime does not change them.
fn guess(lengths: &Lengths, meter: &Meter) -> Result<Vec<BigInt>, Stop> {
    let terms = 2 * lengths.order().min(LONGEST_REACH) + SPARE_TERMS;
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|it| !number.is_multiple_of(it));
    let (mut lifted, mut product) = (Vec::<BigInt>::new(), BigInt::one());
    for prime in (2..1 << 31).rev().filter(is_prime).take(MOST_PRIMES) {
        let residues = lengths.residues(prime, meter).take(terms);
        let residues = residues.map(|term| Ok(residue(&term?.1, prime)));
        let found = berlekamp_massey(&residues.collect::<Result<Vec<_>, Stop>>()?, prime.into());
        if found.len() > LONGEST_REACH {
            return Err(out_of_reach(&format!(
                "the first {} counts obey none that looks back only as far as N − {}",
                words::grouped(terms),
                words::grouped(LONGEST_REACH)
            )));
        }
        // An unlucky prime gives one that is too short.
        if found.len() > lifted.len() {
            (lifted, product) = (vec![BigInt::zero(); found.len()], BigInt::one());
        } else if found.len() < lifted.len() {
            continue;
        }
        let (modulus, mut is_settled) = (u64::from(prime), !product.is_one());
        let scale = inverse(residue(&product, prime), modulus);
        for (whole, wanted) in lifted.iter_mut().zip(found) {
            let lack = (wanted + modulus - residue(whole, prime)) % modulus * scale % modulus;
            // The multiple that is nearest to 0, since coefficients may be negative.
            *whole += &product * (lack as i64 - i64::from(2 * lack > modulus) * modulus as i64);
            is_settled &= lack == 0;
        }
        if is_settled {
            return Ok(lifted);
        }
        product *= prime;
    }
    Err(out_of_reach("its coefficients are too large"))
}

fn residue(number: &BigInt, prime: u32) -> u64 {
    let residue = number.mod_floor(&prime.into());
    residue.to_u64().expect("it is less than the prime")
}

fn inverse(number: u64, prime: u64) -> u64 {
    let inverse = (number as i64).extended_gcd(&(prime as i64)).x;
    inverse.rem_euclid(prime as i64) as u64
}

/// The coefficients of the shortest recurrence that gives every term after as many first ones.
fn berlekamp_massey(terms: &[u64], prime: u64) -> Vec<u64> {
    // A rule is a polynomial whose product with the terms is 0. `spare` is the last one that was
    // too short, scaled so that it missed by 1, and `age` is how many terms ago that was.
    let (mut rule, mut spare, mut age) = (vec![1], vec![1], 0);
    for index in 0..terms.len() {
        age += 1;
        let products = rule.iter().zip(terms[..=index].iter().rev());
        let miss = products.fold(0, |sum, (a, b)| (sum + a * b) % prime);
        if miss == 0 {
            continue;
        }
        let mut mended = rule.clone();
        mended.resize(rule.len().max(spare.len() + age), 0);
        for (coefficient, other) in mended[age..].iter_mut().zip(&spare) {
            *coefficient = (*coefficient + (prime - miss) * other) % prime;
        }
        if mended.len() > rule.len() {
            let scale = inverse(miss, prime);
            (spare, age) = (rule.iter().map(|it| it * scale % prime).collect(), 0);
        }
        rule = mended;
    }
    rule[1..].iter().map(|it| (prime - it) % prime).collect()
}

/// The largest real root of the characteristic polynomial, which may be a repeated one.
///
/// Counts are never negative, so no root of their least recurrence is further from 0. A number is
/// therefore above it exactly when the polynomial's Taylor series there has only positive terms.
fn largest_root(coefficients: &[BigInt], meter: &Meter) -> Result<f64, Stop> {
    let is_above = |point: &BigInt| {
        let scaled = (1..)
            .zip(coefficients)
            .map(|(power, it)| -it << (GROWTH_BITS * power));
        let mut series = Vec::from_iter([BigInt::one()].into_iter().chain(scaled));
        while series.len() > 1 {
            meter.spend(0)?;
            for index in 1..series.len() {
                let carried = &series[index - 1] * point;
                series[index] += carried;
            }
            if series.pop().is_some_and(|term| !term.is_positive()) {
                return Ok(false);
            }
        }
        Ok::<_, Stop>(true)
    };
    let mut bits = GROWTH_BITS;
    while !is_above(&(BigInt::one() << bits))? {
        bits += 1;
    }
    let mut root = BigInt::zero();
    for bit in (0..bits).rev() {
        let higher = &root + (BigInt::one() << bit);
        if !is_above(&higher)? {
            root = higher;
        }
    }
    Ok(root.to_f64().unwrap_or(f64::INFINITY) / (1u64 << GROWTH_BITS) as f64)
}
