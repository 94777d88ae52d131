//! The gallery's pages, order and cross-links, and the book's picture.

use crate::pages::{assert_has, assert_sound, both};
use crate::project::Project;

const TWELVE: &str = "board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

fn built(yaml: &str) -> Project {
    let project = Project::new();
    project
        .write("content/page.yaml", yaml)
        .run("build")
        .exits(0);
    project
}

#[test]
fn a_large_gallery_has_pages_that_hold_each_tour_once() {
    let project = built("collections:\n  all: {all: {board: 3x7}, counting: numbered}");
    let [first, second] = ["gallery/index", "gallery/index.2"].map(|page| both(&project, page));
    for (format, ending) in ["html", "md"].into_iter().enumerate() {
        assert_has(&first[format], &format!("index.2.{ending}"));
        for number in 1..=104 {
            let link = format!("all-{number}.{ending}");
            assert_ne!(
                first[format].contains(&link),
                second[format].contains(&link)
            );
        }
    }
    assert_has(
        &both(&project, "page")[0],
        "gallery/index.html?collection=all",
    );
    assert_sound(&project);
}

#[test]
fn tours_hang_by_year_with_the_undated_last() {
    let project = built(&format!(
        "tours:\n  undated: {{{TWELVE}}}\n  late: {{{TWELVE}, year: 1759}}\n  \
         early: {{{TWELVE}, year: 9th century}}"
    ));
    let [gallery, _] = both(&project, "gallery/index");
    let places = ["early.html", "late.html", "undated.html"].map(|it| gallery.find(it).unwrap());
    assert!(places.is_sorted());
    assert_has(
        &both(&project, "gallery/late")[0],
        r#"rel="prev" href="early.html""#,
    );
}

#[test]
fn only_images_of_a_tour_are_linked_to_it() {
    let project = built(&format!(
        "tours:\n  one: {{{TWELVE}}}\n  \
         flipped: {{board: 3x4, moves: a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3}}\n  \
         other: {{board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3}}\n  \
         secret: {{{TWELVE}, hidden: true}}"
    ));
    assert_has(
        &both(&project, "gallery/one")[1],
        "**Same line as:** [Flipped](flipped.md)\n",
    );
    assert!(!both(&project, "gallery/other")[0].contains("Same line"));
}

#[test]
fn a_book_has_one_picture_whose_address_is_whole_if_it_can_be() {
    let tours = format!("tours:\n  one: {{{TWELVE}}}\n");
    let project = built(&tours);
    let picture = image::open(project.path("output/html/tourbook/preview.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 630));
    assert_has(
        &both(&project, "gallery/one")[0],
        r#"content="../tourbook/preview.png""#,
    );
    project.write("content/book.yaml", "book: {url: 'https://example.org/a'}");
    project.run("build").exits(0);
    assert_has(
        &both(&project, "gallery/one")[0],
        "https://example.org/a/tourbook/preview.png",
    );
    project.write("content/book.yaml", "book: {url: example.org}");
    project
        .run("build")
        .exits(2)
        .says("book.yaml:1")
        .says("whole address");
}

#[test]
fn an_address_changes_with_the_content_of_its_file_and_of_all_that_it_loads() {
    let project = Project::new();
    let sample = r#"<link href="tourbook.css">"#;
    let frame = r#"<link href='{{ page.navigation.stylesheet }}'>{{ body }}
        {% for name in scripts %}<script src="{{ page.navigation.scripts }}/{{ name }}.js"></script>{% endfor %}"#;
    project
        .write("templates/page.html", frame)
        .write("content/sample.md", format!("`{sample}`"));
    let versions = |moves: &str, style: &str| {
        project
            .write("content/a.yaml", format!("tours: {{one: {{{moves}}}}}"))
            .write("templates/style.css", style)
            .run("build")
            .exits(0);
        let page = project.read("output/html/gallery/index.html");
        ["tourbook.css", "/page.js", "/gallery.js"].map(|name| {
            let (_, after) = page.split_once(&format!("{name}?v=")).expect(name);
            after[..10].to_owned()
        })
    };
    let first = versions(TWELVE, "");
    let changed = |next: [String; 3]| [0, 1, 2].map(|it| next[it] != first[it]);
    assert_eq!(changed(versions(TWELVE, "p {}")), [true, false, false]);
    // Only its card tells this tour from the first.
    let flipped = "board: 3x4, moves: a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3";
    assert_eq!(changed(versions(flipped, "")), [false, false, true]);
    assert_has(
        &project.read("output/html/tourbook/search.js"),
        "words.js?v=",
    );
    let prose = project.read("output/html/sample.html");
    assert_eq!(prose.matches("tourbook.css?v=").count(), 1, "{prose}");
}

#[test]
fn a_year_that_is_not_understood_gets_a_warning() {
    let project = Project::new();
    let years = ["Victorian", "2003", "12.03.1848", "18th c.", "c. 840"];
    let tours =
        (years.iter().zip(1..)).map(|(year, id)| format!("  t{id}: {{{TWELVE}, year: {year}}}\n"));
    project.write(
        "content/a.yaml",
        format!("tours:\n{}", String::from_iter(tours)),
    );
    let run = project.run("build");
    assert_eq!(run.err.matches("is not understood").count(), 1);
    run.exits(0).says("`Victorian`").says("a.yaml:2");
    let [gallery, _] = both(&project, "gallery/index");
    assert!(
        [5, 4, 3, 2, 1]
            .map(|id| gallery.find(&format!("t{id}.html")).unwrap())
            .is_sorted()
    );
}

#[test]
fn files_keep_the_letters_of_their_names_and_the_ids_of_the_first_release() {
    let project = Project::new();
    let add = |name: &str| {
        project.write(
            &format!("content/in/{name}.txt"),
            "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2",
        );
    };
    let names = [
        "José Núñez",
        "Иван 1",
        "山田",
        "Jean-Luc",
        "my_first-try",
        "!!",
    ];
    names.into_iter().for_each(add);
    project.write("content/a.yaml", "collections: {sent: {files: in/*}}");
    project.write("content/page.md", "[](@1)");
    project.run("build").exits(0);
    for (id, title) in [
        ("jos-n-ez", "José Núñez"),
        ("1", "Иван 1"),
        ("jean-luc", "Jean-Luc"),
        ("my-first-try", "My first try"),
        ("tour-153e77a4", "山田"),
    ] {
        let [page, _] = both(&project, &format!("gallery/{id}"));
        assert_has(&page, &format!("<h1>{title}</h1>"));
    }
    // The reference must not pass to someone else.
    add("Анна 1");
    project.run("build").exits(2).says("page.md:1");
    project
        .write("content/page.md", "Text.")
        .run("build")
        .exits(0);
    let [gallery, _] = both(&project, "gallery/index");
    assert_has(&gallery, "Анна 1");
    assert_has(&gallery, "Иван 1");
    assert_sound(&project);
}

#[test]
fn a_collections_title_tells_its_tours_apart() {
    let project = Project::new();
    project
        .write("content/in/Ann.txt", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2")
        .write(
            "content/a.yaml",
            "collections:\n  sent: {files: in/*, title: Entry}\n  \
             each: {all: {board: 3x4}, counting: distinct, title: Small}",
        );
    project.run("build").exits(0);
    for (id, title) in [
        ("ann", "Entry: Ann"),
        ("each-1", "Small 1"),
        ("each-3", "Small 3"),
    ] {
        let [page, _] = both(&project, &format!("gallery/{id}"));
        assert_has(&page, &format!("<h1>{title}</h1>"));
    }
}

#[test]
fn notes_keep_their_paragraphs() {
    for notes in [r"One\nline.\n\nTwo.", r"One\nline.\nTwo."] {
        let project = built(&format!("tours:\n  t: {{{TWELVE}, notes: \"{notes}\"}}"));
        let [html, markdown] = both(&project, "gallery/t");
        assert_has(&html, "<p>One\nline.</p>\n<p>Two.</p>");
        assert_has(&markdown, "line.\n\nTwo.");
    }
}

#[test]
fn text_runs_the_way_of_most_of_its_words() {
    let project = built(&format!(
        "tours:\n  t: {{{TWELVE}, title: جولة 3x4, notes: a1 ثم c2 <b>}}"
    ));
    let [page, _] = both(&project, "gallery/t");
    assert_has(&page, r#"<html lang="en">"#);
    assert_has(
        &page,
        r#"<h1><bdi dir="rtl">جولة <bdi dir="ltr">3x4</bdi></bdi></h1>"#,
    );
    assert_has(
        &page,
        r#"<p dir="rtl"><bdi dir="rtl"><bdi dir="ltr">a1</bdi> ثم "#,
    );
    assert_has(&page, "&lt;b&gt;");
    let prose = "# عنوان\n\n*شرح*\n\n3. a1 ثم c2\n\nThe word فرس is a knight.\n\n\
                 | باب |\n|---|\n\n![من a1](https://example.org/a.png)\n\n```text\nمن a1\n```";
    project
        .write("content/book.yaml", "book: {lang: ar-EG}")
        .write("content/prose.md", prose)
        .write("content/other.md", "---\nlang: en\n---\nText.");
    project.run("build").exits(0);
    let [page, _] = both(&project, "prose");
    for markup in [
        r#"<html lang="ar-EG" dir="rtl">"#,
        r#"<h1 id="عنوان" dir="rtl">"#,
        r#"<p class="subtitle" dir="rtl">"#,
        r#"<ol start="3" dir="rtl">"#,
        r#"<p dir="ltr">The word"#,
        r#"<div dir="rtl"><div class="scroll""#,
        r#"alt="من a1""#,
        "من a1\n</code>",
    ] {
        assert_has(&page, markup);
    }
    assert_has(&both(&project, "other")[0], r#"<html lang="en">"#);
}

#[test]
fn a_saved_tour_names_its_board_unless_the_marker_does() {
    let saved = include_str!("../fixtures/format-1/saved-moves.txt");
    let (line, moves) = saved.split_once('\n').unwrap();
    let keys = "board: 3x3, holes: b2, piece: wazir, wrap: cols";
    let project = built(&format!("tours:\n  t: {{{keys}, moves: {}}}", moves.trim()));
    let [page, _] = both(&project, "gallery/t");
    assert_has(&page, &format!("data-board-line=\"{line}\""));
    assert_has(&both(&project, "gallery/index")[1], "1 hole");
    project.write("t.txt", saved.replace('\n', "\r\n"));
    (project.run("grade t.txt").exits(0)).says("the file gives the wazir and the 3×3 cylinder");
    project.run("grade t.txt --holes b2 --piece wazir").exits(0);
    project.run("draw t.txt -o t.svg").exits(0);
    assert_ne!(project.run("grade t.txt --board 3x3").code, 0);
    assert_ne!(project.run("grade t.txt --piece knight").code, 0);
    let other = saved.replace("wazir", "king");
    for (text, cause) in [
        (saved.replace("format 1", "format 2"), "a later tourbook"),
        (saved.replace("holes", "hole"), "is damaged"),
        (saved.replace("3x3", "3000x3000"), "3000×3000"),
        (format!("{saved}\n{other}"), "a second board"),
    ] {
        project
            .write("t.txt", text)
            .run("grade t.txt")
            .exits(2)
            .says(cause);
    }
}
