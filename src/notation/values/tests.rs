use super::*;

fn subject() -> Subject {
    let scope = crate::scope::ScopeKeys::typed("6x6 closed=true").scope();
    Subject {
        scope: scope.ok(),
        ..Subject::default()
    }
}

/// Each text gives the value beside it, or, after `!`, an error with those words.
fn check(wanted: Wanted, cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for &(text, expected) in cases {
        let found = match read(text, wanted, &subject()) {
            Ok(stated) => stated.value.to_string(),
            Err((_, mistake)) => format!("!{mistake}"),
        };
        let agrees = match expected.strip_prefix('!') {
            Some(words) => found.starts_with('!') && found.contains(words),
            None => found == expected,
        };
        if !agrees {
            failures.push(format!("{text:?}: expected {expected}, found {found}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn truths_are_read_only_when_plain() {
    check(
        Wanted::Truth,
        &[
            ("Yes", "true"),
            ("**Possible.**", "true"),
            ("Yes, there is one.", "true"),
            ("A closed tour exists", "true"),
            ("There is none", "false"),
            ("It can't be done.", "false"),
            ("No, because a corner is cut off", "false"),
            ("No, the colours differ.", "false"),
            ("No, it is not possible", "false"),
            ("Hello,\r\n\r\nImpossible!", "false"),
            ("yes and no", "!found `and`"),
            ("not impossible", "!found `impossible`"),
            ("No idea", "!found `idea`"),
            ("No, I don't know", "!found `know`"),
            ("Yes, there is no tour", "!both yes and no"),
            ("yes?", "!found `?`"),
            ("No. 25 squares is odd.", "false"),
            ("No. 17\nYes", "!may be a number"),
            (
                "Name: A. Reader\nNo: 12\nYes, it exists.",
                "!may be a number",
            ),
            ("No - 12\nYes it does", "!may be a number"),
            ("No. 3: yes", "!may be a number"),
            ("No. 17 A. Reader\nYes", "!may be a number"),
            ("Yes\nNo", "!second answer"),
            ("", "!expected yes or no"),
        ],
    );
}

#[test]
fn decimals_keep_their_sign_and_every_digit() {
    check(
        Wanted::Decimal,
        &[
            ("0.9790.", "0.9790"),
            ("The probability is .5, because half fail.", "0.5"),
            ("Answer: −1,234.500", "-1234.500"),
            ("1.250\n1.250", "1.250"),
            ("0.979\n0.978", "!second answer"),
            ("0,979", "!not a number"),
            ("9.79e-1", "!found `79e`"),
            ("1.2.3", "!not a number"),
            ("97.9%", "!found `%`"),
            ("about 0.979", "!found `about`"),
            ("0.97-0.98", "!found `-`"),
        ],
    );
}

#[test]
fn numbers_are_read_only_when_exact() {
    check(
        Wanted::Number,
        &[
            ("9\u{a0}862", "9862"),
            ("9.862.", "9862"),
            ("There are 9,862 tours. I counted 12 first.", "9862"),
            ("9862 undirected tours on 6x6", "9862"),
            ("On a 6 x 6 board there are 9'862", "9862"),
            ("Puzzle 3\nName: A. Reader\n9862", "9862"),
            ("I tried 12 ways.\n**Answer:**\n9862", "9862"),
            ("9862\n1. Fix a corner.", "9862"),
            ("Eight", "8"),
            ("none", "0"),
            ("not 9862", "!found `not`"),
            ("Not\n9862", "!found `not`"),
            ("more than 9862", "!found `more`"),
            ("9862 or 9863", "!found `or`"),
            ("9862. Or 9863.", "!go on at `or`"),
            ("9862\n9863", "!second answer"),
            ("about 9,862", "!found `about`"),
            ("9862 million", "!found `million`"),
            ("9862\nmillion", "!found `million`"),
            ("-9862", "!found `-`"),
            ("9862.5", "!not a whole number"),
            ("5.2e6", "!found `.`"),
            ("5.2×10^6", "!found `.`"),
            ("5.5k", "!found `.`"),
            ("12. There are 16 tours.", "!second answer"),
            ("2. There are 4 tours from a1.", "!number of a question"),
            ("2. How many start at a1?\n4", "!number of a question"),
            ("2.\nThere are 4 tours.", "!number of a question"),
            ("2. I don't know.", "!number of a question"),
            ("Answer: 8. Each of the 4 corners has two.", "8"),
            ("8. Each corner has two.", "8"),
            ("0. There are 13 dark squares.", "0"),
            ("16\nEDIT: 17", "!go on at `edit`"),
            ("16. No, 17.", "!go on at `no`"),
            ("9*862", "!found `*`"),
            ("Answer: 9862\nAnswer: 9863", "!second answer"),
        ],
    );
}

#[test]
fn squares_are_a_set() {
    check(
        Wanted::Squares(&Board::new(4, 3).unwrap()),
        &[
            ("a1, C1 and a4", "a1, a4, c1"),
            ("{a1 z9}", "a1, z9"),
            ("- r2c3\n- a1\nBoth are dark.", "a1, c3"),
            ("No squares.", "none"),
            ("a1 or c1", "!found `or`"),
            ("a1-a4", "!found `-`"),
            ("all but a1", "!found `all`"),
        ],
    );
}

#[test]
fn tables_pair_each_n_with_a_count() {
    check(
        Wanted::Table,
        &[
            ("3: 16, 5: 164", "3: 16, 5: 164"),
            ("3:16,6:1,488,100:2", "3: 16, 6: 1488, 100: 2"),
            ("N = 3: 16\r\nN = 6: 1 488\r\n", "3: 16, 6: 1488"),
            ("N,Count\n4,16\n7,104\n", "4: 16, 7: 104"),
            ("n;tours\n4;16\n7;104", "4: 16, 7: 104"),
            ("4\t16\n7\t104", "4: 16, 7: 104"),
            ("1,488", "!expected `:`"),
            ("3: 16, 3: 17", "!given twice"),
            ("3: 16 or 17", "!found `or`"),
        ],
    );
}

#[test]
fn sizes_are_read_by_meaning() {
    const OPEN: &str = "3, 5, 6, 7, ...";
    check(
        Wanted::Sizes,
        &[
            ("None.\nRows 1 and 4 lead only to rows 2 and 3.", "none"),
            ("no N", "none"),
            ("None. With four rows the colours alternate.", "none"),
            ("There is no closed tour for any N.", "none"),
            ("all N", "1, 2, 3, ..."),
            (
                "All positive integers N except N=1, 2, 4.\nI tried 3 and 5 first.",
                OPEN,
            ),
            ("N = 3 or n >= 5", OPEN),
            ("N = 3 and N > 4", OPEN),
            ("3, 5, 6, 7, ...", OPEN),
            ("{3} ∪ [5, ∞)", OPEN),
            ("N ∉ {1,2,4}", OPEN),
            ("every N other than 1, 2 or 4", OPEN),
            ("all but 1, 2 and 4", OPEN),
            ("N ≥ 3, but not 4", OPEN),
            ("N ≠ 1, N ≠ 2 and N ≠ 4", OPEN),
            ("A tour exists for 3 and from 5 on", OPEN),
            ("3, 5 or more", OPEN),
            ("N ≥ 5 and N ≠ 7", "5, 6, 8, 9, 10, ..."),
            ("at least 5", "5, 6, 7, ..."),
            ("greater than 4", "5, 6, 7, ..."),
            ("even N >= 10", "10, 12, ..."),
            ("N even, N > 8", "10, 12, ..."),
            ("odd N", "1, 3, ..."),
            ("multiples of 3", "3, 6, ..."),
            ("5 <= N <= 8", "5, 6, 7, 8"),
            ("5..8", "5, 6, 7, 8"),
            ("5-8", "5, 6, 7, 8"),
            ("2, 4, ..., 8", "2, 4, 6, 8"),
            ("no N except 3", "3"),
            ("all N except 1, 2, 4\nand 7", "3, 5, 6, 8, 9, 10, ..."),
            ("all N except 1, 2, 4.\nAlso 7.", "!go on at `also`"),
            ("all N except 1, 2, 4\n7", "!second answer"),
            ("all N except 1, 2, 4 and primes", "!found `primes`"),
            ("Impossible for:\n3, 5, 6, 7, ...", "!found `3`"),
            ("N >= 5 except 7, and N = 3", "!more than one way"),
            ("N < 3 and N > 5", "!more than one way"),
            ("even N < 5 or > 9", "!more than one way"),
            ("3, 5, 6, ...", "!not clear how"),
            ("N > 1000001", "!past the limit"),
            ("multiples of 199 or multiples of 197", "!past the limit"),
        ],
    );
}

#[test]
fn reasoning_is_reported() {
    for (text, expected) in [
        ("Hi\n", None),
        ("Hi all,\n\n7.\n", Some(false)),
        ("7, since I counted", Some(true)),
    ] {
        let stated = read(text, Wanted::Number, &subject()).ok();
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
            let line = read(&text, wanted, &subject()).map_or_else(|(line, _)| line, |_| 0);
            assert!(line <= last, "{text:?}");
        }
        assert!(parts(&text, 2).map_or_else(|(line, _)| line <= last, |parts| parts.len() == 2));
    }
}
