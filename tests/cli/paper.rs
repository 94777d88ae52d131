//! `build --latex` and `--pdf`, as far as they can be tested without TeX.

use std::fs;
use std::path::Path;

use crate::project::Project;

/// A page with all that could trouble TeX.
pub fn awkward() -> Project {
    let project = Project::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/awkward");
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("content/{}", entry.file_name().to_string_lossy());
        project.write(&name, fs::read(entry.path()).unwrap());
    }
    project.run("solve 5x5 -o tour.png").exits(0);
    fs::rename(
        project.path("tour.png"),
        project.path("content/my tour #1.png"),
    )
    .unwrap();
    project
}

fn latex(project: &Project, code: i32) -> String {
    project.run("build --latex").exits(code);
    project.read("output/latex/book.tex").replace('\n', " ")
}

#[track_caller]
fn has(latex: &str, parts: &[&str]) {
    for part in parts {
        assert!(latex.contains(part), "no {part} in:\n{latex}");
    }
}

#[test]
fn one_page_is_an_article_with_labels_notes_and_a_bibliography() {
    let latex = latex(&awkward(), 0);
    has(
        &latex,
        &[
            "{article}",
            r"\title{Specials \& $4\times n$: 100\% \#1}",
            r"\begin{abstract}\noindent A \emph{short} abstract, with $n^2$ and a citation~\cite{work}.",
            r"See Claim~\ref{claim:wrong}, the theorem (Theorem~\ref{claim:no-loop}), Figure~\ref{figure:board},",
            r"\begin{theorem}\label{claim:no-loop} No $4\times n$ board has a loop.",
            r"\cite[p.~3]{work}",
            r"``quoted'' (`$n$' in the '90s\dots{})",
            r"$\sum_{\substack{i<n \\ i>0}} \widetilde{a_i} + \dotsb \mbox{ if } i = 1, \dotsc, n$",
            r"$\begin{smallmatrix} a & b \end{smallmatrix}$",
            r"\begin{aligned} s &= t \\ &= u \end{aligned}",
            r"\end{equation} by \eqref{eq:f}",
            r"\footnotetext{The cell's note.}",
            r"\includegraphics{figures/my-tour--1.png}",
            r"\section{Further results}",
            r"\bibitem{work}",
        ],
    );
}

#[test]
fn text_and_formulas_run_no_command() {
    let project = awkward();
    let run = project.run("build --latex").exits(0);
    let run = run.says("the paper's fonts have no `♞` (U+265E)");
    run.says("the image `drawing.svg` is left off the paper");
    let latex = project.read("output/latex/book.tex");
    has(
        &latex,
        &[r"50\% of \$5 \& \#1 a\_b \{x\} \textbackslash{}input\{notes\}"],
    );
    for command in [
        r"\input",
        r"\csname",
        r"\def",
        "run:",
        "unread",
        "a comment",
    ] {
        assert!(!latex.contains(command), "{command}");
    }
    assert_eq!(latex.matches(r"\end{document}").count(), 1);
    assert_eq!(latex.matches(r"\end{alltt}").count(), 1);
}

#[test]
fn only_what_is_proved_is_a_theorem() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "claims:
  wrong: {board: 4x4, exists: true}
  trusted: {says: It is so., cited: true, source: A book}
  open: {board: 12x12, closed: true, count: 4, counting: undirected}",
    );
    project.run("build --latex --time-limit 200ms").exits(1);
    let latex = project.read("output/latex/book.tex");
    has(
        &latex,
        &[
            r"\begin{claim}[\textbf{refuted}]\label{claim:wrong}",
            r"\begin{claim}[\textbf{cited, not checked}]\label{claim:trusted}",
            r"\begin{claim}[\textbf{undecided}]\label{claim:open}",
            r"\begin{proof}[Refutation]",
        ],
    );
    for proved in ["{theorem}", "{proposition}", "\\begin{proof}\n", "Proved"] {
        assert!(!latex.contains(proved), "{proved}");
    }
}

#[test]
fn a_proofs_chart_floats_and_a_condition_is_code() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "claims:
  four: {board: 4xN, closed: true, exists: false}
  all: {board: MxN, m: '6, 8, ...', n: '6, 8, ...', closed: true, exists: true}
  some: {board: 3x4, where: start.row == 1, exists: true}",
    );
    has(
        &latex(&project, 0),
        &[
            r"\emph{Why $4\times 5$ has no closed tour.}",
            r"Which boards have a closed tour (Figure~\ref{figure:step_1}). \begin{figure}[tbp]",
            r"the condition \texttt{\upshape start.row == 1}",
        ],
    );
}

#[test]
fn several_pages_are_chapters_in_the_books_language() {
    let project = Project::new();
    project
        .write("content/book.yaml", "book: {title: Touren, lang: de-AT}")
        .write(
            "content/a.md",
            "# Eins\n\nSiehe [dort](b.md), und [hier](b.md#teil).",
        )
        .write(
            "content/b.md",
            "---\nlang: fr\n---\n# Deux\n\n## Teil\n\nOui.",
        );
    has(
        &latex(&project, 0),
        &[
            "{book}",
            r"\babelprovide[import=de,main]{ngerman}",
            r"\chapter{Eins}\label{chapter:a}",
            r"dort (\chaptername~\ref{chapter:b}), und hier (\S~\ref{section:teil})",
            r"\selectlanguage{french}",
        ],
    );
}

#[test]
fn a_later_build_leaves_no_hidden_page_on_paper() {
    let project = Project::new();
    project
        .write("content/a.md", "# Question")
        .write("content/b.md", "---\nhidden: true\n---\n# Answer");
    project.run("build --latex --solutions").exits(0);
    has(&project.read("output/latex/book.tex"), &["Answer"]);
    assert!(!latex(&project, 0).contains("Answer"));
    project.run("build").exits(0);
    assert!(!project.path("output/latex").exists());
}

#[test]
fn a_books_own_style_file_is_copied() {
    let project = Project::new();
    project
        .write("content/a.md", "# A")
        .write("templates/tourbook.sty", "% {#1}");
    assert_eq!(project.run("build --latex").exits(0).err, "");
    assert_eq!(project.read("output/latex/tourbook.sty"), "% {#1}");
}

/// The exit status and the errors of `build --pdf`, with only the project's programs to be found.
fn with_own_programs(project: &Project) -> (Option<i32>, String) {
    let mut command = project.command("build --pdf");
    let output = command.env("PATH", project.path("bin")).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn without_an_engine_the_latex_is_still_written() {
    let project = Project::new();
    project.write("content/a.md", "# A");
    let (code, errors) = with_own_programs(&project);
    assert_eq!(code, Some(2));
    has(&errors, &["needs pdflatex", "TeX Live"]);
    assert!(project.path("output/latex/book.tex").exists());
}

#[cfg(unix)]
#[test]
fn an_engines_error_points_at_the_authors_line() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new();
    project.write("content/a.md", "# A\n\nOne.\n\nTwo,\nand three.\n\nFour.\n");
    project.run("build --latex").exits(0);
    let latex = project.read("output/latex/book.tex");
    let line = latex.lines().position(|it| it == "and three.").unwrap() + 1;
    let log = format!("./book.tex:{line}: Run with $1.");
    project.write(
        "bin/pdflatex",
        format!("#!/bin/sh\necho \"{log}\" > book.log\nexit 1\n"),
    );
    fs::set_permissions(
        project.path("bin/pdflatex"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let (code, errors) = with_own_programs(&project);
    assert_eq!(code, Some(2));
    has(
        &errors,
        &["pdflatex failed: Run with -no-shell-escape", "a.md:6"],
    );
    assert!(!project.path("output/book.pdf").exists());
}
