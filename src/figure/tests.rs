//! What holds of every picture.

use super::*;
use crate::board::Wrap;
use crate::explain::Sketch;

fn keys(overlays: &str) -> FigureKeys {
    FigureKeys {
        overlays: Some(overlays.into()),
        ..FigureKeys::default()
    }
}

fn figure(content: Content, keys: &FigureKeys) -> Figure {
    let design = keys
        .design(&content.board, content.path.is_some(), false)
        .unwrap();
    Figure { content, design }
}

fn assert_sound(scene: &Scene) {
    let (file, inline) = (scene.svg_file(), scene.svg_inline());
    for svg in [&file, &inline] {
        assert!(svg.contains("<title>") && svg.contains("<desc>") && svg.contains("role=\"img\""));
        assert!(!svg.contains(" id=") && !svg.contains("NaN") && !svg.contains("inf"));
    }
    assert!(!inline.contains(char::is_control) && !inline.contains('#'));
    let css = stylesheet();
    // That one class is for a page's scripts, and the rest are colours.
    let coloured = inline.replace(r#" class="drawn""#, "");
    for class in coloured.split("class=\"").skip(2) {
        assert!(css.contains(&format!(".{}{{", class.split('"').next().unwrap())));
    }
    resvg::usvg::Tree::from_str(&file, &Default::default(), &Default::default()).unwrap();
}

#[test]
fn any_squares_on_any_board_make_a_sound_picture() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let piece = random.choice(["knight", "king", "giraffe", "0:9"]).unwrap();
        let wrap = random
            .choice([Wrap::Flat, Wrap::Cols, Wrap::Rows, Wrap::Both])
            .unwrap();
        let board = Board::new(random.u32(1..7), random.u32(1..7)).unwrap();
        let board = board.with_piece(piece.parse().unwrap()).with_wrap(wrap);
        let holes: Vec<Square> = board
            .squares()
            .skip(1)
            .filter(|_| random.u8(..6) == 0)
            .collect();
        let cells = (0..random.usize(..20)).map(|_| {
            (
                random.u32(..20),
                Square::new(random.i32(-2..9), random.i32(-2..9)),
            )
        });
        let path = Path::from_numbers(board.with_holes(holes).unwrap(), cells.collect());
        assert_sound(&Scene::thumbnail(&path, "a\0<b>\n"));
        let mut keys = keys("colour, row parity, col-parity, path, numbers, moves, degrees");
        keys.size = random.bool().then(|| random.u32(32..900).to_string());
        assert_sound(&figure(Content::path(path), &keys).scene_with_legend("it"));
    }
}

#[test]
fn a_thread_is_as_tall_as_a_board_of_four_rows() {
    let board = Sketch::Board {
        board: Board::new(4, 4).unwrap(),
        marks: Vec::new(),
    };
    for (cuts, is_loop, pieces) in [
        (0, true, 1),
        (0, false, 1),
        (4, true, 4),
        (4, false, 5),
        (500, true, 500),
    ] {
        let scene = Scene::sketch(&Sketch::CutPieces { cuts, is_loop }, "it");
        assert_sound(&scene);
        assert_eq!(scene.size(), Scene::sketch(&board, "it").size());
        assert!(scene.svg_file().contains(&format!(">{pieces}</text>")));
    }
}

#[test]
fn a_large_tour_is_small_in_bytes() {
    let board = Board::new(100, 100)
        .unwrap()
        .with_piece("wazir".parse().unwrap());
    let snake = (0..100).flat_map(|rank| {
        (0..100).map(move |at| Square::new(if rank % 2 == 0 { at } else { 99 - at }, rank))
    });
    let scene = Figure::of_path(Path::new(board, snake.collect())).scene("it");
    assert!(scene.svg_file().len() < 60_000);
    assert!(scene.size().0 < 1300);
}

#[test]
fn a_long_label_goes_under_the_board() {
    let content = Content::board(Board::new(8, 8).unwrap());
    let mut keys = FigureKeys::default();
    let (width, height) = figure(content.clone(), &keys).scene("it").size();
    keys.labels
        .push(("h8".into(), "W".repeat(90) + &" and so on".repeat(10)));
    let labelled = figure(content, &keys).scene("it").size();
    assert!(labelled.0 == width && labelled.1 > height);
}

#[test]
fn arrows_may_be_typed_in_several_ways() {
    for text in ["a1-b3-c5", "A1 -> B3, b3 → c5", "a1 to b3; b3–c5"] {
        let keys = FigureKeys {
            arrows: Some(text.into()),
            ..FigureKeys::default()
        };
        let design = keys
            .design(&Board::new(8, 8).unwrap(), false, false)
            .unwrap();
        assert_eq!(format!("{:?}", design.arrows), "[(a1, b3), (b3, c5)]");
    }
}

#[test]
fn every_mistake_is_reported_with_its_key() {
    let keys = FigureKeys {
        mark: Some("a1, z9".into()),
        arrows: Some("a1-".into()),
        labels: vec![("a1".into(), "one".into()), ("A1".into(), "two".into())],
        upto: Some("3".into()),
        size: Some("big".into()),
        ..keys("path, exist")
    };
    let mistakes = keys.design(
        &Board::new(501, 500)
            .unwrap()
            .with_holes([Square::new(25, 8)])
            .unwrap(),
        false,
        false,
    );
    let blamed: Vec<&str> = mistakes
        .unwrap_err()
        .iter()
        .map(|wrong| wrong.key)
        .collect();
    assert_eq!(
        blamed,
        [
            "board", "size", "overlays", "overlays", "mark", "arrows", "labels", "upto"
        ]
    );
}
