//! Tours, constructions and figures, each worked out once and only when it is needed.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use super::claims;
use super::kept::Kept;
use super::{ClaimResult, ConstructionResult, Problem, Standing, Verdict};
use crate::book::{Book, ConstructionItem, FigureItem, FigureSubject, Origin, Recipe, TourItem};
use crate::budget::{Budget, Stop};
use crate::construction::{Flaw, Induction, Place, Plan};
use crate::diagnostic::Diagnostic;
use crate::figure::{Figure, Ground, Overlay};
use crate::mistake::Mistake;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Fault, Path, Tour};
use crate::{explain, warnsdorff, words};

/// Constructions whose bases are grown in turn use the stack.
const DEEPEST_NESTING: usize = 64;
const MOST_FAULTS_REPORTED: usize = 5;

/// Why there is no tour or figure to show.
#[derive(Clone, Debug)]
pub struct Undrawn {
    pub standing: Standing,
    /// A clause.
    pub reason: String,
    /// Set when the cause is a `where` that fails on a tour, which is a mistake in the input.
    pub mistake: Option<Box<Diagnostic>>,
}

impl Undrawn {
    fn wrong(reason: impl ToString) -> Self {
        Self {
            standing: Standing::Wrong,
            reason: reason.to_string(),
            mistake: None,
        }
    }

    fn undecided(reason: String) -> Self {
        Self {
            standing: Standing::Undecided,
            reason,
            mistake: None,
        }
    }

    /// Places any mistake at the `where` of the scope that was searched.
    fn in_scope(self, scope: &Origin) -> Self {
        let place = |mistake: Box<Diagnostic>| Box::new(mistake.at(scope.key("where").span()));
        Self {
            mistake: self.mistake.map(place),
            ..self
        }
    }
}

impl From<Stop> for Undrawn {
    fn from(stop: Stop) -> Self {
        let undecided = Self::undecided(stop.to_string());
        match stop {
            Stop::Faulty(mistake) => Self {
                mistake: Some(Box::new(mistake.into())),
                ..undecided
            },
            _ => undecided,
        }
    }
}

/// Why a construction is no proof.
#[derive(Debug)]
pub struct Unproved {
    pub standing: Standing,
    /// At least one.
    pub flaws: Vec<Flaw>,
    /// The mistake in the input that left a base without a tour.
    mistake: Option<Box<Diagnostic>>,
}

pub type Proved = Rc<Result<Induction, Unproved>>;

pub struct Items<'a> {
    book: &'a Book,
    budget: &'a Budget,
    pub kept: &'a Kept,
    tours: RefCell<HashMap<String, Result<Ground, Undrawn>>>,
    constructions: RefCell<HashMap<String, Proved>>,
    claims: RefCell<HashMap<String, Result<Rc<ClaimResult>, Mistake>>>,
    /// The claims being checked, each for the sake of the one before.
    asking: RefCell<Vec<String>>,
    depth: Cell<usize>,
    pub sweeps: super::claims::Sweeps,
}

fn remembered<T: Clone>(
    memory: &RefCell<HashMap<String, T>>,
    id: &str,
    work_out: impl FnOnce() -> T,
) -> T {
    if let Some(known) = memory.borrow().get(id) {
        return known.clone();
    }
    let result = work_out();
    memory.borrow_mut().insert(id.to_owned(), result.clone());
    result
}

impl<'a> Items<'a> {
    pub fn new(book: &'a Book, budget: &'a Budget, kept: &'a Kept) -> Self {
        Self {
            book,
            budget,
            kept,
            tours: RefCell::default(),
            constructions: RefCell::default(),
            claims: RefCell::default(),
            asking: RefCell::default(),
            depth: Cell::new(0),
            sweeps: Default::default(),
        }
    }

    /// The path of a tour item, faults and all.
    pub fn tour(&self, id: &str) -> Result<Ground, Undrawn> {
        remembered(&self.tours, id, || match &self.book.tours[id].recipe {
            Recipe::Written { path, .. } => Ok(Ground::path(path.clone())),
            Recipe::Find(scope) => self
                .find(scope)
                .map_err(|undrawn| undrawn.in_scope(&self.book.tours[id].origin.key("find"))),
            Recipe::Warnsdorff {
                board,
                start,
                ties,
                seed,
            } => {
                let run = warnsdorff::run(board, *start, *ties, *seed, &self.budget.start())?;
                Ok(Ground::path(Path::new(board.clone(), run.squares)))
            }
            Recipe::Renumbered { from, start } => self.renumber(from, start),
            Recipe::ConstructWidth { construction, n } => self.grow(construction, |induction| {
                let reached = || induction.widths().in_words();
                induction
                    .plan(*n)
                    .ok_or_else(|| format!("`{construction}` reaches {}, so not {n}", reached()))
            }),
            Recipe::ConstructSteps {
                construction,
                base,
                steps,
            } => self.grow(construction, |induction| {
                let item = &self.book.constructions[construction];
                let steps: Option<Vec<usize>> = steps
                    .iter()
                    .map(|step| item.steps.get_index_of(step))
                    .collect();
                let plan = induction
                    .bases()
                    .get_index_of(base)
                    .zip(steps)
                    .map(|(base, steps)| Plan { base, steps });
                plan.ok_or_else(|| format!("`{construction}` has no such base or step"))
            }),
        })
    }

    fn find(&self, scope: &Scope) -> Result<Ground, Undrawn> {
        let why = match self.kept.searches().decide(scope, &self.budget.start())? {
            Answer::Found(tour) => return Ok(Ground::path(tour.path().clone())),
            Answer::Refuted(refutation) => explain::title(&refutation).to_lowercase(),
            Answer::Exhausted => "exhaustive search".into(),
        };
        let phrase = scope.phrase();
        Err(Undrawn::wrong(format!(
            "{} has no {} ({why})",
            phrase.board(),
            phrase.tour()
        )))
    }

    fn renumber(&self, from: &str, start: &str) -> Result<Ground, Undrawn> {
        let original = self
            .nested(|| self.tour(from))?
            .map_err(|undrawn| Undrawn {
                reason: format!("there is none for `{from}`"),
                ..undrawn
            })?;
        let tour = Tour::check(path_of(&original).clone())
            .map_err(|fault| Undrawn::wrong(format!("`{from}` is not a tour: {fault}")))?;
        if !tour.is_closed() {
            return Err(Undrawn::wrong(format!(
                "`{from}` is not closed, so it cannot be numbered from another square"
            )));
        }
        let start = tour.board().square(start).map_err(Undrawn::wrong)?;
        let mut squares = tour.squares().to_vec();
        let before = squares.iter().take_while(|&&at| at != start).count();
        squares.rotate_left(before);
        Ok(Ground::path(Path::new(tour.board().clone(), squares)))
    }

    /// Works out an item that another needs.
    fn nested<T>(&self, work_out: impl FnOnce() -> T) -> Result<T, Stop> {
        if self.depth.get() >= DEEPEST_NESTING {
            return Err(Stop::Unhandled(format!(
                "constructions are nested past the limit of {DEEPEST_NESTING}"
            )));
        }
        self.depth.set(self.depth.get() + 1);
        let result = work_out();
        self.depth.set(self.depth.get() - 1);
        Ok(result)
    }

    fn grow(
        &self,
        id: &str,
        plan: impl FnOnce(&Induction) -> Result<Plan, String>,
    ) -> Result<Ground, Undrawn> {
        let proved = self.nested(|| self.construction(id))?;
        let induction = proved.as_ref().as_ref().map_err(|unproved| Undrawn {
            standing: unproved.standing,
            reason: format!("the construction `{id}` is not proved"),
            mistake: unproved.mistake.clone(),
        })?;
        let grown = induction
            .grow(&plan(induction).map_err(Undrawn::wrong)?)
            .map_err(Undrawn::wrong)?;
        Ok(Ground {
            growth: grown.widths,
            ..Ground::path(grown.tour.path().clone())
        })
    }

    /// The error is a mistake that shows only when the claim is evaluated.
    pub fn claim(&self, id: &str) -> Result<Rc<ClaimResult>, Mistake> {
        remembered(&self.claims, id, || {
            self.asking.borrow_mut().push(id.to_owned());
            let result = claims::check(id, &self.book.claims[id], self, self.budget);
            self.asking.borrow_mut().pop();
            result.map(Rc::new)
        })
    }

    /// A claim whose value the current one asks for.
    pub fn used_claim(&self, id: &str) -> Result<Rc<ClaimResult>, Mistake> {
        let (asking, hidden) = (self.asking.borrow().clone(), &self.book.hidden);
        let refusal = |message: String, hint: String| Err(Mistake::new(message).with_hint(hint));
        if !self.book.claims.contains_key(id) {
            let near = words::did_you_mean(id, self.book.claims.keys().map(String::as_str));
            refusal(
                format!("there is no claim `{id}`"),
                near.unwrap_or("give the id of a claim in this book".into()),
            )
        } else if asking.iter().any(|asker| asker == id) {
            refusal(
                format!("the value of `{id}` depends on itself"),
                format!("the chain is {}", asking.join(", ")),
            )
        } else if asking.len() >= DEEPEST_NESTING {
            refusal(
                format!("values are nested past the limit of {DEEPEST_NESTING}"),
                "put the claims that are used first".into(),
            )
        } else if hidden.has(id) && asking.last().is_some_and(|asker| !hidden.has(asker)) {
            refusal(
                format!("`{id}` is hidden, and this would publish it"),
                "hide this claim too".into(),
            )
        } else {
            self.claim(id)
        }
    }

    pub fn construction(&self, id: &str) -> Proved {
        remembered(&self.constructions, id, || {
            Rc::new(self.prove(&self.book.constructions[id]))
        })
    }

    fn prove(&self, item: &ConstructionItem) -> Result<Induction, Unproved> {
        let mut bases = IndexMap::new();
        for id in &item.bases {
            let tour = self
                .tour(id)
                .and_then(|ground| Tour::check(path_of(&ground).clone()).map_err(Undrawn::wrong));
            let tour = tour.map_err(
                |Undrawn {
                     standing,
                     reason,
                     mistake,
                 }| {
                    let message = format!("the base `{id}` gives no tour: {reason}");
                    Unproved {
                        standing,
                        mistake,
                        flaws: vec![Flaw {
                            place: Place::Bases,
                            message,
                        }],
                    }
                },
            )?;
            bases.insert(id.clone(), tour);
        }
        Induction::prove(bases, &item.steps).map_err(|flaws| Unproved {
            standing: Standing::Wrong,
            flaws,
            mistake: None,
        })
    }

    pub fn figure(&self, item: &FigureItem) -> Result<Figure, Undrawn> {
        let (mut ground, scope) = match &item.subject {
            FigureSubject::Board(scope) => (Ground::board(scope.board().clone()), scope.clone()),
            FigureSubject::Tour(id) => {
                let ground = self.tour(id)?;
                let scope = Scope::new(ground.board.clone());
                (ground, scope)
            }
        };
        if let Some(explain) = item.explainer {
            ground.mending = Some(explain(path_of(&ground)).map_err(Undrawn::undecided)?);
        }
        if item.design.overlays.contains(&Overlay::Starts) {
            let starts = self
                .kept
                .searches()
                .start_squares(&scope, &self.budget.start());
            ground.starts =
                Some(starts.map_err(|stop| Undrawn::from(stop).in_scope(&item.origin))?);
        }
        Ok(Figure {
            ground,
            design: item.design.clone(),
        })
    }
}

fn path_of(tour: &Ground) -> &Path {
    tour.path.as_ref().expect("a tour item has a path")
}

pub(super) fn tour_problems(
    id: &str,
    item: &TourItem,
    ground: &Result<Ground, Undrawn>,
) -> Vec<Problem> {
    let path = match ground {
        Ok(ground) => path_of(ground),
        Err(Undrawn {
            standing, reason, ..
        }) => {
            return vec![Problem::new(
                *standing,
                format!("no tour for `{id}`: {reason}"),
                item.origin.span(),
            )];
        }
    };
    let faults = path.faults();
    if item.broken && faults.is_empty() {
        let message = format!("`{id}` is marked `broken`, but it is a tour");
        return vec![
            Problem::new(Standing::Wrong, message, item.origin.key("broken").span())
                .with_hints(["remove `broken`"]),
        ];
    }
    let reported = faults
        .iter()
        .take(if item.broken { 0 } else { MOST_FAULTS_REPORTED });
    let problem = |fault: &Fault| {
        let mistake = fault.describe(path.board());
        let span = match (&item.recipe, fault.square()) {
            (
                Recipe::Written {
                    in_file: Some(span),
                    ..
                },
                _,
            ) => span.clone(),
            (Recipe::Written { key: "grid", .. }, Some(square)) if path.board().frames(square) => {
                item.origin
                    .key("grid")
                    .line_span(path.board().row_col(square).0 as usize)
            }
            (Recipe::Written { key, .. }, _) => item.origin.key(key).span(),
            _ => item.origin.span(),
        };
        let hint = (mistake.hint())
            .filter(|_| !matches!(item.recipe, Recipe::Warnsdorff { .. }))
            .unwrap_or("to show it with its faults, add `broken: true`");
        Problem::new(
            Standing::Wrong,
            format!("`{id}` is not a tour: {mistake}"),
            span,
        )
        .with_hints([hint])
    };
    reported.map(problem).collect()
}

pub(super) fn figure_problem(
    item: &FigureItem,
    figure: &Result<Figure, Undrawn>,
) -> Option<Problem> {
    let Undrawn {
        standing, reason, ..
    } = figure.as_ref().err()?;
    let message = format!("the figure cannot be drawn: {reason}");
    Some(Problem::new(*standing, message, item.origin.span()))
}

pub(super) fn describe_construction(
    id: &str,
    item: &ConstructionItem,
    proved: &Proved,
) -> (ConstructionResult, Vec<Problem>) {
    let Unproved {
        standing, flaws, ..
    } = match proved.as_ref() {
        Ok(induction) => return (describe_induction(induction), Vec::new()),
        Err(unproved) => unproved,
    };
    let problem = |flaw: &Flaw| {
        let span = match &flaw.place {
            Place::Bases => item.origin.key("bases").span(),
            Place::Step { name, line: None } => item.origin.key("steps").key(name).span(),
            Place::Step {
                name,
                line: Some(line),
            } => item.origin.key("steps").key(name).line_span(*line),
        };
        Problem::new(
            *standing,
            format!("`{id}` is not proved: {}", flaw.message),
            span,
        )
    };
    let flaws = || flaws.iter().take(4 * MOST_FAULTS_REPORTED);
    let result = ConstructionResult {
        verdict: if *standing == Standing::Wrong {
            Verdict::Flawed
        } else {
            Verdict::Undecided
        },
        findings: flaws()
            .map(|flaw| words::sentence(&flaw.message.replace('`', "")))
            .collect(),
        explanations: Vec::new(),
    };
    (result, flaws().map(problem).collect())
}

fn describe_induction(induction: &Induction) -> ConstructionResult {
    let sizes = induction.bases().values().map(|base| base.board().size());
    let (links, widths) = (
        words::list(induction.links(), "and"),
        induction.steps().iter().map(|step| step.width),
    );
    ConstructionResult {
        verdict: Verdict::Proved,
        findings: vec![
            format!(
                "Each base ({}) is a tour that joins {links}.",
                words::list(sizes, "and")
            ),
            format!(
                "Each step fills its new columns ({}) exactly once by legal moves, and hands those links on.",
                words::list(widths, "or")
            ),
            format!(
                "So, by induction, it reaches a tour of {}×N for {}.",
                induction.rows(),
                induction.widths().in_words()
            ),
        ],
        explanations: (0..induction.steps().len())
            .flat_map(|step| explain::growth(induction, step))
            .collect(),
    }
}
