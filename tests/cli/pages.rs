//! What `build` puts on pages, in both formats.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use crate::project::Project;

const ITEMS: &str = "
tours:
  small: {board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2, title: Twelve squares}
claims:
  no-loop: {says: No loop., board: 4x4, closed: true, exists: false, proof: row-parity}
  five: {board: 5x5, count: 1728, counting: numbered}
  hearsay: {says: Very many., source: 'https://example.org/a', cited: true}
figures:
  stripes: {board: 4x4, overlays: [colour, row-parity], caption: Outer rows are hatched.}
";

/// Builds a page over the usual items.
fn built(markdown: &str) -> Project {
    let project = Project::new();
    project
        .write("content/page.yaml", ITEMS)
        .write("content/page.md", markdown);
    project.run("build").exits(0);
    project
}

pub fn both(project: &Project, page: &str) -> [String; 2] {
    [
        format!("output/html/{page}.html"),
        format!("output/markdown/{page}.md"),
    ]
    .map(|name| project.read(&name))
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

fn between<'a>(text: &'a str, before: &'a str, after: char) -> impl Iterator<Item = &'a str> {
    (text.split(before).skip(1)).filter_map(move |rest| rest.split(after).next())
}

/// Every local link and picture names a file, every fragment an id, and no id is used twice.
pub fn assert_sound(project: &Project) {
    for entry in WalkDir::new(project.path("output")) {
        let page = entry.unwrap().into_path();
        let (before, after) = match page.extension().and_then(|ending| ending.to_str()) {
            Some("html") => ("href=\"", '"'),
            Some("md") => ("](", ')'),
            _ => continue,
        };
        let text = fs::read_to_string(&page).unwrap();
        let mut ids = HashSet::new();
        for id in between(&text, " id=\"", '"') {
            assert!(ids.insert(id), "{page:?} repeats the id {id}");
        }
        for url in between(&text, before, after).filter(|url| !url.contains(':')) {
            assert_resolves(&page, url);
        }
    }
}

fn assert_resolves(page: &Path, url: &str) {
    let decoded = |text| percent_decode_str(text).decode_utf8().unwrap().into_owned();
    let (file, fragment) = url.split_once('#').unwrap_or((url, ""));
    let file = file.split('?').next().unwrap();
    let target = match file {
        "" => page.into(),
        _ => page.with_file_name(decoded(file)),
    };
    let text = fs::read_to_string(target).unwrap_or_else(|_| panic!("{page:?} links to {url}"));
    if !fragment.is_empty() {
        assert_has(&text, &format!("id=\"{}\"", decoded(fragment)));
    }
}

#[test]
fn init_starts_a_book_that_builds_and_never_overwrites_one() {
    let project = Project::new();
    project.run("init .").exits(0);
    assert_eq!(project.run("build").exits(0).err, "");
    assert_sound(&project);
    project.write("content/first-steps.md", "mine");
    project.run("init .").exits(2).says("not empty");
    assert_eq!(project.read("content/first-steps.md"), "mine");
}

#[test]
fn a_claim_shows_its_statement_method_and_argument() {
    let project = built("# Title\n\n```claim\nno-loop\n```\n");
    let pages = both(&project, "page");
    for words in [
        "Proved",
        "Proposition 1",
        "No loop.",
        "The 4×4 board has no closed knight",
        "Proof.",
        "Method",
        "its certificate",
    ] {
        pages.iter().for_each(|page| assert_has(page, words));
    }
    assert_has(&pages[0], "class=\"sketch\"");
    assert_has(&pages[1], "(pictures/no-loop.1.1.svg)");
    assert_sound(&project);
}

#[test]
fn values_are_computed_and_an_unknown_one_shows_its_verdict() {
    let project = Project::new();
    let vast = "claims:\n  vast: {board: 40x40, count: 8, counting: numbered, time_limit: 50ms}";
    project
        .write("content/page.yaml", ITEMS)
        .write("content/more.yaml", vast)
        .write(
            "content/page.md",
            "There are {{ five }} tours, or {{ vast }}.",
        );
    project.run("build").exits(3);
    for page in both(&project, "page") {
        assert_has(&page, "There are 1,728 tours");
        assert_has(&page, "value unknown: undecided");
    }
}

#[test]
fn a_cited_claim_is_never_shown_as_proved() {
    for page in both(&built("```claim\nhearsay\n```\n"), "page") {
        assert_has(&page, "not checked");
        assert_has(&page, "https://example.org/a");
        assert!(!page.to_lowercase().contains("proved"));
    }
}

#[test]
fn what_no_page_shows_is_still_published_and_linked() {
    let project = built("[a](@no-loop), [b](@stripes) and [c](@small).\n");
    assert_has(&project.read("output/html/page.html"), "gallery/small.html");
    for page in both(&project, "claims") {
        assert_has(&page, "Outer rows are hatched.");
    }
    assert_sound(&project);
}

#[test]
fn links_and_assets_work_from_any_folder_and_with_any_name() {
    let project = Project::new();
    let shown = "```tour\nsmall\n```\n\n```figure\nstripes\n```\n";
    project
        .write("content/a b/c#(é).md", shown)
        .write("content/a b/c#(é).yaml", ITEMS)
        .write(
            "content/x/y/z.md",
            "[a](@small) [b](../../index.md) ![c](dot.svg)",
        )
        .write("content/x/y/dot.svg", "<svg/>")
        .write("content/index.md", "# Welcome\n\n[deep](x/y/z.md)");
    project.run("build").exits(0);
    assert_has(&project.read("output/html/index.html"), "Welcome");
    assert_eq!(project.read("output/html/x/y/dot.svg"), "<svg/>");
    assert_sound(&project);
}

#[test]
fn repeated_blocks_and_headings_repeat_no_id() {
    let block = "```claim\nfive\n```\n\n## Claim five\n\n## Main\n\nA note.[^a]\n\n";
    assert_sound(&built(&format!("{block}{block}[^A]: Once.\n")));
}

#[test]
fn a_block_stays_inside_its_list_or_quotation() {
    let project = built(
        "1. One\n   ```claim\n   five\n   ```\n   after\n2. Two\n\n> ```tour\n> small\n> ```\n",
    );
    let [html, markdown] = both(&project, "page");
    let item = html
        .split("One")
        .nth(1)
        .unwrap()
        .split("</li>")
        .next()
        .unwrap();
    assert_has(item, "Proved");
    assert_has(item, "after");
    assert_has(&markdown, "\n   > **Proposition 1.**");
    assert_has(&markdown, "\n> **Figure 1.**");
}

#[test]
fn text_from_yaml_stays_text() {
    let text = r#""<script>x</script> *a* $b [c](d) | \n\n# e""#;
    let project = Project::new();
    project.write(
        "content/page.yaml",
        format!(
            "book: {{title: {text}}}\ntitle: {text}\n\
             tours:\n  t: {{board: 1x1, moves: a1, title: {text}, author: {text}, year: {text}, notes: {text}}}\n\
             claims:\n  c: {{says: {text}, source: 'javascript:alert(1)', cited: true}}\n\
             figures:\n  f: {{board: 2x2, caption: {text}}}\n"
        ),
    );
    project.run("build").exits(0);
    for name in ["index", "page", "claims", "gallery/index", "gallery/t"] {
        let [html, markdown] = both(&project, name);
        assert!(!html.contains("<script>") && !html.contains("href=\"javascript"));
        assert_has(
            &markdown,
            r"&lt;script&gt;x&lt;/script&gt; \*a\* \$b \[c\](d) \| \# e",
        );
        assert!(!markdown.contains("<script") && !markdown.contains("](javascript"));
    }
}

#[test]
fn prose_has_a_subtitle_notes_tables_maths_and_raw_html() {
    let project =
        built("# T\n\n*Under.*\n\n$x^2$ <kbd>K</kbd>[^n]\n\n|a|\n|-|\n|b|\n\n[^n]: Aside.\n");
    let html = project.read("output/html/page.html");
    for part in [
        "\"subtitle\"><em>Under.",
        "<msup>",
        "<kbd>K</kbd>",
        "<td>b</td>",
        "<aside",
    ] {
        assert_has(&html, part);
    }
}

#[test]
fn bad_maths_is_a_located_warning() {
    let project = Project::new();
    let deep = "{".repeat(1_990) + "x" + &"}".repeat(1_990);
    project.write(
        "content/page.md",
        format!("# T\n\n$\\nonsense <b>$\n\n${deep}$\n"),
    );
    project
        .run("build")
        .exits(0)
        .says("page.md:3")
        .says("nonsense");
    assert_has(
        &project.read("output/html/page.html"),
        "$\\nonsense &lt;b&gt;$",
    );
}

#[test]
fn failures_are_published_with_their_reasons() {
    let project = Project::new();
    project.write(
        "content/page.yaml",
        "tours:\n  wrong: {board: 3x4, moves: a1 b2}\n  none: {find: {board: 4x4}}\n\
         figures:\n  lost: {tour: none}\n\
         claims:\n  it: {board: 5x5, exists: false}\n",
    );
    project.run("build").exits(1);
    for page in both(&project, "page") {
        for words in [
            "Not a tour",
            "a1 to b2",
            "Not shown",
            "Not drawn",
            "Refuted",
        ] {
            assert_has(&page, words);
        }
    }
    assert_sound(&project);
}

#[test]
fn generated_files_give_way_to_the_authors() {
    let project = Project::new();
    project
        .write("content/claims.yaml", ITEMS)
        .write("content/tourbook.css", "mine")
        .write("content/pictures/small.svg", "mine");
    project.run("build").exits(0);
    assert_eq!(project.read("output/html/tourbook.css"), "mine");
    assert_eq!(project.read("output/markdown/pictures/small.svg"), "mine");
    assert_sound(&project);
    project.write("content/gallery/small.md", "# Mine");
    project.run("build").exits(2).says("gallery/small");
}

#[test]
fn a_books_templates_replace_the_built_in_ones_file_by_file() {
    let project = built("```claim\nfive\n```\n");
    project
        .write(
            "templates/claim.html",
            "<p>Verdict: {{ claim.verdict }}</p>",
        )
        .write("templates/foter.html", "");
    project
        .run("build")
        .exits(0)
        .says("did you mean `footer.html`?");
    let html = project.read("output/html/page.html");
    assert_has(&html, "<p>Verdict: proved</p>");
    assert_has(&html, "masthead");
}

#[test]
fn a_faulty_template_is_located_and_changes_nothing() {
    let project = built("Text.\n");
    let before = project.read("output/html/page.html");
    for fault in [
        "{{ page.nothing }}",
        "{% if %}",
        "{% include 'absent.html' %}",
    ] {
        project.write("templates/footer.html", format!("\n\n{fault}\n"));
        project.run("build").exits(2).says("footer.html:3");
        assert_eq!(project.read("output/html/page.html"), before);
    }
}

#[test]
fn an_argument_is_drawn_once_on_a_page() {
    let project = built(
        "```claim\nno-loop\n```\n\n```claim\n{board: 4x4, closed: true, exists: false, proof: row-parity}\n```\n",
    );
    for page in both(&project, "page") {
        assert_eq!(page.matches("Why 4×4").count(), 1);
        assert_has(&page, "The argument is drawn under ");
    }
    assert_sound(&project);
}
