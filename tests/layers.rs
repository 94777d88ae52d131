//! Imports run one way: the order is the table in `docs/architecture.md`.

use std::path::Path;

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(project.join("docs/architecture.md")).unwrap();
    let table = page
        .split("## Modules")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap();
    let rows: Vec<&str> = table
        .lines()
        .filter_map(|line| line.split('|').nth(1))
        .collect();
    let row_of = |module: &str| {
        rows.iter()
            .position(|row| row.contains(&format!("`{module}`")))
    };
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(project.join("src"))
        .into_iter()
        .map(Result::unwrap)
    {
        let path = entry.path().strip_prefix(project.join("src")).unwrap();
        let module = path
            .iter()
            .next()
            .and_then(|name| name.to_str())
            .unwrap_or("lib")
            .trim_end_matches(".rs");
        if path.extension().is_none_or(|ending| ending != "rs") || matches!(module, "lib" | "main")
        {
            continue;
        }
        let own = row_of(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for rest in std::fs::read_to_string(entry.path())
            .unwrap()
            .split("crate::")
            .skip(1)
        {
            let names = match rest.strip_prefix('{') {
                Some(group) => group.split(['}', ';']).next().unwrap().split(',').collect(),
                None => vec![rest],
            };
            for name in names {
                let name = name
                    .trim_start()
                    .split(|letter: char| !letter.is_ascii_lowercase())
                    .next()
                    .unwrap();
                assert!(
                    name == module || row_of(name).is_none_or(|row| row < own),
                    "{} imports `{name}`",
                    path.display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were seen");
}
