//! A key as `key.json`, which every later release must read.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::key::{Answer, Key, Part, Sheet};
use crate::board::Square;
use crate::class::Person;
use crate::diagnostic::{Diagnostic, Source};
use crate::grade::{Marking, WrittenValue};
use crate::mistake::Mistake;
use crate::proof::WrittenScope;
use crate::scope::Scope;
use crate::tour::Tour;
use crate::{files, words};

const VERSION: u32 = 1;
const HINT: &str = "give the `key.json` that `tourbook handout` wrote, unchanged";

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    #[serde(default)]
    puzzle: String,
    /// As text, since not every reader of JSON keeps 64 bits.
    seed: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    asks: String,
    #[serde(default)]
    in_parts: bool,
    people: Vec<WrittenSheet>,
}

#[derive(Serialize, Deserialize)]
struct WrittenSheet {
    #[serde(flatten)]
    person: Person,
    parts: Vec<WrittenPart>,
}

#[derive(Default, Serialize, Deserialize)]
struct WrittenPart {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    asks: String,
    #[serde(flatten)]
    marking: Marking,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<WrittenScope>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<WrittenValue>,
}

impl Key {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = files::read(path, files::MOST_MEGABYTES, "a key")?;
        Self::parse(
            &path.display().to_string(),
            &String::from_utf8_lossy(&bytes),
        )
    }

    fn parse(name: &str, json: &str) -> Result<Self, Diagnostic> {
        let json = json.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| {
            let line = Source::new(name, json).line_span(error.line().saturating_sub(1));
            let message = words::shortened(format!("this is not a handout's key: {error}"));
            Diagnostic::error(message).at(line).with_hint(HINT)
        };
        let Versioned { version } = serde_json::from_str(json).map_err(malformed)?;
        if version != VERSION {
            let message = format!("{name} has version {version}, which this tourbook cannot read");
            return Err(Diagnostic::error(message).with_hint("use a newer tourbook"));
        }
        let file: File = serde_json::from_str(json).map_err(malformed)?;
        (file.read()).map_err(|mistake| mistake.within(name).with_hint(HINT).into())
    }

    pub fn json(&self) -> String {
        let sheet = |sheet: &Sheet| WrittenSheet {
            person: sheet.person.clone(),
            parts: sheet.parts.iter().map(WrittenPart::of).collect(),
        };
        let file = File {
            version: VERSION,
            puzzle: self.puzzle.clone(),
            seed: self.seed.map(|seed| seed.to_string()),
            asks: self.asks.clone(),
            in_parts: self.is_in_parts,
            people: self.sheets.iter().map(sheet).collect(),
        };
        serde_json::to_string_pretty(&file).expect("a key has only strings, numbers and lists")
            + "\n"
    }

    /// The people of an earlier key whom this one leaves out, or would mark otherwise.
    pub fn changes<'a>(&self, earlier: &'a Self) -> Vec<&'a Person> {
        let terms = |key: &Self, sheet: &Sheet| {
            let part = |part| WrittenPart {
                asks: String::new(),
                solution: None,
                ..WrittenPart::of(part)
            };
            let parts = Vec::from_iter(sheet.parts.iter().map(part));
            let terms = serde_json::to_string(&(key.is_in_parts, parts)).ok();
            (sheet.person.identity(), terms)
        };
        let own = HashMap::<_, _>::from_iter(self.sheets.iter().map(|it| terms(self, it)));
        let changed = earlier.sheets.iter().filter(|sheet| {
            let (person, terms) = terms(earlier, sheet);
            own.get(&person) != Some(&terms)
        });
        changed.map(|sheet| &sheet.person).collect()
    }
}

impl File {
    fn read(self) -> Result<Key, Mistake> {
        let first = self.people.first();
        let part_count = first
            .ok_or(Mistake::new("the key names nobody"))?
            .parts
            .len();
        let mut seen = HashSet::new();
        let sheet = |WrittenSheet { person, parts }| {
            let person = Person::new(&person.name, &person.id, &person.email, &person.username);
            let fault = match () {
                () if person.name.is_empty() => Some("a person has no name".into()),
                () if !seen.insert(person.identity()) => {
                    Some(format!("{} is listed twice", person.name))
                }
                () if parts.len() != part_count.max(1) => {
                    let parts = words::counted(parts.len(), "part");
                    Some(format!(
                        "{} has {parts}, and so no whole sheet",
                        person.name
                    ))
                }
                () => None,
            };
            fault.map_or(Ok(()), |fault: String| Err(Mistake::new(fault)))?;
            let part = |(part, number): (WrittenPart, u32)| {
                (part.read())
                    .map_err(|it| it.within(format_args!("part {number} of {}", person.name)))
            };
            let parts = parts
                .into_iter()
                .zip(1..)
                .map(part)
                .collect::<Result<_, _>>()?;
            Ok(Sheet { person, parts })
        };
        Ok(Key {
            puzzle: self.puzzle,
            seed: self.seed.and_then(|seed| seed.parse().ok()),
            asks: self.asks,
            is_in_parts: self.in_parts || part_count > 1,
            sheets: self
                .people
                .into_iter()
                .map(sheet)
                .collect::<Result<_, Mistake>>()?,
        })
    }
}

impl WrittenPart {
    fn of(part: &Part) -> Self {
        let mut written = Self {
            asks: part.asks.clone(),
            marking: part.marking,
            ..Self::default()
        };
        match &part.answer {
            Answer::Tour { scope, solution } => {
                let names = |tour: &Tour| tour.squares().iter().map(Square::to_string).collect();
                written.scope = Some(WrittenScope::of(scope));
                written.solution = solution.as_ref().map(names);
            }
            Answer::Value(expected) => written.value = Some(WrittenValue::of(expected)),
        }
        written
    }

    fn read(self) -> Result<Part, Mistake> {
        let answer = match (self.scope, self.value) {
            (Some(scope), None) => {
                let scope = scope.read()?;
                let solution = self.solution.map(|names| solution(&names, &scope));
                let solution = solution.transpose()?;
                Answer::Tour { scope, solution }
            }
            (None, Some(value)) => Answer::Value(value.read(self.marking)?),
            _ => return Err(Mistake::new("a part has either a `scope` or a `value`")),
        };
        Ok(Part {
            asks: self.asks,
            marking: self.marking,
            answer,
        })
    }
}

/// A solution that does not fit shows that the key was damaged, and would give false marks.
fn solution(names: &[String], scope: &Scope) -> Result<Tour, Mistake> {
    let squares = names.iter().map(|name| name.parse());
    let tour = Tour::new(scope.board().clone(), squares.collect::<Result<_, _>>()?).ok();
    (tour.filter(|tour| scope.admits(tour)))
        .ok_or_else(|| Mistake::new("the solution does not solve the puzzle"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::{Expected, Verdict};
    use crate::notation::values::Subject;
    use crate::scope::{ScopeKeys, Sides};
    use crate::value::{NSet, Value};

    const RING: &str = r#"{"scope": {"board": "3x3", "holes": "b2", "closed": true, "start": "a1"},
        "solution": ["a1", "c2", "a3", "b1", "c3", "a2", "c1", "b3"]}"#;

    fn key(parts: &str) -> String {
        format!(r#"{{"version": 1, "people": [{{"name": "Pupil One", "parts": [{parts}]}}]}}"#)
    }

    #[test]
    fn a_key_needs_only_names_and_scopes() {
        let key = Key::parse("key.json", &format!("\u{feff}{}", key(RING))).unwrap();
        let verdict = |text| key.answer_key(&key.sheets[0], None).grade(text)[0].verdict;
        assert_eq!(verdict("a1 b3 c1 a2 c3 b1 a3 c2"), Verdict::Correct);
        assert_eq!(verdict("b3 c1 a2 c3 b1 a3 c2 a1"), Verdict::Wrong);
    }

    #[test]
    fn every_kind_of_value_is_read_as_it_was_written() {
        let sizes = [
            NSet::none(),
            NSet::all(),
            NSet::progression(10, 2),
            NSet::from_iter([1, 2, 4]).complement(),
            NSet::from_fn(20, 6, |n| n == 3 || (n > 11 && n % 6 < 3)),
        ];
        let others = [
            Value::Truth(false),
            Value::Number(9862.into()),
            Value::Decimal("-0.500".parse().unwrap()),
            Value::Table([(4, 16.into()), (5, 0.into())].into()),
            Value::Squares([].into()),
            Value::Squares(["a1", "c3"].map(|name| name.parse().unwrap()).into()),
        ];
        for value in sizes.map(Value::Sizes).into_iter().chain(others) {
            let subject = Subject {
                scope: ScopeKeys::typed("3x4 piece=king closed=false").scope().ok(),
                family: Some(Sides::Rows(3)),
                counting: Some("undirected".parse().unwrap()),
                counts_squares: true,
            };
            let expected = Expected {
                value,
                subject,
                range: NSet::progression(3, 1),
                points: Marking::default().points,
            };
            let read = WrittenValue::of(&expected)
                .read(Marking::default())
                .unwrap();
            assert_eq!((read.value, read.range), (expected.value, expected.range));
            assert_eq!(
                format!("{:?}", read.subject),
                format!("{:?}", expected.subject)
            );
        }
    }

    #[test]
    fn a_damaged_key_is_refused_with_its_cause() {
        let two = |second: &str| key(RING).replace("}]}]}", &format!("}}]}}, {second}]}}"));
        for (json, cause) in [
            (String::new(), "this is not a handout's key"),
            (key(RING)[..90].into(), "this is not a handout's key"),
            (r#"{"version": 2}"#.into(), "has version 2"),
            (r#"{"version": 1, "people": []}"#.into(), "names nobody"),
            (key(""), "Pupil One has 0 parts"),
            (key("{}"), "part 1 of Pupil One: a part has either"),
            (key(&RING.replace("start", "strat")), "did you mean `start`"),
            (key(&RING.replace("start", "end")), "does not solve"),
            (
                key(r#"{"value": {"kind": "squares", "equals": "a1"}}"#),
                "need the board",
            ),
            (
                key(r#"{"value": {"kind": "number", "equals": "x"}}"#),
                "not a whole number",
            ),
            (two(r#"{"name": "pupil one", "parts": []}"#), "listed twice"),
            (
                two(&format!(
                    r#"{{"name": "Pupil Two", "parts": [{RING}, {RING}]}}"#
                )),
                "has 2 parts",
            ),
        ] {
            let error = Key::parse("key.json", &json).err().unwrap().render();
            assert!(error.contains(cause), "{json}: {error}");
        }
    }
}
