//! Making each person's puzzle. It depends on the seed, the puzzle and that person, and on nobody else.

use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;

use super::key::{Answer, Key, Part, Sheet};
use super::{Handout, Wording, tour_question};
use crate::board::Square;
use crate::book::{Book, PuzzleItem, Task, Vary};
use crate::budget::{Budget, Stop};
use crate::class::{self, Person};
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached};
use crate::grade::Expected;
use crate::rng::Rng;
use crate::scope::Scope;
use crate::search::{self, Variety, clues};
use crate::tour::Tour;
use crate::{system, words};

/// Who gets a sheet. There is at least one.
pub enum Class {
    Named(Vec<Person>),
    Numbered(usize),
}

pub struct Request<'a> {
    pub book: &'a Book,
    /// One of the book's.
    pub puzzle: &'a str,
    pub seed: u64,
    pub budget: &'a Budget,
    pub cached: &'a Cached,
    /// The right value for a puzzle that names this claim.
    pub expected: &'a dyn Fn(&PuzzleItem, &str) -> Result<Expected, Diagnostic>,
}

pub enum Failure {
    Refused(Diagnostic),
    Undecided(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Faulty(mistake) => Self::Refused(mistake.into()),
            stop => Self::Undecided(stop),
        }
    }
}

/// What one part of every sheet is drawn from.
enum Pool {
    Alike(Answer),
    /// A puzzle for each start, in a seeded order.
    Starts(Vec<Answer>),
    Clues(Scope, usize, Variety),
}

/// One part of one sheet.
struct Drawn {
    answer: Answer,
    may_need_guesses: bool,
}

pub fn deal(request: &Request, class: Class) -> Result<Handout, Failure> {
    let (book, budget) = (request.book, request.budget);
    let whole = &book.puzzles[request.puzzle];
    let is_in_parts = matches!(whole.task, Task::Parts(_));
    let own_id = [request.puzzle.to_owned()];
    let ids = if is_in_parts {
        whole.task.parts()
    } else {
        &own_id
    };
    let (mut pools, mut wordings, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for id in ids {
        let (pool, item) = (request.pool(id, &mut warnings)?, &book.puzzles[id]);
        wordings.push(Wording {
            title: item.title.clone().filter(|_| is_in_parts),
            asks: item.asks.clone().filter(|_| is_in_parts),
            posed: matches!(item.task, Task::Value { .. })
                .then(|| evaluate::pose(book, id, budget, request.cached))
                .flatten(),
            is_unique: request.is_unique(id, &pool, &mut warnings)?,
        });
        pools.push(pool);
    }

    let is_numbered = matches!(class, Class::Numbered(_));
    let numbered = |number| Person::new(&format!("Sheet {number}"), "", "", "");
    let people = match class {
        Class::Named(people) => people,
        Class::Numbered(count) => (1..=count).map(numbered).collect(),
    };
    let seeds = Vec::from_iter(ids.iter().map(|id| request.seed_of(id)));
    let (overall, done) = (budget.start(), AtomicUsize::new(0));
    let drawn: Result<Vec<Vec<Drawn>>, Stop> =
        system::map(people.iter().enumerate(), |(place, person)| {
            overall.report(done.fetch_add(1, Ordering::Relaxed) as f64 / people.len() as f64);
            let draw = |(pool, seed): (&Pool, &String)| {
                let rng = &mut Rng::of(format!("{seed}\n{}", person.identity()));
                pool.draw(is_numbered.then_some(place), rng, budget)
            };
            pools.iter().zip(&seeds).map(draw).collect()
        });
    let drawn = drawn?;
    for (index, (id, pool)) in ids.iter().zip(&pools).enumerate() {
        let column = Vec::from_iter(drawn.iter().map(|parts| &parts[index]));
        let found = [shared(id, pool, &column, &people), hard(id, pool, &column)];
        let place = || book.puzzles[id].origin.key("vary").span();
        warnings.extend(found.into_iter().flatten().map(|it| it.at(place())));
    }

    let part = |((drawn, id), wording): ((Drawn, &String), &Wording)| Part {
        asks: (book.puzzles[id].asks.clone()).unwrap_or_else(|| match &drawn.answer {
            Answer::Tour { scope, .. } => tour_question(scope),
            Answer::Value(_) => wording
                .posed
                .iter()
                .map(|it| it.question.as_str())
                .collect(),
        }),
        marking: book.puzzles[id].marking,
        answer: drawn.answer,
    };
    let sheet = |(person, parts): (Person, Vec<Drawn>)| Sheet {
        person,
        parts: parts
            .into_iter()
            .zip(ids)
            .zip(&wordings)
            .map(part)
            .collect(),
    };
    let key = Key {
        puzzle: request.puzzle.into(),
        seed: Some(request.seed),
        asks: (whole.asks.clone().or(whole.title.clone())).unwrap_or_default(),
        is_in_parts,
        sheets: people.into_iter().zip(drawn).map(sheet).collect(),
    };
    Ok(Handout {
        title: whole.title.clone(),
        asks: whole.asks.clone(),
        wordings,
        is_numbered,
        is_varied: pools.iter().any(|pool| !matches!(pool, Pool::Alike(_))),
        key,
        warnings,
    })
}

impl Request<'_> {
    fn seed_of(&self, part: &str) -> String {
        format!("{}\n{}\n{part}", self.seed, self.puzzle)
    }

    fn tour(&self, scope: &Scope) -> Result<Option<Tour>, Stop> {
        Ok(
            match (self.cached.searches()).decide(scope, &self.budget.start())? {
                search::Answer::Found(tour) => Some(tour),
                search::Answer::Refuted(_) | search::Answer::Exhausted => None,
            },
        )
    }

    fn pool(&self, id: &str, warnings: &mut Vec<Diagnostic>) -> Result<Pool, Failure> {
        let item = &self.book.puzzles[id];
        let scope = match &item.task {
            Task::Tour(scope) => scope.clone(),
            Task::Value { claim } => {
                let expected = (self.expected)(item, claim).map_err(Failure::Refused)?;
                return Ok(Pool::Alike(Answer::Value(expected)));
            }
            Task::Parts(_) => unreachable!("a part has no parts"),
        };
        let unsolved = |scope| {
            Pool::Alike(Answer::Tour {
                scope,
                solution: None,
            })
        };
        let tour = match (self.tour(&scope), item.vary) {
            (Ok(Some(tour)), _) => tour,
            (Ok(None), None) if item.marking.allows_stuck => return Ok(unsolved(scope)),
            (Ok(None), _) => {
                let error = Diagnostic::error(format!("the puzzle `{id}` has no solution"));
                let hint = "check its keys; `tourbook solve` tells why there is no such tour";
                return Err(Failure::Refused(
                    error.at(item.origin.span()).with_hint(hint),
                ));
            }
            // A puzzle may be meant to be hard, and its answers are marked without a solution.
            (Err(stop @ (Stop::Time(_) | Stop::Memory(_) | Stop::Unhandled(_))), None) => {
                let message = format!("no solution to `{id}` was found: {stop}");
                warnings.push(Diagnostic::warning(message).at(item.origin.span()));
                return Ok(unsolved(scope));
            }
            (Err(stop), _) => return Err(stop.into()),
        };
        Ok(match item.vary {
            None => Pool::Alike(Answer::Tour {
                scope,
                solution: Some(tour),
            }),
            Some(Vary::Clues(count)) => {
                let variety = Variety::new(&scope, tour, &self.budget.start())?;
                Pool::Clues(scope, count, variety)
            }
            Some(Vary::Start) => Pool::Starts(self.starts(id, &scope)?),
        })
    }

    fn starts(&self, id: &str, scope: &Scope) -> Result<Vec<Answer>, Stop> {
        let starts = (self.cached.searches()).start_squares(scope, &self.budget.start())?;
        let (mut starts, mut rng) = (Vec::from_iter(starts), Rng::of(self.seed_of(id)));
        for last in 1..starts.len() {
            starts.swap(last, rng.below(last + 1));
        }
        let puzzle = |start: Square| {
            let scope = Scope {
                start: Some(start),
                ..scope.clone()
            };
            let solution = self.tour(&scope)?;
            Ok(Answer::Tour { scope, solution })
        };
        starts.into_iter().map(puzzle).collect()
    }

    /// An author's own clues are searched too, since whoever is given clues expects one solution.
    fn is_unique(
        &self,
        id: &str,
        pool: &Pool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<bool, Stop> {
        let Pool::Alike(Answer::Tour {
            scope,
            solution: Some(tour),
        }) = pool
        else {
            return Ok(matches!(pool, Pool::Clues(..)));
        };
        if scope.rules.clues.is_empty() {
            return Ok(false);
        }
        let doubt = match search::find_where(scope, &|it| Ok(it != tour), &self.budget.start()) {
            Ok(None) => return Ok(true),
            Ok(Some(_)) => "have more than one solution".into(),
            Err(stop @ (Stop::Cancelled | Stop::Faulty(_))) => return Err(stop),
            Err(stop) => format!("may have more than one solution: {stop}"),
        };
        let warning = Diagnostic::warning(format!("the clues of `{id}` {doubt}"));
        let place = self.book.puzzles[id].origin.key("clues").span();
        warnings.push(
            warning
                .at(place)
                .with_hint("any tour that fits them is marked correct"),
        );
        Ok(false)
    }
}

impl Pool {
    /// A numbered sheet has a place, so starts can go round in turn.
    fn draw(&self, place: Option<usize>, rng: &mut Rng, budget: &Budget) -> Result<Drawn, Stop> {
        let mut may_need_guesses = false;
        let answer = match self {
            Self::Alike(answer) => answer.clone(),
            Self::Starts(puzzles) => {
                let place = place.unwrap_or_else(|| rng.below(puzzles.len()));
                puzzles[place % puzzles.len()].clone()
            }
            Self::Clues(scope, count, variety) => {
                let meter = budget.start().unwatched();
                let draw = |rng: &mut Rng| variety.draw(rng, &meter);
                let puzzle = clues::counted(scope, *count, &draw, rng, &meter)?;
                may_need_guesses = puzzle.open_steps.is_some_and(|open| open > 0);
                Answer::Tour {
                    scope: puzzle.scope,
                    solution: Some(puzzle.solution),
                }
            }
        };
        Ok(Drawn {
            answer,
            may_need_guesses,
        })
    }
}

/// Who could hand in another's answer.
fn shared(id: &str, pool: &Pool, drawn: &[&Drawn], people: &[Person]) -> Option<Diagnostic> {
    let (choices, noun) = match pool {
        Pool::Alike(_) => return None,
        Pool::Starts(puzzles) => (Some(puzzles.len()), "start"),
        Pool::Clues(.., variety) => (variety.count(), "tour"),
    };
    let mut groups: IndexMap<_, Vec<String>> = IndexMap::new();
    for (drawn, label) in drawn.iter().zip(class::labels(people.iter())) {
        if let Answer::Tour {
            solution: Some(tour),
            ..
        } = &drawn.answer
        {
            groups.entry(tour.squares()).or_default().push(label);
        }
    }
    let groups = Vec::from_iter(groups.values().filter(|group| group.len() > 1));
    let example = words::list(*groups.first()?, "and");
    let count = words::grouped(groups.iter().map(|group| group.len()).sum::<usize>());
    let warning = match choices.filter(|&choices| choices < people.len()) {
        Some(choices) => Diagnostic::warning(format!(
            "`{id}` has only {}, which is too few to go round {}",
            words::counted(choices, noun),
            words::counted(people.len(), "sheet")
        )),
        None => Diagnostic::warning(format!(
            "{count} sheets share their {noun} of `{id}` by chance"
        ))
        .with_hint("another `--seed` may part them"),
    };
    let advice = match pool {
        Pool::Starts(_) => "`vary: {clues: N}` gives far more puzzles",
        _ => "a larger board has more tours",
    };
    let among = if groups.len() > 1 {
        "for example, "
    } else {
        ""
    };
    Some(warning.with_hint(format!("{among}{example} have the same; {advice}")))
}

/// Where there were too few clues for one solution, or for an easy one.
fn hard(id: &str, pool: &Pool, drawn: &[&Drawn]) -> Option<Diagnostic> {
    let &Pool::Clues(_, count, _) = pool else {
        return None;
    };
    let spare = Vec::from_iter(drawn.iter().filter_map(|drawn| match &drawn.answer {
        Answer::Tour { scope, .. } => Some(scope.rules.clues.len()).filter(|&it| it > count),
        Answer::Value(_) => None,
    }));
    let guessed = drawn.iter().filter(|it| it.may_need_guesses).count();
    let on = |sheets| words::counted(sheets, "sheet");
    let clauses = [
        (spare.iter().max()).map(|most| {
            format!(
                "has up to {most} clues on {}, to leave one solution",
                on(spare.len())
            )
        }),
        (guessed > 0).then(|| format!("may take trial and error on {}", on(guessed))),
    ];
    let clauses = Vec::from_iter(clauses.into_iter().flatten());
    let message = format!("`{id}` {}", clauses.join(", and "));
    let hint = "for puzzles that yield step by step, give about two clues for every five squares";
    (!clauses.is_empty()).then(|| Diagnostic::warning(message).with_hint(hint))
}
