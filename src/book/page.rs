//! Pages: Markdown, and the places in it that the tool fills in.

use std::ops::Range;
use std::sync::Arc;

use super::{Cited, Equation, EquationLink};
use crate::diagnostic::Source;

/// A page of the book.
#[derive(Debug)]
pub struct Page {
    /// Its path without an ending, with `/` between folders: `a/b` for `a/b.md`.
    pub name: String,
    pub front: FrontMatter,
    pub body: Body,
}

/// What a page says of itself, before its prose.
#[derive(Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub author: Option<String>,
    pub date: Option<String>,
    /// The key `abstract`.
    pub summary: Option<Abstract>,
    pub lang: Option<String>,
    pub(super) is_hidden: bool,
}

/// Markdown, with no blocks among its splices.
#[derive(Debug)]
pub struct Abstract {
    pub source: Arc<Source>,
    pub splices: Vec<Splice>,
}

#[derive(Debug)]
pub enum Body {
    /// From a `.md` file. The splices are in order and do not overlap.
    Prose {
        source: Arc<Source>,
        splices: Vec<Splice>,
    },
    /// Made for a YAML file that has no `.md`: its `title`, and its items as written.
    Listing {
        title: Option<String>,
        items: Vec<ItemRef>,
    },
}

/// A range of the Markdown that stands for something else.
#[derive(Debug)]
pub struct Splice {
    pub range: Range<usize>,
    pub filling: Filling,
}

#[derive(Debug)]
pub enum Filling {
    /// A whole fenced block, from its opening fence to the end of its closing one.
    /// A definition inside the block has become an item of the book.
    Block(ItemRef),
    /// Front matter, or something that has been withheld. The source is blank there.
    Nothing,
    /// `{{ claim-id }}` with its braces, outside code, maths and raw HTML.
    Value { claim: String },
    /// `[@key]` with its brackets: at least one work.
    Citation(Vec<Cited>),
    /// A formula with its `$$`.
    Equation(Equation),
    /// `\eqref{label}`, with any dollars round it.
    EquationLink(EquationLink),
    /// The destination of a link that was written `@id`.
    ItemLink(ItemRef),
    /// The destination of a link to a page, whether the author's or a generated one.
    PageLink {
        page: String,
        fragment: Option<String>,
    },
}

/// An item of the book that a page can show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ItemRef {
    pub kind: Kind,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Tour,
    Construction,
    Claim,
    Figure,
    Chart,
    Puzzle,
    Collection,
    Practice,
    Drill,
}

/// A source with spaces in place of some ranges. The rest keeps its offsets and its lines.
pub fn blanked(
    source: &Arc<Source>,
    ranges: impl IntoIterator<Item = Range<usize>>,
) -> Arc<Source> {
    let mut text = source.text.clone();
    for range in ranges {
        let bytes = text[range.clone()].bytes();
        let blanks = String::from_iter(bytes.map(|it| if it == b'\n' { '\n' } else { ' ' }));
        text.replace_range(range, &blanks);
    }
    Source::new(&source.name, text)
}

/// The Markdown extensions that pages use.
pub fn markdown_options() -> pulldown_cmark::Options {
    use pulldown_cmark::Options;
    Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_MATH
}
