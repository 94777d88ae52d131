//! A whole book as one LaTeX document: an article if it has one page, and otherwise chapters.

mod appendix;
mod blocks;
mod formula;
mod frame;
mod images;
mod labels;
mod language;
mod maths;
mod measure;
mod parsed;
mod pictures;
mod prose;
mod raw_html;
mod table;
mod text;
mod writer;

use std::sync::Arc;

use rayon::prelude::*;

use super::Files;
use super::compose;
use super::plan::{PageKind, SitePlan};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::publish::Assets;
use appendix::Appendix;
use frame::{Frame, Page};
use labels::Labels;
use writer::Writer;

const MAIN: &str = "book.tex";
const STYLE: &str = "tourbook.sty";

/// All that pdflatex needs.
pub struct Paper {
    pub files: Files,
    pub warnings: Vec<Diagnostic>,
    /// Each line of the main file, from 1, at which the source of the text changes.
    origins: Vec<(usize, Option<Span>)>,
    style: Arc<Source>,
}

impl Paper {
    /// What a line of one of its files was written from.
    pub fn origin(&self, file: &str, line: usize) -> Option<Span> {
        if file == STYLE {
            return Some(self.style.line_span(line.saturating_sub(1)));
        }
        let origins = &self.origins[..self.origins.partition_point(|it| it.0 <= line)];
        let (first, span) = origins.last().filter(|_| file == MAIN)?;
        let Span { source, range } = span.as_ref()?;
        // A paragraph keeps the author's line breaks.
        let (start, end) = (source.line_at(range.start).0, source.line_at(range.end).0);
        Some(source.line_span((start + line - first).min(end) - 1))
    }
}

pub(super) fn paper(plan: &SitePlan, assets: &Assets, style: &Arc<Source>) -> Paper {
    let kinds = plan.front.iter().map(|_| PageKind::Front);
    let kinds = Vec::from_iter(kinds.chain((0..plan.chapters.len()).map(PageKind::Chapter)));
    let documents: Vec<_> = kinds
        .par_iter()
        .map(|&it| compose::document(plan, it))
        .collect();
    let frame = Frame::new(plan, documents.par_iter().map(Page::new).collect());
    let appendix = Appendix::new(plan, &documents, frame.is_book());
    let mut labels = Labels::default();
    frame.add_labels(&mut labels);
    appendix.add_labels(&mut labels);

    let mut writer = Writer::new(&labels, assets);
    frame.write(&mut writer, |writer| appendix.write(writer));
    let (mut files, mut warnings) = (writer.files, writer.warnings);
    let pictures = Vec::from_iter(writer.pictures.values());
    let printed: Vec<_> = pictures.par_iter().map(|it| it.1.pdf()).collect();
    for ((name, _, place), pdf) in pictures.into_iter().zip(printed) {
        files.insert(format!("{name}.pdf"), pdf.contents);
        warnings.extend(place.missing(pdf.missing));
    }
    let main = Source::new(MAIN, writer.out + "\n");
    let origins = writer.origins.into_iter();
    files.insert(MAIN.into(), main.text.clone().into());
    files.insert(STYLE.into(), style.text.clone().into());
    Paper {
        files,
        warnings,
        origins: origins
            .map(|(at, span)| (main.line_at(at).0, span))
            .collect(),
        style: style.clone(),
    }
}
