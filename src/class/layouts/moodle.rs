//! Moodle: `NAME_PARTICIPANT_assignsubmission_PLUGIN`, as a folder or before a file's name.

use super::{is_number, put};
use crate::class::download::SentFile;
use crate::class::person::Person;
use crate::class::submission::Submissions;

pub const MARK: &str = "_assignsubmission_";

pub fn take(mut files: Vec<SentFile>, class: &mut Submissions) -> Vec<SentFile> {
    files.retain(|file| {
        let Some((name, id, plugin, own)) = split(&file.path) else {
            return true;
        };
        class.saw("Moodle");
        // Under blind marking everyone has this name.
        let blind = format!("{name} {id}");
        let submission = class.of(Person::new(
            if name == "Participant" { &blind } else { name },
            id,
            "",
            "",
        ));
        if !file.is_folder() {
            (submission.moodle_folder).get_or_insert_with(|| format!("{name}_{id}{MARK}{plugin}"));
        }
        put(submission, file, own);
        false
    });
    files
}

/// The name, the number, the plugin as its folder spells it, and the file's own name.
fn split(path: &str) -> Option<(&str, &str, &str, &str)> {
    let (before, after) = path.split_once(MARK)?;
    let (name, id) = before.rsplit('/').next()?.rsplit_once('_')?;
    let (plugin, own) = match after.split_once(['_', '/']).unwrap_or((after, "")) {
        // Before release 4.1 the folder's name ended in `_`.
        (plugin, own) if own.starts_with('/') => (&after[..=plugin.len()], &own[1..]),
        split => split,
    };
    is_number(id).then_some((name, id, plugin, own))
}
