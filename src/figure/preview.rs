//! The picture that stands for a book where a link to it is shared.

use super::geometry::{Rect, point};
use super::scene::{Canvas, Scene};
use crate::tour::Path;

/// In pixels: the shape that link previews expect.
const WIDTH: f64 = 1200.0;
const HEIGHT: f64 = 630.0;
const GAP: f64 = 45.0;

impl Scene {
    /// A few tours in a row.
    pub fn preview(paths: &[&Path], title: &str) -> Self {
        let mut canvas = Canvas::default();
        canvas.include(Rect::new(point(0.0, 0.0), WIDTH, HEIGHT));
        let pitch = (WIDTH - GAP) / paths.len() as f64;
        for (index, path) in paths.iter().enumerate() {
            let tour = Self::thumbnail(path, title).canvas;
            let (width, height) = (tour.bounds.width(), tour.bounds.height());
            let scale = ((pitch - GAP) / width).min((HEIGHT - 2.0 * GAP) / height);
            // SVG gets the scale of an inset to two places.
            let scale = (scale * 100.0).floor() / 100.0;
            let centre = point(GAP / 2.0 + pitch * (index as f64 + 0.5), HEIGHT / 2.0);
            canvas.place(tour, centre - point(width, height) * (scale / 2.0), scale);
        }
        Self {
            title: title.into(),
            description: String::new(),
            canvas,
            scale: 1.0,
            is_mono: false,
        }
    }
}
