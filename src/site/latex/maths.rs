//! Formulas in a line, displayed and numbered, each made to fit the page.

use math_core::MathDisplay;

use super::measure::width;
use super::writer::Writer;
use super::{formula, text};
use crate::book::{Equation, formulas};

/// A formula that is guessed to be wider than this, in digits, might not fit its line.
const WIDE_FORMULA: f64 = 64.0;

impl Writer<'_> {
    /// Nothing for one that is to be shown as typed. The web page has warned of what it cannot set.
    fn guarded(&mut self, tex: &str, display: MathDisplay) -> Option<String> {
        // The web's parser finds faults of form, such as a double subscript. It knows no labels.
        let parts = tex.split_inclusive('}').map(|part| {
            let link = part.rfind(r"\eqref{").or(part.rfind(r"\ref{"));
            link.map_or(part.into(), |at| format!("{}{{}}", &part[..at]))
        });
        formulas::mathml(&String::from_iter(parts), display).ok()?;
        let labels = |label: &str| Some(self.labels.get(&self.page, label)?.label.clone());
        let source = formula::guarded(tex, &mut self.escaper, &labels).map_err(|reason| {
            let message = format!("this formula cannot be set on paper: {reason}");
            let hint = "it is shown as typed; docs/paper.md says what a formula may hold";
            (self.warnings).push(self.place.warning(message, tex).with_hint(hint));
        });
        source.ok()
    }

    pub fn inline_formula(&mut self, tex: &str) -> String {
        match self.guarded(tex, MathDisplay::Inline) {
            Some(source) if source.is_empty() => source,
            Some(source) if is_wide(&source) && !can_break(&source) => {
                format!(r"\fit{{${source}$}}")
            }
            Some(source) => format!("${source}$"),
            None => text::code(&mut self.escaper, &format!("${tex}$")),
        }
    }

    pub fn displayed_formula(&mut self, tex: &str) -> String {
        match self.guarded(tex, MathDisplay::Block) {
            Some(source) => format!("\n\\[\n{}\n\\]\n", fitting(source)),
            None => text::code(&mut self.escaper, &format!("$${tex}$$")),
        }
    }

    /// A row that cannot be set is shown as typed, and keeps its number.
    pub fn equation(&mut self, equation: &Equation) -> String {
        let inner = match equation.environment {
            "align" => Some("aligned"),
            "multline" => Some("gathered"),
            _ => None,
        };
        let (begin, end) = inner.map_or_else(Default::default, |name| {
            (format!(r"\begin{{{name}}}"), format!(r"\end{{{name}}}"))
        });
        let sources = Vec::from_iter(equation.rows.iter().map(|row| {
            match self.guarded(&format!("{begin}{{}}{}{end}", row.tex), MathDisplay::Block) {
                Some(source) => source[begin.len() + 2..source.len() - end.len()].to_owned(),
                None => text::code(&mut self.escaper, &row.tex),
            }
        }));
        let is_too_wide = sources.iter().any(|it| is_wide(it));
        let name = match equation.environment {
            "align" | "multline" if is_too_wide => "gather",
            name => name,
        };
        let rows = equation.rows.iter().zip(sources).map(|(row, source)| {
            let number = match &row.number {
                Some(tag) if row.is_tagged => format!(r" \tag{{{}}}", self.text(tag)),
                Some(_) => String::new(),
                None => r" \notag".into(),
            };
            let label = self.label(row.label.as_deref());
            match is_too_wide {
                true => fitting(format!("{begin}{{}}{source}{end}")) + &number + &label,
                // The row before would take a bracket or a star for its own.
                false if source.starts_with(['[', '*']) => format!("{{}}{source}{number}{label}"),
                false => source + &number + &label,
            }
        });
        let rows = Vec::from_iter(rows).join(" \\\\\n");
        format!("\n\\begin{{{name}}}\n{rows}\n\\end{{{name}}}\n")
    }
}

fn is_wide(formula: &str) -> bool {
    formula.split(r"\\").any(|row| width(row) > WIDE_FORMULA)
}

/// TeX breaks a formula only at a sign outside all groups.
fn can_break(formula: &str) -> bool {
    let mut depth = 0;
    let mut parts = formula.split(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0 && "+-=<>".contains(letter)
    });
    !formula.contains(r"\begin") && !formula.contains(r"\left") && parts.all(|it| !is_wide(it))
}

/// A long display is broken into lines if it can be, and is otherwise shrunk.
fn fitting(formula: String) -> String {
    match is_wide(&formula) {
        false => formula,
        true if can_break(&formula) => {
            format!(r"\parbox{{0.88\linewidth}}{{\centering$\displaystyle {formula}$}}")
        }
        true => format!(r"\fit{{$\displaystyle {formula}$}}"),
    }
}
