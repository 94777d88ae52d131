//! The labelled parts of an answer.

use std::collections::BTreeMap;

use super::LineMistake;
use super::tokens::{LINKS, Token, tokenise};
use crate::mistake::Mistake;

const ORDINALS: [&str; 3] = [
    "one two three four five six seven eight nine ten",
    "i ii iii iv v vi vii viii ix x",
    "a b c d e f g h",
];
/// After these, a label is only being mentioned.
const MENTIONS: &str = "in of see from for with like as by unlike cf";

/// The answer to one part of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// From the end of its label to the next label.
    pub text: &'a str,
    /// The line of the whole text, from 0, on which `text` starts.
    pub first_line: usize,
}

/// The most explicit comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Part,
    ValueQuestion,
    Letter,
    Roman,
    Number,
}

#[derive(Clone, Copy)]
struct Label {
    style: Style,
    /// From 1.
    number: usize,
    /// Its first token, and the one after its last.
    from: usize,
    to: usize,
    /// `Part 1 shows` may be a sentence, so it gives way to `Part 1:`.
    is_marked: bool,
}

/// Splits a text at its labels. A part that has no label is `None`.
pub fn parts(text: &str, count: usize) -> Result<Vec<Option<Part<'_>>>, LineMistake> {
    let tokens = tokenise(text)?;
    let candidates = labels(&tokens);
    let labels = chosen(candidates.clone(), &tokens, text, count);
    if labels.is_empty() {
        let mistake = Mistake::new("no part of the answer has a label");
        return Err((
            0,
            mistake.with_hint("start each part on a new line, as in `Part 1:`"),
        ));
    }
    let mut parts = vec![None; count];
    for (at, label) in labels.iter().enumerate() {
        let last = &tokens[label.to - 1];
        let end = labels
            .get(at + 1)
            .map_or(text.len(), |next| tokens[next.from].start);
        let body = text[last.end..end].trim_start_matches(['*', '_']);
        let is_trailing = |mark: char| mark.is_whitespace() || "*_#,;".contains(mark);
        let body = body.trim_end_matches(is_trailing);
        let text = body.strip_suffix("\n-").unwrap_or(body);
        let part = Part {
            text,
            first_line: last.line,
        };
        if parts[label.number - 1].replace(part).is_some() {
            let mistake = Mistake::new(format!("part {} is labelled twice", label.number));
            let hint = "answer each part once, under a label such as `Part 1:`";
            return Err((last.line, mistake.with_hint(hint)));
        }
    }
    // A part that may be there after all is not marked as missing.
    for number in (1..=count).filter(|number| parts[number - 1].is_none()) {
        let style = labels[0].style;
        if let Some(token) = other_label(number, style, &candidates, &tokens, count) {
            let mistake = Mistake::new(format!("it is not clear what labels part {number}"));
            let hint = "label every part in the same way, as in `Part 1:`";
            return Err((token.line, mistake.with_hint(hint)));
        }
    }
    Ok(parts)
}

/// A part's label in another style that labels every part, or one that is joined to a number: `2.16`.
fn other_label<'a>(
    number: usize,
    style: Style,
    labels: &[Label],
    tokens: &'a [Token],
    count: usize,
) -> Option<&'a Token> {
    let first = |style, number| (labels.iter()).find(|it| (it.style, it.number) == (style, number));
    let is_whole =
        |&other: &Style| other != style && (1..=count).all(|n| first(other, n).is_some());
    let others = [Style::Letter, Style::Roman, Style::Number].into_iter();
    let restyled = others
        .filter(is_whole)
        .find_map(|other| first(other, number));
    let is_joined = |&at: &usize| {
        (at == 0 || tokens[at - 1].is("\n"))
            && serial(&tokens[at].text) == Some(number)
            && matches!(&tokens[at + 1..], [stop, next, ..] if stop.is(".") && next.is_number() && next.start == stop.end)
    };
    let joined = || {
        (0..tokens.len())
            .find(is_joined)
            .filter(|_| style == Style::Number)
    };
    Some(&tokens[restyled.map(|label| label.from).or_else(joined)?])
}

/// Everything that may be a label, in any style.
fn labels(tokens: &[Token]) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    let (mut at, mut opens_line) = (0, true);
    while let Some(token) = tokens.get(at) {
        let found = named(tokens, at).or_else(|| bare(tokens, at));
        match found.filter(|label| opens_line || stands_within_line(label, labels.last(), tokens)) {
            Some(label) => {
                labels.push(label);
                (at, opens_line) = (label.to, false);
            }
            None => {
                opens_line = token.is("\n") || (opens_line && token.is("my answer solution to"));
                at += 1;
            }
        }
    }
    labels
}

fn stands_within_line(label: &Label, previous: Option<&Label>, tokens: &[Token]) -> bool {
    let before = &tokens[label.from - 1];
    let previous = previous.filter(|previous| tokens[previous.from].line == before.line);
    let sibling =
        previous.filter(|previous| previous.style == label.style && previous.to < label.from);
    let has_text = tokens.get(label.to).is_some_and(|next| !next.is("\n . ,"));
    match label.style {
        _ if before.is(MENTIONS) || !label.is_marked => false,
        Style::Part | Style::ValueQuestion => {
            tokens[label.to - 1].is(":") || (has_text && before.is(". ; , !"))
        }
        // The 2 of `except 1, 2. Because` is a value.
        Style::Number => {
            let is_value = before.is(LINKS) || before.is_filler() || before.is("- .. (");
            has_text
                && !is_value
                && sibling.is_some_and(|sibling| sibling.number + 1 == label.number)
        }
        Style::Letter | Style::Roman => {
            has_text && sibling.is_some() && tokens[label.to - 1].is(")")
        }
    }
}

/// `Part 1:`, `part one`, `Part (a)`, `Question 2 -` or `Q1`.
fn named(tokens: &[Token], from: usize) -> Option<Label> {
    let word = &tokens[from];
    let is = |at: usize, marks| tokens.get(at).is_some_and(|token| token.is(marks));
    let (number, mut to) = if word.is("part question q") {
        let at = from + 1 + usize::from(is(from + 1, "( #"));
        let token = tokens.get(at)?;
        let spelt = || ORDINALS.iter().find_map(|words| position(words, token));
        (serial(&token.text).or_else(spelt)?, at + 1)
    } else {
        let digits = ["part", "q"]
            .iter()
            .find_map(|name| word.text.strip_prefix(name))?;
        (serial(digits)?, from + 1)
    };
    let unmarked = to;
    to += usize::from(is(to, ")"));
    // The dash of `Part 1 -5` is a sign.
    let is_glued = tokens
        .get(to + 1)
        .is_some_and(|next| next.is_number() && next.start == tokens[to].end);
    to += usize::from(is(to, ":") || (is(to, ". - =") && !is_glued));
    let style = if word.text.starts_with('p') {
        Style::Part
    } else {
        Style::ValueQuestion
    };
    let is_marked = to > unmarked || to == tokens.len() || is(to, "\n");
    Some(Label {
        style,
        number,
        from,
        to,
        is_marked,
    })
}

/// `1.`, `2)`, `(a)`, `b)` or `(ii)`.
fn bare(tokens: &[Token], from: usize) -> Option<Label> {
    let is_bracketed = tokens[from].is("(");
    let at = from + usize::from(is_bracketed);
    let [name, mark, rest @ ..] = &tokens[at..] else {
        return None;
    };
    let is_decimal = mark.is(".")
        && rest
            .first()
            .is_some_and(|next| next.is_number() && next.start == mark.end);
    if !mark.is(if is_bracketed { ")" } else { ") . :" }) || is_decimal {
        return None;
    }
    let (style, number) = (serial(&name.text).map(|number| (Style::Number, number)))
        .or_else(|| Some((Style::Letter, position(ORDINALS[2], name)?)))
        .or_else(|| Some((Style::Roman, position(ORDINALS[1], name)?)))?;
    let to = at + 2 + usize::from(rest.first().is_some_and(|next| next.is(":")));
    Some(Label {
        style,
        number,
        from,
        to,
        is_marked: true,
    })
}

fn serial(digits: &str) -> Option<usize> {
    digits.parse::<u16>().ok().map(usize::from)
}

fn position(words: &str, token: &Token) -> Option<usize> {
    words
        .split(' ')
        .position(|word| token.is(word))
        .map(|at| at + 1)
}

/// The labels of the one style that divides the text.
fn chosen(mut labels: Vec<Label>, tokens: &[Token], text: &str, count: usize) -> Vec<Label> {
    // A lone `Question 1` straight above `(a)` or `1.` is a title.
    if let [title, first, ..] = labels[..]
        && title.style == Style::ValueQuestion
        && matches!(first.style, Style::Letter | Style::Roman | Style::Number)
        && tokens[title.to..first.from]
            .iter()
            .all(|token| token.is("\n"))
        && labels[1..].iter().all(|label| label.style != title.style)
    {
        labels.remove(0);
    }
    let is_known = |label: &Label| (1..=count).contains(&label.number);
    // A lone `Part 3 was hard.` is a remark, if anything else is a label.
    let mut uses = BTreeMap::<Style, usize>::new();
    for label in &labels {
        *uses.entry(label.style).or_default() += 1;
    }
    let is_remark = |label: &Label| !label.is_marked && uses[&label.style] == 1;
    let known = labels.iter().filter(|label| is_known(label));
    let style = (known.map(|label| (is_remark(label), label.style)).min()).map(|(_, style)| style);
    labels.retain(|label| Some(label.style) == style);
    if style == Some(Style::Number) {
        labels = without_lists(&labels, tokens, text, count);
    }
    labels.retain(is_known);
    let mut has_mark = vec![false; count + 1];
    for label in &labels {
        has_mark[label.number] |= label.is_marked;
    }
    labels.retain(|label| label.is_marked || !has_mark[label.number]);
    labels
}

/// Drops the numbered lists inside parts: those indented further, and those that count too far.
fn without_lists(labels: &[Label], tokens: &[Token], text: &str, count: usize) -> Vec<Label> {
    let indent = |label: &Label| {
        let before = &text[..tokens[label.from].start];
        let words = before.trim_end_matches([' ', '\t']);
        let opens_line = words.is_empty() || words.ends_with('\n');
        if opens_line {
            before[words.len()..].replace('\t', "    ").len()
        } else {
            0
        }
    };
    let margin = labels.first().map_or(0, indent);
    let outer: Vec<Label> = labels
        .iter()
        .filter(|label| indent(label) <= margin + 1)
        .copied()
        .collect();
    let is_list = |at: usize, run: &[Label]| {
        let is_move = |label: &Label| tokens.get(label.to).is_some_and(Token::is_square);
        run[0].number == 1 && run.len() > count && (at > 0 || run.iter().all(is_move))
    };
    let runs = outer.chunk_by(|a, b| a.number + 1 == b.number).enumerate();
    runs.filter(|&(at, run)| !is_list(at, run))
        .flat_map(|(_, run)| run)
        .copied()
        .collect()
}
