//! The account of a fact about one board, or one expression.

use crate::evaluate::claims::fact::{Fact, Finder};
use crate::evaluate::{Evidence, Illustration};
use crate::figure::{self, Content, Design, Figure, Overlay};
use crate::proof::{Finding, Refutation};
use crate::scope::Scope;
use crate::tour::Path;
use crate::value::Counting;
use crate::{explain, words};

/// A count may come from a sweep, which visits no tour, so it is not called a search.
pub const COUNT: &str = "Exact count";
pub const BY_COUNT: &str = "by computer count";
const EXHAUSTIVE: &str = "Exhaustive search";
const EVALUATION: &str = "Direct evaluation";

/// What a reader is told of how a claim stands.
#[derive(Default)]
pub struct Account {
    /// Without its full stop.
    pub method: String,
    /// Of a computation, which leaves a reader no proof to follow.
    pub how: Option<&'static str>,
    pub detail: String,
    pub fails_at: Option<String>,
    pub evidence: Vec<Evidence>,
}

impl Account {
    pub fn new(method: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            detail: detail.into(),
            ..Self::default()
        }
    }

    pub fn computed(self, how: &'static str) -> Self {
        let how = Some(how);
        Self { how, ..self }
    }

    pub fn of_gaps(method: &str, gaps: &[String]) -> Self {
        let sentence = |gap: &String| words::sentence(&gap.replace('`', ""));
        Self::new(method, Vec::from_iter(gaps.iter().map(sentence)).join(" "))
    }

    /// Adds a picture of a path, unless its board is too large to draw.
    fn showing(mut self, caption: String, path: &Path) -> Self {
        if path.board().cell_count() <= figure::MOST_SQUARES {
            let figure = Box::new(Figure::of_path(path.clone()));
            self.evidence.push(Evidence::Picture { caption, figure });
        }
        self
    }
}

pub fn of(fact: &Fact) -> Account {
    let searched = |detail: &str| Account::new(EXHAUSTIVE, detail).computed("by exhaustive search");
    let evaluated =
        |detail: &str| Account::new(EVALUATION, detail).computed("by evaluating the expression");
    let walked = |detail: &str| evaluated(detail).computed("by checking each move");
    match fact {
        Fact::Tour(_, tour, finder) => {
            let closed = if tour.is_closed() { "closed " } else { "" };
            let (size, start, end) = (tour.board().size(), tour.start(), tour.end());
            let example = format!("{closed}tour of {size} from {start} to {end}");
            let method = match finder {
                Finder::Search => "An example, found by search".into(),
                Finder::Construction(id) => format!("The construction {id}"),
                Finder::Author(id) => format!("An example, the tour {id}"),
            };
            let detail = format!("There is a {example}, checked move by move.");
            Account::new(method, detail)
                .computed("by an example, checked move by move")
                .showing(format!("A {example}."), tour.path())
        }
        Fact::Refuted(refutations) => argued(refutations),
        Fact::Exhausted(_) => searched(explain::EXHAUSTED),
        Fact::Count(scope, counting, count) => {
            let (count, convention) = (words::grouped(count), convention(scope, *counting));
            Account::new(COUNT, format!("The count is exactly {count}. {convention}"))
                .computed(BY_COUNT)
        }
        Fact::Starts(scope, starts) => {
            let mut account = searched(&match starts.len() {
                0 => "No such tour starts on any square.".into(),
                count => format!(
                    "Such a tour starts on {}, and on no other: {}.",
                    words::counted(count, "square"),
                    words::list(starts, "and")
                ),
            });
            if scope.board().cell_count() <= figure::MOST_SQUARES {
                let content = Content {
                    starts: Some(starts.clone()),
                    ..Content::board(scope.board().clone())
                };
                let mut design = Design::default();
                design.overlays.insert(Overlay::Starts);
                account.evidence.push(Evidence::Picture {
                    caption: "Such a tour can start on the ticked squares.".into(),
                    figure: Box::new(Figure { content, design }),
                });
            }
            account
        }
        Fact::Longest(_, path) if path.squares().is_empty() => searched("There is no such path."),
        Fact::Longest(_, path) => {
            let squares = words::counted(path.squares().len(), "square");
            let detail = format!("There is such a path of {squares}, and none that is longer.");
            searched(&detail).showing(format!("A path of {squares}."), path)
        }
        Fact::Fit(.., None) => walked("It meets every condition."),
        Fact::Fit(.., Some(fault)) => {
            walked(&words::sentence(&format!("it does not fit: {fault}")))
        }
        Fact::Truth(truth) => evaluated(&format!("The expression comes out {truth}.")),
        Fact::Number(number) => {
            let number = (number.count()).map_or(number.to_string(), |it| words::grouped(&it));
            evaluated(&format!("The expression comes to {number}."))
        }
        Fact::Counterexample(None) => searched("It is true of each such tour."),
        Fact::Counterexample(Some(tour)) => {
            let (start, end) = (tour.start(), tour.end());
            searched(&format!("It is false of a tour from {start} to {end}."))
                .showing("A tour of which it is false.".into(), tour.path())
        }
        // What is said of a family depends on what was claimed.
        Fact::Counts(_) | Fact::Recurrence(..) | Fact::Sizes(_) | Fact::Boards(_) => {
            Account::default()
        }
    }
}

pub fn convention(scope: &Scope, counting: Counting) -> String {
    format!("Two tours count as one {}.", scope.sameness(counting))
}

pub fn argued(refutations: &[Refutation]) -> Account {
    let titles = refutations.iter().map(explain::title);
    let method = titles.reduce(|all, next| format!("{all}; also {}", words::lower_first(&next)));
    let detail = Vec::from_iter(refutations.iter().map(explain::outline)).join(" ");
    Account {
        evidence: refutations.iter().filter_map(pictures).collect(),
        ..Account::new(method.unwrap_or_default(), detail)
    }
}

fn pictures(refutation: &Refutation) -> Option<Evidence> {
    let explanation = explain::explain(refutation);
    Some(match refutation.finding() {
        _ if explanation.steps.is_empty() => return None,
        // The words leave the cases to their pictures.
        Finding::Cases(_) => Evidence::Argument(explanation),
        _ => Evidence::Illustration(Box::new(Illustration {
            explanation,
            board: refutation.scope().board().clone(),
            gist: explain::general_summary(refutation),
            is_sample: false,
        })),
    })
}
