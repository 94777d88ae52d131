//! Claims, constructions and figures as blocks of a page.

use super::arguments::{Drawn, argument};
use super::gallery_order::PAGE;
use super::link::Link;
use super::model::{
    CaptionedPicture, Claim, Collection, Construction, Figure, NamedLink, PageBlock, Pattern,
    Table, fact,
};
use super::numbering::Numbering;
use super::picture::Picture;
use super::plan::{self, SitePlan};
use super::{claims, play, puzzles, tours};
use crate::book::{ItemRef, Kind};
use crate::evaluate::{Evidence, Verdict};

/// Shows items on one page, and numbers them.
pub struct PageItems<'a> {
    plan: &'a SitePlan<'a>,
    page: &'a str,
    numbering: Numbering<'a>,
    drawn: Drawn<'a>,
}

const UNDECIDED_COLLECTION: &str =
    "Undecided: the search for these tours has not been finished, so none is shown.";
const RECORDED_COLLECTION: &str = "Each of these tours was checked for this page. That there are \
                                   no others is recorded from an earlier run.";

impl<'a> PageItems<'a> {
    pub fn new(plan: &'a SitePlan, page: &'a str) -> Self {
        Self {
            plan,
            page,
            numbering: Numbering::new(plan.book, plan.results),
            drawn: Drawn::default(),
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
        let item = &self.plan.book.collections[id];
        let (members, is_undecided) = (&item.tours, item.unfinished.is_some());
        let is_recorded = (self.plan.results.collections.get(id))
            .is_some_and(|it| it.verdict == Verdict::Recorded);
        let all = Link::new(self.page, plan::GALLERY, None).filtered("collection", id);
        Collection {
            anchor,
            cards: (members.iter().take(PAGE))
                .map(|tour| tours::card(self.plan, self.page, tour))
                .collect(),
            total: members.len(),
            rest: (members.len() > PAGE)
                .then(|| NamedLink::new("The rest are in the gallery", all)),
            is_undecided,
            note: (is_undecided.then_some(UNDECIDED_COLLECTION))
                .or(is_recorded.then_some(RECORDED_COLLECTION)),
        }
    }

    fn claim(&mut self, id: &str, name: String, anchor: Option<String>) -> Claim {
        let (id, result) = (self.plan.results.claims.get_key_value(id)).expect("it was checked");
        let mut claim = claims::claim(self.plan, self.page, id, name, anchor);
        for (evidence, index) in result.evidence.iter().zip(1..) {
            self.add_evidence(&mut claim, evidence, id, index);
        }
        claim
    }

    fn add_evidence(
        &mut self,
        claim: &mut Claim,
        evidence: &'a Evidence,
        id: &'a str,
        index: usize,
    ) {
        let name = format!("{id}.{index}");
        let (rest, earlier) = match evidence {
            Evidence::Argument(it) => self.drawn.argument(it, id, &name),
            Evidence::Illustration(it) => self.drawn.illustration(it, id, &name),
            Evidence::Picture { caption, figure } => {
                return match Picture::figure(name, caption, figure) {
                    Ok(picture) => claim.exhibits.push(CaptionedPicture {
                        picture,
                        caption: caption.clone(),
                    }),
                    Err(note) => {
                        claim.details.push(fact("Picture", &note));
                        claim.facts.push(fact("Picture", note));
                    }
                };
            }
            Evidence::Table { header, rows } => {
                let (header, rows) = (header.clone(), rows.clone());
                return claim.tables.push(Table { header, rows });
            }
            Evidence::Construction(id) => {
                let item = plan::item(Kind::Construction, id);
                if self.plan.shown_in(&item).is_none() && self.page != self.plan.claims_page {
                    return claim.constructions.push(self.construction(id, None));
                }
                let title = format!("“{}”", self.construction_title(id));
                let link = NamedLink::new(title, self.plan.link(self.page, &item));
                return claims::refer(claim, "The construction is", link);
            }
        };
        if let Some(earlier) = earlier {
            let item = plan::item(Kind::Claim, earlier);
            let link = Link::new(self.page, self.page, Some(&plan::anchor(&item)));
            let link = NamedLink::new(self.numbering.label(&item).unwrap_or_default(), link);
            let words = match rest {
                Some(_) => "The pictures start as they do under",
                None => "The argument is drawn under",
            };
            claims::refer(claim, words, link);
        }
        claim.arguments.extend(rest);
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
