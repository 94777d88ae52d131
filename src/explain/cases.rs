//! Forced moves and cases for a reader. Only the deductions that a contradiction needs are shown.

use std::collections::BTreeSet;

use super::{Ink, Mark, Step, Stroke, bead, dots};
use crate::board::{Board, Square};
use crate::proof::{self, Case, Cases, Choice, Clash, Ending, Event, State, Web};
use crate::scope::{Closed, Scope};
use crate::words::{self, counted};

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

fn rules(scope: &Scope, web: &Web) -> String {
    let rule = match scope.closed {
        Closed::Yes => "A closed tour uses exactly two moves at every square.",
        _ => "A tour uses two moves at every square but its two ends.",
    };
    let colour = if web.uses_colour {
        " Since colours alternate, an end that is not given can have only one colour."
    } else {
        ""
    };
    format!(
        "{rule}{colour} So a square that needs all the moves it has left takes them, and one that has enough loses the rest."
    )
}

fn leaves(web: &Web, cases: &Cases) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    proof::walk(web, cases.entries(), |state, ending| {
        leaves.push(leaf(state, ending))
    })
    .expect(CHECKED);
    leaves
}

pub fn summary(scope: &Scope, cases: &Cases) -> String {
    let web = Web::new(scope).expect(CHECKED);
    let leaves = leaves(&web, cases);
    let outcomes: Vec<String> = leaves
        .iter()
        .take(MOST_CASES_SHOWN)
        .map(Leaf::sentence)
        .collect();
    format!(
        "{} {}{}",
        rules(scope, &web),
        outcomes.join(" "),
        closing(leaves.len())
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
    let (board, web) = (scope.board(), Web::new(scope).expect(CHECKED));
    let leaves = leaves(&web, cases);
    let mut steps = Vec::new();
    if let [only] = &leaves[..] {
        let first_loss = only
            .events
            .iter()
            .position(|event| !event.is_used)
            .unwrap_or(only.events.len());
        steps.extend(opening(board, &web, &only.events[..first_loss]));
        if first_loss < only.events.len() {
            let caption = "Squares that have enough lose their dotted moves, which may force more.";
            steps.push(Step::new(
                caption,
                board,
                only.events
                    .iter()
                    .flat_map(|event| draw(&web, event, Ink::Main)),
            ));
        }
    } else {
        steps.extend(opening(board, &web, &State::new(&web).events));
    }
    steps.extend(
        leaves
            .iter()
            .take(MOST_CASES_SHOWN)
            .map(|leaf| leaf.step(board, &web)),
    );
    (
        steps,
        format!("{}{}", rules(scope, &web), closing(leaves.len())),
    )
}

/// The moves that are forced outright, with a dot on each square that forces one.
fn opening(board: &Board, web: &Web, events: &[Event]) -> Option<Step> {
    let used = || events.iter().filter(|event| event.is_used);
    let causes: BTreeSet<Square> = used()
        .filter_map(|event| web.square(event.cause?))
        .collect();
    let marks = used()
        .flat_map(|event| draw(web, event, Ink::Main))
        .chain(dots(causes.iter().copied(), Ink::Main));
    (!causes.is_empty()).then(|| {
        Step::new(
            "The squares with dots have no choice of moves.",
            board,
            marks,
        )
    })
}

fn draw(web: &Web, event: &Event, ink: Ink) -> Option<Mark> {
    match (web.choice(event.link), event.is_used) {
        ((from, Some(to)), true) => Some(Mark::Move {
            from,
            to,
            ink,
            stroke: Stroke::Solid,
        }),
        ((from, Some(to)), false) if ink == Ink::Main => Some(Mark::Move {
            from,
            to,
            ink: Ink::Quiet,
            stroke: Stroke::Dotted,
        }),
        ((from, Some(to)), false) => Some(Mark::Move {
            from,
            to,
            ink,
            stroke: if ink == Ink::Plain {
                Stroke::Forbidden
            } else {
                Stroke::Dotted
            },
        }),
        ((square, None), true) => Some(bead(square, "end", ink, false)),
        ((_, None), false) => None,
    }
}

fn is_assumed(web: &Web, event: &Event) -> bool {
    event.cause.is_none() && !web.given.contains(&event.link)
}

impl Leaf {
    fn sentence(&self) -> String {
        format!(
            "{} {}.",
            self.assumed
                .as_ref()
                .map_or("Then".into(), |assumed| format!("{assumed},")),
            self.outcome
        )
    }

    fn step(&self, board: &Board, web: &Web) -> Step {
        let ink = |event: &Event| match () {
            () if is_assumed(web, event) => Ink::Plain,
            () if self.culprits.contains(&event.link) => Ink::Alert,
            () => Ink::Main,
        };
        let is_free = |mark: &Mark| !matches!(mark, Mark::Bead { square, .. } if self.marks.iter().any(|other| matches!(other, Mark::Bead { square: at, .. } if at == square)));
        let marks = self
            .events
            .iter()
            .flat_map(|event| draw(web, event, ink(event)))
            .filter(is_free);
        Step::new(
            self.sentence(),
            board,
            marks.chain(self.marks.iter().cloned()),
        )
    }
}

fn leaf(state: &State, ending: &Ending) -> Leaf {
    let (outcome, culprits, marks) = match (ending, state.clash) {
        (Ending::Shortage(squares), _) => shortage(
            state,
            &proof::needy_nodes(state.web, squares).expect(CHECKED),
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

fn assumptions(state: &State) -> Option<String> {
    let name = |choice: Choice| match choice {
        (from, Some(to)) => format!("{from}–{to}"),
        (square, None) => format!("an end on {square}"),
    };
    let side = |(word, is_used, joint): (&str, bool, &str)| {
        let events = state
            .events
            .iter()
            .filter(|event| event.is_used == is_used && is_assumed(state.web, event));
        Some(words::whole_list(
            events.map(|event| name(state.web.choice(event.link))),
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
fn needed(state: &State, links: &BTreeSet<u32>) -> Vec<Event> {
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

type Outcome = (String, BTreeSet<u32>, Vec<Mark>);

fn contradiction(state: &State, clash: Clash) -> Outcome {
    let web = state.web;
    let at = |node: u32, is_used: bool| state.links(node, Some(is_used)).collect::<BTreeSet<u32>>();
    let flag = |node: u32, text: &str| {
        Vec::from_iter(
            web.square(node)
                .map(|square| bead(square, text, Ink::Alert, true)),
        )
    };
    let is_end = |node: u32| {
        at(node, true)
            .iter()
            .any(|&link| web.choice(link).1.is_none())
    };
    match clash {
        Clash::Starved(node) => {
            let outcome = web
                .square(node)
                .map_or("no square is left to be an end".into(), |square| {
                    format!("{square} is left with too few moves")
                });
            (outcome, at(node, false), flag(node, "!"))
        }
        Clash::Overloaded(node) => match web.square(node) {
            Some(square) if is_end(node) => (
                format!("{square} is an end, yet must take two moves"),
                at(node, true),
                flag(node, "2"),
            ),
            Some(square) => (
                format!("{square} must take three moves"),
                at(node, true),
                flag(node, "3"),
            ),
            None => (
                "three squares must be ends".into(),
                at(node, true),
                Vec::new(),
            ),
        },
        Clash::ShortLoop(node) => {
            let nodes = state.reached(node, |link| state.known(link) == Some(true));
            let squares: Vec<Square> = nodes.iter().filter_map(|&node| web.square(node)).collect();
            let outcome = match squares.len() == nodes.len() {
                true => format!(
                    "a loop closes through {} after only {} squares",
                    squares[0],
                    squares.len()
                ),
                false => format!(
                    "the two ends are joined after only {} squares",
                    squares.len()
                ),
            };
            let inner = nodes
                .iter()
                .filter(|&&node| !is_end(node))
                .filter_map(|&node| web.square(node));
            (
                outcome,
                nodes.iter().flat_map(|&node| at(node, true)).collect(),
                dots(inner, Ink::Alert).collect(),
            )
        }
    }
}

fn apart(state: &State) -> Outcome {
    let web = state.web;
    let part: BTreeSet<u32> = state.cut_off_part().expect(CHECKED).into_iter().collect();
    let (inside, outside): (Vec<u32>, Vec<u32>) = (0..web.around.len() as u32)
        .filter(|&node| web.square(node).is_some())
        .partition(|node| part.contains(node));
    let leaves_part = |link: &u32| {
        web.choice(*link).1.is_some()
            && web.links[*link as usize]
                .iter()
                .filter(|node| part.contains(node))
                .count()
                == 1
    };
    let smaller = if inside.len() <= outside.len() {
        inside
    } else {
        outside
    };
    let squares: Vec<Square> = smaller
        .into_iter()
        .filter_map(|node| web.square(node))
        .collect();
    let outcome = format!(
        "no move is left between {} and the rest of the board",
        words::list(&squares, "and")
    );
    (
        outcome,
        (0..web.links.len() as u32).filter(leaves_part).collect(),
        vec![Mark::Tint { squares, piece: 2 }],
    )
}

/// Red beads say what a square needs, and open ones what a square can give.
fn shortage(state: &State, needy: &[u32]) -> Outcome {
    let (web, supply) = (state.web, state.supply(needy));
    let need: usize = needy.iter().map(|&node| state.need(node)).sum();
    let given: usize = supply.iter().map(|&(_, moves)| moves).sum();
    let squares: Vec<Square> = needy.iter().filter_map(|&node| web.square(node)).collect();
    let mut marks: Vec<Mark> = needy
        .iter()
        .filter_map(|&node| Some(bead(web.square(node)?, state.need(node), Ink::Alert, true)))
        .collect();
    let givers = supply
        .iter()
        .filter(|(node, _)| needy.binary_search(node).is_err());
    marks.extend(
        givers.filter_map(|&(node, moves)| Some(bead(web.square(node)?, moves, Ink::Main, false))),
    );
    for (from, to) in needy
        .iter()
        .flat_map(|&node| state.links(node, None))
        .map(|link| web.choice(link))
    {
        marks.extend(to.map(|to| Mark::Move {
            from,
            to,
            ink: Ink::Alert,
            stroke: Stroke::Thin,
        }));
    }
    let has_ends =
        squares.len() < needy.len() || supply.iter().any(|&(node, _)| web.square(node).is_none());
    let ends = if has_ends {
        ", even if being an end counts as a move"
    } else {
        ""
    };
    let who = if squares.len() < needy.len() {
        ", with the ends,"
    } else {
        ""
    };
    let outcome = format!(
        "{}{who} need {need} more moves, and their neighbours can give only {given}{ends}",
        words::list(&squares, "and")
    );
    let settled = (needy
        .iter()
        .flat_map(|&node| state.links(node, Some(false))))
    .chain(
        needy
            .iter()
            .chain(supply.iter().map(|(node, _)| node))
            .flat_map(|&node| state.links(node, Some(true))),
    );
    (outcome, settled.collect(), marks)
}
