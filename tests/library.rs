//! What the library does with any features, or none.

use std::time::Duration;

use tourbook::{Board, Budget, Closed, Counting, Grade, Outcome, Scope, Stop, Tour};

fn scope(board: &str) -> Scope {
    Scope::new(board.parse().unwrap())
}

fn solved(scope: &Scope) -> Tour {
    match tourbook::solve(scope, &Budget::default()) {
        Outcome::Found(tour) => tour,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_time_limit_ends_a_search() {
    let limit = Duration::from_millis(50);
    let budget = Budget::default().with_time(limit);
    for board in ["8x8", "30x30"] {
        let counted = tourbook::count(&scope(board), Counting::Numbered, &budget);
        assert_eq!(counted, Err(Stop::Time(limit)), "{board}");
    }
}

#[test]
fn a_count_does_not_depend_on_the_threads_asked_for() {
    let closed = scope("6x6").with_closed(Closed::Yes);
    for threads in [1, 4] {
        let budget = Budget::default().with_threads(threads);
        let counted = tourbook::count(&closed, Counting::Undirected, &budget);
        assert_eq!(counted, Ok(9_862.into()));
    }
}

#[test]
fn an_answer_is_correct_wrong_or_unreadable() {
    let scope = scope("5x5");
    let tour = solved(&scope);
    let mut names: Vec<String> = tour.squares().iter().map(ToString::to_string).collect();
    let grade = |text: &str| tourbook::grade(&scope, text);
    assert_eq!(grade(&names.join(" ")), [Grade::Correct(tour)]);
    names.swap(10, 11);
    assert!(matches!(grade(&names.join(" "))[..], [Grade::Wrong(_)]));
    for text in ["", "I gave up"] {
        assert!(matches!(grade(text)[..], [Grade::Unreadable(_)]));
    }
}

#[test]
fn a_tour_is_drawn_unless_it_is_too_large() {
    let svg = solved(&scope("5x5")).to_svg().unwrap();
    assert!(svg.contains("<title>A tour of the 5×5 board</title>") && svg.contains(">25<"));
    let large = solved(&Scope::new(Board::new(501, 500).unwrap()));
    assert!(large.to_svg().unwrap_err().message().contains("250,000"));
}

#[cfg(feature = "raster")]
#[test]
fn a_tour_is_painted() {
    let png = solved(&scope("3x4")).to_png().unwrap();
    assert!(png.starts_with(b"\x89PNG"));
}

#[cfg(feature = "documents")]
#[test]
fn a_web_page_is_read_as_its_text() {
    let text = tourbook::document_text(b"<html><body><p>a1 <b>b3</b></p></body></html>");
    assert_eq!(text.unwrap().trim(), "a1 b3");
}
