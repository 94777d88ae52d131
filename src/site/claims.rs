//! The words of a claim on a page: what leads, what stays in view, and what folds away.

use super::link;
use super::model::{Claim, ClaimKind, Fact, NamedLink, Reasoning, Span, fact, source};
use super::numbering::claim_kind;
use super::plan::SitePlan;
use crate::book::ClaimItem;
use crate::evaluate::{ClaimResult, Term, Verdict};

const LONGEST_BRIEF_SOURCE: usize = 40;

/// All but its evidence.
pub fn claim(plan: &SitePlan, page: &str, id: &str, name: String, anchor: Option<String>) -> Claim {
    let (item, result) = (&plan.book.claims[id], &plan.results.claims[id]);
    let remarked = |words: String| match remark(item, result) {
        Some(remark) => format!("{words}, {remark}"),
        None => words,
    };
    let (kind, reasoning) = (claim_kind(item, result), reasoning(result));
    let holds = matches!(result.verdict, Verdict::Proved | Verdict::Recorded);
    Claim {
        anchor,
        kind,
        caveat: (kind == ClaimKind::Claim).then(|| remarked(result.verdict.to_string())),
        label: remarked(name.clone()),
        name,
        verdict: result.verdict.to_string(),
        says: item.says.clone(),
        source: item.source.as_deref().map(source),
        is_source_brief: kind != ClaimKind::Claim
            && (item.source.as_deref().map(str::trim))
                .is_some_and(|it| it.chars().count() <= LONGEST_BRIEF_SOURCE && !it.ends_with('.')),
        statement: match item.says.as_ref() == Some(&result.statement) {
            true => Vec::new(),
            false => statement(plan, page, result, holds),
        },
        how: match result.verdict {
            Verdict::Recorded => Some("from an earlier run, and not computed for this page".into()),
            Verdict::Cited => Some("from its source, and not checked".into()),
            _ if result.record_use.rests_on => None,
            _ => result.how.map(String::from),
        },
        details: details(result, reasoning.is_some()),
        reasoning,
        tables: Vec::new(),
        exhibits: Vec::new(),
        arguments: Vec::new(),
        constructions: Vec::new(),
        certificate: (result.certificate.as_ref())
            .map(|_| link::relative(page, &plan.certificate_file(id))),
        certificate_name: match (result.verdict, &result.fails_at) {
            (Verdict::Refuted, Some(_)) => "the certificate of the counterexample",
            (Verdict::Refuted, None) => "the certificate of the refutation",
            _ => "its certificate",
        },
        facts: facts(item, result),
        basis: result.basis(),
        see: Vec::new(),
    }
}

/// What a reader should know beside the verdict.
pub fn remark(claim: &ClaimItem, result: &ClaimResult) -> Option<&'static str> {
    match result.verdict {
        Verdict::Cited => Some("not checked"),
        Verdict::Refuted if claim.expect_refuted => Some("known to be wrong"),
        _ if claim.expect_refuted => Some("expected to be wrong"),
        _ => None,
    }
}

/// The formal statement. It leaves out its counts if a table of just those follows.
pub fn statement(plan: &SitePlan, page: &str, result: &ClaimResult, has_table: bool) -> Vec<Span> {
    let span = |term: &Term| match term {
        Term::Counts(_) if has_table => None,
        Term::Text(text) | Term::Counts(text) => Some(Span::Text(text.clone())),
        Term::Expression(code) => Some(Span::Code(code.clone())),
        Term::Formula(pieces) => {
            let pieces = Vec::from_iter(pieces.iter().map(|it| it.replace(' ', "\u{a0}")));
            Some(Span::Formula(pieces.join(" ")))
        }
        Term::Tour(id) => {
            let mut link = plan.tour_link(page, id);
            link.title = format!("“{}”", link.title);
            Some(Span::Link(Box::new(link)))
        }
    };
    result.wording.iter().filter_map(span).collect()
}

/// Ends the reasoning with a sentence that sends the reader elsewhere, unless one does already.
pub fn refer(claim: &mut Claim, words: &str, to: NamedLink) {
    let place = format!("{words} {}", to.title);
    if claim.see.iter().any(|it| it.title == place) {
        return;
    }
    claim.see.push(NamedLink::new(place, to.link.clone()));
    if let Some(Reasoning { text, .. }) = &mut claim.reasoning {
        let opening = Span::Text(format!(" {words} "));
        text.extend([opening, Span::Link(Box::new(to)), Span::Text(".".into())]);
    }
}

fn reasoning(result: &ClaimResult) -> Option<Reasoning> {
    let (heading, is_conclusive) = match result.verdict {
        Verdict::Cited => return None,
        Verdict::Proved | Verdict::Recorded if result.how.is_some() => return None,
        Verdict::Proved => ("Proof", true),
        Verdict::Recorded => ("As recorded", false),
        Verdict::Refuted => ("Refutation", true),
        Verdict::Flawed => ("The flaw", false),
        Verdict::Undecided => ("Why it is undecided", false),
    };
    let text = match &result.fails_at {
        Some(place) => format!("It fails at {place} {}", result.detail),
        None => result.detail.clone(),
    };
    Some(Reasoning {
        heading,
        text: vec![Span::Text(text)],
        is_conclusive,
    })
}

fn details(result: &ClaimResult, is_reasoned: bool) -> Vec<Fact> {
    let Some(basis) = result.basis() else {
        return Vec::new();
    };
    let mut details = vec![fact("Method", &result.method)];
    details.extend((!is_reasoned).then(|| fact("Evidence", &result.detail)));
    let basis = match (basis, certified(result)) {
        ("recorded", _) => "Recorded earlier, and not computed for this page.".into(),
        ("computed", _) => "Computed when the page was built. It has no certificate.".into(),
        (_, Some(sentence)) => format!("Certified, in these words: {sentence}"),
        (_, None) => "Certified.".to_owned(),
    };
    details.push(fact("Basis", basis));
    details
}

/// The very sentence that `verify` prints, if the statement is not that.
fn certified(result: &ClaimResult) -> Option<String> {
    let sentence = result.certificate.as_ref()?.statement();
    (sentence != result.statement).then_some(sentence)
}

fn facts(claim: &ClaimItem, result: &ClaimResult) -> Vec<Fact> {
    let detail = match result.verdict {
        Verdict::Proved | Verdict::Recorded | Verdict::Refuted => "Evidence",
        Verdict::Flawed => "Flaw",
        Verdict::Undecided => "Why",
        Verdict::Cited => "Note",
    };
    let mut facts = vec![fact("Statement", &result.statement)];
    facts.extend(claim.source.as_deref().map(source));
    facts.extend(result.fails_at.iter().map(|place| fact("Fails at", place)));
    facts.extend([fact("Method", &result.method), fact(detail, &result.detail)]);
    facts.extend(certified(result).map(|sentence| fact("Certificate", sentence)));
    facts.retain(|fact| !fact.text.is_empty());
    facts
}
