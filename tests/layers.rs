//! Imports run one way: modules in the order of the table in `docs/architecture.md`, and files
//! without circles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file's text without comments, by its module's path, such as `site::html`.
struct Sources(BTreeMap<String, String>);

impl Sources {
    fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut sources = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
            let path = entry.path().strip_prefix(&root).unwrap();
            let name = path.to_string_lossy().replace(['/', '\\'], "::");
            if let Some(module) = name.strip_suffix(".rs")
                && !matches!(module, "lib" | "main")
            {
                let text = std::fs::read_to_string(entry.path()).unwrap();
                let lines = text.lines().filter_map(|line| line.split("//").next());
                let module = module.trim_end_matches("::mod").into();
                sources.insert(module, Vec::from_iter(lines).join("\n"));
            }
        }
        Self(sources)
    }

    /// The file that defines what a path in `module` names, following re-exports.
    fn resolve(&self, module: &str, path: &str) -> String {
        let mut at = module.to_owned();
        for (index, name) in path.split("::").enumerate() {
            let child = format!("{at}::{name}").trim_start_matches("::").to_owned();
            at = match name {
                "crate" => String::new(),
                "self" => at,
                "super" => at.rsplit_once("::").map_or("", |it| it.0).into(),
                _ if self.0.contains_key(&child) => child,
                _ if index == 0 => break,
                _ => return self.origin(&at, name).unwrap_or(at),
            };
        }
        at
    }

    /// The file below `module` from which that takes a name.
    fn origin(&self, module: &str, name: &str) -> Option<String> {
        let uses = self.0.get(module)?.split(';');
        let uses = uses.filter_map(|statement| Some(statement.split_once("use ")?.1));
        uses.flat_map(paths).find_map(|path| {
            let (first, rest) = path.trim_start_matches("self::").split_once("::")?;
            let text = self.0.get(&format!("{module}::{first}"))?;
            let defines = |kind| text.contains(&format!("pub {kind} {name}"));
            let is_named = match rest {
                "*" => ["struct", "enum", "type", "fn", "const"]
                    .into_iter()
                    .any(defines),
                _ => rest.rsplit("::").next() == Some(name),
            };
            is_named.then(|| self.resolve(module, &path))
        })
    }

    /// The files that are in a circle. Tests are left out, and so is a file's use of a `mod.rs` above
    /// it, which holds the types that its folder shares.
    fn in_circles(&self) -> Vec<&str> {
        let mut imports = BTreeMap::new();
        for (module, text) in &self.0 {
            let code = text.split("mod tests {").next().unwrap();
            let used = paths(code)
                .into_iter()
                .map(|path| self.resolve(module, &path));
            let used: BTreeSet<String> = used.filter(|used| !is_within(module, used)).collect();
            if !module.split("::").any(|name| name == "tests") {
                imports.insert(module.as_str(), used);
            }
        }
        let reaches_itself = |&start: &&str| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(module) = waiting.pop() {
                let used = imports.get(module).into_iter().flatten();
                waiting.extend(used.map(String::as_str).filter(|&used| seen.insert(used)));
            }
            seen.contains(start)
        };
        imports.keys().copied().filter(reaches_itself).collect()
    }
}

fn is_within(module: &str, folder: &str) -> bool {
    format!("{module}::").starts_with(&format!("{folder}::"))
}

/// Every path in some code, with groups such as `a::{b, c}` spelt out.
fn paths(code: &str) -> Vec<String> {
    let (mut found, mut groups, mut path) = (Vec::new(), Vec::<String>::new(), String::new());
    for letter in code.chars().chain([' ']) {
        if letter.is_ascii_alphanumeric() || "_:*".contains(letter) {
            path.push(letter);
            continue;
        }
        let whole = groups.concat() + &std::mem::take(&mut path);
        if letter == '{' && whole.ends_with("::") {
            groups.push(whole[groups.concat().len()..].into());
        } else if whole.contains("::") && !whole.ends_with("::") {
            found.push(whole);
        }
        if letter == '}' {
            groups.pop();
        }
    }
    found
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let page = include_str!("../docs/architecture.md");
    let table = page
        .split("\n## ")
        .find(|it| it.starts_with("Modules"))
        .unwrap();
    let rows = Vec::from_iter(table.lines().filter_map(|line| line.split('|').nth(1)));
    let row_of = |module: &str| (rows.iter()).position(|row| row.contains(&format!("`{module}`")));
    let mut imports = 0;
    for (file, text) in &Sources::read().0 {
        let module = file.split("::").next().unwrap();
        let own = row_of(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for path in paths(text).iter().filter(|it| it.starts_with("crate::")) {
            let name = path.split("::").nth(1).unwrap();
            let is_above = row_of(name).is_none_or(|row| row < own);
            assert!(name == module || is_above, "{file} imports `{name}`");
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were seen");
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    assert_eq!(Sources::read().in_circles(), [""; 0]);
}

#[test]
fn a_circle_is_seen_through_groups_and_re_exports() {
    let files = [
        ("a", "pub use one::One; pub use three::*; struct Shared;"),
        ("a::one", "use super::{Shared, two::{self, Two}};"),
        ("a::two", "fn two() { crate::a::Three::new() }"),
        ("a::three", "use super::One; pub struct Three;"),
        ("a::four", "use super::{One, Shared};"),
    ];
    let sources = Sources(files.map(|(name, text)| (name.into(), text.into())).into());
    assert_eq!(sources.in_circles(), ["a::one", "a::three", "a::two"]);
}
