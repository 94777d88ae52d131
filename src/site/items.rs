//! Claims, constructions and figures as blocks of a page.

use super::gallery_order::PAGE;
use super::link::{self, Link};
use super::model::{
    Argument, CaptionedPicture, Claim, Collection, Construction, Fact, Figure, NamedLink,
    PageBlock, Pattern, StepsPerRow, Table, fact, source,
};
use super::numbering::Numbering;
use super::picture::Picture;
use super::plan::{self, SitePlan};
use super::{play, puzzles, tours};
use crate::book::{ClaimItem, ItemRef, Kind};
use crate::evaluate::{ClaimResult, Evidence, Verdict};
use crate::explain::Explanation;

/// The room for a row of steps, in their natural pixels, which pages shrink by up to two fifths.
const WIDE_ROW: u32 = 1300;
const MEDIUM_ROW: u32 = 920;
const NARROW_ROW: u32 = 620;
const MOST_ABREAST: usize = 4;

/// Shows items on one page, and numbers them.
pub struct PageItems<'a> {
    plan: &'a SitePlan<'a>,
    page: &'a str,
    numbering: Numbering,
    /// Each argument drawn so far, with the id of its claim.
    drawn: Vec<(&'a Explanation, String)>,
}

impl<'a> PageItems<'a> {
    pub fn new(plan: &'a SitePlan, page: &'a str) -> Self {
        Self {
            plan,
            page,
            numbering: Numbering::default(),
            drawn: Vec::new(),
        }
    }

    /// An item that is shown again keeps its number, and leaves its anchor where it was.
    pub fn block(&mut self, item: &ItemRef) -> PageBlock {
        let anchor = (!self.numbering.has_met(item)).then(|| plan::anchor(item));
        let id = item.id.as_str();
        let label = self.numbering.label(item).unwrap_or_default();
        let figure = |figure| {
            PageBlock::Figure(Box::new(Figure {
                anchor: anchor.clone(),
                label: label.clone(),
                ..figure
            }))
        };
        match item.kind {
            Kind::Claim => PageBlock::Claim(Box::new(self.claim(id, label, anchor))),
            Kind::Construction => PageBlock::Construction(self.construction(id, anchor)),
            Kind::Puzzle => PageBlock::Puzzle(puzzles::puzzle(self.plan, id, anchor)),
            Kind::Collection => PageBlock::Collection(self.collection(id, anchor)),
            Kind::Practice => PageBlock::Practice(play::practice(self.plan, id, anchor)),
            Kind::Drill => {
                PageBlock::Drill(Box::new(play::drill(self.plan, self.page, id, anchor)))
            }
            Kind::Figure => figure(self.figure(id)),
            Kind::Chart => figure(self.chart(id)),
            Kind::Tour => figure(tours::figure(self.plan, self.page, id)),
        }
    }

    fn collection(&self, id: &str, anchor: Option<String>) -> Collection {
        let members = &self.plan.book.collections[id].tours;
        let all = Link::new(self.page, plan::GALLERY, None).filtered("collection", id);
        Collection {
            anchor,
            cards: (members.iter().take(PAGE))
                .map(|tour| tours::card(self.plan, self.page, tour))
                .collect(),
            total: members.len(),
            rest: (members.len() > PAGE)
                .then(|| NamedLink::new("The rest are in the gallery", all)),
        }
    }

    fn claim(&mut self, id: &str, label: String, anchor: Option<String>) -> Claim {
        let (item, result) = (&self.plan.book.claims[id], &self.plan.results.claims[id]);
        let mut claim = Claim {
            anchor,
            label: match remark(item, result) {
                Some(remark) => format!("{label}, {remark}"),
                None => label,
            },
            verdict: result.verdict.to_string(),
            says: item.says.clone(),
            facts: claim_facts(item, result),
            basis: result.basis(),
            certificate: result
                .certificate
                .as_ref()
                .map(|_| link::relative(self.page, &self.plan.certificate_file(id))),
            tables: Vec::new(),
            exhibits: Vec::new(),
            see: Vec::new(),
            arguments: Vec::new(),
            constructions: Vec::new(),
        };
        for (evidence, index) in result.evidence.iter().zip(1..) {
            self.add_evidence(&mut claim, evidence, id, index);
        }
        claim
    }

    fn add_evidence(&mut self, claim: &mut Claim, evidence: &'a Evidence, id: &str, index: usize) {
        let name = format!("{id}.{index}");
        match evidence {
            Evidence::Argument(explanation) => match self.drawn_already(explanation) {
                Some(entry) => claim.see.push(entry),
                None => {
                    self.drawn.push((explanation, id.into()));
                    claim.arguments.push(argument(explanation, &name));
                }
            },
            Evidence::Picture { caption, figure } => match Picture::figure(name, caption, figure) {
                Ok(picture) => claim.exhibits.push(CaptionedPicture {
                    picture,
                    caption: caption.clone(),
                }),
                Err(note) => claim.facts.push(fact("Picture", note)),
            },
            Evidence::Table { header, rows } => claim.tables.push(Table {
                header: header.clone(),
                rows: rows.clone(),
            }),
            Evidence::Construction(id) => {
                let item = plan::item(Kind::Construction, id);
                if self.plan.shown_in(&item).is_some() || self.page == self.plan.claims_page {
                    let link = self.plan.link(self.page, &item);
                    let title = format!("The construction “{}”", self.construction_title(id));
                    claim.see.push(NamedLink::new(title, link));
                } else {
                    claim.constructions.push(self.construction(id, None));
                }
            }
        }
    }

    /// The same pictures twice on a page would only lengthen it.
    fn drawn_already(&mut self, explanation: &Explanation) -> Option<NamedLink> {
        let (_, id) = self.drawn.iter().find(|(it, _)| *it == explanation)?;
        let item = plan::item(Kind::Claim, id);
        let label = self.numbering.label(&item)?.to_lowercase();
        let title = format!("The pictures under {label}");
        let link = Link::new(self.page, self.page, Some(&plan::anchor(&item)));
        Some(NamedLink::new(title, link))
    }

    fn construction_title(&self, id: &str) -> String {
        let title = self.plan.book.constructions[id].title.clone();
        title.unwrap_or_else(|| plan::title_from_name(id))
    }

    fn construction(&self, id: &str, anchor: Option<String>) -> Construction {
        let result = &self.plan.results.constructions[id];
        Construction {
            anchor,
            title: self.construction_title(id),
            verdict: result.verdict.to_string(),
            bases: (self.plan.book.constructions[id].bases.iter())
                .map(|base| self.plan.tour_link(self.page, base))
                .collect(),
            patterns: (self.plan.book.constructions[id].steps.iter())
                .map(|(name, pattern)| Pattern {
                    name: name.clone(),
                    text: pattern.to_string(),
                })
                .collect(),
            findings: result.findings.clone(),
            arguments: (result.explanations.iter().zip(1..))
                .map(|(explanation, index)| argument(explanation, &format!("{id}.{index}")))
                .collect(),
        }
    }

    fn chart(&self, id: &str) -> Figure {
        let chart = self.plan.results.charts[id].as_ref();
        Figure {
            argument: None,
            anchor: None,
            label: String::new(),
            problems: Vec::from_iter(chart.err().map(|reason| format!("Not drawn: {reason}."))),
            picture: chart.ok().map(|chart| Picture::chart(id.into(), chart)),
            tour: None,
            caption: self.plan.book.charts[id].caption.clone(),
            source: None,
        }
    }

    fn figure(&self, id: &str) -> Figure {
        let caption = self.plan.book.figures[id].caption.clone();
        let figure = self.plan.results.figures[id].as_ref().ok();
        let explanation = figure.and_then(|figure| figure.content.explanation.as_ref());
        let picture = match &self.plan.results.figures[id] {
            Ok(figure) => {
                let board = format!("The {}", figure.content.board);
                Picture::figure(id.into(), caption.as_ref().unwrap_or(&board), figure)
            }
            Err(reason) => Err(format!("Not drawn: {}.", reason.trim_end_matches('.'))),
        };
        Figure {
            anchor: None,
            label: String::new(),
            problems: picture.as_ref().err().cloned().into_iter().collect(),
            picture: picture.ok().filter(|_| explanation.is_none()),
            argument: explanation.map(|explanation| argument(explanation, id)),
            tour: None,
            caption,
            source: None,
        }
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

fn claim_facts(claim: &ClaimItem, result: &ClaimResult) -> Vec<Fact> {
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
    // The box has the very sentence that `verify` prints, once.
    let certified = result.certificate.as_ref().map(|it| it.statement());
    let certified = certified.filter(|it| *it != result.statement);
    facts.extend(certified.map(|sentence| fact("Certificate", sentence)));
    facts.retain(|fact| !fact.text.is_empty());
    facts
}

fn argument(explanation: &Explanation, name: &str) -> Argument {
    let steps: Vec<_> = (explanation.steps.iter().zip(1..))
        .map(|(step, index)| CaptionedPicture {
            picture: Picture::sketch(format!("{name}.{index}"), &step.caption, &step.sketch),
            caption: step.caption.clone(),
        })
        .collect();
    let widths = steps.iter().map(|step| step.picture.width());
    let widest = widths.fold(1, u32::max);
    let abreast = |room: u32| evenly(steps.len(), (room / widest) as usize);
    Argument {
        title: explanation.title.clone(),
        purpose: explanation.purpose.clone(),
        conclusion: explanation.conclusion.clone(),
        widest,
        abreast: StepsPerRow {
            wide: abreast(WIDE_ROW),
            medium: abreast(MEDIUM_ROW),
            narrow: abreast(NARROW_ROW).min(2),
        },
        steps,
    }
}

/// The length of a row when steps are shared evenly among the fewest rows: two and two, not three and one.
fn evenly(steps: usize, fitting: usize) -> usize {
    let steps = steps.max(1);
    steps.div_ceil(steps.div_ceil(fitting.clamp(1, MOST_ABREAST)))
}
