//! The kinds of picture file that commands write.

use std::path::Path;

use super::terminal;
use crate::diagnostic::Diagnostic;
use crate::figure::{Printed, Scene};
use crate::mistake::Mistake;
use crate::words;

/// In points: the text of a page of LaTeX's `article`, less a caption.
const ARTICLE_PAGE: (f64, f64) = (345.0, 500.0);

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
    Pdf,
    Tikz,
}

/// A picture's file.
pub struct Written {
    pub bytes: Vec<u8>,
    /// Its width and height, in words.
    pub size: String,
}

impl Written {
    pub fn in_pixels(bytes: Vec<u8>, (width, height): (u32, u32)) -> Self {
        let size = format!("{width} by {height} pixels");
        Self { bytes, size }
    }

    /// Warns of the characters that it lacks.
    fn on_paper(printed: Printed<impl Into<Vec<u8>>>, scene: &Scene, width: f64) -> Self {
        let quoted = |letter: &char| format!("`{}`", words::one_line(&letter.to_string()));
        if !printed.missing.is_empty() {
            let letters = words::list(printed.missing.iter().map(quoted), "or");
            let message = format!("this kind of picture cannot show {letters}");
            let hint =
                "a question mark stands in; an `.svg` file can use any of its reader's fonts";
            terminal::diagnose(&[Diagnostic::warning(message).with_hint(hint)]);
        }
        let natural = scene.points();
        let [width, height] = [width, width * natural.1 / natural.0].map(|it| it * 25.4 / 72.0);
        Self {
            bytes: printed.contents.into(),
            size: format!("{width:.0} by {height:.0} mm"),
        }
    }
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Mistake> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let message = match ending.to_str() {
            Some("svg") => return Ok(Self::Svg),
            Some("png") => return Ok(Self::Png),
            Some("pdf") => return Ok(Self::Pdf),
            Some("tex" | "tikz") => return Ok(Self::Tikz),
            Some("gif") => "only `tourbook draw` writes an animated `.gif`".into(),
            _ => format!(
                "cannot tell what kind of picture {} should be",
                path.display()
            ),
        };
        let hint = "give a name that ends in `.svg`, `.png`, `.pdf` or `.tex`";
        Err(Mistake::new(message).with_hint(hint))
    }

    /// Nothing for an animation.
    pub fn unless_gif(path: &Path) -> Result<Option<Self>, Mistake> {
        if (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
            return Ok(None);
        }
        let hint = "give a name that ends in `.svg`, `.png`, `.pdf`, `.tex` or `.gif`";
        Self::of(path)
            .map(Some)
            .map_err(|mistake| mistake.with_hint(hint))
    }

    /// Unless its size was asked for, a TikZ picture shrinks to fit a page.
    pub fn write(self, scene: &Scene, is_sized: bool) -> Result<Written, Mistake> {
        Ok(match self {
            Self::Svg => Written::in_pixels(scene.svg_file().into_bytes(), scene.size()),
            Self::Png => Written::in_pixels(scene.png()?, scene.size()),
            Self::Pdf => Written::on_paper(scene.pdf(), scene, scene.pdf_width()),
            Self::Tikz => {
                let width = match is_sized {
                    true => scene.points().0,
                    false => scene.width_within(ARTICLE_PAGE),
                };
                Written::on_paper(scene.tikz_file(width)?, scene, width)
            }
        })
    }
}
