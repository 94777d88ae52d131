//! A YAML value, and where in a file it was written.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Source, Span};

/// A YAML file, page or table of the book.
pub(super) struct Document {
    /// Relative to the book, with `/` between folders.
    pub file: String,
    pub source: Arc<Source>,
}

/// A value and its bytes in the document.
pub(super) struct Node {
    pub range: Range<usize>,
    pub value: Value,
}

/// Scalars stay exactly as typed: YAML would round a long count, and read `0x4` as 4.
pub(super) enum Value {
    Empty,
    Text(String),
    List(Vec<Arc<Node>>),
    /// Keys and values as written, duplicates too.
    Map(Vec<(Arc<Node>, Arc<Node>)>),
}

impl Node {
    fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// The place of an item or a key. Lines and columns are worked out only when they are asked for.
#[derive(Clone)]
pub struct Origin {
    document: Arc<Document>,
    key: Option<Arc<Node>>,
    node: Arc<Node>,
    /// Entries, perhaps of another file, that a map has unless it gives its own.
    defaults: Option<Arc<[Origin]>>,
}

impl Origin {
    /// The place of a key inside this one. If it is absent, its span is this one's.
    pub fn key(&self, key: &str) -> Self {
        let found = self.entries().find(|entry| entry.name() == key);
        found.unwrap_or_else(|| self.clone())
    }

    /// What to underline: a value of one line, or else its key.
    pub fn span(&self) -> Span {
        match self.text() {
            Some(text) if !text.contains('\n') => self.source().span(self.node.range.clone()),
            _ => self.key_span(),
        }
    }

    /// One line, from 0, of a value that has several. The entries of a list count as lines.
    pub fn line_span(&self, line: usize) -> Span {
        let in_text = || Some(self.source().span(self.line_range(line)?));
        let in_list = || Some(self.elements().nth(line)?.span());
        in_text().or_else(in_list).unwrap_or_else(|| self.span())
    }

    /// The file, relative to the book and with `/` between folders.
    pub fn file(&self) -> &str {
        &self.document.file
    }

    /// The place of what has none.
    pub fn nowhere() -> Self {
        let (file, source) = (String::new(), Source::new("", ""));
        Self::map(Arc::new(Document { file, source }), 0..0, Vec::new())
    }

    /// The values of a map that are text.
    pub fn words(&self) -> impl Iterator<Item = String> {
        (self.entries()).filter_map(|entry| entry.text().map(String::from))
    }

    /// Looks for each line in turn, since the source has indentation that the value lacks.
    fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let Range { start, end } = self.node.range;
        let mut found = start..start;
        for wanted in self.text()?.lines().take(line + 1).map(str::trim) {
            let start = found.end + self.source().text.get(found.end..end)?.find(wanted)?;
            found = start..start + wanted.len();
        }
        Some(found)
    }

    pub(super) fn root(document: Arc<Document>, node: Node) -> Self {
        Self {
            document,
            key: None,
            node: Arc::new(node),
            defaults: None,
        }
    }

    /// A map that was not written as YAML, from each key with its text and that text's place.
    pub(super) fn map(
        document: Arc<Document>,
        range: Range<usize>,
        entries: Vec<(&str, String, Range<usize>)>,
    ) -> Self {
        let node = |text, range| {
            Arc::new(Node {
                range,
                value: Value::Text(text),
            })
        };
        let entry = |(key, text, range): (&str, String, Range<usize>)| {
            (node(key.to_owned(), range.clone()), node(text, range))
        };
        let value = Value::Map(entries.into_iter().map(entry).collect());
        Self::root(document, Node { range, value })
    }

    /// A map of one entry, placed at this value.
    pub(super) fn defining(&self, key: &str, text: String) -> Self {
        let range = self.span().range;
        Self::map(
            self.document.clone(),
            range.clone(),
            vec![(key, text, range)],
        )
    }

    pub(super) fn with_defaults(self, defaults: Arc<[Self]>) -> Self {
        let defaults = Some(defaults);
        Self { defaults, ..self }
    }

    /// The first entry that has a key, and the map without that entry.
    pub(super) fn take(self, key: &str) -> (Option<Self>, Self) {
        let found = self
            .entries()
            .enumerate()
            .find(|(_, entry)| entry.name() == key);
        let (Some((index, entry)), Value::Map(entries)) = (found, self.value()) else {
            return (None, self);
        };
        let node = Node {
            range: self.node.range.clone(),
            value: Value::Map([&entries[..index], &entries[index + 1..]].concat()),
        };
        (Some(entry), Self::root(self.document, node))
    }

    fn source(&self) -> &Arc<Source> {
        &self.document.source
    }

    pub(super) fn key_span(&self) -> Span {
        let named = self.key.as_ref().unwrap_or(&self.node);
        self.source().span(named.range.clone())
    }

    /// The key that it stands under, if that is text.
    pub(super) fn name(&self) -> &str {
        self.key.as_deref().and_then(Node::text).unwrap_or_default()
    }

    pub(super) fn value(&self) -> &Value {
        &self.node.value
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.node.text()
    }

    /// Whether this is what a comma inside `{ }` cut off the value before it.
    pub(super) fn is_offcut(&self) -> bool {
        let before = self.source().text.get(..self.key_span().range.start);
        let after = self.source().text.get(self.key_span().range.end..);
        matches!(self.value(), Value::Empty)
            && before.is_some_and(|before| before.trim_end().ends_with(','))
            && after.is_some_and(|after| after.trim_start().starts_with([',', '}']))
    }

    /// The rest of its line after the key and the colon.
    pub(super) fn after_key(&self) -> &str {
        let start = self.key_span().range.end;
        let rest = self
            .source()
            .text
            .get(start..self.source().line_at(start).1.end);
        rest.unwrap_or_default().trim_start_matches([':', ' '])
    }

    /// The entries of a map. Other values have none.
    pub(super) fn entries(&self) -> impl Iterator<Item = Self> {
        let entries = match self.value() {
            Value::Map(entries) => &entries[..],
            _ => &[],
        };
        let is_given = |name| entries.iter().any(|(key, _)| key.text() == Some(name));
        let defaults = self.defaults.as_deref().unwrap_or_default().iter();
        (entries
            .iter()
            .map(|(key, node)| self.child(Some(key), node)))
        .chain(defaults.filter(move |it| !is_given(it.name())).cloned())
    }

    /// The elements of a list. Other values have none.
    pub(super) fn elements(&self) -> impl Iterator<Item = Self> {
        let elements = match self.value() {
            Value::List(elements) => &elements[..],
            _ => &[],
        };
        elements.iter().map(|node| self.child(None, node))
    }

    fn child(&self, key: Option<&Arc<Node>>, node: &Arc<Node>) -> Self {
        Self {
            document: Arc::clone(&self.document),
            key: key.cloned(),
            node: Arc::clone(node),
            defaults: None,
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file(), self.span().line())
    }
}
