//! Cutting an answer into sentences. A reason or a conclusion counts as one of its own.

use super::tokens::{LINKS, Token};
use super::wanted::Wanted;

/// A longer line may have been wrapped.
const FULL_LINE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// After `Answer:`, which is left out.
    Labelled,
    /// From `so` on.
    Conclusion,
    /// From `because` on, or a long aside in brackets.
    Reason,
    /// The rest of a sentence that opens with yes or no.
    Remark,
    /// The `2` of `2. Fix a corner`.
    Numbering,
}

/// No sentence is empty.
pub fn sentences<'a>(
    source: &str,
    mut rest: &'a [Token],
    wanted: Wanted,
) -> Vec<(&'a [Token], Role)> {
    let mut found: Vec<(&[Token], Role)> = Vec::new();
    let mut role = Role::Plain;
    loop {
        let is_gap = |token: &&Token| token.is("\n . ! ; , : ) ...") || is_dash(source, token);
        rest = &rest[rest.iter().take_while(is_gap).count()..];
        let Some(first) = rest.first() else {
            return found;
        };
        if let Some(length) = label(rest) {
            (rest, role) = (&rest[length..], Role::Labelled);
            continue;
        }
        let end = (1..rest.len()).find(|&at| ends_before(source, rest, at, wanted));
        let (tokens, after) = rest.split_at(end.unwrap_or(rest.len()));
        let opens_line = (found.last()).is_none_or(|last| last.0[0].line < first.line);
        let is_numbering = matches!((tokens, after), ([number], [mark, next, ..])
            if opens_line && number.is_number() && number.text.len() <= 2 && mark.is(". )") && !next.is("\n"));
        role = match role {
            Role::Labelled => role,
            _ if first.is("because as") || (first.is("(") && !opens_line) => Role::Reason,
            _ if first.is("so") && role == Role::Plain => Role::Conclusion,
            Role::Plain if is_numbering && (!found.is_empty() || after[0].is(")")) => {
                Role::Numbering
            }
            _ => role,
        };
        found.push((tokens, role));
        let goes_on = after.first().is_some_and(|next| !next.is("\n . !"));
        let has_remark = goes_on
            && matches!(wanted, Wanted::Truth)
            && (is_verdict(tokens) || is_short_verdict(tokens));
        (rest, role) = (
            after,
            if has_remark {
                Role::Remark
            } else {
                Role::Plain
            },
        );
    }
}

/// The tokens in `Answer:` or `So my answer is`.
fn label(tokens: &[Token]) -> Option<usize> {
    let is_lead = |token: &&Token| token.is("so , the my real correct here is");
    let lead = tokens.iter().take(6).take_while(is_lead).count();
    let [word, mark, ..] = &tokens[lead..] else {
        return None;
    };
    (word.is("answer") && mark.is(": = is are \n")).then_some(lead + 2)
}

fn is_dash(source: &str, token: &Token) -> bool {
    token.is("-") && !source[token.end..].starts_with(|next: char| next.is_numeric() || next == '.')
}

fn is_verdict(tokens: &[Token]) -> bool {
    matches!(tokens, [word] | [_, word] if word.is("yes no true false possible impossible"))
        && (tokens.len() == 1 || tokens[0].is("so not"))
}

/// `It is impossible` or `There is no tour`, after which a comma brings a remark.
fn is_short_verdict(tokens: &[Token]) -> bool {
    matches!(tokens, [first, .., last] if tokens.len() <= 12
        && (first.is("it a no") && last.is("possible impossible exist done")
            || first.is("there") && last.is("tour tours board one none")))
}

/// Whether the sentence that opens `tokens` ends before the one at `at`.
fn ends_before(source: &str, tokens: &[Token], at: usize, wanted: Wanted) -> bool {
    let (token, last, next) = (&tokens[at], &tokens[at - 1], tokens.get(at + 1));
    let next_is = |words| next.is_some_and(|next| next.is(words));
    if matches!(wanted, Wanted::Truth) && is_verdict(&tokens[..at]) {
        return token.is("\n . ! , - : ; ( ... it there i you the a because as");
    }
    match token.text.as_str() {
        _ if last.is("?") => true,
        "," | "-" | ":" if matches!(wanted, Wanted::Truth) && is_short_verdict(&tokens[..at]) => {
            !next_is("but")
        }
        "," if matches!(wanted, Wanted::Number) && is_second_count(tokens, at) => true,
        "\n" => !last.is("\n") && !runs_on(source, &tokens[..at], &tokens[at..], wanted),
        "." => !(matches!(wanted, Wanted::Table) && is_entry(&tokens[at + 1..], wanted)),
        "..." => wanted.is_single(),
        ";" => wanted.is_single() || next_is("i the a it there this"),
        "," if tokens[0].is("after found") && next_is("i my there") => true,
        "," => {
            tokens[0].is("because as")
                || next_is("so because")
                || (wanted.is_single() && next_is("which as"))
        }
        // What led to a count is told apart from it: `I let it run and got 16`.
        "and" => {
            matches!(wanted, Wanted::Number)
                && tokens[0].is("i")
                && tokens[at + 1..].iter().take(2).any(|it| it.is("found"))
        }
        ")" => at == 1 && last.is_number() && wanted.is_single(),
        "(" => {
            let inside = tokens[at..].iter().take(9).take_while(|it| !it.is(") \n"));
            let is_long = inside.filter(|it| !it.is(",")).count() > 3;
            next_is("because i the")
                || wanted.is_single() && (is_long || is_second_count(tokens, at))
        }
        "as" => {
            !last.is("well")
                && (next_is("the a each every there it") || next.is_some_and(Token::is_number))
        }
        "answer" => next_is(":") && last.is(","),
        "so" => !last.is("and") || wanted.is_single(),
        word => word == "!" || word == "because",
    }
}

/// The mark in `16 closed, or 40 open` and `tours: 16, dead ends: 40`.
fn is_second_count(tokens: &[Token], at: usize) -> bool {
    let after = &tokens[at + 1..];
    let after = &after[usize::from(after.first().is_some_and(|it| it.is("or")))..];
    let is_count = matches!(after, [number, word, ..] if number.is_figure() && word.is_word());
    let is_field = after.iter().take(3).any(|it| it.is(": =")) && after[0].is_word();
    (is_count || is_field) && tokens[..at].iter().rev().take(8).any(Token::is_figure)
}

/// Whether a line adds to a list of squares or to a table.
fn is_entry(tokens: &[Token], wanted: Wanted) -> bool {
    let mut line = tokens.iter().take(30).take_while(|token| !token.is("\n"));
    match (wanted, tokens.first()) {
        (Wanted::Squares(_), Some(first)) if first.is_square() => {
            line.all(|token| token.is_square() || token.is(", ; . and }"))
        }
        (Wanted::Table, Some(first)) if first.has_digit() || first.is("n for | -") => {
            first.is("|") || line.filter(|token| token.has_digit()).count() > 1
        }
        _ => false,
    }
}

/// Whether a sentence with no full stop carries on into the next line.
fn runs_on(source: &str, before: &[Token], after: &[Token], wanted: Wanted) -> bool {
    let next = &after[after.iter().take_while(|token| token.is("\n")).count()..];
    let (Some(first), Some(last)) = (next.first(), before.last()) else {
        return false;
    };
    let is_lower = source[first.start..].starts_with(char::is_lowercase);
    let is_short = next.iter().take(3).any(|token| token.is("\n .")) || next.len() < 3;
    let line = source[..last.end].rsplit('\n').next().unwrap_or_default();
    let is_full = line.len() > FULL_LINE && (is_lower || first.is("n ("));
    let is_wrapped =
        (is_full || is_lower && is_short && before.len() > 2) && first.line == last.line + 1;
    let is_linked = first.is(LINKS) && (is_lower || !first.is_word()) && !first.is("to > =");
    let is_cut = last.is(LINKS) || last.is(": { [ is are for not the of every");
    let has_entry = before
        .iter()
        .rev()
        .take(30)
        .any(|token| token.is_figure() || token.is_square());
    let is_rule = before.len() > 1 && before[0].is("=") && last.is("=");
    (is_entry(next, wanted) && has_entry)
        || (is_wrapped && !first.is("thanks cheers done"))
        || is_linked
        || (is_cut && !before[0].is("hello") && !is_rule && label(next).is_none())
}

/// Makes one token of each number that is written with a point, or in groups of three.
pub fn with_whole_numbers(source: &str, tokens: Vec<Token>, wanted: Wanted) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        let has_mark =
            (joined.last()).is_some_and(|mark| mark.is(". , ' ’") && mark.end == token.start);
        let before = &joined[..joined.len() - usize::from(has_mark)];
        let number = before.last().filter(|number| number.is_figure());
        let gap = number.map_or("", |number| &source[number.end..token.start]);
        // In a table, a number that opens its line or has `:` after it is an N.
        let is_n = matches!(wanted, Wanted::Table)
            && (before
                .iter()
                .nth_back(1)
                .is_none_or(|token| token.is("\n n"))
                || matches!(before, [.., n, sign, _] if n.is("n") && sign.is("="))
                || tokens.peek().is_some_and(|mark| mark.is(": = -> →")));
        let is_group = token.is_number()
            && token.text.len() == 3
            && (gap.chars().count() == 1 || gap == "{,}")
            && !["\t", "\n"].contains(&gap);
        let has_digit = token.has_digit();
        let is_list = matches!(wanted, Wanted::Sizes | Wanted::Squares(_));
        if (gap == "." && has_digit) || (is_group && !is_n && !is_list) {
            joined.truncate(before.len());
            let number = joined.last_mut().expect("a gap follows a number");
            number.text.push(if gap == "." { '.' } else { ',' });
            number.text.push_str(&token.text);
            number.end = token.end;
            continue;
        }
        let is_fraction = has_mark
            && has_digit
            && source[..token.start]
                .strip_suffix('.')
                .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        if is_fraction {
            joined.pop();
            (token.text, token.start) = (format!("0.{}", token.text), token.start - 1);
        }
        joined.push(token);
    }
    joined
}
