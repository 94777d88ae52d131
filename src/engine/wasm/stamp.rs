//! Prints a line for each thing that goes into the module. `rebuild` runs it, and a test compares.

use std::fs;

#[allow(dead_code)]
fn main() {
    for name in std::env::args().skip(1) {
        println!("{}", line(&name));
    }
}

/// For a file, its digest. For `crate@version`, whether that is the one in use.
pub fn line(name: &str) -> String {
    let read = |file| {
        fs::read_to_string(file)
            .unwrap_or_default()
            .replace('\r', "")
    };
    let text = match name.split_once('@') {
        Some((package, version)) => {
            let entry = format!("name = \"{package}\"\nversion = \"{version}\"");
            return format!("{name} {}", read("Cargo.lock").contains(&entry));
        }
        None if name == "Cargo.toml" => {
            let tables = read(name);
            let profile = tables
                .split("\n\n")
                .find(|it| it.contains("[profile.engine]"));
            profile.unwrap_or_default().into()
        }
        None if name.ends_with(".rs") => compiled(&read(name)),
        None => read(name),
    };
    // FNV-1a, since the standard hasher may change with the compiler.
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let digest = text.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    format!("{name} {digest:016x}")
}

/// Formatted Rust, less its comments and the items that only tests or features have.
pub fn compiled(source: &str) -> String {
    let conditions = ["#[cfg(test)]", "#[cfg(feature", "#[cfg(all(test"];
    let (mut kept, mut skipped_indent) = (String::new(), None);
    for line in source.lines() {
        let code = line.trim_start();
        let indent = Some(line.len() - code.len());
        if code.is_empty() || code.starts_with("//") {
            continue;
        } else if skipped_indent.is_some() {
            let is_last = indent == skipped_indent && code.ends_with([';', '}', ',']);
            skipped_indent = skipped_indent.filter(|_| !is_last);
        } else if conditions.iter().any(|it| code.starts_with(it)) {
            skipped_indent = indent;
        } else {
            kept.extend([line, "\n"]);
        }
    }
    kept
}
