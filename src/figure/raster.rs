//! A scene as pixels. Only bundled fonts are used, so the bytes are the same on every machine.

use std::fmt::Display;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontStyle, Resolvers};

use super::scene::{Scene, check_pixels};
use crate::mistake::Mistake;
use crate::tour::Tour;

impl Tour {
    /// The picture of [`Tour::to_svg`] as a PNG file. It needs the `raster` feature.
    pub fn to_png(&self) -> Result<Vec<u8>, Mistake> {
        self.scene()?.png()
    }
}

impl Scene {
    pub(super) fn pixmap(&self) -> Result<Pixmap, Mistake> {
        let (width, height) = self.size();
        check_pixels(width.into(), height.into())?;
        let fonts = Resolvers {
            font: &BundledFonts,
            ..Resolvers::default()
        };
        let tree = usvg::Tree::from_str(&self.svg_file(), &usvg::Options::default(), &fonts)
            .map_err(failure)?;
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failure("it is too wide"))?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    /// A PNG file of its natural size.
    pub fn png(&self) -> Result<Vec<u8>, Mistake> {
        let (pixmap, (width, height)) = (self.pixmap()?, self.size());
        let mut png = Vec::new();
        // Every pixel is opaque, so the pixmap's premultiplied colours are the plain ones.
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up)
            .write_image(pixmap.data(), width, height, ExtendedColorType::Rgba8)
            .map_err(failure)?;
        Ok(png)
    }
}

fn failure(cause: impl Display) -> Mistake {
    Mistake::new(format!("cannot turn this picture into pixels: {cause}"))
        .with_hint("try an `.svg` file")
}

/// One bundled font for each face. Condensed ones are nearest in width to those of browsers.
struct BundledFonts;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const ITALIC: FontKey = FontKey(2);

impl FontResolver for BundledFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(match (font.style(), font.weight()) {
            (FontStyle::Italic, _) => ITALIC,
            (_, 700..) => BOLD,
            _ => REGULAR,
        })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(REGULAR)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let file = match key {
            BOLD => dejavu::sans_condensed::bold(),
            ITALIC => dejavu::serif_condensed::bold_italic(),
            _ => dejavu::sans_condensed::regular(),
        };
        Some(FontData::new(file, 0))
    }
}
