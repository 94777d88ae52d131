//! What `build --latex` writes, typeset by pdflatex and read back by poppler.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::paper::awkward;
use crate::project::Project;

/// How far a line may stand out into the margin, in points.
const MOST_OVERFULL: f64 = 5.0;

fn output_of(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    let output = command
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{program} failed:\n{text}");
    text
}

fn is_fault(line: &str) -> bool {
    let excess = line.strip_prefix("Overfull ").and_then(|rest| {
        let (_, points) = rest.split_once("pt too")?.0.split_once('(')?;
        points.parse::<f64>().ok()
    });
    let faults = [
        "undefined",
        "multiply defined",
        "Missing character",
        "too large",
    ];
    excess.is_some_and(|it| it > MOST_OVERFULL) || faults.iter().any(|it| line.contains(it))
}

/// The words of the PDF that two plain runs make, which must have found no fault.
fn typeset(project: &Project) -> String {
    let folder = project.path("output/latex");
    for _ in 0..2 {
        let flags = [
            "-no-shell-escape",
            "-halt-on-error",
            "-interaction=nonstopmode",
            "book",
        ];
        output_of(&folder, "pdflatex", &flags);
    }
    let log = fs::read(folder.join("book.log")).unwrap();
    let log = String::from_utf8_lossy(&log);
    assert_eq!(
        Vec::from_iter(log.lines().filter(|it| is_fault(it))),
        [""; 0]
    );
    let text = output_of(&folder, "pdftotext", &["book.pdf", "-"]);
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
#[ignore = "needs TeX; .ci/run includes it"]
fn the_shipped_book_typesets() {
    let project = Project::new();
    let content = Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
    let build = project
        .command("build --latex")
        .arg(content)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&build.stderr), "");
    assert!(typeset(&project).contains("13,267,364,410,532"));
}

#[test]
#[ignore = "needs TeX; .ci/run includes it"]
fn awkward_text_typesets_as_itself() {
    let project = awkward();
    project.run("build --latex").exits(0);
    let text = typeset(&project);
    for words in [
        r"50% of $5 & #1 a_b {x} \input{notes} ^^5c ~",
        r"\end{alltt} \end{verbatim} 50% of $5 & 'quoted' `ticks` ^^5c",
        "13,267,364,410,537",
        "The inner note.",
        "(refuted, known to be wrong)",
    ] {
        assert!(text.contains(words), "no {words} in:\n{text}");
    }
}

#[test]
#[ignore = "needs TeX; .ci/run includes it"]
fn the_body_moves_into_another_class() {
    let project = awkward();
    project.run("build --latex").exits(0);
    let latex = project.read("output/latex/book.tex");
    let body = &latex[latex.find(r"\title").unwrap()..];
    for class in ["{amsart}", "[twocolumn]{article}"] {
        let moved = format!("\\documentclass{class}\\usepackage{{tourbook}}\n{body}");
        project.write("output/latex/book.tex", moved);
        assert!(typeset(&project).contains("The inner note."), "{class}");
        let fonts = output_of(&project.path("output/latex"), "pdffonts", &["book.pdf"]);
        assert!(!fonts.contains("Type 3"), "{class} has bitmaps:\n{fonts}");
    }
}

#[test]
#[ignore = "needs TeX; .ci/run includes it"]
fn one_command_gives_the_same_pdf_each_time_in_the_books_language() {
    let project = Project::new();
    project.write(
        "content/a.md",
        "---\nlang: de\nabstract: Kurz.\n---\n# Züge\n\n\"a\"",
    );
    project.run("build --pdf").exits(0);
    project.run("build --pdf -o again").exits(0);
    let pdf = |folder: &str| fs::read(project.path(folder).join("book.pdf")).unwrap();
    assert!(pdf("output") == pdf("again"));
    let text = output_of(&project.path("output"), "pdftotext", &["book.pdf", "-"]);
    assert!(
        text.contains("Zusammenfassung") && text.contains("\"a\""),
        "{text}"
    );
}
