//! An author's formula as source that can only set a formula: it reads, writes and defines nothing.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::tex::{self, Escaper};
use crate::words::among;

/// Each command, and what to write in its place if not itself.
static COMMANDS: LazyLock<HashMap<&str, Option<&str>>> = LazyLock::new(|| {
    let lines = include_str!("commands.txt").lines();
    let words = (lines.filter(|line| !line.starts_with('#'))).flat_map(str::split_whitespace);
    let entry = |word: &'static str| match word.split_once('=') {
        Some((name, other)) => (name, Some(other)),
        None => (word, None),
    };
    words.map(entry).collect()
});
/// Commands whose argument is text.
const OPENING_TEXT: &str = "text textrm textit textbf textsf texttt textsc emph mbox";
const IN_TEXT: &str = "AA AE L O OE aa ae i j l o oe ss H c r u v ' ` ^ \" ~ . = S P dots ldots quad \
    qquad textbackslash textasciicircum textbar textless textgreater textendash textemdash \
    textdegree textdollar textunderscore tiny scriptsize footnotesize small normalsize large Large";
const SIGNS_ANYWHERE: &str = " \n,:;!#$%&_{}";
const SIGNS_IN_MATHS: &str = ">|";
const ENVIRONMENTS: &str = "aligned gathered array subarray cases dcases rcases drcases smallmatrix matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix";
const COLOURS: &str = "black blue brown cyan darkgray gray green lightgray lime magenta olive orange \
    pink purple red teal violet white yellow";

#[derive(PartialEq)]
enum Group<'a> {
    Braces {
        is_text: bool,
    },
    /// The braces of `\substack`, which hold rows.
    Stack,
    Environment(&'a str),
    /// A formula within text within a formula.
    Dollars,
}

struct Guard<'a> {
    rest: &'a str,
    out: String,
    groups: Vec<Group<'a>>,
    escaper: &'a mut Escaper,
    labels: &'a dyn Fn(&str) -> Option<String>,
}

/// The source to write, or why there is none. `labels` gives the paper's name for an equation.
pub fn guarded(
    tex: &str,
    escaper: &mut Escaper,
    labels: &dyn Fn(&str) -> Option<String>,
) -> Result<String, String> {
    let mut guard = Guard {
        rest: tex.trim(),
        out: String::new(),
        groups: Vec::new(),
        escaper,
        labels,
    };
    while let Some(letter) = guard.take() {
        guard.letter(letter)?;
    }
    // TeX reads `^^5c` as a backslash. This is asked last, as a `^` may have come from a `²`.
    if guard.out.contains("^^") {
        return Err("`^^` is not allowed".into());
    }
    match guard.groups.is_empty() {
        true => Ok(guard.out.trim().into()),
        false => Err("a group is not closed".into()),
    }
}

impl<'a> Guard<'a> {
    fn take(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next();
        self.rest = letters.as_str();
        letter
    }

    fn is_text(&self) -> bool {
        self.groups.last() == Some(&Group::Braces { is_text: true })
    }

    fn is_in_rows(&self) -> bool {
        matches!(self.groups.last(), Some(Group::Environment(_)))
    }

    fn letter(&mut self, letter: char) -> Result<(), String> {
        let is_text = self.is_text();
        match letter {
            '\\' => return self.command(),
            '%' => {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
                return Ok(());
            }
            // A blank line would end the paragraph.
            _ if letter.is_whitespace() => {
                let space = if letter == '\n' { '\n' } else { ' ' };
                if !self.out.ends_with(['\n', space]) {
                    self.out.push(space);
                }
                return Ok(());
            }
            '{' => self.groups.push(Group::Braces { is_text }),
            '}' if matches!(
                self.groups.last(),
                Some(Group::Braces { .. } | Group::Stack)
            ) =>
            {
                self.groups.pop();
            }
            '$' if is_text => self.groups.push(Group::Dollars),
            '$' if self.groups.last() == Some(&Group::Dollars) => drop(self.groups.pop()),
            '&' if self.is_in_rows() => {}
            '^' | '_' if !is_text => {}
            '}' | '$' | '&' | '#' | '^' | '_' => {
                return Err(format!("a `{letter}` is out of place"));
            }
            _ if letter.is_ascii_graphic() => {}
            _ => {
                let source = self.escaper.escape(&letter.to_string());
                // The braces keep it from becoming a part of a command's name.
                self.out += &match tex::formula(letter) {
                    _ if is_text => format!("{{{source}}}"),
                    Some(script) if script.starts_with(['^', '_', '\'']) => format!("{{{script}}}"),
                    Some(symbol) => format!(" {symbol} "),
                    None => format!(r"\text{{{source}}}"),
                };
                return Ok(());
            }
        }
        self.out.push(letter);
        Ok(())
    }

    fn command(&mut self) -> Result<(), String> {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic);
        let length = match letters.count() {
            0 => self.rest.chars().next().map_or(0, char::len_utf8),
            length => length,
        };
        let name;
        (name, self.rest) = self.rest.split_at(length);
        let is_sign = |signs: &str| name.len() == 1 && signs.contains(name);
        let refused = || format!("`\\{name}` is not allowed there");
        let source = match name {
            // At the end of a formula, a space would be trimmed off and leave its backslash.
            " " | "\n" => r"\ {}".into(),
            _ if is_sign(SIGNS_ANYWHERE) => format!(r"\{name}"),
            _ if among(OPENING_TEXT, name) => {
                let (letter, rest) =
                    (self.rest.trim_start().split_at_checked(1)).ok_or_else(refused)?;
                self.rest = rest;
                match letter {
                    "{" => self.groups.push(Group::Braces { is_text: true }),
                    _ if letter.chars().all(char::is_alphanumeric) => {}
                    _ => return Err(refused()),
                }
                format!(r"\{name}{}{letter}", if letter == "{" { "" } else { " " })
            }
            "color" => match self.word() {
                Some(colour) if among(COLOURS, colour) => format!(r"\color{{{colour}}}"),
                _ => return Err("paper has only the basic colours, such as `red`".into()),
            },
            "ref" | "eqref" => {
                let label = self.word().and_then(self.labels).ok_or_else(refused)?;
                format!(r"\{name}{{{label}}}")
            }
            _ if self.is_text() && among(IN_TEXT, name) => format!(r"\{name}"),
            _ if self.is_text() => return Err(refused()),
            "begin" | "end" => self.environment(name)?,
            "substack" => {
                self.rest = self
                    .rest
                    .trim_start()
                    .strip_prefix('{')
                    .ok_or_else(refused)?;
                self.groups.push(Group::Stack);
                r"\substack{".into()
            }
            "\\" if self.is_in_rows() || self.groups.last() == Some(&Group::Stack) => r"\\".into(),
            _ if is_sign(SIGNS_IN_MATHS) => format!(r"\{name}"),
            _ => match COMMANDS.get(name).ok_or_else(refused)? {
                Some(other) => format!("{other} "),
                None => format!(r"\{name}"),
            },
        };
        self.out += &source;
        Ok(())
    }

    /// An argument in braces, to be looked up and never copied unseen.
    fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.trim_start().strip_prefix('{')?.split_once('}')?;
        self.rest = rest;
        Some(word.trim())
    }

    /// Those that would open a display of their own become those that stand within one.
    fn environment(&mut self, command: &str) -> Result<String, String> {
        let typed = self.word().unwrap_or_default();
        let name = match typed.trim_end_matches('*') {
            "align" | "split" => "aligned",
            "equation" | "gather" => "gathered",
            "multline" => "multlined",
            "darray" => "array",
            _ if among(ENVIRONMENTS, typed) => typed,
            _ => return Err(format!("the environment `{typed}` is not allowed")),
        };
        match command {
            "begin" => self.groups.push(Group::Environment(name)),
            _ if self.groups.pop() == Some(Group::Environment(name)) => {}
            _ => return Err(format!("`\\end{{{typed}}}` ends nothing")),
        }
        Ok(format!(r"\{command}{{{name}}}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tex::Preamble;

    fn source(tex: &str) -> Result<String, String> {
        let labels = |label: &str| (label == "sum").then(|| "eq:sum".to_owned());
        guarded(tex, &mut Escaper::new(Preamble::T1AndAms), &labels)
    }

    #[test]
    fn ordinary_formulas_stay_as_typed() {
        for tex in [
            r"\frac{n^2}{2} \le \sum_{i=1}^n a_i \pmod{4}",
            r"\begin{cases} 1 & \text{if $n$ is odd} \\ 0 & \text{else} \end{cases}",
            r"\left\{ x \in \mathbb{N} \,\middle|\, 5\% \right\}",
        ] {
            assert_eq!(source(tex).as_deref(), Ok(tex));
        }
    }

    #[test]
    fn what_only_the_web_knows_is_translated() {
        for (tex, latex) in [
            (r"x\in\R", r"x\in\mathbb{R}"),
            ("a≤b²", r"a \le b{^2}"),
            ("a % note\n\n+ b", "a \n+ b"),
            (r"\eqref{sum}", r"\eqref{eq:sum}"),
            (
                r"\begin{align*}a\end{align*}",
                r"\begin{aligned}a\end{aligned}",
            ),
            ("\\text{\\i\u{200b}nput}", r"\text{\i{}nput}"),
            ("\\in%\nput", "\\in\nput"),
        ] {
            assert_eq!(source(tex).as_deref(), Ok(latex));
        }
    }

    #[test]
    fn nothing_reads_writes_defines_or_leaves_the_formula() {
        for tex in [
            r"\input{notes}",
            r"\text{\input{notes}}",
            r"\text\input",
            r"\immediate\write16{a}",
            r"\def\a{b}",
            r"\newcommand{\a}{b}",
            r"\catcode`a=0",
            r"\csname input\endcsname{notes}",
            r"^^5cinput{notes}",
            r"\text{\^^5cinput}",
            r"\begin{input}{notes}\end{input}",
            r"\begin{filecontents}{a}\end{filecontents}",
            r"\color{\input{notes}}",
            r"\ref{\input}",
            r"\end{document}",
            r"a$ b $c",
            r"a \] b",
            r"a}{b",
            r"a & b",
            r"a \\ b",
            "#1",
            "a\\",
        ] {
            assert!(source(tex).is_err(), "{tex}");
        }
    }
}
