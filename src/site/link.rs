//! Relative, percent-encoded addresses.

use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use serde::{Serialize, Serializer};

use crate::{book, files};

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'/');
/// The author may have encoded a fragment already.
const IN_FRAGMENT: &AsciiSet = &IN_PATH.remove(b'%');
/// What could end an address early, in Markdown or in HTML.
const IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'\\')
    .add(b'`')
    .add(b'|');

/// A way from one page to another, in either format.
#[derive(Clone, Debug)]
pub struct Link {
    path: String,
    /// Only the HTML has a use for it.
    query: String,
    fragment: String,
    /// Whether it leads to a part of the page that it is on.
    is_local: bool,
}

impl Link {
    /// Both pages are named from the root, without an ending.
    pub fn new(from: &str, to: &str, fragment: Option<&str>) -> Self {
        let encoded = |text| format!("#{}", utf8_percent_encode(text, IN_FRAGMENT));
        Self {
            path: relative(from, to),
            query: String::new(),
            is_local: from == to && fragment.is_some(),
            fragment: fragment.map(encoded).unwrap_or_default(),
        }
    }

    /// With one filter of the gallery set.
    pub fn filtered(self, key: &str, value: &str) -> Self {
        let query = format!("?{key}={}", utf8_percent_encode(value, IN_PATH));
        Self { query, ..self }
    }

    /// For use on another page of the same folder.
    pub fn whole(self) -> Self {
        let is_local = false;
        Self { is_local, ..self }
    }

    /// The page and the anchor that it leads to, from the page that it is on.
    pub fn target(&self, from: &str) -> Option<(String, String)> {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let anchor = decoded(self.fragment.trim_start_matches('#'));
        Some((book::resolve(from, &decoded(&self.path))?, anchor))
    }

    pub fn url(&self, ending: &str) -> String {
        if self.is_local {
            return self.fragment.clone();
        }
        let query = if ending == "html" { &self.query } else { "" };
        format!("{}.{ending}{query}{}", self.path, self.fragment)
    }
}

/// Templates see the address of the HTML page.
impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.url("html"))
    }
}

/// The address of the file `to` on the page `from`.
pub fn relative(from: &str, to: &str) -> String {
    utf8_percent_encode(&files::relative(from, to), IN_PATH).to_string()
}

/// The text as an address, if it is nothing but a web address.
pub fn web_address(text: &str) -> Option<String> {
    let text = text.trim();
    let (scheme, rest) = text.split_once("://")?;
    let is_web = matches!(scheme.to_lowercase().as_str(), "http" | "https");
    (is_web && !rest.is_empty() && !rest.contains(char::is_whitespace))
        .then(|| utf8_percent_encode(text, IN_ADDRESS).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_climb_only_as_far_as_they_must() {
        assert_eq!(relative("a/b/c", "a/d/e"), "../d/e");
        assert_eq!(relative("a/b", "a"), "../a");
        assert_eq!(relative("a", "a/b"), "a/b");
        assert_eq!(relative("a", "b: #1 (é)"), "b%3A%20%231%20%28%C3%A9%29");
    }

    #[test]
    fn only_web_addresses_become_links() {
        let address = web_address("HTTPS://example.org/a_(b)");
        assert_eq!(address.unwrap(), "HTTPS://example.org/a_%28b%29");
        assert_eq!(web_address("javascript://%0Aalert(1)"), None);
        assert_eq!(web_address("https://example.org, page 4"), None);
    }
}
