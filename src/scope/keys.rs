//! The one parser of scope keys, for books and flags alike.

use super::Scope;
use super::key_table::{Key, ScopeKeys, is_grid};
use crate::board::{Board, MOST_SQUARES, is_every_size};
use crate::mistake::Mistake;

/// A mistake, and the key whose value has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMistake {
    pub key: &'static str,
    pub mistake: Mistake,
}

impl KeyMistake {
    /// For a caller that can report only one. A failure has at least one.
    pub fn first(mut mistakes: Vec<Self>) -> Mistake {
        mistakes.swap_remove(0).mistake
    }
}

/// Collects the mistakes of independent keys.
#[derive(Default)]
pub struct Mistakes(pub Vec<KeyMistake>);

impl Mistakes {
    pub fn note<T>(&mut self, key: &'static str, result: Result<T, Mistake>) -> Option<T> {
        result
            .map_err(|mistake| self.0.push(KeyMistake { key, mistake }))
            .ok()
    }
}

impl ScopeKeys {
    /// The scope that a tour is compared with. What it leaves out of the board is the tour's own.
    pub(crate) fn scope_to_fit(&self, board: &Board) -> Result<Scope, Mistake> {
        let scope = match self.board {
            Some(_) => self.scope(),
            None => self.scope_on(Ok(board.clone())),
        };
        scope.map_err(KeyMistake::first)
    }

    /// The keys that give a scope, without those that are at their defaults.
    pub fn of(scope: &Scope) -> Self {
        Self::from_fn(|key| (key.write)(scope))
    }

    /// Whether `board` is `MxN`.
    pub fn is_every_size(&self) -> bool {
        self.board.as_deref().is_some_and(is_every_size)
    }

    /// Reads keys that must describe the tours of one board.
    pub fn scope(&self) -> Result<Scope, Vec<KeyMistake>> {
        self.scope_on(match &self.board {
            Some(board) => board.parse(),
            None => Err(Mistake::new("`board` is missing").with_hint("add one, such as `8x8`")),
        })
    }

    /// Finds the mistakes that would be mistakes on any board, before one has been inferred.
    pub fn on_any_board(&self) -> Result<(), Vec<KeyMistake>> {
        let side = MOST_SQUARES.isqrt() as u32;
        let keys = Self {
            clues: self.clues.clone().filter(|clues| !is_grid(clues)),
            ..self.clone()
        };
        // Whether a shape suits a rule is not known yet.
        let unsuited = |wrong: &KeyMistake| match wrong.key {
            "symmetry" | "pairs" => self.holes.is_some(),
            "links" => self.wrap.is_some(),
            _ => false,
        };
        let mut mistakes = keys
            .scope_on(Board::new(side, side))
            .err()
            .unwrap_or_default();
        mistakes.retain(|wrong| !unsuited(wrong));
        if mistakes.is_empty() {
            Ok(())
        } else {
            Err(mistakes)
        }
    }

    /// Gives an inferred shape its holes, piece and wrap.
    pub fn furnish(&self, shape: Board) -> Result<Board, Mistake> {
        let scope = self.read(Ok(shape), Key::is_of_board);
        scope.map(|scope| scope.board).map_err(KeyMistake::first)
    }

    /// Reads every key but `board`, on a shape that was found in another way. It keeps its own
    /// piece and wrap unless the keys give others.
    pub fn scope_on(&self, shape: Result<Board, Mistake>) -> Result<Scope, Vec<KeyMistake>> {
        self.read(shape, |_| true)
    }

    fn read(
        &self,
        shape: Result<Board, Mistake>,
        is_wanted: fn(&Key) -> bool,
    ) -> Result<Scope, Vec<KeyMistake>> {
        let mut mistakes = Mistakes::default();
        let shape = mistakes.note("board", shape);
        let has_shape = shape.is_some();
        let shape = shape.unwrap_or_else(|| Board::new(1, 1).expect("one square is a board"));
        let mut scope = Scope::new(shape);
        // These need no shape, so their mistakes are reported even when it has one.
        let is_free = |(key, _): &(&Key, _)| matches!(key.name, "piece" | "wrap" | "closed");
        let given = self.given().filter(|(key, _)| is_wanted(key));
        let others = given.clone().filter(|given| has_shape && !is_free(given));
        for (key, text) in given.filter(is_free).chain(others) {
            mistakes.note(key.name, (key.read)(text, &mut scope));
        }
        match mistakes.0.is_empty() {
            true => Ok(scope),
            false => Err(mistakes.0),
        }
    }
}

/// A grid, or a name such as `r1c1`, would mean other squares on each board.
pub(super) fn check_rules_stay_put(keys: &ScopeKeys) -> Result<(), Vec<KeyMistake>> {
    let moves = |text: &str| {
        let is_column = |rest: &str| {
            rest.starts_with(char::is_numeric)
                && rest.trim_start_matches(char::is_numeric).starts_with('c')
        };
        text.to_lowercase().split('r').skip(1).any(is_column)
    };
    let (key, example) = match (keys.clues.as_deref(), keys.links.as_deref()) {
        (Some(clues), _) if is_grid(clues) || moves(clues) => ("clues", "{1: a1, 5: c3}"),
        (_, Some(links)) if moves(links) => ("links", "a1-b3"),
        _ => return Ok(()),
    };
    let mistake = Mistake::new(format!("on a family, {key} are listed by file and rank"))
        .with_hint(format!("write `{example}`"));
    Err(vec![KeyMistake { key, mistake }])
}

#[cfg(test)]
impl ScopeKeys {
    /// From `4x4 closed=true holes=a1,b2`.
    pub fn typed(text: &str) -> Self {
        Self::from_fn(|key| {
            let prefix = match key.name {
                "board" => String::new(),
                name => format!("{name}="),
            };
            let value = text.split(' ').find_map(|word| word.strip_prefix(&prefix));
            value.map(String::from)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scope::Rectangles;
    use crate::value::Counting;

    fn wrong_keys(text: &str, least_n: u32) -> Vec<&'static str> {
        let mistakes = ScopeKeys::typed(text)
            .subject(least_n)
            .err()
            .unwrap_or_default();
        mistakes.iter().map(|mistake| mistake.key).collect()
    }

    #[test]
    fn independent_mistakes_are_all_reported() {
        assert_eq!(
            wrong_keys("4x4 piece=dragon closed=open end=z9", 1),
            ["piece", "closed", "end"]
        );
        assert_eq!(wrong_keys("4x wrap=up", 1), ["board", "wrap"]);
        assert_eq!(wrong_keys("4x4 holes=a1 start=a1", 1), ["start"]);
    }

    #[test]
    fn links_are_moves_in_any_order() {
        let written = |links: &str| {
            let links = Some(links.into());
            let keys = ScopeKeys {
                links,
                ..ScopeKeys::typed("5x5")
            };
            Some(ScopeKeys::of(&keys.scope().ok()?).links)?
        };
        for typed in ["a1-b3,b3-c5", "C5 – b3; a1 - b3 b3-a1", "a1-b3-c5"] {
            assert_eq!(written(typed).as_deref(), Some("a1-b3, b3-c5"), "{typed}");
        }
        for typed in ["a1", "a1-", "a1-b2", "a1-a1", "e5-f7", "r1c1-r2c3"] {
            assert_eq!(wrong_keys(&format!("5x5 links={typed}"), 1), ["links"]);
        }
    }

    #[test]
    fn a_square_must_be_on_every_board_of_a_family() {
        assert_eq!(wrong_keys("4xN start=c1", 2), ["start"]);
        assert_eq!(wrong_keys("4xN start=c1", 3), [""; 0]);
    }

    #[test]
    fn keys_that_mean_nothing_on_some_board_are_refused() {
        for (keys, key) in [
            // On 4×3 the start would be a hole.
            ("Nx3 holes=r2c1,b1 start=a3", "start"),
            ("Nx3 clues=1:r1c1", "clues"),
            ("Nx3 clues=1,.,./.,.,./.,.,.", "clues"),
            ("3x3 clues=1,.,./.,.,.", "clues"),
            ("3x3 clues=1,.,./.,.,./.,.", "clues"),
            ("1x2 clues=1x,.", "clues"),
            ("3x3 clues=10:a1", "clues"),
            ("3x3 pairs=10", "pairs"),
            ("4x3 holes=a1,b2 pairs=10", "pairs"),
        ] {
            assert_eq!(wrong_keys(keys, 3), [key], "{keys}");
        }
        assert!(Rectangles::widest(ScopeKeys::typed("MxN clues=1:r1c1")).is_err());
    }

    #[test]
    fn a_count_with_no_agreed_meaning_is_refused() {
        for key in ["start=a1", "end=a1", "clues=1:a1", "wrap=cols"] {
            let scope = ScopeKeys::typed(&format!("3x4 {key}")).scope().unwrap();
            assert!(scope.supports(Counting::Distinct).is_err(), "{key}");
        }
    }
}
