//! Tours, constructions and figures, each worked out once and only when it is needed.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use super::cached::Cached;
use super::undrawn::Undrawn;
use super::{ClaimResult, Standing, TourResult};
use crate::book::{Book, ClaimItem, ConstructionItem, FigureItem, FigureSubject, Recipe};
use crate::budget::{Budget, Stop};
use crate::construction::{Construction, Derivation, Flaw, Place};
use crate::diagnostic::Diagnostic;
use crate::figure::{Content, Figure, Overlay};
use crate::mistake::Mistake;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Path, Tour};
use crate::{explain, warnsdorff, words};

/// Constructions whose bases are grown in turn use the stack.
const DEEPEST_NESTING: usize = 64;

/// Why a construction is no proof.
#[derive(Debug)]
pub struct Unproved {
    pub standing: Standing,
    /// At least one.
    pub flaws: Vec<Flaw>,
    /// The mistake in the input that left a base without a tour.
    mistake: Option<Box<Diagnostic>>,
}

pub type Proved = Rc<Result<Construction, Unproved>>;

/// What checks a claim. It is passed in, because checking asks for other items.
type Check = fn(&str, &ClaimItem, &Items, &Budget) -> Result<ClaimResult, Mistake>;

pub struct Items<'a> {
    book: &'a Book,
    budget: &'a Budget,
    pub cached: &'a Cached,
    tours: RefCell<HashMap<String, Result<TourResult, Undrawn>>>,
    constructions: RefCell<HashMap<String, Proved>>,
    claims: RefCell<HashMap<String, Result<Rc<ClaimResult>, Mistake>>>,
    /// The claims being checked, each for the sake of the one before.
    asking: RefCell<Vec<String>>,
    depth: Cell<usize>,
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
    pub fn new(book: &'a Book, budget: &'a Budget, cached: &'a Cached) -> Self {
        Self {
            book,
            budget,
            cached,
            tours: RefCell::default(),
            constructions: RefCell::default(),
            claims: RefCell::default(),
            asking: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    /// The path of a tour item, faults and all.
    pub fn tour(&self, id: &str) -> Result<TourResult, Undrawn> {
        remembered(&self.tours, id, || match &self.book.tours[id].recipe {
            Recipe::Written { path, .. } => Ok(path.clone().into()),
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
                Ok(Path::new(board.clone(), run.squares).into())
            }
            Recipe::Renumbered { from, start } => self.renumber(from, start),
            Recipe::ConstructWidth { construction, n } => self.grow(construction, |induction| {
                let reached = || induction.widths().in_words();
                induction
                    .derivation(*n)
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
                let derivation = induction
                    .bases()
                    .get_index_of(base)
                    .zip(steps)
                    .map(|(base, steps)| Derivation { base, steps });
                derivation.ok_or_else(|| format!("`{construction}` has no such base or step"))
            }),
        })
    }

    fn find(&self, scope: &Scope) -> Result<TourResult, Undrawn> {
        let why = match self.cached.searches().decide(scope, &self.budget.start())? {
            Answer::Found(tour) => return Ok(tour.path().clone().into()),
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

    fn renumber(&self, from: &str, start: &str) -> Result<TourResult, Undrawn> {
        let original = self
            .nested(|| self.tour(from))?
            .map_err(|undrawn| Undrawn {
                reason: format!("there is none for `{from}`"),
                ..undrawn
            })?;
        let tour = Tour::check(original.path)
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
        Ok(Path::new(tour.board().clone(), squares).into())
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
        derivation: impl FnOnce(&Construction) -> Result<Derivation, String>,
    ) -> Result<TourResult, Undrawn> {
        let proved = self.nested(|| self.construction(id))?;
        let induction = proved.as_ref().as_ref().map_err(|unproved| Undrawn {
            standing: unproved.standing,
            reason: format!("the construction `{id}` is not proved"),
            mistake: unproved.mistake.clone(),
        })?;
        let grown = induction
            .grow(
                &derivation(induction).map_err(Undrawn::wrong)?,
                &self.budget.start(),
            )
            .map_err(|failure| {
                failure
                    .gap()
                    .map_or_else(Undrawn::from, |gap| Undrawn::wrong(gap.0))
            })?;
        Ok(TourResult {
            growth: grown.widths,
            path: grown.tour.path().clone(),
        })
    }

    /// The error is a mistake that shows only when the claim is evaluated.
    pub fn claim(&self, id: &str, check: Check) -> Result<Rc<ClaimResult>, Mistake> {
        remembered(&self.claims, id, || {
            self.asking.borrow_mut().push(id.to_owned());
            let result = check(id, &self.book.claims[id], self, self.budget);
            self.asking.borrow_mut().pop();
            result.map(Rc::new)
        })
    }

    /// A claim whose value the current one asks for.
    pub fn used_claim(&self, id: &str, check: Check) -> Result<Rc<ClaimResult>, Mistake> {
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
            self.claim(id, check)
        }
    }

    pub fn construction(&self, id: &str) -> Proved {
        remembered(&self.constructions, id, || {
            Rc::new(self.prove(&self.book.constructions[id]))
        })
    }

    fn prove(&self, item: &ConstructionItem) -> Result<Construction, Unproved> {
        let mut bases = IndexMap::new();
        for id in &item.bases {
            let tour = self
                .tour(id)
                .and_then(|base| Tour::check(base.path).map_err(Undrawn::wrong));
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
        Construction::prove(bases, &item.steps).map_err(|flaws| Unproved {
            standing: Standing::Wrong,
            flaws,
            mistake: None,
        })
    }

    pub fn figure(&self, item: &FigureItem) -> Result<Figure, Undrawn> {
        let (mut content, scope) = match &item.subject {
            FigureSubject::Board(scope) => (Content::board(scope.board().clone()), scope.clone()),
            FigureSubject::Tour(id) => {
                let content = Content::from(self.tour(id)?);
                let scope = Scope::new(content.board.clone());
                (content, scope)
            }
        };
        if let Some((explain, path)) = item.explainer.zip(content.path.as_ref()) {
            content.explanation = Some(explain(path).map_err(Undrawn::undecided)?);
        }
        if item.design.overlays.contains(&Overlay::Starts) {
            let starts = self
                .cached
                .searches()
                .start_squares(&scope, &self.budget.start());
            content.starts =
                Some(starts.map_err(|stop| Undrawn::from(stop).in_scope(&item.origin))?);
        }
        let design = item.design.clone();
        let figure = Figure { content, design };
        (figure.check_loop()).map_err(|mistake| Undrawn::wrong(mistake.message()))?;
        Ok(figure)
    }
}
