//! What a check says of tours, figures and constructions, once they are worked out.

use super::items::{Proved, Unproved};
use super::undrawn::Undrawn;
use super::{ConstructionResult, Problem, Standing, TourResult, Verdict};
use crate::book::{ConstructionItem, DrillItem, FigureItem, Recipe, TourItem};
use crate::construction::{Construction, Flaw, Place};
use crate::diagnostic::Diagnostic;
use crate::figure::Figure;
use crate::tour::Fault;
use crate::{explain, words};

const MOST_FAULTS_REPORTED: usize = 5;

pub(super) fn tour_problems(
    id: &str,
    item: &TourItem,
    tour: &Result<TourResult, Undrawn>,
) -> Vec<Problem> {
    let path = match tour {
        Ok(tour) => &tour.path,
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
        let mistake = path.describe(fault);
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

pub(super) fn drill_warning(
    drill: &DrillItem,
    tour: &Result<TourResult, String>,
) -> Option<Diagnostic> {
    let path = tour.as_ref().map(|tour| &tour.path);
    if path.is_ok_and(|path| path.closes() && path.faults().is_empty()) {
        return None;
    }
    let message = format!("`{}` is not a closed tour, so it has no drill", drill.tour);
    let warning = Diagnostic::warning(message).at(drill.origin.key("tour").span());
    Some(warning.with_hint("to have one found, give `find` with `closed: true`"))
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

fn describe_induction(induction: &Construction) -> ConstructionResult {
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
            .filter_map(|step| explain::growth(induction, step))
            .collect(),
    }
}
