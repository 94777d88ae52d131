//! The gallery's pages, order and cross-links, and the book's picture.

use crate::desk::Desk;
use crate::pages::{assert_has, assert_sound, both};

const TWELVE: &str = "board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

fn built(yaml: &str) -> Desk {
    let desk = Desk::new();
    desk.write("content/page.yaml", yaml).run("build").exits(0);
    desk
}

#[test]
fn a_large_gallery_has_pages_that_hold_each_tour_once() {
    let desk = built("collections:\n  all: {all: {board: 3x7}, counting: numbered}");
    let [first, second] = ["gallery/index", "gallery/index.2"].map(|page| both(&desk, page));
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
    assert_has(&both(&desk, "page")[0], "gallery/index.html?collection=all");
    assert_sound(&desk);
}

#[test]
fn tours_hang_by_year_with_the_undated_last() {
    let desk = built(&format!(
        "tours:\n  undated: {{{TWELVE}}}\n  late: {{{TWELVE}, year: 1759}}\n  \
         early: {{{TWELVE}, year: 9th century}}"
    ));
    let [gallery, _] = both(&desk, "gallery/index");
    let places = ["early.html", "late.html", "undated.html"].map(|it| gallery.find(it).unwrap());
    assert!(places.is_sorted());
    assert_has(
        &both(&desk, "gallery/late")[0],
        r#"rel="prev" href="early.html""#,
    );
}

#[test]
fn only_images_of_a_tour_are_linked_to_it() {
    let desk = built(&format!(
        "tours:\n  one: {{{TWELVE}}}\n  \
         flipped: {{board: 3x4, moves: a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3}}\n  \
         other: {{board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3}}\n  \
         secret: {{{TWELVE}, hidden: true}}"
    ));
    assert_has(
        &both(&desk, "gallery/one")[1],
        "**Same line as:** [Flipped](flipped.md)\n",
    );
    assert!(!both(&desk, "gallery/other")[0].contains("Same line"));
}

#[test]
fn a_book_has_one_picture_whose_address_is_whole_if_it_can_be() {
    let tours = format!("tours:\n  one: {{{TWELVE}}}\n");
    let desk = built(&tours);
    let picture = image::open(desk.path("output/html/tourbook/preview.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 630));
    assert_has(
        &both(&desk, "gallery/one")[0],
        r#"content="../tourbook/preview.png""#,
    );
    desk.write("content/book.yaml", "book: {url: 'https://example.org/a'}");
    desk.run("build").exits(0);
    assert_has(
        &both(&desk, "gallery/one")[0],
        "https://example.org/a/tourbook/preview.png",
    );
    desk.write("content/book.yaml", "book: {url: example.org}");
    desk.run("build")
        .exits(2)
        .says("book.yaml:1")
        .says("whole address");
}
