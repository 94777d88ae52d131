//! What a sentence speaks of, compared with what the puzzle asks about.

use super::LineMistake;
use super::sentences::Role;
use super::tokens::{Token, without_phrase};
use super::wanted::Wanted;
use crate::board::{Piece, Square, Wrap};
use crate::mistake::Mistake;
use crate::scope::{Closed, Scope, Sides};
use crate::value::Counting;

/// What a puzzle asks about.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// For a family, that of one board. A claim about one tour or an expression has none.
    pub scope: Option<Scope>,
    pub family: Option<Sides>,
    pub counting: Option<Counting>,
    /// Whether a number is one of squares, and not of tours.
    pub counts_squares: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Board,
    Piece,
    Closure,
    Convention,
    Rule,
    Ends,
    /// A start or an end where the puzzle leaves it free.
    FreeEnds,
}

/// A sentence, with its subject, timings and serial numbers taken out.
pub struct Reading {
    pub words: Vec<Token>,
    pub role: Role,
    pub line: usize,
    /// What it names as the puzzle does.
    pub agreed: Vec<Aspect>,
    /// What it names otherwise, each once.
    pub others: Vec<(Aspect, LineMistake)>,
}

impl Reading {
    pub fn has(&self, these: &str) -> bool {
        self.words.iter().any(|word| word.is(these))
    }

    pub fn opens(&self, these: &str) -> bool {
        let first = self.words.iter().find(|word| !word.is("("));
        first.is_some_and(|word| word.is(these))
    }

    pub fn without(&self, these: &str) -> Vec<Token> {
        Vec::from_iter(self.words.iter().filter(|word| !word.is(these)).cloned())
    }
}

/// The length of a phrase, what it names, and whether that is the puzzle's.
type Mention = (usize, Aspect, bool);

impl Subject {
    /// Holes, joined edges, leaps and rules are understood only in the puzzle's own words.
    pub(super) fn without_own_conditions(&self, tokens: Vec<Token>) -> Vec<Token> {
        let Some(scope) = &self.scope else {
            return tokens;
        };
        let (board, tour, tours) = (
            scope.board().to_string(),
            scope.phrase().tour(),
            scope.to_string(),
        );
        let piece = scope.board().piece().noun() + "'s";
        let edges_and_holes = board.splitn(3, ' ').nth(2);
        let conditions = [&tour, &tours].map(|it| Some(it.split_once(" that ")?.1));
        let leaper = Some(&*piece).filter(|it| it.contains(' '));
        let phrases = conditions
            .into_iter()
            .chain([edges_and_holes, leaper])
            .flatten();
        phrases.fold(tokens, without_phrase)
    }

    pub(super) fn least_n(&self) -> u32 {
        match (&self.scope, self.family) {
            (Some(scope), Some(Sides::Cols(_))) => scope.board().rows(),
            (Some(scope), Some(_)) => scope.board().cols(),
            _ => 1,
        }
    }

    pub(super) fn leaves_free(&self, aspect: Aspect) -> bool {
        let may_close = self
            .scope
            .as_ref()
            .is_some_and(|it| it.closed == Closed::Either);
        aspect == Aspect::FreeEnds || (aspect == Aspect::Closure && may_close)
    }

    pub(super) fn reading(
        &self,
        source: &str,
        tokens: &[Token],
        role: Role,
        wanted: Wanted,
    ) -> Reading {
        let texts = Vec::from_iter(tokens.iter().map(|token| token.text.as_str()));
        let (mut words, mut agreed, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let (mut at, line) = (0, tokens[0].line);
        while let Some(token) = tokens.get(at) {
            if let Some(length) = self.aside(&texts[at..], wanted) {
                at += length;
            } else if let Some((length, n)) = self.member(&texts[at..]) {
                words.extend(["n", "=", n].map(|text| token.spelt(text)));
                at += length;
            } else if let Some((length, aspect, agrees)) = self.mention(&texts[at..], wanted) {
                at += length;
                if agrees && !agreed.contains(&aspect) {
                    agreed.push(aspect);
                } else if !agrees && others.iter().all(|(other, _)| *other != aspect) {
                    let written = token.spelt(&source[token.start..tokens[at - 1].end]);
                    others.push((aspect, (token.line, self.objection(aspect, &written))));
                }
            } else {
                words.push(token.clone());
                at += 1;
            }
        }
        Reading {
            words,
            role,
            line,
            agreed,
            others,
        }
    }

    fn objection(&self, aspect: Aspect, written: &Token) -> Mistake {
        let Some(scope) = &self.scope else {
            return Mistake::new(format!(
                "it is not clear how {} bears on the question",
                written.quoted()
            ));
        };
        let message = match aspect {
            Aspect::Closure | Aspect::Convention
                if written.text.bytes().all(|it| it.is_ascii_alphabetic()) =>
            {
                format!("this speaks of {} tours", written.text.to_lowercase())
            }
            _ => format!(
                "this speaks of {}, and the question does not",
                written.quoted()
            ),
        };
        let board = self
            .family
            .map_or(scope.board().to_string(), |sides| format!("{sides} board"));
        let counting = self
            .counting
            .map(|counting| format!(", counted as `{counting}`"));
        let (tour, counting) = (scope.phrase().tour(), counting.unwrap_or_default());
        Mistake::new(message).with_hint(format!(
            "the question is about the {board} and a {tour}{counting}"
        ))
    }

    /// The length of a phrase that has no bearing on the value.
    fn aside(&self, words: &[&str], wanted: Wanted) -> Option<usize> {
        let is_figure = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let is_all = |word: &str| {
            self.scope
                .as_ref()
                .is_some_and(|it| word.parse() == Ok(it.board().square_count()))
        };
        let lead = leading(
            words,
            &["time", ":", "=", "in", "after", "about", "under", "maybe"],
        );
        match words[lead..] {
            [number, "seconds", ..] if is_figure(number) => return Some(lead + 2),
            [time, ..] if is_figure(time) && time.ends_with('s') => return Some(lead + 1),
            _ => {}
        }
        Some(match *words {
            ["\n", ..] => 1,
            ["[", "1", "]", number] if is_figure(number) => 3,
            ["out", "[", _, "]", ..] => 4,
            [label, ..] if wanted.is_single() && label.strip_prefix('q').is_some_and(is_figure) => {
                1
            }
            [a, ":", b, ":", c, ..] | [a, "-", b, "-", c, ..]
                if wanted.is_single() && [a, b, c].into_iter().all(is_figure) =>
            {
                5
            }
            ["after", number, "steps", ..] if is_figure(number) => 3,
            ["all", all, "squares", ..] if is_all(all) && !self.counts_squares => 3,
            ["seconds", ":" | "=", number, ..] if is_figure(number) => 3,
            ["puzzle" | "tour", "#", number, ..] if is_figure(number) => 3,
            ["puzzle", number, ..] if is_figure(number) => 2,
            ["tour", number, ..] if is_figure(number) && wanted.is_single() => 2,
            ["program", "2" | "3", ..] => 2,
            [a, "x" | "×" | "*" | "/" | "÷" | "+", b, "=", ..] if is_figure(a) && is_figure(b) => {
                4
            }
            ["out", "of", "the", all, ..] if is_all(all) => 4,
            ["out", "of", all, ..] | ["of", "the", all, ..] if is_all(all) => 3,
            ["of", all, ..] if is_all(all) && self.counts_squares => 2,
            _ => return None,
        })
    }

    /// The N of `4x7`, when the puzzle is about 4×N.
    fn member<'a>(&self, words: &[&'a str]) -> Option<(usize, &'a str)> {
        let (length, rows, cols) = size(words)?;
        let n = match self.family? {
            Sides::Rows(fixed) if rows.parse() == Ok(fixed) => cols,
            Sides::Cols(fixed) if cols.parse() == Ok(fixed) => rows,
            Sides::Square if rows == cols => rows,
            _ => return None,
        };
        (n != "n").then_some((length, n))
    }

    fn mention(&self, words: &[&str], wanted: Wanted) -> Option<Mention> {
        let has = |test: &dyn Fn(&Scope) -> bool| self.scope.as_ref().is_some_and(test);
        if let Some((length, rows, cols)) = size(words) {
            return Some((length, Aspect::Board, self.is_board(rows, cols)));
        }
        let lead = leading(words, &["board", "size", "n", "of", ":", "="]);
        if let (2.., None, Some(side)) = (lead, self.family, words.get(lead))
            && words[..lead]
                .iter()
                .any(|word| ["size", "n"].contains(word))
            && !["of", ":", "="].contains(&words[0])
        {
            let (length, rows, cols) = size(&words[lead..]).unwrap_or((1, side, side));
            return rows
                .parse::<u32>()
                .ok()
                .map(|_| (lead + length, Aspect::Board, self.is_board(rows, cols)));
        }
        // Only closed tours have a start that can be forgotten.
        let counts = |named| match self.counting {
            Some(Counting::Numbered | Counting::Directed)
                if !has(&|it| it.closed == Closed::Yes) =>
            {
                matches!(named, Counting::Numbered | Counting::Directed)
            }
            counting => counting.is_none_or(|counting| counting == named),
        };
        let (aspect, agrees) = match words[0] {
            "from" | "end" | "to" if !matches!(wanted, Wanted::Squares(_)) => {
                return self.place(words);
            }
            name if matches!(wanted, Wanted::Number)
                && words.get(1) == Some(&":")
                && name.parse::<Square>().is_ok() =>
            {
                let (_, aspect, agrees) = self.place(&["from", name])?;
                (aspect, agrees)
            }
            "closed" => (Aspect::Closure, has(&|it| it.closed == Closed::Yes)),
            // Many people call a tour open when it need not close.
            "open" => (Aspect::Closure, has(&|it| it.closed != Closed::Yes)),
            "open-or-closed" => (Aspect::Closure, has(&|it| it.closed == Closed::Either)),
            "numbered" => (Aspect::Convention, counts(Counting::Numbered)),
            "directed" => (Aspect::Convention, counts(Counting::Directed)),
            "undirected" => (Aspect::Convention, counts(Counting::Undirected)),
            "inequivalent" => (Aspect::Convention, counts(Counting::Distinct)),
            "torus" => (Aspect::Board, has(&|it| it.board().wrap() == Wrap::Both)),
            "cylinder" => (
                Aspect::Board,
                has(&|it| matches!(it.board().wrap(), Wrap::Cols | Wrap::Rows)),
            ),
            "magic" => (Aspect::Rule, has(&|it| it.rules.magic.is_some())),
            "symmetric" => (Aspect::Rule, has(&|it| it.rules.symmetry.is_some())),
            word => {
                let name = word.trim_end_matches(['s', '\'']);
                let asked = self.scope.as_ref().map(|it| it.board().piece().clone());
                let is_piece = Piece::is_name(name) || ["queen", "rook", "bishop"].contains(&name);
                is_piece.then(|| {
                    (
                        Aspect::Piece,
                        name.parse().ok() == Some(asked.unwrap_or_default()),
                    )
                })?
            }
        };
        Some((1, aspect, agrees))
    }

    fn is_board(&self, rows: &str, cols: &str) -> bool {
        let Some(scope) = &self.scope else {
            return false;
        };
        let board = scope.board();
        let asked = self
            .family
            .map_or(format!("{}×{}", board.rows(), board.cols()), |sides| {
                sides.to_string()
            });
        // People give the width first as often as the height. That matters once a square is named.
        let may_turn = scope.start.or(scope.end).is_none() && board.holes().is_empty();
        let is = |rows, cols| asked.to_lowercase() == format!("{rows}×{cols}");
        is(rows, cols) || (may_turn && is(cols, rows))
    }

    /// `from a1`, `starting in the corner`, `start: (0, 0)` or `ending on e5`.
    fn place(&self, words: &[&str]) -> Option<Mention> {
        let links = [
            "from", "at", "on", "in", "the", "a", "square", "corner", "centre", ":", "=",
        ];
        let lead = 1 + leading(&words[1..], &links);
        let scope = self.scope.as_ref()?;
        let asked = if words[0] == "from" {
            scope.start
        } else {
            scope.end
        };
        let (rows, cols) = (scope.board().rows() as i32, scope.board().cols() as i32);
        let is_corner = asked.is_some_and(|it| {
            [0, cols - 1].contains(&it.file()) && [0, rows - 1].contains(&it.rank())
        });
        let is_centre =
            asked.is_some_and(|it| (2 * it.file() + 1, 2 * it.rank() + 1) == (cols, rows));
        let (length, agrees) = match words[lead..] {
            [name, ..] if name.parse::<Square>().is_ok() => (1, name.parse().ok() == asked),
            _ if words[0] == "to" => return None,
            ["(" | "[", row, ",", col, ")" | "]", ..] => {
                (5, is_corner && row == col && ["0", "1"].contains(&row))
            }
            ["any" | "all", "from", "square" | "squares", ..] => (3, asked.is_none()),
            ["any" | "all", "square" | "squares", ..] => (2, asked.is_none()),
            ["anywhere", ..] => (1, asked.is_none()),
            _ if words[..lead].contains(&"corner") => (0, is_corner),
            _ if words[..lead].contains(&"centre") => (0, is_centre),
            _ => return None,
        };
        let aspect = if asked.is_some() {
            Aspect::Ends
        } else {
            Aspect::FreeEnds
        };
        Some((lead + length, aspect, agrees))
    }
}

/// How many of the first few words are among some others.
fn leading(words: &[&str], these: &[&str]) -> usize {
    words
        .iter()
        .take(6)
        .take_while(|word| these.contains(word))
        .count()
}

/// The length and the sides of `6x6`, `4 x N` or `5-by-5`.
fn size<'a>(words: &[&'a str]) -> Option<(usize, &'a str, &'a str)> {
    let (length, (rows, cols)) = match *words {
        [rows, "x" | "×" | "by" | "*", cols, ..] => (3, (rows, cols)),
        [rows, "-", "by", "-", cols, ..] => (5, (rows, cols)),
        _ => (1, words.first()?.split_once(['x', '×'])?),
    };
    let is_side = |side: &str| side == "n" || side.parse::<u32>().is_ok();
    (is_side(rows) && is_side(cols)).then_some((length, rows, cols))
}
