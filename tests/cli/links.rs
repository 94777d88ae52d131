//! Links between pages, and the lists that lead from one to the next.

use crate::pages::{assert_has, assert_sound, both};
use crate::project::Project;

const OTHER: &str = "# Other\n\n## Café corner\n\n<a name='old'></a>\n\n\
```figure\n{board: 3x3}\n```\n\n```figure\n{id: second, board: 4x4}\n```\n\nSee [](@second).\n";

fn project_with(prose: &str) -> Project {
    let project = Project::new();
    project
        .write("content/other.md", OTHER)
        .write(
            "content/tours.yaml",
            "tours:\n  dot: {board: 1x1, moves: a1, title: A dot}",
        )
        .write("content/page.md", format!("# Page\n\n{prose}\n"));
    project
}

#[test]
fn an_empty_link_is_worded_by_the_number_of_its_item() {
    let project = project_with("[](@second) and [](@dot)");
    project.run("build").exits(0);
    assert_has(
        &both(&project, "other")[1],
        "See [Figure 2](#figure-second).",
    );
    assert_has(&both(&project, "page")[0], ">Figure 2 of “Other”</a>");
    assert_sound(&project);
}

#[test]
fn prose_may_link_to_headings_and_to_generated_pages() {
    let project = project_with(
        "[a](other.md#café-corner) [b](#page) [c](other.html) [d](gallery/index.md) \
         [e](gallery/dot.html) [f](claims.md)",
    );
    project.run("build").exits(0);
    assert_has(
        &both(&project, "page")[1],
        "[b](#page) [c](other.md) [d](gallery/index.md)",
    );
    project_with("[a](other.md#old) [b](#top) [c](search.html?q=a) [d](gallery/index.html?tag=a)")
        .run("build")
        .exits(0);
}

#[test]
fn a_link_to_a_missing_page_or_part_is_a_located_error() {
    for (link, words) in [
        ("other.md#cafe-corner", "did you mean `café-corner`?"),
        ("#nowhere", "no part `#nowhere`"),
        ("gone.html", "`gone.html` is not a page"),
        ("gallery/gone.md", "`gallery/gone.md` is not a page"),
        ("puzzles.md", "`puzzles` is not published"),
    ] {
        let project = project_with(&format!("[a]({link})"));
        project.run("build").exits(2).says("page.md:3").says(words);
        assert!(!project.path("output/html").exists());
    }
}

#[test]
fn a_long_book_lists_only_the_nearby_pages_beside_each() {
    let project = Project::new();
    for number in 1..=40 {
        project.write(&format!("content/p{number}.md"), "Text.");
    }
    project.run("build").exits(0);
    let [page, _] = both(&project, "p30");
    for words in ["p23.html", "p37.html", "All 40 write-ups"] {
        assert_has(&page, words);
    }
    assert!(!page.contains("p22.html"));
    assert_has(&both(&project, "index")[0], "p40.html");
}

#[test]
fn a_heading_has_githubs_anchor_and_its_former_one_in_both_formats() {
    for (heading, github, former) in [
        (
            r"The $4\times n$ board",
            "the-4times-n-board",
            "the-4-n-board",
        ),
        ("n² *squares*", "n-squares", "n²-squares"),
        ("Main", "main", "main-1"),
        ("Cafe\u{301}", "cafe\u{301}", "cafe"),
    ] {
        let project = project_with(&format!("## {heading}\n\n[a](#{github}) [b](#{former})"));
        project.run("build").exits(0);
        let [html, markdown] = both(&project, "page");
        assert_has(&html, &format!(r#"<h2 id="{github}"><span id="{former}">"#));
        assert_eq!(html.matches(r#" id="main""#).count(), 1);
        assert_has(&markdown, &format!("## {heading}<a id=\"{former}\"></a>\n"));
    }
}

#[test]
fn names_that_other_systems_cannot_keep_get_a_warning() {
    let project = Project::new();
    project.write("content/Index.md", "# A").write(
        "content/a.yaml",
        "tours:\n  aux: {board: 1x1, moves: a1}\n  com10: {board: 1x1, moves: a1}",
    );
    let run = (project.run("build").exits(0))
        .says("`Index.html` and `index.html` are one file")
        .says("Windows reserves the name `aux`")
        .says("a.yaml:2");
    assert_eq!(run.err.matches("warning: ").count(), 2, "{}", run.err);
}
