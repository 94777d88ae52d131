//! The mistakes found so far.

use std::cell::RefCell;

use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::mistake::Mistake;

/// Collects diagnostics. It is shared, so that readers of nested items can all add to it.
#[derive(Default)]
pub struct Log(RefCell<Vec<Diagnostic>>);

impl Log {
    pub fn push(&self, diagnostic: Diagnostic) {
        self.0.borrow_mut().push(diagnostic);
    }

    pub fn refuse(&self, span: Span, mistake: Mistake) {
        self.push(Diagnostic::from(mistake).at(span));
    }

    pub fn error(&self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.refuse(span, Mistake::new(message).with_hint(hint));
    }

    /// Whether so much is wrong that costly hints are no longer worth working out.
    pub fn is_flooded(&self) -> bool {
        self.0.borrow().len() > 100
    }

    /// Everything in file and line order. It is `Ok` if there are only warnings.
    pub fn finish(&self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        fn place(diagnostic: &Diagnostic) -> Option<(&str, usize)> {
            let span = diagnostic.span.as_ref()?;
            Some((&span.source.name, span.range.start))
        }
        let mut all = self.0.take();
        all.sort_by(|a, b| place(a).cmp(&place(b)));
        // An aliased value is read once for each use.
        all.dedup_by(|a, b| place(a) == place(b) && a.message == b.message);
        if all.iter().all(|found| found.severity == Severity::Warning) {
            Ok(all)
        } else {
            Err(all)
        }
    }
}
