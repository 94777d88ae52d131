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
