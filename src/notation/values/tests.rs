use super::*;
use crate::board::Board;
use crate::scope::{ScopeKeys, Sides};
use crate::value::Value;

fn subject(keys: &str) -> Subject {
    Subject {
        scope: ScopeKeys::typed(&keys.replace('N', "9")).scope().ok(),
        family: keys.split(' ').next().and_then(Sides::parse),
        ..Subject::default()
    }
}

#[test]
fn phrasings_are_read_as_the_table_says() {
    let table = include_str!("../../../tests/fixtures/values.txt");
    let mut failures = Vec::new();
    for section in table.split("\n## ").skip(1) {
        let (heading, cases) = section.split_once('\n').unwrap();
        let heading = Vec::from_iter(heading.split(" | "));
        let mut subject = subject(heading[1]);
        subject.counting = heading.get(2).map(|name| name.parse().unwrap());
        subject.counts_squares = heading[0] == "length";
        let wanted = match heading[0] {
            "truth" => Wanted::Truth,
            "decimal" => Wanted::Decimal,
            "squares" => Wanted::Squares(subject.scope.as_ref().unwrap().board()),
            "table" => Wanted::Table,
            "sizes" => Wanted::Sizes,
            _ => Wanted::Number,
        };
        for case in cases.lines() {
            let (text, expected) = case.split_once(" ==> ").unwrap();
            let text = text.replace("\\n", "\n").replace("\\r", "\r");
            let found = match read(&text.replace("\\t", "\t"), wanted, &subject) {
                Ok(stated) => stated.value.to_string(),
                Err((_, mistake)) => format!("!{mistake}"),
            };
            let refuses = |words| found.starts_with('!') && found.contains(words);
            if found != expected && !expected.strip_prefix('!').is_some_and(refuses) {
                failures.push(format!("{case}, but found {found}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_count_is_read_among_harmless_words_and_never_among_harmful_ones() {
    let mut random = fastrand::Rng::with_seed(12);
    let mut pick = |these: &'static str| random.choice(Vec::from_iter(these.split('|'))).unwrap();
    let subject = subject("5x5 start=a1");
    for _ in 0..2000 {
        let opening = pick("|Hi,\n|Puzzle 3\n|Board: 5x5\n|Time: 2 s\n|How many are there?\n");
        let lead = pick("|Found |Total: |There are |Answer: |I got |My program printed ");
        let noun = pick("| tours| solutions| knight's tours| open tours");
        let place = pick("| from a1| on the 5 x 5 board| in 0.52 seconds| in total");
        let ending = pick("|.|\nThanks|. I used a computer.|, because each move changes colour.");
        let count = pick("304|1,728|12 345");
        let value = |rider| {
            let text = format!("{opening}{lead}{count}{noun}{place}{rider}{ending}");
            let stated = read(&text, Wanted::Number, &subject);
            (stated.ok().map(|it| it.value), text)
        };
        let (plain, text) = value("");
        assert_eq!(plain, count.parse().ok().map(Value::Number), "{text}");
        let (spoilt, text) = value(pick(
            " or 305| on 6x6| from c3| for a camel|, maybe|?|. No, 305|\nTotal: 305|. I give up",
        ));
        assert_eq!(spoilt, None, "{text}");
    }
}

#[test]
fn reasoning_is_reported() {
    for (text, expected) in [
        ("Hi\n", None),
        ("Hi all,\n\n7.\n", Some(false)),
        ("7, since I counted", Some(true)),
    ] {
        let stated = read(text, Wanted::Number, &subject("3x4")).ok();
        assert_eq!(stated.map(|it| it.has_reasoning), expected, "{text}");
    }
}

#[test]
fn parts_follow_their_labels() {
    for (text, expected) in [
        (
            "Part 1: x\n1. y\n2. z\nPart 2: as in part 1.",
            "x\n1. y\n2. z|as in part 1.",
        ),
        ("## Part two\r\ny\r\n## Part one\r\nx", "x|y"),
        ("**Q1:** x\n**Question 2 -** y", "x|y"),
        ("(a) none (b) N = 3", "none|N = 3"),
        ("Question 1\n(i) x\n(ii) y", "x|y"),
        ("1. except 1, 2. So\n2) y", "except 1, 2. So|y"),
        ("1. x\n2.\n1. a1 2. c2 3. a3", "x|1. a1 2. c2 3. a3"),
        ("1. x\n   1. why\n2. y", "x\n   1. why|y"),
        ("1. x\n2. y\nPart 2 was hard.", "x|y\nPart 2 was hard."),
        ("Question 1\n1. x\n2. y", "x|y"),
        ("Part 1:\n1. x\n2. y", "it is not clear what labels part 2"),
        ("1.x\n2.16", "it is not clear what labels part 2"),
        ("b) y", "absent|y"),
        ("Part 1: x\nPart 1: y", "part 1 is labelled twice"),
        ("none, as in part 1", "no part of the answer has a label"),
    ] {
        let body = |part: &Option<Part>| part.map_or("absent", |part| part.text.trim()).to_owned();
        let found = match parts(text, 2) {
            Ok(parts) => parts.iter().map(body).collect::<Vec<_>>().join("|"),
            Err((_, mistake)) => mistake.to_string(),
        };
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn any_text_gives_a_value_or_a_line_within_it() {
    let pieces: Vec<&str> = "\n \n . , : ( ) [ { - ... ≥ < ≠ 0 1 2 7 N a é’ r0c0 part Q1 answer is no all even except and or to * from x 000 so because ? yes a1 size".split(' ').collect();
    let board = Board::new(3, 4).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let words: Vec<&str> = (0..random.usize(..9))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let text = words.join(if random.bool() { " " } else { "" });
        let last = text.matches('\n').count();
        for wanted in [
            Wanted::Truth,
            Wanted::Number,
            Wanted::Squares(&board),
            Wanted::Sizes,
            Wanted::Table,
        ] {
            let line = read(&text, wanted, &subject("3x4")).map_or_else(|(line, _)| line, |_| 0);
            assert!(line <= last, "{text:?}");
        }
        assert!(parts(&text, 2).map_or_else(|(line, _)| line <= last, |parts| parts.len() == 2));
    }
}
