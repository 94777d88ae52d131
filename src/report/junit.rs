//! `check --junit`: one test case an item.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::json::detail;
use crate::evaluate::{Check, Results, Standing, Verdict};
use crate::words::printable;

/// What is wrong is a failure, what is undecided an error, and what is cited is skipped.
pub fn junit(results: &Results) -> String {
    let mut claims = TestSuite::new("claims");
    for (id, claim) in &results.claims {
        let mut status = match claim.verdict {
            Verdict::Cited => TestCaseStatus::skipped(),
            _ => status(claim.standing),
        };
        status.set_message(claim.verdict.to_string());
        status.set_description(printable(&format!("{} {}", claim.statement, detail(claim))));
        claims.add_test_case(case("claims", id, status));
    }
    let mut others = TestSuite::new("tours, constructions and figures");
    for Check {
        id,
        standing,
        messages,
    } in &results.checks
    {
        let mut status = status(*standing);
        status.set_message(printable(&messages.join("; ")));
        others.add_test_case(case("items", id, status));
    }
    let mut report = Report::new("tourbook");
    report.add_test_suites([claims, others]);
    report.to_string().expect("writing to a string cannot fail")
}

fn status(standing: Standing) -> TestCaseStatus {
    match standing {
        Standing::AsClaimed => TestCaseStatus::success(),
        Standing::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
        Standing::Wrong => TestCaseStatus::non_success(NonSuccessKind::Failure),
    }
}

fn case(class: &str, id: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(id, status);
    case.set_classname(class);
    case
}
