//! What an article needs: front matter, citations, formulas in items' words, and numbered equations.

use crate::project::Project;

const BIBLIOGRAPHY: &str = r#"% Saved by a reference manager.
@string{jot = "Journal of Tours"}
@Article{One:1991,
  author = {M{\"u}ller, Pupil AND van der Two, P. and others},
  title = {Which {$4\times n$} boards have a \emph{knight's} tour?},
  journal = jot, volume = 64, number = {5}, month = dec, year = 1991, pages = {325--332},
  doi = {10.1000/a\_b}
}
@book{two, author = {{Tour <Society>}}, title = {Loops \& Paths}, edition = 2,
  publisher = {A Press}, date = {2004-05-01}, url = {https://example.org/~a--b}}
@misc{secret, title = {Aardvark}}
"#;

fn with_bibliography(page: &str) -> Project {
    let project = Project::new();
    project
        .write("content/book.yaml", "book: {bibliography: refs.bib}")
        .write("content/refs.bib", BIBLIOGRAPHY)
        .write("content/a.md", page);
    project
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }
}

#[test]
fn citations_are_numbered_and_listed() {
    let project = with_bibliography(
        "---\nabstract: After [@two].\n---\n# T\n\nSee [@One:1991, p. 3], [@two;\n@one:1991] and \
         [cf. @two].[^n] Not `[@x]`, \\[@x], [a@b.org] or [@x](b.md).\n\n[^n]: Also [@two].\n",
    );
    project.write("content/b.md", "[@One:1991]\n\n## Literatur\n");
    assert!(!project.run("build").exits(0).err.contains("warning"));
    has(
        &project.read("output/markdown/a.md"),
        &[
            r"> After \[[1](#ref.two)\].",
            "See \\[[2](#ref.One%3A1991), p.\u{a0}3\\], \\[[1](#ref.two), [2](#ref.One%3A1991)\\]",
            r"\[cf. [1](#ref.two)\]",
            r"Not `[@x]`, \[@x], [a@b.org] or [@x](b.md).",
            "## References\n\n1. <a id=\"ref.two\"></a>Tour &lt;Society&gt;, *Loops &amp; Paths*, \
             2nd ed., A Press, 2004. [https://example.org/\\~a--b](https://example.org/~a--b).\n",
            "Pupil Müller, P. van der Two et al., Which $4\\times n$ boards have a knight’s tour? \
             *Journal of Tours* 64 (1991), no. 5, 325–332. [doi:10.1000/a\\_b](https://doi.org/10.1000/a_b).",
        ],
    );
    let html = project.read("output/html/a.html");
    has(
        &html,
        &["<li id=\"ref.two\">", "<cite>Journal of Tours</cite>"],
    );
    let other = project.read("output/html/b.html");
    assert!(!other.contains("References") && !other.contains("Loops"));
}

#[test]
fn what_only_a_hidden_page_cites_is_not_published() {
    let project = with_bibliography("---\nhidden: true\n---\n[@secret]");
    project
        .write("content/b.md", "[@two]")
        .run("build")
        .exits(0);
    for file in walkdir::WalkDir::new(project.path("output")) {
        let bytes = std::fs::read(file.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains("Aardvark"));
    }
}

#[test]
fn without_a_bibliography_nothing_is_a_citation() {
    let project = Project::new();
    project.write("content/a.md", "Ask [@someone] or [@other");
    let run = project.run("build").exits(0);
    assert_eq!(run.err.matches("with no bibliography").count(), 1);
    let page = project.read("output/markdown/a.md");
    has(&page, &["Ask [@someone] or [@other"]);
}

#[test]
fn a_bad_citation_or_bibliography_is_located() {
    for (page, place, words) in [
        ("A\n\n[@tow]", "a.md:3", "`two`"),
        (
            "---\nabstract: |\n  A\n  [@x]\n---",
            "a.md:4",
            "no entry `x`",
        ),
        ("[@two, @secret]", "a.md:1", "put `;` between"),
        ("[@two, *passim*]", "a.md:1", "not closed"),
    ] {
        let run = with_bibliography(page).run("check");
        run.exits(2).says(place).says(words);
    }
    for (entries, place, words) in [
        ("@misc{a,\n title = {T}\n year = 1}", "refs.bib:3", "comma"),
        ("\n@misc{a, title = {T}\n", "refs.bib:2", "cannot be read"),
        (
            "@misc{a, year=1}\n@misc{a, year=2}",
            "refs.bib:2",
            "duplicate",
        ),
        (
            "@string{s = s}\n@misc{a, title = s}",
            "refs.bib:1",
            "itself",
        ),
        ("\n@misc{a, crossref = {a}}", "refs.bib:2", "itself"),
    ] {
        let project = with_bibliography("[@a]");
        let run = project.write("content/refs.bib", entries).run("check");
        let run = run.exits(2).says(place).says(words);
        assert!(!run.err.contains("no entry"));
    }
    let project = with_bibliography("");
    project.write("content/book.yaml", "book: {bibliography: ref.bib}");
    project.run("check").exits(2).says("book.yaml:1");
}

#[test]
fn the_links_of_an_abstract_are_checked() {
    let project = Project::new();
    project.write("content/a.md", "---\nabstract: See [it](#gone).\n---\n");
    project.run("build").exits(2).says("a.md:2").says("#gone");
}

#[test]
fn what_items_say_may_hold_formulas() {
    let project = Project::new();
    let yaml = r"book: {lang: de}
title: 'The $4\times n$ board'
claims:
  c: {says: 'So $|a|<n^2$, for $5.', holds: 'true'}
figures:
  f: {board: 3x3, caption: '$\alpha$ costs \$1 or 2\$'}
puzzles:
  p: {title: '$k$ rows', asks: 'Cover $3\times 4$.', board: 3x4}";
    project.write("content/a.yaml", yaml).run("build").exits(0);
    let html = project.read("output/html/a.html");
    has(
        &html,
        &[
            "<html lang=\"de\">",
            "<title>The 4×n board",
            "<h1>The <math>",
            "</math>, for $5.",
            "</math> costs $1 or 2$",
            "<title>α costs",
            "</math> rows",
            "Cover <math>",
        ],
    );
    assert!(!html.contains(r"\times"));
    has(
        &project.read("output/markdown/a.md"),
        &[
            r"# The $4\times n$ board",
            r"So $\vert a\vert \lt n^2$, for \$5.",
        ],
    );
    has(
        &project.read("output/html/tourbook/words.js"),
        &["Cover 3×4."],
    );
}

#[test]
fn equations_are_numbered_and_referred_to() {
    let project = Project::new();
    let page = r"By \eqref{eq:b}, $\eqref{main}$ and \ref{star}:

$$
a = 1 \label{main} % one
$$

$$b \tag{$\ast$} \label{star}$$ and $$c$$

> $$\begin{align} d &= \begin{cases} 1 \\ 2 \end{cases} \nonumber \\
> &\overset{\eqref{main}}{=} e \label{eq:b} \end{align}$$
";
    let run = project.write("content/a.md", page).run("build").exits(0);
    assert!(!run.err.contains("warning"), "{}", run.err);
    has(
        &project.read("output/markdown/a.md"),
        &[
            "By [(2)](#eq%3Ab), [(1)](#main) and [∗](#star):",
            "<a id=\"main\"></a>\n\n$$a = 1 \\tag{1}$$",
            r"$$b \tag{∗}$$ and $$c$$",
            "> <a id=\"eq:b\"></a>\n>\n> $$\\begin{align} d",
            r"\end{cases} \notag \\ &\overset{\text{(1)}}{=} e \tag{2} \end{align}$$",
        ],
    );
    let html = project.read("output/html/a.html");
    has(
        &html,
        &["<span class=\"tag\">(1)</span>", "<mtext>(2)</mtext>"],
    );
    assert_eq!(html.matches("id=\"main\"").count(), 1);
}

#[test]
fn what_will_not_be_set_gets_a_warning() {
    let says = |text| format!("claims:\n  c: {{holds: 'true', says: {text}}}");
    for (file, text, words) in [
        ("a.md", "A\n\\(a_n\\) is".into(), "opens no formula"),
        ("a.md", "A\n\\[ a = *b* \\]".into(), "opens no formula"),
        ("a.md", "\n\\begin{align}a\\end{align}".into(), "`$$` round"),
        ("a.md", "A\n\\eqref{x}".into(), "has the label `x`"),
        (
            "a.md",
            "$$a\\label{x}$$\n$$b\\label{x}$$".into(),
            "two equations",
        ),
        ("a.md", "\n$$\\oops\\tag{1}$$".into(), "cannot be set"),
        ("a.yaml", says(r"'\(a_n\)'"), "opens no formula"),
        ("a.yaml", says(r"'$\oops$'"), "cannot be set"),
        ("a.yaml", says(r#""$4\times n$""#), "single quotes"),
    ] {
        let project = Project::new();
        let run = project.write(&format!("content/{file}"), text).run("build");
        run.exits(0).says(words).says(&format!("{file}:2"));
    }
    let project = Project::new();
    project.write("content/a.md", r"\[1\], `\(a\)` and \\(b\\)");
    assert!(!project.run("build").exits(0).err.contains("warning"));
}
