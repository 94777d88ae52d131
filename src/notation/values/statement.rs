//! Which sentence states the value, and whether the others let it stand.

use super::sentences::Role;
use super::subject::{Aspect, Reading, Subject};
use super::tokens::{DENIALS, REPORT, Token};
use super::wanted::Wanted;
use super::{LineMistake, simple, sizes, truth};
use crate::mistake::Mistake;
use crate::value::Value;

/// With one of these, a clause speaks of a case or a step of the working.
const PARTIAL: &str = "each every if when suppose only first other others some half odd even squares \
    moves time seconds twice divide divided dividing example tried";

/// With one of these, a sentence may be reasoning.
const TOPICS: &str = "colour dark light black white square squares move moves step steps odd even parity \
    corner corners centre row rows column columns edge jump back return places d theorem proof symmetry \
    alternate alternates picture diagram below above attached program checked tried each every first \
    half twice doubled halved narrow small cases length stuck class reversals";

/// The value that an answer gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stated {
    pub value: Value,
    /// Whether more text follows, which was not judged.
    pub has_reasoning: bool,
}

/// What is asked, and the text that answers it.
pub struct ValueQuestion<'a> {
    pub source: &'a str,
    pub wanted: Wanted<'a>,
    pub subject: &'a Subject,
}

impl ValueQuestion<'_> {
    pub fn stated(&self, readings: &[Reading]) -> Result<Stated, LineMistake> {
        let (at, value) = self.statement(readings)?;
        let statement = &readings[at];
        let is_nothing = ["false", "0", "none"].contains(&&*value.to_string());
        for (index, reading) in readings.iter().enumerate() {
            if index == at || reading.role == Role::Numbering {
                continue;
            }
            // The working before `Answer:` may go astray, so long as it is about the same thing.
            let is_working = index < at && statement.role == Role::Labelled;
            if !is_working {
                self.refuse_doubt(reading, is_nothing)?;
            }
            // That there is no tour of a narrower kind takes nothing from a yes.
            let other = match reading.has(DENIALS) {
                true => reading.others.first(),
                false => self.other(reading, &value),
            };
            if let Some((aspect, mistake)) = other.filter(|_| self.subject.scope.is_some()) {
                // A count by one convention may be a step towards that by another.
                let is_step = *aspect == Aspect::Convention && self.names_value(&reading.words);
                let is_heading =
                    index < at && !is_working && !is_step && *aspect != Aspect::FreeEnds;
                let is_exception = reading.opens("except excluding apart besides")
                    || (reading.opens("but") && reading.has("yes"));
                if (is_exception && index > at)
                    || !statement.agreed.contains(aspect)
                        && (is_heading || self.restates(reading, &value))
                {
                    return Err(mistake.clone());
                }
            } else if !is_working || reading.words.len() == 1 {
                let is_beside =
                    index > at && (reading.line == statement.line || reading.words.len() == 1);
                self.refuse_rival(reading, &value, index > at, is_beside)?;
            }
        }
        let has_reasoning = at + 1 < readings.len();
        Ok(Stated {
            value,
            has_reasoning,
        })
    }

    /// The sentence after `Answer:`, or else the first that is a value of the puzzle's subject.
    /// After sentences that may have been meant as the answer, only a conclusion will do.
    fn statement(&self, readings: &[Reading]) -> Result<(usize, Value), LineMistake> {
        let labelled = readings.iter().position(|it| it.role == Role::Labelled);
        let (mut unread, mut astray, mut last) = (None, None, None);
        for (at, reading) in readings.iter().enumerate().skip(labelled.unwrap_or(0)) {
            self.refuse_doubt(reading, false)?;
            let concludes = reading.role == Role::Conclusion
                || reading.has("total")
                || at + 1 == readings.len();
            match self.parse(&reading.words, reading.line) {
                _ if matches!(reading.role, Role::Reason | Role::Numbering) => {}
                Ok(value) => match self.other(reading, &value) {
                    Some((_, mistake)) => astray = astray.or(Some(mistake.clone())),
                    None if unread.is_some() && !(concludes && self.wanted.is_single()) => break,
                    None if astray.is_some() && !concludes && reading.agreed.is_empty() => break,
                    None => return self.refuse_numbering(&readings[at..]).map(|()| (at, value)),
                },
                Err(mistake) if labelled.is_some() => return Err(astray.unwrap_or(mistake)),
                Err(mistake) if self.may_be_answer(reading) => unread = unread.or(Some(mistake)),
                Err(mistake) => last = Some(mistake),
            }
        }
        Err((astray.or(unread).or(last)).unwrap_or((0, Mistake::new("no answer was found"))))
    }

    /// The value of a sentence without its subject, if every word is understood.
    fn parse(&self, words: &[Token], line: usize) -> Result<Value, LineMistake> {
        let has = |these| words.iter().any(|word| word.is(these));
        if has("?") {
            return Err((line, Mistake::new("this is a question, and not an answer")));
        }
        if has(DENIALS) && has(REPORT) && !words.iter().any(Token::is_figure) {
            return Err((line, Mistake::new(truth::NOT_FOUND)));
        }
        let says_none =
            || (words.len() > 1 || has("none")) && truth::read(words, line) == Ok(false);
        Ok(match self.wanted {
            Wanted::Truth => Value::Truth(truth::read(words, line)?),
            Wanted::Number if has(DENIALS) && says_none() => Value::Number(0.into()),
            Wanted::Number => {
                Value::Number(simple::number(words, self.subject.counts_squares, line)?)
            }
            Wanted::Decimal => Value::Decimal(simple::decimal(words, line)?),
            Wanted::Squares(board) => Value::Squares(simple::squares(words, board, line)?),
            Wanted::Sizes => Value::Sizes(sizes::read(words, self.subject.least_n(), line)?),
            Wanted::Table => Value::Table(simple::table(words, line)?),
        })
    }

    /// What a sentence names otherwise than the puzzle does. A narrower kind of tour is still an
    /// example of one.
    fn other<'r>(&self, reading: &'r Reading, value: &Value) -> Option<&'r (Aspect, LineMistake)> {
        let is_example = |aspect| *value == Value::Truth(true) && self.subject.leaves_free(aspect);
        reading.others.iter().find(|other| !is_example(other.0))
    }

    /// Titles, questions, commands, facts of the board and a program's `key: value` lines are not attempts at it.
    fn may_be_answer(&self, reading: &Reading) -> bool {
        let is_log = is_field(reading) && self.wanted.is_single() && !reading.has("tours answer n");
        let is_question = reading.opens("how which what is are does can for q") && reading.has("?");
        let is_loaded =
            reading.has(DENIALS) || reading.has("suppose if") || self.names_value(&reading.words);
        let is_about_board = matches!(self.wanted, Wanted::Number)
            && !self.subject.counts_squares
            && reading.has("squares moves")
            && !reading.has("tours suppose if");
        is_loaded
            && !is_question
            && !is_log
            && !is_about_board
            && !reading.opens("hello name date class / >")
    }

    fn names_value(&self, words: &[Token]) -> bool {
        words.iter().any(|word| match self.wanted {
            Wanted::Truth => word.is("yes no not true false possible impossible"),
            Wanted::Squares(_) => word.is_square() || word.is("all none corners centre"),
            Wanted::Sizes => {
                word.is_figure() || word.is("all every none even odd multiples primes")
            }
            _ => word.is_figure() || word.is("none zero half twice double"),
        })
    }

    /// Beside an answer that there is nothing, `I could not` may be all that is meant.
    fn refuse_doubt(&self, reading: &Reading, is_nothing: bool) -> Result<(), LineMistake> {
        let fails = |it: &[Token]| it[0].is("i") && it[1..].iter().any(|it| it.is("not never"));
        // Reasoning may well weigh what might happen.
        let doubts = if reading.has(TOPICS) {
            "unanswered retracted"
        } else {
            "maybe unanswered retracted"
        };
        let message = match reading.words.iter().find(|it| it.is(doubts)) {
            Some(word) if word.is("maybe") => {
                word.cited(self.source) + " leaves the answer in doubt"
            }
            Some(word) if word.is("retracted") => {
                word.cited(self.source) + " takes the answer back"
            }
            Some(word) => word.cited(self.source) + " says that there is no answer",
            None if is_nothing && reading.words.windows(3).any(fails) => truth::NOT_FOUND.into(),
            None => return Ok(()),
        };
        Err((reading.line, Mistake::new(message)))
    }

    /// Whether a sentence gives the value again, or has nothing in it but a subject.
    fn restates(&self, reading: &Reading, value: &Value) -> bool {
        let compares = reading.has("but") && reading.agreed.contains(&Aspect::Board);
        let is_idle = |word: &Token| {
            word.is_filler()
                || (word.is("not") && *value == Value::Truth(false))
                || word.is(": = , ( ) but only all just counting which as one")
        };
        (reading.words.iter().all(is_idle) && !reading.has("there"))
            || (reading.has("i") && !self.names_value(&reading.words))
            || (!compares && self.parse(&reading.without("but"), 0).as_ref() == Ok(value))
    }

    /// Refuses a sentence that gives another value, denies this one or amends it.
    fn refuse_rival(
        &self,
        reading: &Reading,
        value: &Value,
        is_later: bool,
        is_beside: bool,
    ) -> Result<(), LineMistake> {
        let (words, line) = (&reading.words, reading.line);
        let is_bare = !words.iter().any(|it| it.is_filler() || it.is("work works"));
        let is_whole = is_bare || reading.has("only just") || reading.role == Role::Labelled;
        let differs = match self.parse(&reading.without("because but actually also"), line) {
            Ok(other) if other == *value && !reading.has("actually") => return Ok(()),
            // One case of a set may be given as an example.
            Ok(other) => other != *value && (is_whole || !is_part(&other, value)),
            Err(mistake) if reading.role == Role::Labelled => return Err(mistake),
            Err(_) if !matches!(self.wanted, Wanted::Truth) && reading.has(DENIALS) => {
                let denied = reading.without("because but no not none never impossible does do");
                (self.parse(&denied, line)).is_ok_and(|denied| overlaps(&denied, value))
            }
            Err(_) => false,
        };
        let mut clauses = words.split(|word| word.is(", but and"));
        let is_about_closing = reading.has("back return") && reading.has(DENIALS);
        let is_asserted = is_later && !reading.has("if suppose ?") && !is_about_closing;
        let message = if differs
            || (is_asserted && clauses.any(|it| self.suggests_other(it, value)))
        {
            "this is a second answer, and it differs from the first".into()
        } else if (is_later && self.amends(reading)) || (is_beside && self.is_stray(reading, value))
        {
            format!(
                "the answer seems to go on at {}",
                words[0].cited(self.source)
            )
        } else {
            return Ok(());
        };
        Err((
            line,
            Mistake::new(message).with_hint("give one answer, in one sentence"),
        ))
    }

    /// `Or 7.`, `Also c1.`, `Yes, if it may jump twice.`, `Is that right?`
    fn amends(&self, reading: &Reading) -> bool {
        let words = &reading.words;
        let is_loaded = self.names_value(words) || words.len() == 1;
        let is_tag = reading.has("also")
            || reading.opens("with without double")
            || (reading.opens("no") && !reading.has("tour tours"));
        let adds = !matches!(self.wanted, Wanted::Truth)
            && self.names_value(&words[..words.len().min(6)])
            && (reading.opens("and but also +") || (is_tag && words.len() <= 5));
        let limits = reading.opens("suppose")
            || (reading.opens("if when only for with without") && !reading.has("suppose"))
            || (reading.opens("but") && reading.has("only if"));
        reading.opens("or plus minus except excluding apart besides times")
            || adds
            || (matches!(self.wanted, Wanted::Squares(_))
                && is_field(reading)
                && is_loaded
                && !reading.has(DENIALS))
            || (limits && reading.role == Role::Remark)
            || (is_loaded && reading.has("actually ?"))
            || (reading.has("?") && reading.has("right correct ok"))
    }

    /// A remark that is no reasoning, and may undo the value: `Hmm, 17.`, `That can't be right.`
    fn is_stray(&self, reading: &Reading, value: &Value) -> bool {
        let words = &reading.words;
        let is_other = |it: &[Token]| it[0].is_figure() && self.parse(it, 0).as_ref() != Ok(value);
        let is_bare = words.iter().all(|it| it.is_filler() || it.is(DENIALS));
        let is_loaded = match value {
            _ if reading.has(TOPICS) || words.iter().any(Token::is_square) => false,
            _ if reading.has(DENIALS) && reading.has("right correct") => true,
            // A no may mean `I have not done it`.
            Value::Truth(false) => {
                reading.has("i yes")
                    || reading.opens("do did could have not")
                    || (reading.role == Role::Remark && reading.has("thanks"))
            }
            Value::Number(_) | Value::Decimal(_) => {
                (reading.has(DENIALS) && is_bare) || words.chunks(1).any(is_other)
            }
            _ => false,
        };
        is_loaded && reading.agreed.is_empty() && !is_field(reading)
    }

    fn suggests_other(&self, clause: &[Token], value: &Value) -> bool {
        let other = match self.wanted {
            _ if clause.iter().any(|word| word.is(PARTIAL)) => None,
            Wanted::Truth => truth::suggested(clause).map(Value::Truth),
            Wanted::Number | Wanted::Decimal => {
                simple::suggested(clause).and_then(|it| self.parse(it, 0).ok())
            }
            _ => None,
        };
        other.is_some_and(|other| other != *value)
    }

    /// `No. 17` may be short for a number, and the 2 of `2. Each has 4.` may be a question's.
    fn refuse_numbering(&self, readings: &[Reading]) -> Result<(), LineMistake> {
        let [first, second, ..] = readings else {
            return Ok(());
        };
        let ([word], next @ [number, rest @ ..]) = (&first.words[..], &second.words[..]) else {
            return Ok(());
        };
        let is_apart = |it: &Token| {
            it.is(": - , yes") || self.source[it.start..].starts_with(char::is_uppercase)
        };
        let is_serial =
            number.is_number() && number.line == word.line && rest.first().is_none_or(is_apart);
        let is_other = |it: &Token| it.is("?") || (it.is_figure() && it.text != word.text);
        let is_label = first.role == Role::Plain && self.source[word.end..].starts_with(['.', ')']);
        let message = if word.is("no") && is_serial {
            format!("`No. {}` may be a number, and not a denial", number.text)
        } else if word.is("1 2 3 4 5 6 7 8 9")
            && is_label
            && self.wanted.is_single()
            && next.iter().any(is_other)
        {
            format!("`{}.` may be the number of a question", word.text)
        } else {
            return Ok(());
        };
        Err((
            word.line,
            Mistake::new(message).with_hint("put `Answer:` before the value"),
        ))
    }
}

fn is_field(reading: &Reading) -> bool {
    reading.words.iter().take(5).any(|word| word.is(": ="))
}

fn is_part(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Sizes(part), Value::Sizes(whole)) => {
            !part.is_empty() && part.without(whole).is_empty()
        }
        (Value::Squares(part), Value::Squares(whole)) => !part.is_empty() && part.is_subset(whole),
        (Value::Table(part), Value::Table(whole)) => {
            part.iter().all(|(n, it)| whole.get(n) == Some(it))
        }
        _ => false,
    }
}

fn overlaps(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Sizes(one), Value::Sizes(other)) => !one.intersection(other).is_empty(),
        (Value::Squares(one), Value::Squares(other)) => !one.is_disjoint(other),
        _ => one == other,
    }
}
