//! Displayed formulas that have numbers, which count from 1 on each page.

use std::collections::BTreeMap;
use std::ops::Range;

use super::inline;
use super::log::Log;
use crate::diagnostic::{Diagnostic, Span};
use crate::words;

/// Those that number their rows, unless a star follows the name.
const ENVIRONMENTS: [&str; 4] = ["equation", "multline", "align", "gather"];

/// A displayed formula that has a number, or refers to one.
#[derive(Clone, Debug)]
pub struct Equation {
    /// `equation` or `multline`, with one row; or `align` or `gather`.
    pub environment: &'static str,
    pub rows: Vec<Row>,
    /// All of it on one line, with a `\tag` for each number and no `\label` or `\eqref`.
    /// An `equation` has no environment here, and ends with its tag.
    pub tagged: String,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// As typed, less its `\label`, `\tag` and `\notag`.
    pub tex: String,
    /// No other on its page is the same. It is the row's anchor.
    pub label: Option<String>,
    /// Plain text, without brackets.
    pub number: Option<String>,
    /// Whether the author chose the number, with `\tag`.
    pub is_tagged: bool,
}

/// `\eqref{label}` or `\ref{label}`, for an equation on the same page.
#[derive(Clone, Debug)]
pub struct EquationLink {
    pub label: String,
    /// `(2)`, or for `\ref` just `2`.
    pub text: String,
    pub has_brackets: bool,
}

/// The numbers that one page has given out.
#[derive(Default)]
pub struct Numbers {
    last: usize,
    by_label: BTreeMap<String, String>,
}

impl Numbers {
    /// Nothing for a formula that has no need of numbers. [`Self::finish`] fills in `tagged`.
    pub fn read(&mut self, tex: &str, span: &Span, log: &Log) -> Option<Equation> {
        let tex = Vec::from_iter(tex.lines().map(without_comment)).join(" ");
        let (environment, inside, counts) = unwrapped(tex.trim());
        let rows = match environment {
            "align" | "gather" => rows(inside),
            _ => vec![inside],
        };
        let rows = Vec::from_iter(rows.iter().map(|it| self.row(it, counts, span, log)));
        let is_wanted = |row: &Row| row.number.is_some() || find_link(&row.tex).is_some();
        rows.iter().any(is_wanted).then(|| Equation {
            environment,
            rows,
            tagged: String::new(),
        })
    }

    fn row(&mut self, tex: &str, counts: bool, span: &Span, log: &Log) -> Row {
        let mut tex = tex.to_owned();
        let mut take = |command| {
            let (range, argument) = find(&tex, command)?;
            let argument = argument.trim().to_owned();
            tex.replace_range(range, " ");
            Some(argument)
        };
        let (label, tag) = (take(r"\label"), take(r"\tag").or_else(|| take(r"\tag*")));
        let bare = tex.replace(r"\notag", " ").replace(r"\nonumber", " ");
        let is_counted = label.is_some() || counts && bare == tex;
        let number = match &tag {
            Some(tag) => Some(inline::plain_formula(&tag.replace('$', ""))),
            None => is_counted.then(|| {
                self.last += 1;
                self.last.to_string()
            }),
        };
        Row {
            tex: bare.trim().into(),
            label: label.filter(|label| self.name(label, &number, span, log)),
            number,
            is_tagged: tag.is_some(),
        }
    }

    fn name(&mut self, label: &str, number: &Option<String>, span: &Span, log: &Log) -> bool {
        let is_fit = |it: char| it.is_alphanumeric() || "-_:.+/' ".contains(it);
        let (fault, hint) = if label.is_empty() || !label.chars().all(is_fit) {
            ("cannot be a label", "use letters, digits, `-` and `:`")
        } else if self.by_label.contains_key(label) {
            ("labels two equations on this page", "rename one of them")
        } else {
            let number = number.clone().unwrap_or_default();
            self.by_label.insert(label.into(), number);
            return true;
        };
        let warning = Diagnostic::warning(format!("`{label}` {fault}"));
        log.push(warning.at(span.clone()).with_hint(hint));
        false
    }

    /// `written` is the whole command. It stays as typed if no equation has its label.
    pub fn link(&self, written: &str, span: &Span, log: &Log) -> Option<EquationLink> {
        let label = find_link(written)?.1.trim();
        let Some(number) = self.by_label.get(label) else {
            let labels = self.by_label.keys().map(String::as_str);
            let labels = labels.take_while(|_| !log.is_flooded());
            let hint = words::did_you_mean(label, labels).unwrap_or_else(|| {
                format!("put `\\label{{{label}}}` in a formula between `$$`; for a claim or figure, write `[](@id)`")
            });
            let message = format!("no equation on this page has the label `{label}`");
            log.push(
                Diagnostic::warning(message)
                    .at(span.clone())
                    .with_hint(hint),
            );
            return None;
        };
        let has_brackets = written.starts_with(r"\eqref");
        Some(EquationLink {
            label: label.into(),
            text: match has_brackets {
                true => format!("({number})"),
                false => number.clone(),
            },
            has_brackets,
        })
    }

    /// To be called once the whole page is read, since a formula may refer to a later one.
    pub fn finish(&self, mut equation: Equation, span: &Span, log: &Log) -> Equation {
        let name = equation.environment;
        let rows = equation.rows.iter_mut().map(|row| {
            let (mut tex, mut at) = (String::new(), 0);
            while let Some((range, _)) = find_link(&row.tex[at..]) {
                let range = at + range.start..at + range.end;
                tex += &row.tex[at..range.start];
                at = range.end;
                match self.link(&row.tex[range.clone()], span, log) {
                    Some(link) => tex += &format!(r"\text{{{}}}", link.text),
                    // LaTeX would find no such label either.
                    None => {
                        at = range.start;
                        row.tex.replace_range(range, r"\text{(?)}");
                    }
                }
            }
            tex += &row.tex[at..];
            match &row.number {
                Some(number) => format!(r"{tex} \tag{{{number}}}"),
                None if name == "equation" => tex,
                None => format!(r"{tex} \notag"),
            }
        });
        let rows = Vec::from_iter(rows).join(r" \\ ");
        equation.tagged = match name {
            "equation" => rows,
            _ => format!(r"\begin{{{name}}} {rows} \end{{{name}}}"),
        };
        equation
    }
}

/// The first `\eqref{label}` or `\ref{label}`, and its label.
pub fn find_link(tex: &str) -> Option<(Range<usize>, &str)> {
    let (start, at) = tex.match_indices("ref{").find_map(|(at, _)| {
        let before = (tex[..at].strip_suffix(r"\eq")).or(tex[..at].strip_suffix('\\'))?;
        Some((before.len(), at + "ref{".len()))
    })?;
    let (label, _) = tex[at..].split_once('}')?;
    Some((start..at + label.len() + 1, label))
}

/// The first use of a command with an argument in braces, and that argument.
fn find<'a>(tex: &'a str, command: &str) -> Option<(Range<usize>, &'a str)> {
    let (start, inside) = tex.match_indices(command).find_map(|(at, _)| {
        let rest = tex[at + command.len()..].trim_start();
        Some((at, rest.strip_prefix('{')?))
    })?;
    let mut depth = 1;
    let length = inside.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    })?;
    let end = tex.len() - inside.len() + length + 1;
    Some((start..end, &inside[..length]))
}

fn without_comment(line: &str) -> &str {
    let mut signs = line.match_indices('%').map(|(at, _)| &line[..at]);
    signs.find(|it| !it.ends_with('\\')).unwrap_or(line)
}

/// The environment round a formula, what is in it, and whether it numbers every row.
fn unwrapped(tex: &str) -> (&'static str, &str, bool) {
    let within = |name: &'static str, star: &str| {
        let inside = tex.strip_prefix(&format!(r"\begin{{{name}{star}}}"))?;
        let inside = inside.strip_suffix(&format!(r"\end{{{name}{star}}}"))?;
        Some((name, inside, star.is_empty()))
    };
    (ENVIRONMENTS.into_iter())
        .find_map(|name| within(name, "").or_else(|| within(name, "*")))
        .unwrap_or(("equation", tex, false))
}

/// Splits at each `\\` that is outside all groups and inner environments.
fn rows(tex: &str) -> Vec<&str> {
    let (mut rows, mut start, mut depth) = (Vec::new(), 0, 0);
    let mut letters = tex.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '{' => depth += 1,
            '}' => depth -= 1,
            '\\' if tex[at..].starts_with(r"\begin{") => depth += 1,
            '\\' if tex[at..].starts_with(r"\end{") => depth -= 1,
            // The guard also passes over whatever the backslash escapes.
            '\\' if matches!(letters.next(), Some((_, '\\'))) && depth == 0 => {
                rows.push(&tex[std::mem::replace(&mut start, at + 2)..at]);
            }
            _ => {}
        }
    }
    rows.extend(Some(&tex[start..]).filter(|last| !last.trim().is_empty()));
    rows
}
