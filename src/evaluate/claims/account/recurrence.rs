//! The account of a recurrence.

use num_bigint::BigInt;
use num_traits::Signed;

use super::board::{Account, BY_COUNT, COUNT, convention};
use super::family::fails_at;
use super::sweep;
use crate::scope::Family;
use crate::search::sequence::Finding;
use crate::value::Counting;
use crate::words;

pub fn of(family: &Family, counting: Counting, finding: &Finding) -> Account {
    let convention = convention(family.least(), counting);
    match finding {
        Finding::Each => {
            let detail = format!("Its two sides are equal for each of these N. {convention}");
            Account::new(COUNT, detail).computed(BY_COUNT)
        }
        Finding::Always { order: 0, .. } => {
            let detail = "The strip was swept until no new state came, and none of its states \
                          leads to such a tour. The sweep is computed, and has no certificate.";
            Account::new(sweep::METHOD, detail)
        }
        &Finding::Always { order, step, last } => {
            let (order, last) = (words::grouped(order), words::grouped(last));
            let run = match step {
                1 => format!("{order} values of N in a row"),
                _ => format!("{order} values of N in each of its progressions of step {step}"),
            };
            let detail = format!(
                "A sweep along the {} strip has finitely many states, and takes the same step \
                 again and again. So the counts obey some linear recurrence, here of order at \
                 most {order}, and the difference between the two sides obeys it too. That \
                 difference was computed exactly up to N = {last}. It is 0 wherever it is claimed \
                 to be, and ends with 0 for {run}, so it stays 0 for ever. The sweep is computed, \
                 and has no certificate.",
                family.sides()
            );
            Account::new(sweep::METHOD, detail)
        }
        Finding::Fails { n, count, gives } => {
            let (count, gives) = (signed(count), signed(gives));
            let detail = format!(
                "There the count is {count}, and the recurrence gives {gives}. {convention}"
            );
            Account {
                fails_at: Some(fails_at(*n, true)),
                ..Account::new(COUNT, detail)
            }
        }
    }
}

fn signed(number: &BigInt) -> String {
    let sign = if number.is_negative() { "−" } else { "" };
    format!("{sign}{}", words::grouped(number.magnitude()))
}
