//! Where the statement of a value starts and ends.

use super::Wanted;
use super::tokens::Token;

/// Words that take back or weaken what stands near them.
pub const HEDGES: &str = "or maybe perhaps probably possibly roughly approximately unless except \
    excluding actually wait edit update correction sorry oops unsure idea clue guess million billion thousand";
pub const DENIALS: &str = "no not none never cannot can't isn't aren't doesn't don't impossible \
    false nope wrong incorrect neither nor without nothing";
/// Words that cannot end a statement, or open one.
pub const LINKS: &str = ", and or but except excluding plus minus than to = ≠ ≥ ≤ < > ∪ ∩ \\";
const ADDITIONS: &str = "and but also plus minus other apart besides save + ... ..";
const QUANTITIES: &str = "n all every any even odd multiples prime primes only more less fewer \
    least most above below over under about around from between exception exceptions excluded \
    fail fails yes true possible zero one two three five six seven eight nine ten half twice";
const GREETINGS: &str = "hi hello hey dear greetings";
const FIELDS: &str = "name from to by date subject title class student re";
const TITLES: &str = "puzzle problem homework exercise week quiz challenge sheet question";
const LONGEST_TITLE: usize = 10;

/// The text after each `Answer:`, up to the next.
pub fn after_labels(tokens: &[Token]) -> Vec<&[Token]> {
    let mut labels = Vec::new();
    for (at, _) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.is("answer answers ans"))
    {
        let is_lead =
            |token: &&Token| token.is("the my our final real correct so thus hence therefore");
        let start = at - tokens[..at].iter().rev().take_while(is_lead).count();
        let before = start.checked_sub(1).map(|at| &tokens[at]);
        let opens = before.is_none_or(|token| token.is("\n . ! ? ; ,"));
        // In `For N = 3, the answer is yes` the answer is to some other question.
        let is_aside = before.is_some_and(|token| token.is(","));
        let is_label = |mark: &Token| mark.is(":") || (!is_aside && mark.is("= is are - \n"));
        if opens && tokens.get(at + 1).is_some_and(is_label) {
            labels.push((start, at + 2));
        }
    }
    let ends = labels
        .iter()
        .skip(1)
        .map(|&(start, _)| start)
        .chain([tokens.len()]);
    let texts = labels
        .iter()
        .zip(ends)
        .map(|(&(_, start), end)| trimmed(&tokens[start.min(end)..end], "\n :"));
    texts.filter(|text| !text.is_empty()).collect()
}

/// The text after any greeting, name or title. The last line is never taken for one.
pub fn after_heading<'a>(source: &str, mut tokens: &'a [Token]) -> &'a [Token] {
    tokens = trimmed(tokens, "\n");
    while let Some(end) = tokens.iter().position(|token| token.is("\n")) {
        let rest = trimmed(&tokens[end..], "\n");
        if rest.is_empty() || !is_heading(source, &tokens[..end]) {
            break;
        }
        tokens = rest;
    }
    tokens
}

fn is_heading(source: &str, line: &[Token]) -> bool {
    let (Some(first), Some(last)) = (line.first(), line.last()) else {
        return true;
    };
    let is_field = first.is(FIELDS) && line.get(1).is_some_and(|mark| mark.is(":"));
    let is_question = first.is("how which what is are does can for") && last.is("?");
    let greets_all = first.is(GREETINGS) && line[1..].iter().all(|token| token.is("all , ! ."));
    let names_columns = matches!(line, [n, .., count] if line.len() <= 3 && n.is("n") && count.is("count counts tours number"));
    let is_rule = line.iter().all(|token| token.is("- ="));
    let is_loaded = |(at, token): (usize, &Token)| {
        let is_serial = line[..at]
            .iter()
            .rfind(|word| !word.is("#"))
            .is_some_and(|word| word.is(TITLES));
        ((token.is_number() || token.is_square()) && !is_serial)
            || [HEDGES, DENIALS, QUANTITIES]
                .iter()
                .any(|words| token.is(words))
    };
    let is_plain = line.len() <= LONGEST_TITLE && !line.iter().enumerate().any(is_loaded);
    // A line that leads into the next may change its meaning, as `Ruled out:` does.
    let leads_on = last.is(":") || last.is(LINKS);
    let is_neutral = |token: &Token| {
        token.is_filler() || token.is(TITLES) || token.is("here here's answer answers :")
    };
    let is_title =
        (first.is_word() || first.is_board()) && first.is_capitalised(source) && !leads_on;
    is_field
        || is_question
        || greets_all
        || is_rule
        || names_columns
        || (is_plain && (first.is(GREETINGS) || is_title || line.iter().all(is_neutral)))
}

fn trimmed<'a>(tokens: &'a [Token], marks: &str) -> &'a [Token] {
    &tokens[tokens.iter().take_while(|token| token.is(marks)).count()..]
}

/// The sentence that gives a value.
pub struct Statement<'a> {
    /// Without line breaks.
    pub words: Vec<Token>,
    /// Everything from the mark that ends it.
    rest: &'a [Token],
}

impl<'a> Statement<'a> {
    pub fn opening(source: &str, mut rest: &'a [Token], wanted: Wanted) -> Self {
        let mut words: Vec<Token> = Vec::new();
        while let [token, after @ ..] = rest {
            if token.is("\n") {
                let next = trimmed(after, "\n");
                if !words
                    .last()
                    .is_some_and(|last| runs_on(source, last, next, wanted))
                {
                    break;
                }
                rest = next;
            } else if ends_sentence(token, after.first()) {
                break;
            } else {
                words.push(token.clone());
                rest = after;
            }
        }
        if rest.first().is_some_and(Token::is_word) {
            words.pop_if(|last| last.is(", - ( : ;"));
        }
        Self { words, rest }
    }

    pub fn has_reasoning(&self) -> bool {
        !trimmed(self.rest, "\n . ! ;").is_empty()
    }

    fn next_sentence(&self) -> &'a [Token] {
        let next = trimmed(self.rest, "\n . ! ; (");
        let ends = |&at: &usize| next[at].is("\n . ! ;") && !is_point(&next[at], next.get(at + 1));
        &next[..(0..next.len()).find(ends).unwrap_or(next.len())]
    }

    /// The start of a next sentence that amends this one: `Or 7.`, `And also 7.`
    pub fn afterthought(&self) -> Option<&'a Token> {
        let next = self.next_sentence();
        let first = next.first()?;
        let names_value =
            |token: &Token| token.is_number() || token.is_square() || token.is(QUANTITIES);
        let is_short_rider = next.len() <= 5
            && (first.is("with without not")
                || (first.is("no") && next.get(1).is_some_and(|mark| mark.is(","))));
        let adds = (first.is(ADDITIONS) || is_short_rider) && next.iter().take(5).any(names_value);
        let is_tag = next.len() <= 5
            && next.iter().any(|token| token.is("too also well"))
            && next.iter().any(names_value);
        (first.is(HEDGES) || adds || is_tag).then_some(first)
    }

    /// The number in `No. 17` or `No: 17`, where `No` may be short for "number".
    pub fn serial(&self, source: &str) -> Option<&Token> {
        let opening = Vec::from_iter(self.words.iter().chain(self.rest).take(4));
        let [word, mark, number, after @ ..] = &opening[..] else {
            return None;
        };
        let stands_apart = after.first().is_none_or(|next| {
            next.is("\n : - , . ) yes") || (next.is_word() && next.is_capitalised(source))
        });
        (word.is("no") && mark.is(". : -") && number.is_number() && stands_apart).then_some(number)
    }

    /// The digit of `2. There are 4 from a1.`, which may number a question and not answer it.
    pub fn label(&self, source: &str) -> Option<&Token> {
        let ([digit], [stop, ..]) = (&self.words[..], self.rest) else {
            return None;
        };
        let before = source[..digit.start].trim_end_matches(['*', '_']);
        let opens_line = before.is_empty() || before.ends_with('\n');
        let is_other = |token: &Token| {
            (token.is_number() && token.text != digit.text) || token.is("? know sure idea")
        };
        let may_number = digit.is("1 2 3 4 5 6 7 8 9") && stop.is(".") && opens_line;
        (may_number && self.next_sentence().iter().any(is_other)).then_some(digit)
    }

    /// The next sentence, if it may be another value rather than a reason.
    pub fn rival(&self) -> Option<&'a [Token]> {
        let next = self.next_sentence();
        let is_bare = next.iter().all(|token| {
            !token.is_word()
                || token.is_square()
                || token.is("n and or yes no true false none all except even odd")
        });
        let is_numbered = matches!(trimmed(self.rest, "\n . ! ; ("),
            [number, mark, word, ..] if number.is_number() && mark.is(". )") && !word.is("\n") && !is_point(mark, Some(word)));
        let is_grid_row = next.len() > 2 && next.iter().all(Token::is_number);
        // In `12. There are 16 tours.` the first number may be the question's.
        let follows_label = matches!((&self.words[..], next), ([label], [first, ..])
            if label.is_number() && label.text.len() <= 2 && first.line == label.line);
        ((is_bare || follows_label) && !is_numbered && !is_grid_row).then_some(next)
    }
}

/// Whether a digit follows a mark with no space, as in `5.2` and `5.2e6`.
fn is_joined(mark: &Token, next: Option<&Token>) -> bool {
    let has_digit = |next: &Token| next.text.starts_with(|first: char| first.is_ascii_digit());
    next.is_some_and(|next| has_digit(next) && next.start == mark.end)
}

/// Whether a full stop is inside a number.
pub fn is_point(token: &Token, next: Option<&Token>) -> bool {
    token.is(".") && is_joined(token, next)
}

fn ends_sentence(token: &Token, next: Option<&Token>) -> bool {
    match token.text.as_str() {
        "." | "!" => !is_joined(token, next),
        ";" => next.is_some_and(|next| next.is_word() && !next.is_square() && !next.is(QUANTITIES)),
        "as" => next.is_some_and(|next| next.is("the a each every shown there it")),
        _ => token.is("because since see"),
    }
}

/// Whether a statement with no full stop carries on into the next line.
fn runs_on(source: &str, last: &Token, next: &[Token], wanted: Wanted) -> bool {
    let line = &next[..next.iter().take_while(|token| !token.is("\n")).count()];
    let Some(first) = line.first() else {
        return false;
    };
    let is_entry = match wanted {
        Wanted::Squares(_) => {
            first.is_square()
                && line
                    .iter()
                    .all(|token| token.is_square() || token.is(", ; . and }"))
        }
        Wanted::Table => {
            (first.is_number() || first.is("n for"))
                && line.iter().filter(|token| token.is_number()).count() > 1
        }
        _ => false,
    };
    let is_lower = !first.is_capitalised(source);
    let is_wrapped =
        is_lower && first.line == last.line + 1 && line.len() <= 2 && !first.is("thanks cheers");
    let is_linked = first.is(LINKS) && (is_lower || !first.is_word()) && !first.is("to > =");
    is_entry || is_wrapped || is_linked || last.is(LINKS) || last.is(": { is are for")
}
