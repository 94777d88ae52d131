//! A tour as a figure in a write-up, as a card in the gallery, and on its own page.

use super::direction::isolated;
use super::gallery_order::Profile;
use super::link::Link;
use super::model::{Card, Fact, Figure, NamedLink, Tour, fact, source};
use super::picture::Picture;
use super::plan::{self, SitePlan};
use super::play;
use crate::board::{Board, Wrap};
use crate::book::{Credit, Kind};
use crate::tour::{Magic, Path};
use crate::{figure, notation, words};

const MOST_FAULTS_LISTED: usize = 5;
const MOST_SUMS_LISTED: usize = 32;
const MOST_IMAGES_LISTED: usize = 12;

/// What checking found of one tour.
struct Findings<'a> {
    path: Option<&'a Path>,
    /// Why it is not a tour. Empty if it is one.
    faults: Vec<String>,
}

impl<'a> Findings<'a> {
    fn of(plan: &'a SitePlan, id: &str) -> Self {
        let profile = &plan.gallery.tours[id];
        let faults = match (&plan.results.tours[id], profile.path) {
            (_, Some(_)) if profile.is_tour => Vec::new(),
            (_, Some(path)) => faults(path),
            (Ok(_), None) => vec!["Not shown: it has no moves.".into()],
            (Err(reason), None) => vec![format!("Not shown: {}.", reason.trim_end_matches('.'))],
        };
        let path = profile.path;
        Self { path, faults }
    }

    /// Its path, if that is a tour.
    fn tour(&self) -> Option<&'a Path> {
        self.path.filter(|_| self.faults.is_empty())
    }

    /// `A closed knight's tour of the 8×8 board, from a1 to c2.`
    fn description(&self) -> Option<String> {
        let path = self.path?;
        let (piece, board) = (path.board().piece().noun(), path.board());
        let Some([start, end]) = self.tour().and_then(ends) else {
            return Some(format!("A path on the {board}."));
        };
        let tour = format!("{piece}'s tour of the {board}, from {start} to {end}");
        Some(if path.closes() {
            format!("A closed {tour}.")
        } else {
            format!("A {tour}, that does not close.")
        })
    }

    /// Its picture, and everything that is amiss.
    fn picture(
        self,
        plan: &SitePlan,
        id: &str,
        has_overlays: bool,
    ) -> (Option<Picture>, Vec<String>) {
        let alt = self.description().unwrap_or_default();
        let (is_tour, mut problems) = (self.faults.is_empty(), self.faults);
        let picture = self.path.and_then(|path| {
            let draw = || Picture::figure(id.into(), &alt, &figure::Figure::of_path(path.clone()));
            let picture = match plan.drawn.get(id) {
                Some(drawn) => drawn.get_or_init(draw).clone(),
                None => draw(),
            };
            let picture = picture.map_err(|note| problems.push(note)).ok()?;
            Some(picture.playing(play::player(path, is_tour, has_overlays)))
        });
        (picture, problems)
    }
}

fn ends(path: &Path) -> Option<[String; 2]> {
    let squares = path.squares();
    Some([squares.first()?, squares.last()?].map(ToString::to_string))
}

fn faults(path: &Path) -> Vec<String> {
    let faults = path.faults();
    let mut lines: Vec<_> = (faults.iter().take(MOST_FAULTS_LISTED))
        .map(|fault| words::sentence(path.describe(fault).message()))
        .collect();
    if let Some(first) = lines.first_mut() {
        first.insert_str(0, "Not a tour. ");
    }
    if faults.len() > MOST_FAULTS_LISTED {
        lines.push(format!(
            "It has {} in all.",
            words::counted(faults.len(), "fault")
        ));
    }
    lines
}

/// Its author and year, as far as they are given.
pub fn byline(plan: &SitePlan, id: &str) -> Option<String> {
    let credit = &plan.book.tours[id].credit;
    let given = [credit.author.as_deref(), credit.year.as_deref()];
    let given: Vec<_> = given.into_iter().flatten().map(str::trim).collect();
    (!given.is_empty()).then(|| given.join(", "))
}

/// The page that shows it gives it a label and an anchor.
pub fn figure(plan: &SitePlan, page: &str, id: &str) -> Figure {
    let credit = &plan.book.tours[id].credit;
    let findings = Findings::of(plan, id);
    let byline = byline(plan, id).map(|line| isolated(line.trim_end_matches('.')) + ".");
    let caption = [
        byline,
        findings.description(),
        credit.notes.as_deref().map(isolated),
    ];
    let caption: Vec<_> = caption.into_iter().flatten().collect();
    let (picture, problems) = findings.picture(plan, id, false);
    Figure {
        anchor: None,
        label: String::new(),
        picture,
        argument: None,
        tour: Some(plan.tour_link(page, id)),
        caption: (!caption.is_empty()).then(|| caption.join(" ")),
        source: credit.source.as_deref().map(source),
        problems,
    }
}

/// `8×8 · closed · half-turn`.
pub fn summary(profile: &Profile) -> String {
    let mut parts = Vec::new();
    if let Some(board) = profile.path.map(Path::board) {
        parts.push(board.size());
        parts.extend(match board.wrap() {
            Wrap::Flat => None,
            Wrap::Both => Some("torus".into()),
            _ => Some("cylinder".into()),
        });
        let holes = board.holes().len();
        parts.extend((holes > 0).then(|| words::counted(holes, "hole")));
        parts.extend((!board.piece().is_knight()).then(|| board.piece().noun()));
    }
    parts.push(profile.ends().into());
    parts.extend(profile.symmetries.iter().map(ToString::to_string));
    parts.extend(magic(&profile.magic).map(String::from));
    parts.join(" · ")
}

/// All that its author says of it but its title, for searching.
pub fn credits(credit: &Credit) -> String {
    let given = [&credit.author, &credit.year, &credit.notes, &credit.source];
    let given = given.into_iter().flatten().chain(&credit.tags);
    Vec::from_iter(given.map(String::as_str)).join(" · ")
}

pub fn thumbnail(plan: &SitePlan, id: &str) -> Option<Picture> {
    let path = plan.gallery.tours[id].path?;
    Picture::thumbnail(format!("{id}.small"), &plan.tour_title(id), path)
}

pub fn card(plan: &SitePlan, page: &str, id: &str) -> Card {
    let profile = &plan.gallery.tours[id];
    let NamedLink { title, link, .. } = plan.tour_link(page, id);
    Card {
        id: id.into(),
        picture: thumbnail(plan, id),
        title,
        link,
        year: plan.book.tours[id].credit.year.clone(),
        summary: summary(profile),
        is_tour: profile.is_tour,
    }
}

pub fn page(plan: &SitePlan, id: &str) -> Tour {
    let (credit, page) = (&plan.book.tours[id].credit, plan::tour_page(id));
    let findings = Findings::of(plan, id);
    let mut facts = properties(&findings, &plan.gallery.tours[id]);
    facts.extend(credit.source.as_deref().map(source));
    facts.extend((!credit.tags.is_empty()).then(|| fact("Tags", credit.tags.join(", "))));
    let item = plan::item(Kind::Tour, id);
    let (path, tour) = (findings.path, findings.tour());
    let (picture, problems) = findings.picture(plan, id, true);
    let images = plan.gallery.images(id);
    let others = images.iter().filter(|&&other| other != id);
    let summary = summary(&plan.gallery.tours[id]);
    Tour {
        id: id.into(),
        moves: path
            .filter(|_| picture.is_some())
            .map(|it| notation::moves(it.squares())),
        // A grid cannot show a square that is visited twice, or one that is off the board.
        grid: tour.filter(|_| picture.is_some()).map(notation::grid),
        board_line: path.and_then(|path| notation::board_line(path.board())),
        picture,
        problems,
        notes: credit.notes.clone(),
        paragraphs: credit.notes.as_deref().map(paragraphs).unwrap_or_default(),
        facts,
        shown_in: (plan.shown_in(&item))
            .map(|title| NamedLink::new(title, plan.link(&page, &item))),
        images: (others.take(MOST_IMAGES_LISTED))
            .map(|other| plan.tour_link(&page, other))
            .collect(),
        more_images: images.len().saturating_sub(MOST_IMAGES_LISTED + 1),
        filters: filters(&page, path, credit),
        words: [summary, credits(credit)]
            .join(" · ")
            .trim_end_matches([' ', '·'])
            .into(),
    }
}

/// YAML's folded text keeps one line break of a blank line. So where there is no blank line, a
/// break after a sentence ends a paragraph.
fn paragraphs(notes: &str) -> Vec<String> {
    let lines = Vec::from_iter(notes.lines().map(str::trim));
    let has_blank_line = lines.contains(&"");
    let ends_sentence = |line: &str| {
        let bare = line.trim_end_matches(['"', '\'', '”', '’', '»', ')']);
        bare.ends_with(['.', '!', '?', ':', '…', '؟', '۔', '।', '。'])
    };
    let goes_on = |line: &&str, next: &&str| {
        !line.is_empty() && !next.is_empty() && (has_blank_line || !ends_sentence(line))
    };
    let paragraphs = lines.chunk_by(goes_on).map(|lines| lines.join("\n"));
    paragraphs.filter(|it| !it.is_empty()).collect()
}

fn filters(page: &str, path: Option<&Path>, credit: &Credit) -> Vec<NamedLink> {
    let entry = |key, title: &str, value: &str| {
        NamedLink::new(
            title,
            Link::new(page, plan::GALLERY, None).filtered(key, value),
        )
    };
    let of_board = |board: &Board| {
        let (piece, wrap) = (board.piece(), board.wrap());
        [
            Some(entry("board", &board.size(), &board.typed_size())),
            (!board.holes().is_empty()).then(|| entry("holes", "with holes", "some")),
            (wrap != Wrap::Flat).then(|| entry("wrap", wrap.noun(), &wrap.to_string())),
            (!piece.is_knight()).then(|| entry("piece", &piece.noun(), &piece.to_string())),
        ]
    };
    (path
        .map(Path::board)
        .into_iter()
        .flat_map(of_board)
        .flatten())
    .chain(credit.author.iter().map(|it| entry("author", it, it)))
    .chain(credit.tags.iter().map(|it| entry("tag", it, it)))
    .collect()
}

fn properties(findings: &Findings, profile: &Profile) -> Vec<Fact> {
    let Some(path) = findings.path else {
        return Vec::new();
    };
    let mut facts = vec![
        fact("Board", format!("The {}", path.board())),
        fact("Piece", format!("The {}", path.board().piece().noun())),
        fact("Length", words::counted(path.squares().len(), "square")),
    ];
    if let Some([start, end]) = findings.tour().and_then(ends) {
        let closing = words::closing(path.closes());
        facts.push(fact(
            "Ends",
            format!("From {start} to {end}; the tour {closing}"),
        ));
    }
    facts.extend(numbering(path, profile));
    facts
}

/// The strongest name for the magic of its rows, columns and diagonals.
fn magic(kinds: &[Magic]) -> Option<&'static str> {
    let names = [
        (Magic::Full, "fully magic"),
        (Magic::Semi, "semi-magic"),
        (Magic::Rows, "magic rows"),
        (Magic::Cols, "magic columns"),
    ];
    names
        .into_iter()
        .find(|(kind, _)| kinds.contains(kind))
        .map(|(_, name)| name)
}

/// Its symmetry, sums and magic.
fn numbering(path: &Path, profile: &Profile) -> Vec<Fact> {
    let listed = |names: Vec<String>| match names.is_empty() {
        true => "None".into(),
        false => words::sentence(&words::list(names, "and"))
            .trim_end_matches('.')
            .to_owned(),
    };
    // The gallery asks these only of tours, but a path with faults can have them too.
    let (symmetries, kinds) = match profile.is_tour {
        true => (profile.symmetries.clone(), profile.magic.clone()),
        false => (path.symmetries(), path.magic()),
    };
    let symmetries = symmetries.iter().map(ToString::to_string).collect();
    let mut facts = vec![fact("Symmetry", listed(symmetries))];
    let (rows, cols) = path.sums();
    for (label, sums) in [
        ("Row sums", rows),
        ("Column sums", cols),
        ("Diagonal sums", path.diagonals()),
    ] {
        let text = match sums[..] {
            [] => continue,
            [first, _, ..] if sums.iter().all(|&sum| sum == first) => format!("{first} each"),
            _ if sums.len() > MOST_SUMS_LISTED => "Not all alike".into(),
            _ => words::whole_list(&sums, "and"),
        };
        facts.push(fact(label, text));
    }
    let quadrants = kinds
        .contains(&Magic::Quadrants)
        .then_some("magic in every quadrant");
    let kinds = magic(&kinds).into_iter().chain(quadrants).map(String::from);
    facts.push(fact("Magic", listed(kinds.collect())));
    facts
}
