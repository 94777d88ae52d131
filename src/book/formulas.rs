//! Whether a formula can be set, and warnings for the formulas in what items say.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::Origin;
use super::inline::{self, Piece};
use super::log::Log;
use super::markdown::{self, Written};
use crate::diagnostic::Diagnostic;

/// This bounds the depth of the parser's recursion too.
const MOST_BYTES: usize = 4_000;
/// The TeX parser recurses, about once a byte in the worst formula.
pub const STACK_BYTES: usize = 64 << 20;

/// Common words of LaTeX that the parser lacks, and the nearest that it has.
const NEAREST: [(&str, &str); 6] = [
    ("{split}", "{aligned}"),
    ("{smallmatrix}", "{matrix}"),
    (r"\dotsb", r"\cdots"),
    (r"\dotsc", r"\ldots"),
    (r"\mbox", r"\text"),
    (r"\widetilde", r"\tilde"),
];
static PARSER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let stack = r"\begin{subarray}{c}#1\end{subarray}";
    let config = MathCoreConfig {
        macros: vec![("substack".into(), stack.into())],
        ..MathCoreConfig::default()
    };
    LatexToMathML::new(config).expect("the macro is well formed")
});

/// MathML, or why there is none. It needs a stack of [`STACK_BYTES`].
pub fn mathml(tex: &str, display: MathDisplay) -> Result<String, String> {
    if tex.len() > MOST_BYTES {
        return Err("it is past the limit of 4 KB on a formula".into());
    }
    let tex = (NEAREST.iter()).fold(tex.to_owned(), |tex, it| tex.replace(it.0, it.1));
    match PARSER.convert_with_local_state(&tex, display) {
        Ok(converted) if converted.warnings.has_undefined_references() => {
            Err("`\\eqref` must stand alone, or in a displayed formula".into())
        }
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            let mut message = error.error_message().trim_end_matches('.').to_owned();
            if let Some(initial) = message.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            Err(message)
        }
    }
}

pub fn unset(fault: &str) -> Diagnostic {
    Diagnostic::warning(format!("this formula cannot be set: {fault}"))
        .with_hint("the page shows it as typed; for a dollar sign, write `\\$`")
}

pub(super) fn foreign() -> Diagnostic {
    Diagnostic::warning("this opens no formula, and is shown as text").with_hint(
        "write `$a_n$` within a line, and put `$$` round a displayed formula or an environment",
    )
}

pub(super) fn check_item(item: &Origin, has_bibliography: bool, log: &Log) {
    let is_worded = |it: &Origin| matches!(it.name(), "says" | "asks" | "caption" | "title");
    (item.entries().filter(is_worded)).for_each(|it| check(&it, has_bibliography, log));
}

/// Warns of what a text will not show as its author meant.
pub(super) fn check(value: &Origin, has_bibliography: bool, log: &Log) {
    let text = value.text().unwrap_or_default();
    if !text.contains(['$', '\\', '@']) {
        return;
    }
    let warn = |warning: Diagnostic| log.push(warning.at(value.span()));
    for piece in inline::pieces(text) {
        let Piece::Formula(tex) = piece else { continue };
        // Between double quotes, YAML reads `\times` as a tab and `imes`.
        if tex.contains(|it: char| it.is_control() && it != '\n') {
            let warning = Diagnostic::warning("YAML took a backslash in this formula as an escape");
            warn(warning.with_hint("put the text in single quotes"));
        } else if let Some(fault) = fault(tex) {
            warn(unset(&fault));
        }
    }
    for mark in markdown::scan(text).into_iter().flatten() {
        match mark.written {
            Written::ForeignFormula => warn(foreign()),
            Written::Citation if has_bibliography => warn(
                Diagnostic::warning(format!(
                    "a citation in `{}` is shown as typed",
                    value.name()
                ))
                .with_hint("cite the work in the prose beside it"),
            ),
            _ => {}
        }
    }
}

fn fault(tex: &str) -> Option<String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let set = thread.spawn_scoped(scope, || mathml(tex, MathDisplay::Inline));
        set.ok()?.join().ok()?.err()
    })
}
