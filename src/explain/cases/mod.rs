//! Forced moves and cases for a reader. Only the deductions that a contradiction needs are shown.

mod endings;

use std::collections::BTreeSet;

use super::{Ink, Mark, Step, Stroke, bead, dots};
use crate::board::{Board, Square};
use crate::budget::Meter;
use crate::proof::{self, Case, CaseState, Cases, Ending, Event, MoveOrEnd, Network};
use crate::scope::{Closed, Scope};
use crate::words::{self, counted};
use endings::{apart, contradiction, shortage};

const MOST_CASES_SHOWN: usize = 11;
const CHECKED: &str = "the checker has accepted these cases";

/// One case, followed to its contradiction.
struct Leaf {
    /// `With a1–b3 and without c1–d3`, or nothing if there are no cases.
    assumed: Option<String>,
    /// A clause.
    outcome: String,
    /// The deductions that it needs, in order.
    events: Vec<Event>,
    /// The links that are to blame, and marks for the squares.
    culprits: BTreeSet<u32>,
    marks: Vec<Mark>,
}

pub fn title(cases: &Cases) -> String {
    match cases.entries() {
        [Case::Closed(Ending::Shortage(_))] => "Too few moves to go round".into(),
        [_] => "Forced moves".into(),
        _ => format!("Forced moves, in {} cases", cases.count()),
    }
}

fn rules(scope: &Scope, network: &Network) -> String {
    let rule = match scope.closed {
        Closed::Yes => "A closed tour uses exactly two moves at every square.",
        _ => "A tour uses two moves at every square but its two ends.",
    };
    let colour = network.end_colour.map(|square| {
        format!(" Since colours alternate, an end that is not given has the colour of {square}.")
    });
    let colour = colour.unwrap_or_default();
    format!(
        "{rule} So a square that needs all the moves it has left takes them, and one that has enough loses the rest.{colour}"
    )
}

fn leaves(network: &Network, cases: &Cases) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    proof::walk(
        network,
        cases.entries(),
        &Meter::unlimited(),
        |state, ending| leaves.push(leaf(state, ending)),
    )
    .expect(CHECKED);
    leaves
}

pub fn summary(scope: &Scope, cases: &Cases) -> String {
    let network = Network::new(scope, &Meter::unlimited()).expect(CHECKED);
    let leaves = leaves(&network, cases);
    let outcomes: Vec<String> = leaves
        .iter()
        .take(MOST_CASES_SHOWN)
        .map(Leaf::sentence)
        .collect();
    format!(
        "{} {}{}",
        rules(scope, &network),
        outcomes.join(" "),
        closing(leaves.len())
    )
}

pub fn outline(scope: &Scope, cases: &Cases) -> String {
    let rules = rules(
        scope,
        &Network::new(scope, &Meter::unlimited()).expect(CHECKED),
    );
    format!(
        "{rules} That leads to a contradiction in each of {} cases, which cover every tour.",
        cases.count()
    )
}

fn closing(cases: usize) -> String {
    match cases.saturating_sub(MOST_CASES_SHOWN) {
        _ if cases == 1 => String::new(),
        0 => format!(" These {cases} cases cover every tour."),
        more => format!(
            " The certificate has {}, and together they cover every tour.",
            counted(more, "more case")
        ),
    }
}

pub fn steps(scope: &Scope, cases: &Cases) -> (Vec<Step>, String) {
    let (board, network) = (
        scope.board(),
        Network::new(scope, &Meter::unlimited()).expect(CHECKED),
    );
    let leaves = leaves(&network, cases);
    let mut steps = Vec::new();
    if let [only] = &leaves[..] {
        let first_loss = only
            .events
            .iter()
            .position(|event| !event.is_used)
            .unwrap_or(only.events.len());
        steps.extend(opening(board, &network, &only.events[..first_loss]));
        if first_loss < only.events.len() {
            let caption = "Squares that have enough lose their dotted moves, which may force more.";
            steps.push(Step::new(
                caption,
                board,
                only.events
                    .iter()
                    .flat_map(|event| draw(&network, event, Ink::Main)),
            ));
        }
    } else {
        steps.extend(opening(board, &network, &CaseState::new(&network).events));
    }
    steps.extend(
        leaves
            .iter()
            .take(MOST_CASES_SHOWN)
            .map(|leaf| leaf.step(board, &network)),
    );
    let key = match cases.entries() {
        [Case::Closed(Ending::Shortage(_))] => {
            " Solid beads show what a square needs, and open ones what it can give."
        }
        [_] => "",
        _ => " The moves that a case names are the boldest, and dotted moves are not used.",
    };
    (
        steps,
        format!("{}{key}{}", rules(scope, &network), closing(leaves.len())),
    )
}

/// The moves that are forced outright, with a dot on each square that forces one.
fn opening(board: &Board, network: &Network, events: &[Event]) -> Option<Step> {
    let used = || events.iter().filter(|event| event.is_used);
    let causes: BTreeSet<Square> = used()
        .filter_map(|event| network.square(event.cause?))
        .collect();
    let marks = used()
        .flat_map(|event| draw(network, event, Ink::Main))
        .chain(dots(causes.iter().copied(), Ink::Main));
    (!causes.is_empty()).then(|| {
        Step::new(
            "The squares with dots have no choice of moves.",
            board,
            marks,
        )
    })
}

fn draw(network: &Network, event: &Event, ink: Ink) -> Option<Mark> {
    let (ink, stroke) = match (event.is_used, ink) {
        (true, Ink::Plain) => (ink, Stroke::Heavy),
        (true, _) => (ink, Stroke::Solid),
        (false, Ink::Main) => (Ink::Quiet, Stroke::Dotted),
        (false, _) => (ink, Stroke::Dotted),
    };
    match network.choice(event.link) {
        (from, Some(to)) => Some(Mark::Move {
            from,
            to,
            ink,
            stroke,
        }),
        (square, None) => event.is_used.then(|| bead(square, "end", ink, false)),
    }
}

fn is_assumed(network: &Network, event: &Event) -> bool {
    event.cause.is_none() && !network.given.contains(&event.link)
}

impl Leaf {
    fn sentence(&self) -> String {
        match &self.assumed {
            Some(assumed) => format!("{assumed}, {}.", self.outcome),
            None if self.events.iter().all(|event| event.cause.is_none()) => {
                words::sentence(&self.outcome)
            }
            None => format!("Then {}.", self.outcome),
        }
    }

    fn step(&self, board: &Board, network: &Network) -> Step {
        let ink = |event: &Event| match () {
            () if is_assumed(network, event) => Ink::Plain,
            () if self.culprits.contains(&event.link) => Ink::Alert,
            () => Ink::Main,
        };
        let is_free = |mark: &Mark| !matches!(mark, Mark::Bead { square, .. } if self.marks.iter().any(|other| matches!(other, Mark::Bead { square: at, .. } if at == square)));
        let marks = self
            .events
            .iter()
            .flat_map(|event| draw(network, event, ink(event)))
            .filter(is_free);
        Step::new(
            self.sentence(),
            board,
            marks.chain(self.marks.iter().cloned()),
        )
    }
}

fn leaf(state: &CaseState, ending: &Ending) -> Leaf {
    let (outcome, culprits, marks) = match (ending, state.clash) {
        (Ending::Shortage(squares), _) => shortage(
            state,
            &proof::needy_nodes(state.network, squares).expect(CHECKED),
        ),
        (_, Some(clash)) => contradiction(state, clash),
        (_, None) => apart(state),
    };
    let events = needed(state, &culprits);
    let culprits = if *ending == Ending::Clash {
        culprits
    } else {
        BTreeSet::new()
    };
    Leaf {
        assumed: assumptions(state),
        outcome,
        events,
        culprits,
        marks,
    }
}

fn assumptions(state: &CaseState) -> Option<String> {
    let name = |choice: MoveOrEnd| match choice {
        (from, Some(to)) => format!("{from}–{to}"),
        (square, None) => format!("an end on {square}"),
    };
    let side = |(word, is_used, joint): (&str, bool, &str)| {
        let events = state
            .events
            .iter()
            .filter(|event| event.is_used == is_used && is_assumed(state.network, event));
        Some(words::whole_list(
            events.map(|event| name(state.network.choice(event.link))),
            joint,
        ))
        .filter(|list| !list.is_empty())
        .map(|list| format!("{word} {list}"))
    };
    let sides: Vec<String> = [("with", true, "and"), ("without", false, "or")]
        .into_iter()
        .filter_map(side)
        .collect();
    (!sides.is_empty()).then(|| format!("W{}", &sides.join(" but ")[1..]))
}

/// The events that some links rest on: a forced move on the moves that its square lost, and a lost
/// move on those that its square uses.
fn needed(state: &CaseState, links: &BTreeSet<u32>) -> Vec<Event> {
    let (mut wanted, mut events) = (links.clone(), Vec::new());
    for event in state.events.iter().rev() {
        if wanted.contains(&event.link) || event.cause.is_none() {
            wanted.extend(
                event
                    .cause
                    .into_iter()
                    .flat_map(|node| state.links(node, Some(!event.is_used))),
            );
            events.push(*event);
        }
    }
    events.reverse();
    events
}
