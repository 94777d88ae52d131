//! Answers that outlive a run: the user's cache, and the record that is committed with a book.
//!
//! Both only store. Whoever reads an answer checks what can be checked of it.

mod key;
mod record;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use etcetera::BaseStrategy;
use serde_json::Value as Json;
use xxhash_rust::xxh3::xxh3_128;

pub use key::CacheKey;
pub use record::Record;

use crate::files;

/// A hash of the source that this build was made from.
pub const ENGINES: &str = env!("TOURBOOK_ENGINES");
const MOST_MEGABYTES: u64 = 256;

/// The answers of this process and, if it has a folder, of earlier ones. Clones share them.
#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    memory: Arc<Mutex<HashMap<CacheKey, Arc<Json>>>>,
}

impl Cache {
    /// It lies outside every book, so a book cannot bring answers of its own.
    pub fn of_user() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self {
            folder: folders.map(|folders| folders.cache_dir().join("tourbook")),
            ..Self::default()
        }
    }

    /// Nothing if the entry is missing, damaged, or from other engines.
    pub fn get(&self, question: &CacheKey) -> Option<Arc<Json>> {
        if let Some(known) = self.memory().get(question) {
            return Some(Arc::clone(known));
        }
        let path = self.path(question).filter(|path| path.is_file())?;
        let entry = String::from_utf8(files::read(&path, MOST_MEGABYTES, "an entry").ok()?).ok()?;
        let (sum, body) = entry.split_once('\n')?;
        let answer = body.strip_prefix(&heading(question));
        let answer = serde_json::from_str(answer.filter(|_| sum == digest(body))?).ok()?;
        Some(self.remember(question, answer))
    }

    pub fn put(&self, question: &CacheKey, answer: Json) {
        if let Some(path) = self.path(question) {
            let body = format!("{}{answer}\n", heading(question));
            // A cache that cannot be written costs only time.
            let _ = files::write(&path, format!("{}\n{body}", digest(&body)).as_bytes());
        }
        self.remember(question, answer);
    }

    fn remember(&self, question: &CacheKey, answer: Json) -> Arc<Json> {
        let answer = Arc::new(answer);
        self.memory().insert(question.clone(), Arc::clone(&answer));
        answer
    }

    fn memory(&self) -> MutexGuard<'_, HashMap<CacheKey, Arc<Json>>> {
        self.memory.lock().expect("nothing panics while it is held")
    }

    /// The engines are not in the name, so that a new entry replaces an outdated one.
    fn path(&self, question: &CacheKey) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(digest(&question.to_string())))
    }
}

fn heading(question: &CacheKey) -> String {
    format!("{ENGINES}\n{question}\n")
}

fn digest(text: &str) -> String {
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_entry_of_these_engines_for_this_question_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Cache {
            folder: Some(folder.path().into()),
            ..Cache::default()
        };
        let question = CacheKey::new("count").with("board", "6x6");
        open().put(&question, "9862".into());
        assert_eq!(*open().get(&question).unwrap(), "9862");

        let path = open().path(&question).unwrap();
        let entry = std::fs::read_to_string(&path).unwrap();
        let body = entry.split_once('\n').unwrap().1;
        let sealed = |body: String| format!("{}\n{body}", digest(&body));
        for spoilt in [
            entry.replace("9862", "9866"),
            entry[..entry.len() - 3].into(),
            String::new(),
            sealed(body.replace(ENGINES, "older")),
            sealed(body.replace("6x6", "6x7")),
        ] {
            std::fs::write(&path, &spoilt).unwrap();
            assert_eq!(open().get(&question), None, "{spoilt}");
        }
    }
}
