//! What is on show at one moment: the last pages that could be built, and what has happened since.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use axum::body::Bytes;
use xxhash_rust::xxh3::Xxh3;

use crate::diagnostic::{Diagnostic, Severity};

const MOST_ERRORS_SHOWN: usize = 20;

#[derive(Clone, Default)]
pub struct Snapshot {
    pub files: Arc<BTreeMap<String, Bytes>>,
    /// As plain text.
    errors: Vec<String>,
    /// If not all is as claimed: the summary, and a line for each thing that is not.
    findings: Vec<String>,
    /// A newer build is taking its time.
    is_checking: bool,
    digest: u64,
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Snapshot {
    pub fn of(files: BTreeMap<&str, &[u8]>) -> Self {
        let own = |(&name, bytes): (&&str, &&[u8])| (name.into(), Bytes::copy_from_slice(bytes));
        Self {
            files: Arc::new(files.iter().map(own).collect()),
            digest: digest(&files),
            ..Self::default()
        }
    }

    /// The lines leave out the hints, which could give a hidden answer away.
    pub fn with_findings(self, summary: &str, diagnostics: &[Diagnostic]) -> Self {
        let line = |it: &Diagnostic| match &it.span {
            Some(span) => format!("{}:{}: {}", span.source.name, span.line(), it.message),
            None => it.message.clone(),
        };
        let mut diagnostics = Vec::from_iter(diagnostics);
        diagnostics.sort_by_key(|it| it.severity != Severity::Error);
        let lines = diagnostics.into_iter().take(MOST_ERRORS_SHOWN).map(line);
        let findings = [summary.into()].into_iter().chain(lines).collect();
        Self { findings, ..self }
    }

    pub fn checking(&self) -> Self {
        Self {
            errors: Vec::new(),
            findings: Vec::new(),
            is_checking: true,
            ..self.clone()
        }
    }

    pub fn with_errors(&self, errors: &[Diagnostic]) -> Self {
        let plain = |error: &Diagnostic| anstream::adapter::strip_str(&error.render()).to_string();
        Self {
            files: Arc::clone(&self.files),
            errors: errors.iter().take(MOST_ERRORS_SHOWN).map(plain).collect(),
            digest: self.digest,
            ..Self::default()
        }
    }

    /// It comes from the contents, so a page reloads only for a change, even across a restart.
    pub fn version(&self) -> String {
        let news = (&self.errors, &self.findings, self.is_checking);
        format!("{:016x}", digest((self.digest, news)))
    }

    /// A page with the news, and the script that reloads it, at the end of its body.
    pub fn live(&self, page: &[u8]) -> Vec<u8> {
        let templates = minijinja::Environment::new();
        let values = minijinja::context! {
            errors => self.errors.clone(),
            findings => self.findings.clone(),
            is_checking => self.is_checking,
            has_pages => !self.files.is_empty(),
            version => self.version(),
        };
        let addition = templates.render_named_str("live.html", include_str!("live.html"), values);
        let addition = addition.expect("the template is valid");
        let end = (page.windows(7)).rposition(|tag| tag.eq_ignore_ascii_case(b"</body>"));
        let (before, after) = page.split_at(end.unwrap_or(page.len()));
        [before, addition.as_bytes(), after].concat()
    }
}
