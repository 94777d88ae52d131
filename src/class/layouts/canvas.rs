//! Canvas: `NAME[_LATE]_USER_ATTACHMENT_FILE`, or `text.html` in place of the last two.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{file_name, is_number, item};
use crate::class::download::SentFile;
use crate::class::file_names::split_ending;
use crate::class::person::Person;
use crate::class::submission::Submissions;

struct Upload<'a> {
    file: &'a SentFile,
    person: Person,
    is_late: bool,
    attachment: Option<u64>,
    name: String,
}

pub fn take(files: Vec<SentFile>, class: &mut Submissions) -> Vec<SentFile> {
    // Canvas puts all its files in one folder, and a person's own folder may hold any names.
    let folder = |file: &SentFile| file.path.len() - file_name(file).len();
    let top = files
        .iter()
        .filter(|file| !file.is_folder())
        .min_by_key(|file| folder(file));
    let top = top.map_or("", |file| &file.path[..folder(file)]);
    let is_flat = top.is_empty()
        || files
            .iter()
            .all(|file| file.is_folder() || file.path.starts_with(top));
    let uploads = files.iter().map(|file| {
        (is_flat && !file.is_folder() && file.path[..folder(file)] == *top).then(|| upload(file))?
    });
    let uploads = Vec::from_iter(uploads);
    // No two files have one attachment's number, as they have the month of `tour_2026_10_NAME.txt`.
    let mut uses = HashMap::<u64, usize>::new();
    for number in uploads.iter().flatten().filter_map(|it| it.attachment) {
        *uses.entry(number).or_default() += 1;
    }
    let is_real = |upload: &Upload| {
        (upload.attachment).is_none_or(|it| uses[&it] == 1 && it.to_string() != upload.person.id)
    };
    let (mut rest, mut people) = (Vec::new(), IndexMap::<Person, Vec<Upload>>::new());
    for (file, upload) in files.iter().zip(uploads) {
        match upload.filter(is_real) {
            Some(upload) => people
                .entry(upload.person.clone())
                .or_default()
                .push(upload),
            None => rest.push(file.clone()),
        }
    }
    for (person, uploads) in people {
        class.saw("Canvas");
        let is_replaced = |old: &&Upload| {
            let mut firsts = (uploads.iter()).filter(|it| is_sent_again(&it.name, &old.name));
            firsts.any(|first| {
                let mut later = uploads.iter().filter(|it| it.attachment > old.attachment);
                later.any(|new| is_sent_again(&first.name, &new.name))
            })
        };
        let (earlier, last): (Vec<_>, Vec<_>) = uploads.iter().partition(is_replaced);
        let submission = class.of(person);
        submission.is_late = last.iter().any(|it| it.is_late);
        for attempt in [earlier, last].iter().filter(|it| !it.is_empty()) {
            (submission.attempts).push(attempt.iter().map(|it| item(it.file, &it.name)).collect());
        }
    }
    rest
}

fn upload(file: &SentFile) -> Option<Upload<'_>> {
    let mut fields = Vec::from_iter(file_name(file).split('_'));
    let is_late = |field: &&str| field.eq_ignore_ascii_case("late");
    let anonymous = usize::from(is_late(&fields[0])) + 1;
    let user = match fields.get(anonymous - 1) == Some(&"anon") {
        true => anonymous,
        false => fields.iter().position(|field| is_number(field))?,
    };
    let (id, rest) = fields.get(user..)?.split_first()?;
    let (attachment, own) = match rest {
        ["text.html" | "link.html"] => (None, rest),
        [number, own @ ..] if !own.is_empty() && !number.starts_with('0') => {
            (Some(number.parse().ok()?), own)
        }
        _ => return None,
    };
    let (id, own) = (*id, own.join("_"));
    fields.truncate(user);
    let was_late = fields.iter().any(is_late);
    fields.retain(|field| !is_late(field));
    let name = match fields.join("_") {
        name if name == "anon" => format!("anon {id}"),
        name if name.is_empty() || name.contains(|it: char| it.is_uppercase() || it == ' ') => {
            return None;
        }
        name => name,
    };
    Some(Upload {
        file,
        person: Person::new(&name, id, "", ""),
        is_late: was_late,
        attachment,
        name: own,
    })
}

/// Canvas calls a second `tour.txt` `tour-1.txt`. `part-1.txt` and `part-2.txt` are no such pair.
fn is_sent_again(old: &str, new: &str) -> bool {
    let ((stem, ending), (new_stem, new_ending)) = (split_ending(old), split_ending(new));
    let is_numbered = (new_stem.rsplit_once('-'))
        .is_some_and(|(start, number)| start == stem && is_number(number));
    ending == new_ending && (stem == new_stem || is_numbered)
}
