//! Linear recurrences with whole coefficients.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// The rule that a(N) is the first coefficient times a(N − gap), plus the second times
/// a(N − 2 gap), and so on. With no coefficient, a(N) is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// At least 1.
    pub gap: u32,
    pub coefficients: Vec<BigInt>,
}

impl Recurrence {
    /// How far before N its earliest term lies.
    pub fn reach(&self) -> u32 {
        let order = u32::try_from(self.coefficients.len()).unwrap_or(u32::MAX);
        order.saturating_mul(self.gap)
    }

    /// How far before N each term lies, and its coefficient, unless that is 0.
    pub fn terms(&self) -> impl Iterator<Item = (u32, &BigInt)> {
        let terms = (1..).map(|index| index * self.gap).zip(&self.coefficients);
        terms.filter(|(_, coefficient)| !coefficient.is_zero())
    }

    /// `a(N)`, `= 6 a(N − 2)`, `− a(N − 4)`: the pieces between which a line may break.
    pub fn equation(&self) -> Vec<String> {
        let mut pieces = vec!["a(N)".to_owned()];
        for (back, coefficient) in self.terms() {
            let sign = match (pieces.len(), coefficient.is_negative()) {
                (1, false) => "= ",
                (1, true) => "= −",
                (_, false) => "+ ",
                (_, true) => "− ",
            };
            let times = match coefficient.magnitude() {
                one if one.is_one() => String::new(),
                size => format!("{size} "),
            };
            pieces.push(format!("{sign}{times}a(N − {back})"));
        }
        if pieces.len() == 1 {
            pieces.push("= 0".into());
        }
        pieces
    }
}
