//! An empty folder in which to write files and run the command.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// The second folder stands in for the user's cache.
pub struct Project(tempfile::TempDir, tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    pub fn cache(&self) -> PathBuf {
        self.1.path().join("tourbook")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The command, with its arguments split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tourbook"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path());
        command.env("NO_COLOR", "1");
        command.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, self.1.path())));
        command
    }

    /// Keeps what `grade` is given in `$TOURBOOK_SAMPLES`, for `tests/browser` to put to the module.
    fn keep_samples(&self, line: &str) {
        let folder = std::env::var_os("TOURBOOK_SAMPLES");
        let Some(folder) = folder.filter(|_| line.starts_with("grade ")) else {
            return;
        };
        let named = line.split_whitespace().map(|word| self.path(word));
        let named = named.filter(|path| path.starts_with(self.0.path()));
        let entries = named.flat_map(walkdir::WalkDir::new).flatten();
        let is_small = |it: fs::Metadata| it.is_file() && it.len() < 1_000_000;
        let files = entries.filter(|entry| fs::metadata(entry.path()).is_ok_and(is_small));
        let texts = Vec::from_iter(files.flat_map(|file| fs::read_to_string(file.path())));
        let (file, _) = tempfile::NamedTempFile::new_in(folder)
            .unwrap()
            .keep()
            .unwrap();
        serde_json::to_writer(std::io::BufWriter::new(file), &(line, texts)).unwrap();
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        self.keep_samples(line);
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (out, err) = (text(output.stdout), text(output.stderr));
        assert!(!err.contains("panicked"), "`{line}` panicked: {err}");
        Run {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Asserts that the words appear on either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let said = format!("{}{}", self.out, self.err);
        assert!(said.contains(words), "no {words:?} in:\n{said}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
