//! Expressions about a tour, in minijinja's language. Callers may add functions.

mod compare;
mod guards;
mod rewrite;
mod vocabulary;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use minijinja::value::ValueKind;
use minijinja::{Environment, UndefinedBehavior, Value};

use crate::mistake::Mistake;
use crate::tour::Path;
use crate::words;
pub use vocabulary::square_name;
use vocabulary::{NAMES, Names};

const LONGEST: usize = 4096;
const FUEL: u64 = 100_000;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.add_function("exits", vocabulary::exits);
    compare::install(&mut environment);
    guards::install(&mut environment);
    environment
});

/// A caller's own functions, by name.
pub type Functions = Arc<BTreeMap<&'static str, Value>>;

/// An expression whose syntax and names have been checked. Two are equal if their text is.
#[derive(Clone)]
pub struct Expression {
    text: Arc<str>,
    compiled: Arc<minijinja::Expression<'static, 'static>>,
}

impl Expression {
    /// `functions` are the names that the caller will supply.
    pub fn parse(text: &str, has_tour: bool, functions: &[&'static str]) -> Result<Self, Mistake> {
        if text.len() > LONGEST {
            return Err(Mistake::new("the expression is past the limit of 4 KB"));
        }
        let compiled = ENVIRONMENT
            .compile_expression_owned(rewrite::guarded(text).map_err(failure)?)
            .map_err(failure)?;
        let of_tour = || NAMES.split(' ');
        let general = || {
            functions
                .iter()
                .copied()
                .chain(ENVIRONMENT.globals().map(|(name, _)| name))
        };
        let mut used: Vec<String> = compiled.undeclared_variables(false).into_iter().collect();
        used.sort_unstable();
        for name in used
            .iter()
            .filter(|name| general().all(|known| known != *name))
        {
            let hint = match of_tour().any(|known| known == name) {
                true if has_tour => continue,
                true => "it needs a tour; give `tour` or a `board`".into(),
                false => words::did_you_mean(name, of_tour().chain(general()))
                    .unwrap_or_else(|| "docs/expressions.md lists the names".into()),
            };
            return Err(Mistake::new(format!("`{name}` is not defined here")).with_hint(hint));
        }
        Ok(Self {
            text: text.trim().into(),
            compiled: Arc::new(compiled),
        })
    }

    pub fn evaluate(
        &self,
        path: Option<&Path>,
        functions: Option<&Functions>,
    ) -> Result<Value, Mistake> {
        let names = Names {
            path: path.cloned(),
            functions: functions.cloned(),
        };
        self.compiled
            .eval(Value::from_object(names))
            .map_err(failure)
    }

    /// The value of an expression that must be true or false.
    pub fn decide(
        &self,
        path: Option<&Path>,
        functions: Option<&Functions>,
    ) -> Result<bool, Mistake> {
        let value = self.evaluate(path, functions)?;
        match value.kind() {
            ValueKind::Bool => Ok(value.is_true()),
            kind => Err(
                Mistake::new(format!("`{self}` gives {kind}, not true or false"))
                    .with_hint("compare it with something, as in `length == 64`"),
            ),
        }
    }

    /// Whether it is true of a path, with no functions added.
    pub fn test(&self, path: &Path) -> Result<bool, Mistake> {
        self.decide(Some(path), None)
    }
}

fn failure(error: minijinja::Error) -> Mistake {
    let detail = error
        .detail()
        .map(|detail| format!(": {detail}"))
        .unwrap_or_default();
    Mistake::new(format!(
        "the expression fails with {}{detail}",
        error.kind()
    ))
    .with_hint("docs/expressions.md lists the names, and the limits")
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// For a caller's function to fail with.
pub fn error(reason: impl ToString) -> minijinja::Error {
    minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, reason.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn truth(text: &str) -> Result<bool, String> {
        let squares = "a1 c2 a3 b1 c3 a2 c1 b3"
            .split(' ')
            .map(|name| name.parse().unwrap())
            .collect();
        let ring = Path::new(".../.X./...".parse().unwrap(), squares);
        Expression::parse(text, true, &[])
            .and_then(|expression| expression.test(&ring))
            .map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn the_vocabulary_describes_a_tour() {
        for text in [
            "is_tour and closed and length == 8 and grid == [[3, 8, 5], [6, 0, 2], [1, 4, 7]]",
            "start.name == 'a1' and start.row == 3 and start.col == 1 and start.colour == 'dark' and end == step(8)",
            "squares[1].name == 'c2' and step(2).colour == 'light'",
            "row_sums == [16, 8, 12] and col_sums == [10, 12, 14] and diagonals == [10, 6]",
            "magic == [] and symmetry == ['half-turn', 'quarter-turn', 'mirror'] and images == 16",
            "1 < 2 <= 2 != 3 not in [4] and not 2 < 1 < 3 and 2 ** 3 ** 2 == 64 and 7 - (2 - 1) == 6 and -2 ** 2 == 4",
            "(1 if closed else 2) == 1 and {'a': {'b': (1, 2)}}.a['b'].1 == 2 and 'a' \"'\" ~ 1 == \"a'1\" and 1 is not even",
            "grid[0][::-1] == [5, 8, 3] and grid[0][1:] == [8, 5] and range(*[1, 3])|list == [1, 2] and [1] < [2]",
            "step(2).quadrant is not defined and step(2).quadrant|default(0) == 0",
            "squares|selectattr('quadrant', 'eq', 1)|list|length == 1 and grid|map(attribute='0')|sum == 10",
            &format!("{}0 == 200", "1+".repeat(200)),
            "row_sums > row_sums[::-1] and row_sums > row_sums|reverse and range(3) < [9] and (1, 1) < [9, 9] and [1] < [1, 0]",
            "[[9, 9], [1, 1, 1][:2]]|min == [1, 1] and (start.row, start.col) in [[3, 1]] and [1]|zip([2]) == [[1, 2]]",
            "squares[1:2]|selectattr('quadrant', 'defined')|list == [] and squares[1:2]|map(attribute='quadrant', default=0) == [0]",
            "length is even and length is divisibleby(4) and 'a' in 'cat' and 'row' in start and 1 == 1.0 and 'ab'|max == 'b'",
            &format!("{}0 == 100", "2-1+".repeat(100)),
            "start == 'a1' and 'C2' in squares and start.name == 'A1' and end != 'a1' and squares[:2] == ['a1', 'c2']",
            "start.colour == 'Dark' and 'half turn' in symmetry and 'semi' not in magic and start.name[0] == 'a'",
            "5 / 2 == 2.5 and 520 / 2 == 260 and 1 / 3 < 0.34 and (2 / 3)|round(2) == 0.67 and 8 / 2 / 2 == 2",
            "step(2).quadrant|default(none) != 1 and row_sums != [16, 8] and start.name < 'b'",
            "crossings == 16 and exits('8x8', 'g6') == 6 and exits('8x8', start) == 2 and not magic and (false or closed or 1)",
        ] {
            assert_eq!(truth(text), Ok(true), "{text}");
        }
    }

    #[test]
    fn what_is_not_defined_is_never_false() {
        for text in [
            "false and row_summs",
            "step(9).row == 1",
            "start.rwo == 1",
            "row_sums[3] != 1",
            "1 + 1",
            "step(2).quadrant == 1",
            "(",
            "value('a')",
            "squares|selectattr('color', 'eq', 'dark')|list|length == 0",
            "squares|rejectattr('rwo')|list|length == 8",
            "squares|map(attribute='rwo')|unique|list|length == 1",
            "start.rwo is not odd",
            "[1, 2][5] is ne(1)",
            "[]|first is not odd",
            "row_sums > 1000",
            "grid > [9999]",
            "row_sums is not odd",
            "row_sums is not divisibleby(2)",
            "squares|map('attr', 'color')|select('eq', 'dark')|list|length == 0",
            "squares|selectattr('r' ~ 'wo', 'eq', 1)|list|length == 0",
            "0 < 1 < row_sums",
            "start.colour and end.colour == 'light'",
            "(start == 'c3' or 'e5') and closed",
            "closed and length and closed",
            "magic != none",
            "symmetry is not none",
            "row_sums != 260",
            "grid != [1]",
            "260 not in grid",
            "1 not in length",
            "start.row != '1'",
            "start != 1",
            "start != 'corner'",
            "start.colour != 'black'",
            "squares|selectattr('colour', 'in', ['white'])|list == []",
            "'semimagic' not in magic",
            "magic != ['half-turn']",
            "'rotation' not in symmetry",
            "1/10 + 2/10 > 3/10",
            "0.1 + 0.2 != 0.3",
            "0.1 + 0.2 - 0.3 > 0",
            "9007199254740993 / 9007199254740992 == 1",
            "2 * 9007199254740993 / 2 == 9007199254740992",
            "1 / 0 > 0",
            "start.row < '0'",
            "grid|select('gt', 3)|list|length == 3",
        ] {
            assert!(truth(text).is_err(), "{text}");
        }
    }
}
