//! `grade --junit` and `grade --gradescope`: a test for each part.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use crate::class::MarkedClass;
use crate::grade::{Mark, MarkedAnswer, Points, Verdict};
use crate::report::marks::explanation;
use crate::words::{one_line, printable};

const NOT_JUDGED: &str = "This could not be read, so it has not been judged. Send it again, or ask for it to be marked by hand.\n";

fn output(mark: &Mark) -> String {
    let text = anstream::adapter::strip_str(&explanation(mark)).to_string();
    printable(&text)
        + if mark.verdict == Verdict::Unreadable {
            NOT_JUDGED
        } else {
            ""
        }
}

pub fn junit(class: &MarkedClass) -> String {
    let marks = class.people.iter().map(|it| {
        (
            it.label.clone(),
            it.parts.iter().map(|part| &part.mark).collect(),
        )
    });
    junit_of(marks, &class.parts)
}

pub fn junit_of_answers(answers: &[MarkedAnswer], parts: &[String]) -> String {
    let marks = answers.iter().map(|it| match &it.mark.parts[..] {
        [] => (it.name(), vec![&it.mark]),
        parts => (it.name(), parts.iter().collect()),
    });
    junit_of(marks, parts)
}

/// What is wrong is a failure, what is unreadable an error, and what is missing is skipped.
fn junit_of<'a>(
    senders: impl Iterator<Item = (String, Vec<&'a Mark>)>,
    parts: &[String],
) -> String {
    let mut suite = TestSuite::new("answers");
    let tests = senders.flat_map(|(sender, marks)| {
        (0..marks.len().max(1)).map(move |part| {
            let name = (marks.len() > 1).then(|| format!("{sender}: {}", parts[part]));
            (
                name.unwrap_or(sender.clone()),
                sender.clone(),
                marks.get(part).copied(),
            )
        })
    });
    for (name, sender, mark) in tests {
        let mut status = match mark.map(|mark| mark.verdict) {
            Some(Verdict::Correct) => TestCaseStatus::success(),
            Some(Verdict::Wrong) => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Some(Verdict::Unreadable) => TestCaseStatus::non_success(NonSuccessKind::Error),
            None => TestCaseStatus::skipped(),
        };
        let fault = mark.and_then(|mark| mark.remarks.first());
        status.set_message(one_line(fault.map_or("missing", |it| it.mistake.message())));
        status.set_description(mark.map(output).unwrap_or_default());
        let mut case = TestCase::new(one_line(&name), status);
        case.set_classname(one_line(&sender));
        suite.add_test_case(case);
    }
    let mut report = Report::new("tourbook");
    report.add_test_suite(suite);
    report.to_string().expect("writing to a string cannot fail")
}

/// Gradescope has no blank, so what is unreadable scores 0 there, and is tagged for the teacher.
pub fn gradescope(class: &MarkedClass) -> String {
    let mut tests = Vec::new();
    for person in &class.people {
        let test_name = |part: &str| match class.people.len() {
            1 => one_line(part),
            _ => one_line(&format!("{}: {part}", person.label)),
        };
        let test =
            |name, verdict: String, points: Option<Points>, out_of: Points, output: String| {
                json!({
                    "name": test_name(name),
                    "score": points.unwrap_or_default(),
                    "max_score": out_of,
                    "status": if verdict == "correct" { "passed" } else { "failed" },
                    "tags": [verdict],
                    "output": output,
                })
            };
        if person.parts.is_empty() {
            tests.push(test(
                "answer",
                "missing".into(),
                None,
                person.out_of,
                "Nothing was sent.".into(),
            ));
        }
        for (part, name) in person.parts.iter().zip(&class.parts) {
            tests.push(test(
                name,
                part.mark.verdict.to_string(),
                part.points,
                part.out_of,
                output(&part.mark),
            ));
        }
    }
    // Its default format would take a pupil's text for HTML.
    let results = json!({"output_format": "text", "test_output_format": "text", "test_name_format": "text", "tests": tests});
    format!("{results:#}\n")
}
