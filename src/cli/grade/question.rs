//! What the answers are marked against.

use std::collections::HashMap;
use std::path::Path;

use super::puzzle;
use crate::class::{MarkedClass, MarkedPerson, Person};
use crate::cli::Refusal;
use crate::cli::flags::BudgetFlags;
use crate::grade::{AnswerKey, Marking, Rules, Verdict};
use crate::handout::{Answer, Key, Part, Sheet};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::scope::ScopeKeys;
use crate::site::marks::Asked;
use crate::tour::Tour;
use crate::words;

pub struct Question {
    pub key: AnswerKey,
    pub asked: Asked,
    /// The name of each part.
    pub ids: Vec<String>,
    /// What a gradebook may call the assignment.
    pub titles: Vec<String>,
    /// If there are any, the rest gives only the number of parts and their points.
    pub own: Vec<OwnQuestion>,
}

/// What one person's sheet asked.
pub struct OwnQuestion {
    pub person: Person,
    pub key: AnswerKey,
    pub asked: Asked,
    /// For each part, the tour that its clues were taken from.
    pub solutions: Vec<Option<Tour>>,
}

impl Question {
    pub fn of_flags(
        keys: ScopeKeys,
        coords: Option<Coords>,
        allows_stuck: bool,
    ) -> Result<Self, Refusal> {
        if allows_stuck && !keys.given().any(|(key, _)| key.name == "rule") {
            let mistake = Mistake::new("`--allow-stuck` needs a rule for the path to keep");
            return Err(mistake.with_hint("add `--rule warnsdorff`").into());
        }
        let stuck = if allows_stuck {
            ", or a path that keeps the rule until no move is left"
        } else {
            ""
        };
        let task = |scope| words::sentence(&format!("the task: one of the {scope}{stuck}"));
        let asked = Asked {
            whole: keys.scope().map(task).unwrap_or_default(),
            parts: Vec::new(),
        };
        let marking = Marking {
            allows_stuck,
            ..Marking::default()
        };
        Ok(Self {
            key: AnswerKey::Tour(Box::new(
                Rules::of_keys(keys, coords)?.with_marking(marking),
            )),
            asked,
            ids: vec!["tour".into()],
            titles: Vec::new(),
            own: Vec::new(),
        })
    }

    pub fn of_puzzle(
        book: &Path,
        id: &str,
        coords: Option<Coords>,
        budget: &BudgetFlags,
    ) -> Result<Self, Refusal> {
        let (key, asked, book) = puzzle::question(book, id, coords, budget)?;
        let puzzle = &book.puzzles[id];
        let ids = match puzzle.task.parts() {
            [] => vec![id.into()],
            parts => parts.into(),
        };
        let titles = puzzle.title.iter().cloned().chain([id.into()]).collect();
        Ok(Self {
            key,
            asked,
            ids,
            titles,
            own: Vec::new(),
        })
    }

    pub fn of_key(path: &Path, coords: Option<Coords>) -> Result<Self, Refusal> {
        let key = Key::read(path)?;
        let own = |sheet: &Sheet| {
            let parts = Vec::from_iter(sheet.parts.iter().map(|part| part.asks.clone()));
            let asked = match key.is_in_parts {
                true => Asked {
                    whole: key.asks.clone(),
                    parts,
                },
                false => Asked {
                    whole: parts.concat(),
                    parts: Vec::new(),
                },
            };
            let solution = |part: &Part| match &part.answer {
                Answer::Tour { scope, solution } if !scope.rules.clues.is_empty() => {
                    solution.clone()
                }
                _ => None,
            };
            OwnQuestion {
                solutions: sheet.parts.iter().map(solution).collect(),
                person: sheet.person.clone(),
                key: key.answer_key(sheet, coords),
                asked,
            }
        };
        let part = |number| format!("part {number}");
        Ok(Self {
            key: key.answer_key(&key.sheets[0], coords),
            asked: Asked {
                whole: key.asks.clone(),
                parts: Vec::new(),
            },
            ids: (1..=key.sheets[0].parts.len()).map(part).collect(),
            titles: vec![key.puzzle.clone(), key.asks.clone()],
            own: key.sheets.iter().map(own).collect(),
        })
    }

    /// Sheets get mixed up, and then a wrong answer is the solution of someone else's.
    pub fn note_other_sheets(&self, class: &mut MarkedClass) {
        let mut owners = HashMap::new();
        for own in &self.own {
            owners.extend(
                own.solutions
                    .iter()
                    .flatten()
                    .map(|it| (it.squares(), &own.person)),
            );
        }
        for person in &mut class.people {
            let wrong = person
                .parts
                .iter()
                .filter(|it| it.mark.verdict == Verdict::Wrong);
            let others = wrong.filter_map(|it| owners.get(it.mark.path.as_ref()?.squares()));
            let note =
                |owner: &&Person| format!("a wrong answer solves the sheet of {}", owner.in_full());
            person.notes.extend(others.map(note));
        }
    }

    /// What one person was asked, or with nobody, what the class was.
    pub fn asked_of(&self, person: Option<&MarkedPerson>) -> &Asked {
        let place = person.and_then(|person| person.key_place);
        place.map_or(&self.asked, |place| &self.own[place].asked)
    }
}
