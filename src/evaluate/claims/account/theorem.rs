//! The account of a theorem about every board.

use super::board::{self, Account};
use crate::evaluate::Evidence;
use crate::evaluate::claims::fact::BoardCoverage;
use crate::explain;
use crate::proof::theorem::{Induction, Lemma, Obstacle, Obstruction, Theorem};
use crate::value::{Boards, Clauses};
use crate::words;

const INDUCTION: &str = "Induction, block by block";

pub fn proof(known: &BoardCoverage) -> Account {
    let (theorem, range) = (&known.theorem, known.rectangles.range());
    let mut accounts = Vec::from_iter(blocks(theorem));
    let mut kinds = Vec::new();
    for obstruction in theorem.obstructions() {
        let is_alike = |lemma: &&Lemma| matches!(lemma, Lemma::NoTours(it) if it.obstacle() == obstruction.obstacle());
        if obstruction.obstacle() != Obstacle::Single && !kinds.contains(&obstruction.obstacle()) {
            kinds.push(obstruction.obstacle());
            let alike = theorem.lemmas().iter().filter(is_alike);
            let boards: Boards = alike.map(|lemma| theorem.boards_of(lemma)).collect();
            let mut account = obstacle(obstruction);
            if !range.without(&boards).is_empty() {
                let boards = Clauses::of(&boards, &Boards::all());
                account.detail = format!("There is no such tour if {boards}. {}", account.detail);
            }
            accounts.push(account);
        }
    }
    let singles = theorem.lemmas().iter().filter(|it| it.boards().is_finite());
    let singles: Boards = (singles.map(|lemma| theorem.boards_of(lemma)))
        .chain(known.searched.clone())
        .collect();
    if singles.meets(&range) {
        let detail = match range.without(&singles).is_empty() {
            true => "Each board is settled by itself.".into(),
            false => format!(
                "Each case is settled by itself where {}.",
                Clauses::of(&singles, &range)
            ),
        };
        accounts.push(Account::new("Single boards", detail));
    }
    let mut methods = Vec::new();
    let mut whole = Account::default();
    for Account { method, detail, .. } in accounts {
        let method = words::lower_first(&method);
        methods.extend((!methods.contains(&method)).then_some(method));
        whole.detail += &(detail + " ");
    }
    let method = match methods.join("; ") {
        none if none.is_empty() => "a board with no squares".into(),
        methods => methods,
    };
    whole.method = words::sentence(&method).trim_end_matches('.').into();
    whole.detail.truncate(whole.detail.trim_end().len());
    let settled = [false, true].map(|has_tour| known.boards(has_tour));
    let parts = explain::theorem(theorem, &known.rectangles, &settled);
    whole.evidence = parts.into_iter().map(Evidence::Argument).collect();
    whole
}

/// For a page, where the pictures give the reasons for the boards with no tour.
pub fn illustrated(known: &BoardCoverage) -> Account {
    let mut account = proof(known);
    if let Some(blocks) = blocks(&known.theorem) {
        account.detail =
            blocks.detail + " The chart of the proof keys each small board to its reason.";
    }
    account
}

pub fn refutation(known: &BoardCoverage, size @ (rows, cols): (u32, u32)) -> Account {
    let has_tour = known.boards(true).contains(rows, cols);
    let mut account = match (&known.example, known.theorem.lemma_for(rows, cols)) {
        (Some(example), _) => board::of(example),
        (None, Some((Lemma::Tours(induction), _))) => grown(&[induction]),
        (None, Some((Lemma::NoTours(obstruction), _))) => obstacle(obstruction),
        (None, None) => Account::new("A single board", ""),
    };
    let phrase = known
        .rectangles
        .least()
        .phrase_for(&format!("{rows}×{cols}"));
    let mut details = vec![words::sentence(&phrase.has(has_tour)), account.detail];
    let open = known.open();
    if open.is_empty() {
        let truth = known.rectangles.statement(&known.boards(true));
        details.push(format!("In fact, {truth}."));
    }
    details.retain(|detail| !detail.is_empty());
    account.detail = details.join(" ");
    let is_least = (open.least()).is_none_or(|open| Boards::order(&size) < Boards::order(&open));
    account.fails_at = Some(match is_least {
        true => format!("{rows}×{cols}, the least counterexample."),
        false => format!("{rows}×{cols}. Not every smaller board was decided."),
    });
    account
}

/// Nothing unless some family grows.
pub fn blocks(theorem: &Theorem) -> Option<Account> {
    let growing = Vec::from_iter(theorem.growing());
    (!growing.is_empty()).then(|| grown(&growing))
}

fn grown(inductions: &[&Induction]) -> Account {
    let sizes = inductions.iter().map(|it| it.base().board().size());
    let detail = format!(
        "The tours grow from {} ({}). A block of new squares is threaded on chains, each of which \
         replaces one link of the tour, and it lays those links again for the next block.",
        words::counted(inductions.len(), "base"),
        words::whole_list(sizes, "and"),
    );
    let steps = explain::induction(inductions.iter().copied());
    Account {
        evidence: steps.into_iter().map(Evidence::Argument).collect(),
        ..Account::new(INDUCTION, detail)
    }
}

pub fn obstacle(obstruction: &Obstruction) -> Account {
    Account {
        detail: explain::obstacle(obstruction),
        ..board::argued(std::slice::from_ref(obstruction.sample()))
    }
}
