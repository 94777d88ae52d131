//! Keeping visible items from needing hidden ones.

use super::log::Log;
use super::{Book, FigureSubject, Method, Origin, Recipe};
use crate::diagnostic::Span;

/// Reports a reference from a visible place to something hidden.
pub fn refuse(name: &str, span: Span, log: &Log) {
    let message = format!("`{name}` is hidden, and this would publish it");
    log.error(
        span,
        message,
        "hide this too; only a puzzle may refer to what is hidden",
    );
}

/// Reports each visible item that rests on a hidden one. A puzzle may hide all but its question.
pub fn check(book: &Book, log: &Log) {
    let check = |user: &str, used: &str, place: Origin| {
        if book.hidden.has(used) && !book.hidden.has(user) {
            refuse(used, place.span(), log);
        }
    };
    let check_board = |user: &str, holder: &Origin| {
        let place = holder.key("board");
        check(user, place.text().unwrap_or_default().trim(), place.clone());
    };
    for (id, claim) in &book.claims {
        if let Some(tour) = claim.assertion.tour() {
            check(id, tour, claim.origin.key("tour"));
        }
    }
    for (id, tour) in &book.tours {
        match &tour.recipe {
            Recipe::ConstructWidth { construction, .. }
            | Recipe::ConstructSteps { construction, .. } => {
                check(id, construction, tour.origin.key("construct"));
            }
            Recipe::Find(_) => check_board(id, &tour.origin.key("find")),
            Recipe::Warnsdorff { .. } => check_board(id, &tour.origin.key("warnsdorff")),
            Recipe::Renumbered { from, .. } => check(id, from, tour.origin.key("from")),
            Recipe::Written { .. } => {}
        }
        check_board(id, &tour.origin);
    }
    for (id, construction) in &book.constructions {
        for base in &construction.bases {
            check(id, base, construction.origin.key("bases"));
        }
    }
    for (id, claim) in &book.claims {
        check_board(id, &claim.origin);
        for method in &claim.proof {
            if let Method::Construction(used) | Method::Tour(used) = method {
                check(id, used, claim.origin.key("proof"));
            }
        }
    }
    for (id, chart) in &book.charts {
        check_board(id, &chart.origin);
    }
    for (id, practice) in &book.practices {
        check_board(id, &practice.origin);
        for (board, _) in &practice.boards {
            check(id, board, practice.origin.key("boards"));
        }
    }
    for (id, drill) in &book.drills {
        check(id, &drill.tour, drill.origin.key("tour"));
    }
    for (id, figure) in &book.figures {
        match &figure.subject {
            FigureSubject::Tour(tour) => check(id, tour, figure.origin.key("tour")),
            FigureSubject::Board(_) => check_board(id, &figure.origin),
        }
    }
}
