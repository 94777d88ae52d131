//! `grade --class --report`: a page for each person, the teacher's index, and Moodle's zip.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use minijinja::value::Serde;
use minijinja::{Value, context};
use rayon::prelude::*;
use serde::Serialize;
use zip::write::SimpleFileOptions;

use super::index::Index;
use super::{Asked, Sender, built_in_templates, page};
use crate::class::{MarkedClass, MarkedPerson};
use crate::diagnostic::Diagnostic;
use crate::grade::{Points, Verdict};
use crate::site::Files;
use crate::words::{self, sentence};

const MOODLE_ZIP: &str = "moodle-feedback.zip";

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    page: Option<&'a str>,
    outcome: &'static str,
    points: String,
    fault: String,
    concerns: Vec<String>,
    is_late: bool,
}

/// How one part went.
#[derive(Serialize)]
struct PartRow<'a> {
    name: &'a str,
    question: Option<&'a String>,
    /// Correct, wrong, empty and unreadable.
    counts: [usize; 4],
    mean: String,
}

/// Adds the class to the `files` of a report, and gives the number of pages that were left as they
/// were. `asked` is what each person was asked, and with nobody, what the class was.
pub fn add<'a>(
    files: &mut Files,
    class: &MarkedClass,
    asked: impl Fn(Option<&MarkedPerson>) -> &'a Asked + Sync,
) -> Result<usize, Diagnostic> {
    let (templates, style) = built_in_templates()?;
    let senders = Vec::from_iter(
        class
            .people
            .iter()
            .map(|it| (!it.parts.is_empty()).then(|| Sender::of_person(it))),
    );
    let sent = Vec::from_iter(
        (class.people.iter().zip(&senders))
            .filter_map(|(person, sender)| Some((person, sender.as_ref()?))),
    );
    let page = |&(person, sender): &(&MarkedPerson, &Sender)| {
        let asked = asked(Some(person));
        let listed = person.files.iter().filter(|file| !file.name.is_empty());
        let listed = Vec::from_iter(listed.map(|file| (&file.name, &file.passed_over)));
        let context = context! {
            title => &sender.name,
            detail => (person.person.in_full() != sender.name).then(|| person.person.detail()),
            question => &asked.whole,
            style => style.clone(),
            cards => Value::from(Serde(&page::cards_of_person(person, asked))),
            files => Value::from(Serde(&listed)),
        };
        Ok((
            sender.page.clone(),
            templates.render("marks-page.html", context)?.into(),
        ))
    };
    let pages: Files = sent
        .par_iter()
        .map(page)
        .collect::<Result<_, Diagnostic>>()?;
    let mut index = Index::of(files);
    for &(person, sender) in &sent {
        index.put_person(sender, person, asked(None));
    }
    let rows = Vec::from_iter(
        class
            .people
            .iter()
            .zip(&senders)
            .map(|(person, sender)| row(person, sender.as_ref())),
    );
    let twins = class.same_tours().into_iter().map(|(part, people)| {
        let is_faulty = people
            .iter()
            .all(|it| it.parts[part].mark.verdict == Verdict::Wrong);
        (
            &class.parts[part],
            words::whole_list(people.iter().map(|it| &it.label), "and"),
            is_faulty,
        )
    });
    let mut earlier = index.rows(asked(None));
    earlier.retain(|row| !pages.contains_key(row.page));
    let zip = moodle_zip(sent.iter().filter_map(|(person, sender)| {
        Some((person.moodle_folder.as_deref()?, &pages[&sender.page][..]))
    }));
    let context = context! {
        title => "Marks",
        question => &asked(None).whole,
        style,
        layout => words::list(&class.layouts, "and"),
        zip => zip.is_some().then_some(MOODLE_ZIP),
        people => Value::from(Serde(&rows)),
        parts => Value::from(Serde(&Vec::from_iter((0..class.parts.len()).map(|part| part_row(class, part, asked(None)))))),
        twins => Value::from(Serde(&Vec::from_iter(twins))),
        rows => Value::from(Serde(&earlier)),
    };
    let listing = templates.render("marks-class.html", context)?;
    let kept = index.page_count() - pages.len();
    files.extend(pages);
    files.extend(index.files(listing));
    files.extend(zip.map(|zip| (MOODLE_ZIP.into(), zip)));
    Ok(kept)
}

fn row<'a>(person: &'a MarkedPerson, sender: Option<&'a Sender>) -> Row<'a> {
    Row {
        name: &person.label,
        page: sender.map(|it| &*it.page),
        outcome: page::outcome_of_person(person),
        points: page::points_of_person(person),
        fault: page::first_fault(person),
        concerns: person.concerns().iter().map(|it| sentence(it)).collect(),
        is_late: person.is_late,
    }
}

fn part_row<'a>(class: &'a MarkedClass, part: usize, asked: &'a Asked) -> PartRow<'a> {
    let all = Vec::from_iter(
        class
            .people
            .iter()
            .filter_map(|person| person.parts.get(part)),
    );
    let mut counts = [0; 4];
    for marked in &all {
        counts[match marked.mark.verdict {
            Verdict::Correct => 0,
            Verdict::Wrong => 1 + usize::from(marked.mark.is_empty()),
            Verdict::Unreadable => 3,
        }] += 1;
    }
    let points = Vec::from_iter(all.iter().filter_map(|it| it.points));
    let mean = points.iter().copied().sum::<Points>().as_f64() / points.len() as f64;
    PartRow {
        name: &class.parts[part],
        question: asked.parts.get(part),
        counts,
        mean: (all
            .first()
            .filter(|_| !points.is_empty())
            .map(|it| format!("{mean:.1}/{}", it.out_of)))
        .unwrap_or_default(),
    }
}

/// Each page in the folder that its answer came in. A team's members share one.
fn moodle_zip<'a>(pages: impl Iterator<Item = (&'a str, &'a [u8])>) -> Option<Vec<u8>> {
    let (mut zip, mut folders) = (zip::ZipWriter::new(Cursor::new(Vec::new())), HashSet::new());
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
    for (folder, page) in pages.filter(|(folder, _)| folders.insert(*folder)) {
        zip.start_file(format!("{folder}/feedback.html"), options)
            .expect("the names differ");
        zip.write_all(page).expect("memory can be written");
    }
    (!folders.is_empty()).then(|| zip.finish().expect("memory can be written").into_inner())
}
