//! `check --json` and `report.json`.

use serde::Serialize;

use crate::evaluate::{ClaimResult, Results, Standing};
use crate::publish::Published;

#[derive(Serialize)]
struct Report<'a> {
    claims: Vec<Claim<'a>>,
    tours: Vec<Tour<'a>>,
    constructions: Vec<Construction<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    collections: Vec<Collection<'a>>,
}

#[derive(Serialize)]
struct Collection<'a> {
    id: &'a str,
    verdict: String,
    statement: &'a str,
}

#[derive(Serialize)]
struct Claim<'a> {
    id: &'a str,
    verdict: String,
    as_expected: bool,
    statement: &'a str,
    method: &'a str,
    basis: Option<&'a str>,
    value: Option<String>,
    detail: String,
}

#[derive(Serialize)]
struct Tour<'a> {
    id: &'a str,
    is_tour: bool,
    faults: Vec<String>,
}

#[derive(Serialize)]
struct Construction<'a> {
    id: &'a str,
    verdict: String,
    detail: String,
}

/// What a claim's check found, with the place where it fails first.
pub(super) fn detail(claim: &ClaimResult) -> String {
    match &claim.fails_at {
        Some(place) => format!("It fails at {place} {}", claim.detail),
        None => claim.detail.clone(),
    }
}

/// `report.json`.
pub fn published_json(published: &Published) -> String {
    json(published.results())
}

/// For the author, with whatever is hidden.
pub fn json(results: &Results) -> String {
    let claims = results.claims.iter().map(|(id, claim)| Claim {
        id,
        verdict: claim.verdict.to_string(),
        as_expected: claim.standing == Standing::AsClaimed,
        statement: &claim.statement,
        method: &claim.method,
        basis: claim.basis(),
        value: claim.value.as_ref().map(ToString::to_string),
        detail: detail(claim),
    });
    let tours = results.tours.iter().map(|(id, tour)| {
        let faults: Vec<String> = match tour {
            Ok(tour) => (tour.path.faults().iter())
                .map(|fault| tour.path.describe(fault).to_string())
                .collect(),
            Err(reason) => vec![reason.clone()],
        };
        Tour {
            id,
            is_tour: faults.is_empty(),
            faults,
        }
    });
    let constructions = results
        .constructions
        .iter()
        .map(|(id, construction)| Construction {
            id,
            verdict: construction.verdict.to_string(),
            detail: construction.findings.join(" "),
        });
    let collections = results.collections.iter().map(|(id, it)| Collection {
        id,
        verdict: it.verdict.to_string(),
        statement: &it.statement,
    });
    let report = Report {
        claims: claims.collect(),
        tours: tours.collect(),
        constructions: constructions.collect(),
        collections: collections.collect(),
    };
    serde_json::to_string_pretty(&report).expect("the report has only strings and lists") + "\n"
}
