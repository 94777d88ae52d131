//! The page model. Its field names are what templates see.
//!
//! Its text is plain, but for what authors write as `says`, `asks`, `caption` and `title`, and the
//! phrases of a reference. Those may hold formulas: [`crate::book::inline`] splits them.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::link::{Link, web_address};
use super::picture::Picture;
use crate::book::{Equation, EquationLink};
use crate::diagnostic::Source;

/// One page, ready to be written in either format.
#[derive(Serialize)]
pub struct Document {
    /// Its path from the root, without an ending.
    pub name: String,
    pub title: String,
    /// A line above the title: `Write-up 2`.
    pub kicker: Option<String>,
    /// Of a generated page. Prose has its own.
    pub subtitle: Option<String>,
    /// From its front matter. These three follow the title and any subtitle.
    pub author: Option<String>,
    pub date: Option<String>,
    /// The abstract. It holds no blocks.
    #[serde(skip)]
    pub summary: Option<Prose>,
    /// For search engines and link previews.
    pub description: Option<String>,
    /// The tag of its language.
    pub lang: String,
    /// `rtl` or `ltr`, as its language runs.
    pub dir: &'static str,
    pub is_wide: bool,
    pub navigation: Navigation,
    #[serde(skip)]
    pub prose: Option<Prose>,
    /// What follows the prose.
    #[serde(skip)]
    pub blocks: Vec<PageBlock>,
}

impl Document {
    /// Those in its prose, and then those after it.
    pub fn all_blocks(&self) -> impl Iterator<Item = &PageBlock> {
        let fills = self.prose.iter().flat_map(|prose| &prose.fills);
        let in_prose = fills.filter_map(|(_, fill)| match fill {
            Fill::Block(block) => Some(&**block),
            _ => None,
        });
        in_prose.chain(&self.blocks)
    }

    /// The labels of its equations.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let fills = self.prose.iter().flat_map(|prose| &prose.fills);
        let rows = fills.flat_map(|(_, fill)| match fill {
            Fill::Equation(equation) => &equation.rows[..],
            _ => &[],
        });
        rows.filter_map(|row| row.label.as_deref())
    }
}

#[derive(Serialize)]
pub struct Navigation {
    pub book: String,
    pub home: Link,
    pub stylesheet: String,
    /// The address of the folder of scripts and their data.
    pub scripts: String,
    /// The address of the book's picture. It is absolute if the book has a `url`.
    pub preview: Option<String>,
    pub search: Link,
    pub sections: Vec<NamedLink>,
    /// In a long book, only the pages near this one.
    pub contents: Vec<NamedLink>,
    pub page_count: usize,
    pub previous: Option<NamedLink>,
    pub next: Option<NamedLink>,
}

/// A named link in a list.
#[derive(Serialize)]
pub struct NamedLink {
    pub title: String,
    pub link: Link,
    pub number: Option<usize>,
    pub subtitle: Option<String>,
    pub is_current: bool,
    /// Whether its page has no Markdown.
    #[serde(skip)]
    pub needs_scripts: bool,
    /// On the front page, a tour that the write-up shows.
    pub picture: Option<Picture>,
}

impl NamedLink {
    pub fn new(title: impl Into<String>, link: Link) -> Self {
        Self {
            title: title.into(),
            link,
            number: None,
            subtitle: None,
            is_current: false,
            needs_scripts: false,
            picture: None,
        }
    }
}

/// The author's Markdown, and what takes the place of parts of it.
pub struct Prose {
    pub source: Arc<Source>,
    pub has_title: bool,
    pub fills: Vec<(Range<usize>, Fill)>,
}

pub enum Fill {
    Block(Box<PageBlock>),
    Value(String),
    /// In place of `[@one; @other]`, brackets and all.
    Citation(Vec<Citation>),
    /// In place of a displayed formula, dollars and all.
    Equation(Equation),
    EquationLink(EquationLink),
    /// The verdict of a claim whose value is not known.
    NoValue(String),
    Link(Link),
}

/// One work in a citation. Its words are plain text.
pub struct Citation {
    /// These three are those of a [`Reference`] on the same page.
    pub key: String,
    pub number: usize,
    pub anchor: String,
    /// `see`.
    pub prefix: Option<String>,
    /// `p. 3`.
    pub locator: Option<String>,
}

/// The works that a page cites, in the order in which it first does so.
#[derive(Serialize)]
pub struct References {
    /// Absent if the prose ends with a heading, which then serves.
    pub heading: Option<Heading>,
    pub entries: Vec<Reference>,
}

#[derive(Serialize)]
pub struct Reference {
    /// As in the `.bib` file. It means the same work on every page.
    pub key: String,
    pub number: usize,
    pub anchor: String,
    pub phrases: Vec<Phrase>,
}

/// A part of a reference, such as its authors or its title.
#[derive(Serialize)]
pub struct Phrase {
    /// It may hold formulas, unless it has a `url`.
    pub text: String,
    pub is_italic: bool,
    pub url: Option<String>,
    /// The punctuation and space between it and the next.
    pub after: String,
}

/// Each kind has a template of its name.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PageBlock {
    Heading(Heading),
    Claim(Box<Claim>),
    Construction(Construction),
    Figure(Box<Figure>),
    Tour(Box<Tour>),
    Puzzle(Puzzle),
    Contents(Vec<NamedLink>),
    Practice(Practice),
    Drill(Box<Drill>),
    Search(()),
    Workbench(()),
    Gallery(Gallery),
    Collection(Collection),
    Verdicts(Vec<VerdictRow>),
    References(References),
}

impl PageBlock {
    pub fn anchor(&self) -> Option<&str> {
        match self {
            Self::Claim(claim) => claim.anchor.as_deref(),
            Self::Construction(construction) => construction.anchor.as_deref(),
            Self::Figure(figure) => figure.anchor.as_deref(),
            Self::Puzzle(puzzle) => puzzle.anchor.as_deref(),
            Self::Collection(collection) => collection.anchor.as_deref(),
            Self::Practice(practice) => practice.anchor.as_deref(),
            Self::Drill(drill) => drill.anchor.as_deref(),
            _ => None,
        }
    }
}

#[derive(Serialize)]
pub struct Heading {
    pub title: String,
}

/// A labelled line: `Method`, `Colour and row parity.`
#[derive(Serialize)]
pub struct Fact {
    pub label: &'static str,
    pub text: String,
    /// A web address that the text links to.
    pub url: Option<String>,
}

pub fn fact(label: &'static str, text: impl Into<String>) -> Fact {
    Fact {
        label,
        text: text.into(),
        url: None,
    }
}

pub fn source(text: &str) -> Fact {
    Fact {
        url: web_address(text),
        ..fact("Source", text.trim())
    }
}

/// A claim as a paper sets it: a heading, a statement, how it stands, and a proof if it has one.
#[derive(Serialize)]
pub struct Claim {
    /// Absent when the page has shown it already.
    pub anchor: Option<String>,
    pub kind: ClaimKind,
    /// Its kind and number: `Theorem 2`.
    pub name: String,
    /// `refuted` or `cited, not checked`. Every [`ClaimKind::Claim`] has one, for its heading.
    pub caveat: Option<String>,
    pub verdict: String,
    /// The author's sentence, which leads. Without one, the statement does.
    pub says: Option<String>,
    pub source: Option<Fact>,
    /// The source is a few words, fit for brackets in the heading. Any other follows the statement.
    pub is_source_brief: bool,
    /// What was checked. It is empty if the claim is only cited, or if `says` has the same words.
    pub statement: Vec<Span>,
    /// What follows the verdict to make one line: `by exhaustive search`.
    pub how: Option<String>,
    pub reasoning: Option<Reasoning>,
    /// These four follow the reasoning, in this order. Without one, they follow the statement.
    pub tables: Vec<Table>,
    pub exhibits: Vec<CaptionedPicture>,
    pub arguments: Vec<Argument>,
    /// Those that it rests on, and that no page shows.
    pub constructions: Vec<Construction>,
    /// The method, the basis and the like, which a reader may leave folded away.
    pub details: Vec<Fact>,
    /// The address of its certificate.
    pub certificate: Option<String>,
    /// The words for that link: `the certificate of the counterexample`.
    pub certificate_name: &'static str,
    /// Its name and any remark: `Claim 2, known to be wrong`.
    pub label: String,
    /// The statement, source, method and evidence as labelled lines, for searching and for
    /// templates that list them.
    pub facts: Vec<Fact>,
    /// `certified`, `computed` or `recorded`, if it is settled.
    pub basis: Option<&'static str>,
    /// The links of the reasoning, by themselves.
    pub see: Vec<NamedLink>,
}

/// What a claim is headed. All kinds share one run of numbers on a page.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ClaimKind {
    /// Proved, of infinitely many boards.
    Theorem,
    /// Proved.
    Proposition,
    /// Anything else. It must not look like the other two.
    Claim,
}

impl ClaimKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Theorem => "Theorem",
            Self::Proposition => "Proposition",
            Self::Claim => "Claim",
        }
    }
}

/// A stretch of a sentence that the tool wrote.
#[derive(Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "value")]
pub enum Span {
    Text(String),
    /// An expression.
    Code(String),
    /// A formula in a(N). The spaces within its terms do not break.
    Formula(String),
    Link(Box<NamedLink>),
}

/// A paragraph on why a claim stands as it does.
#[derive(Serialize)]
pub struct Reasoning {
    /// `Proof`, `Refutation`, `The flaw` or `Why it is undecided`.
    pub heading: &'static str,
    pub text: Vec<Span>,
    /// It settles the claim one way or the other, and so earns an end mark.
    pub is_conclusive: bool,
}

#[derive(Serialize)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A picture with a line about it.
#[derive(Serialize)]
pub struct CaptionedPicture {
    pub picture: Picture,
    pub caption: String,
}

#[derive(Serialize)]
pub struct Argument {
    pub title: String,
    pub purpose: String,
    pub steps: Vec<CaptionedPicture>,
    pub conclusion: String,
    /// The reasoning above has told it, so its title and conclusion would only repeat that.
    pub is_illustration: bool,
    /// The natural width of the widest step. All steps are scaled alike, to fit this one.
    pub widest: u32,
    pub abreast: StepsPerRow,
}

/// How many steps make a row, in three widths of page.
#[derive(Serialize)]
pub struct StepsPerRow {
    pub wide: usize,
    pub medium: usize,
    pub narrow: usize,
}

#[derive(Serialize)]
pub struct Construction {
    pub anchor: Option<String>,
    pub title: String,
    pub verdict: String,
    pub bases: Vec<NamedLink>,
    pub patterns: Vec<Pattern>,
    pub findings: Vec<String>,
    pub arguments: Vec<Argument>,
}

/// One step of a construction, as the author gave it.
#[derive(Serialize)]
pub struct Pattern {
    pub name: String,
    /// Lines to set in a fixed-width face.
    pub text: String,
}

/// A figure, or a tour that is shown in a write-up.
#[derive(Serialize)]
pub struct Figure {
    pub anchor: Option<String>,
    /// `Figure 3`.
    pub label: String,
    pub picture: Option<Picture>,
    /// Steps in place of the picture.
    pub argument: Option<Argument>,
    /// A tour's title, and its page in the gallery.
    pub tour: Option<NamedLink>,
    pub caption: Option<String>,
    pub source: Option<Fact>,
    /// Why there is no picture, or what keeps the path from being a tour.
    pub problems: Vec<String>,
}

#[derive(Serialize)]
pub struct Puzzle {
    pub id: String,
    pub anchor: Option<String>,
    pub title: Option<String>,
    pub asks: Option<String>,
    /// Its one question, or one for each part.
    pub questions: Vec<PuzzlePart>,
    /// How to label the parts of an answer, if it has parts.
    pub labelling: Option<String>,
}

#[derive(Default, Serialize)]
pub struct PuzzlePart {
    /// `Part 2`, in a puzzle that has parts.
    pub label: Option<String>,
    /// A part's own title and words.
    pub title: Option<String>,
    pub asks: Option<String>,
    /// The formal question, and how to write an answer.
    pub facts: Vec<Fact>,
    pub picture: Option<Picture>,
    /// A tour that answers it, if solutions are published.
    pub solution: Option<Picture>,
    /// JSON for the script that has an answer marked; or else a sentence on why none is.
    pub marking: Option<String>,
    pub unmarked: Option<&'static str>,
}

/// Boards on which a reader looks for any tour.
#[derive(Serialize)]
pub struct Practice {
    pub anchor: Option<String>,
    pub title: Option<String>,
    pub piece: String,
    pub is_closed: bool,
    pub shows_exits: bool,
    /// At least one.
    pub fields: Vec<Field>,
}

impl Practice {
    /// What to do, for a reader who has no board to click on.
    pub fn task(&self) -> String {
        let goal = match self.is_closed {
            true => ", and end one move from the start",
            false => "",
        };
        let boards = crate::words::whole_list(self.fields.iter().map(|it| &it.name), "and");
        let piece = &self.piece;
        format!("Visit every square once by {piece}'s moves{goal}. Try it on {boards}.")
    }
}

/// One board to practise on.
#[derive(Serialize)]
pub struct Field {
    pub name: String,
    pub picture: Picture,
}

/// A closed tour to learn by heart.
#[derive(Serialize)]
pub struct Drill {
    pub anchor: Option<String>,
    pub title: Option<String>,
    pub tour: NamedLink,
    pub picture: Option<Picture>,
    pub facts: Vec<Fact>,
    pub problems: Vec<String>,
}

/// The body of a tour's own page.
#[derive(Serialize)]
pub struct Tour {
    pub picture: Option<Picture>,
    pub problems: Vec<String>,
    pub notes: Option<String>,
    /// The notes again, a paragraph at a time.
    pub paragraphs: Vec<String>,
    pub facts: Vec<Fact>,
    pub id: String,
    /// The squares in order, and the step numbers in rows, unless it is too large to draw.
    pub moves: Option<String>,
    pub grid: Option<String>,
    /// What heads those two in a file, if they alone do not tell the board and piece.
    pub board_line: Option<String>,
    pub shown_in: Option<NamedLink>,
    /// The first few other tours that draw the same line, and how many more do.
    pub images: Vec<NamedLink>,
    pub more_images: usize,
    /// The gallery, filtered by this tour's board, piece, author and tags.
    pub filters: Vec<NamedLink>,
    /// What a search finds it by.
    #[serde(skip)]
    pub words: String,
}

/// The tours of a collection, in a write-up.
#[derive(Serialize)]
pub struct Collection {
    pub anchor: Option<String>,
    #[serde(skip)]
    pub cards: Vec<Card>,
    pub total: usize,
    /// The way to all of its tours, if there are too many to show.
    pub rest: Option<NamedLink>,
    /// Its search did not end, so `total` says nothing.
    pub is_undecided: bool,
    /// What a reader should know, if it is undecided or its tours come from the book's record.
    pub note: Option<&'static str>,
}

/// One page of the gallery.
#[derive(Serialize)]
pub struct Gallery {
    /// The number of this page, and of its first card, from 1.
    pub number: usize,
    pub first: usize,
    pub total: usize,
    pub has_symmetry: bool,
    /// The first, the last and those near this one. Empty if it is the only one.
    pub pages: Vec<NamedLink>,
    #[serde(skip)]
    pub cards: Vec<Card>,
}

/// A tour in the gallery.
#[derive(Serialize)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub link: Link,
    pub year: Option<String>,
    pub picture: Option<Picture>,
    /// `8×8 · closed`.
    pub summary: String,
    pub is_tour: bool,
}

/// A claim in the list of all claims.
#[derive(Serialize)]
pub struct VerdictRow {
    pub verdict: String,
    /// `known to be wrong`.
    pub remark: Option<&'static str>,
    pub says: Option<String>,
    pub statement: String,
    /// The statement again, with its code and links.
    pub wording: Vec<Span>,
    pub place: NamedLink,
}
