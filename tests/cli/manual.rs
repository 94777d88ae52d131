//! The examples in the README and the docs work. `docs/contributing.md` explains their marks.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::project::Project;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

struct Block {
    /// The language, then the marks.
    words: Vec<String>,
    text: String,
}

impl Block {
    fn has(&self, mark: &str) -> bool {
        self.words.iter().any(|word| word == mark)
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap();
    let paths = docs.map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .chain([Path::new(REPOSITORY).join("README.md")])
        .collect()
}

fn blocks(page: &Path) -> Vec<Block> {
    let (text, mut blocks) = (fs::read_to_string(page).unwrap(), Vec::new());
    let mut events = Parser::new(&text);
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let lines = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            let (words, text) = (info.split(' ').map(String::from).collect(), lines.collect());
            blocks.push(Block { words, text });
        }
    }
    blocks
}

/// Runs a script where the last one left off, and gives its status and all that it printed.
fn run(project: &Project, folder: &mut PathBuf, script: &str) -> (i32, String) {
    let programs = Path::new(env!("CARGO_BIN_EXE_tourbook")).parent().unwrap();
    let prologue = r#"PATH="$1:$PATH"; trap 'pwd > "$2"' EXIT; exec 2>&1"#;
    let output = Command::new("sh")
        .args(["-ec", &format!("{prologue}\n{script}"), "sh"])
        .args([programs, &project.path(".folder")])
        .env("XDG_CACHE_HOME", project.cache())
        .current_dir(&folder)
        .output()
        .unwrap();
    *folder = project.read(".folder").trim_end().into();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

fn follow(page: &Path) {
    let (project, name) = (Project::new(), page.file_stem().unwrap().to_str().unwrap());
    let assumed = Path::new(REPOSITORY)
        .join("tests/fixtures/manual")
        .join(name);
    let entries = walkdir::WalkDir::new(&assumed).into_iter().flatten();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let place = file.path().strip_prefix(&assumed).unwrap();
        project.write(place.to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let (mut folder, mut printed) = (project.path(""), String::new());
    for (number, block) in blocks(page).iter().enumerate() {
        let mark = block.words.get(1).map(String::as_str);
        let write = |usual: String| {
            let path = folder.join(mark.unwrap_or(&usual));
            project.write(path.to_str().unwrap(), &block.text);
        };
        match block.words[0].as_str() {
            _ if block.has("untested") => {}
            "yaml" => write(format!("content/example-{number}.yaml")),
            "markdown" => write(format!("content/example-{number}.md")),
            "bibtex" => write(format!("content/example-{number}.bib")),
            "json" => write(format!("example-{number}.json")),
            "sh" => {
                let expected = mark.and_then(|mark| mark.strip_prefix("exit-"));
                let code;
                (code, printed) = run(&project, &mut folder, &block.text);
                assert_eq!(
                    code.to_string(),
                    expected.unwrap_or("0"),
                    "{name}: {}{printed}",
                    block.text
                );
            }
            "text" if block.has("output") => {
                for line in block.text.lines() {
                    assert!(printed.contains(line), "{name}: no {line:?} in {printed}");
                }
            }
            _ => {}
        }
    }
    let ending = "if [ -d content ]; then tourbook build -o last-build; fi
        for file in example-*.json; do if [ -f $file ]; then tourbook verify $file; fi; done";
    let (code, printed) = run(&project, &mut folder, ending);
    assert_eq!(code, 0, "{name}: {printed}");
}

fn follow_pages(are_slow: bool) {
    let mut pages = pages();
    pages.retain(|page| blocks(page).iter().any(|block| block.has("slow")) == are_slow);
    assert!(!pages.is_empty());
    std::thread::scope(|scope| {
        for page in &pages {
            scope.spawn(|| follow(page));
        }
    });
}

#[test]
fn the_examples_work() {
    follow_pages(false);
}

#[test]
#[ignore = "slow"]
fn the_slow_examples_work() {
    follow_pages(true);
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |line: &str| {
        let heading = line
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        heading.replace(
            |letter: char| !letter.is_alphanumeric() && letter != '-',
            "",
        )
    };
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, part) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = if file.is_empty() {
                    page.clone()
                } else {
                    page.with_file_name(file)
                };
                let has_part = |text: String| {
                    text.lines()
                        .any(|line| line.starts_with('#') && anchor(line) == part)
                };
                let is_there = target.exists()
                    && (part.is_empty() || fs::read_to_string(target).is_ok_and(has_part));
                assert!(is_there, "{}: {dest_url}", page.display());
            }
        }
    }
}
