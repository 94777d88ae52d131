//! The one picture that a book shows where a link to it is shared.

use std::sync::Mutex;

use super::gallery_order::GalleryOrder;
use crate::figure::Scene;
use crate::tour::Path;

const MOST_TOURS: usize = 3;
const MOST_SQUARES: usize = 2_500;

/// The gallery's first few tours, with square boards before oblongs.
pub fn tours<'a>(gallery: &GalleryOrder<'a>) -> Vec<&'a Path> {
    let tours = gallery.tours.values().filter(|it| it.is_tour);
    let small = (tours.filter_map(|it| it.path)).filter(|it| it.squares().len() <= MOST_SQUARES);
    let is_square = |path: &&Path| path.board().rows() == path.board().cols();
    let squares = small.clone().filter(is_square);
    (squares.chain(small.filter(|it| !is_square(it))))
        .take(MOST_TOURS)
        .collect()
}

/// It takes as long as all the pages of a small book, so `serve` must not paint it at every edit.
pub fn png(paths: &[&Path]) -> Option<Vec<u8>> {
    static LAST: Mutex<Option<(String, Vec<u8>)>> = Mutex::new(None);
    let scene = Scene::preview(paths, "");
    let svg = scene.svg_file();
    let mut last = LAST.lock().ok()?;
    if last.as_ref().is_none_or(|(painted, _)| *painted != svg) {
        *last = Some((svg, scene.png().ok()?));
    }
    last.as_ref().map(|(_, png)| png.clone())
}
