//! The part of a bundled font that a PDF uses.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use crate::figure::scene::Face;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};
/// Fonts are measured in thousandths of an em.
const EM: f32 = 1000.0;

/// The fonts of PNG pictures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Typeface {
    Regular,
    Bold,
    Italic,
}

impl Typeface {
    pub fn of(face: Face) -> Self {
        match face {
            Face::Regular | Face::Medium => Self::Regular,
            Face::Bold => Self::Bold,
            Face::Italic => Self::Italic,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "DejaVuSansCondensed",
            Self::Bold => "DejaVuSansCondensed-Bold",
            Self::Italic => "DejaVuSerifCondensed-BoldItalic",
        }
    }

    fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Italic => dejavu::serif_condensed::bold_italic(),
        }
    }
}

pub struct Subset {
    typeface: Typeface,
    font: FontRef<'static>,
    glyphs: GlyphRemapper,
    /// Each character's code in the subset, and its width.
    letters: BTreeMap<char, (u16, f32)>,
    pub missing: BTreeSet<char>,
}

impl Subset {
    pub fn new(typeface: Typeface) -> Self {
        Self {
            typeface,
            font: FontRef::new(typeface.file()).expect("the bundled fonts are sound"),
            glyphs: GlyphRemapper::new(),
            letters: BTreeMap::new(),
            missing: BTreeSet::new(),
        }
    }

    /// The codes of a line of text, and its width in ems.
    pub fn set(&mut self, text: &str) -> (Vec<u8>, f64) {
        let (mut codes, mut width) = (Vec::new(), 0.0);
        for letter in text.chars() {
            let (code, advance) = self.letter(if letter.is_whitespace() { ' ' } else { letter });
            codes.extend(code.to_be_bytes());
            width += advance / EM;
        }
        (codes, width.into())
    }

    fn letter(&mut self, letter: char) -> (u16, f32) {
        if let Some(&known) = self.letters.get(&letter) {
            return known;
        }
        // Letters are set one by one from the left, which would garble Hebrew and Arabic.
        let runs_right = !matches!(letter, '\u{590}'..='\u{8ff}');
        let glyph = match self.font.charmap().map(letter).filter(|_| runs_right) {
            Some(glyph) => glyph,
            None if letter == char::REPLACEMENT_CHARACTER => GlyphId::NOTDEF,
            None => {
                self.missing.insert(letter);
                return self.letter(char::REPLACEMENT_CHARACTER);
            }
        };
        let metrics = (self.font).glyph_metrics(Size::new(EM), LocationRef::default());
        let width = metrics.advance_width(glyph).unwrap_or_default().round();
        let known = (self.glyphs.remap(glyph.to_u32() as u16), width);
        self.letters.insert(letter, known);
        known
    }

    /// Gives the font's object.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, file, meanings] = [(); 5].map(|()| next.bump());
        let bytes = subsetter::subset(self.typeface.file(), 0, &self.glyphs)
            .expect("the bundled fonts are sound");
        // Two subsets in one document must differ in their first six letters.
        let hash = xxh3_64(&bytes).to_be_bytes();
        let tag = String::from_iter(hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)));
        let name = format!("{tag}+{}", self.typeface.name());
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);

        let mut widths = vec![0.0; self.glyphs.num_gids().into()];
        let mut cmap = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&letter, &(code, width)) in &self.letters {
            widths[usize::from(code)] = width;
            cmap.pair(code, letter);
        }
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);

        let metrics = self.font.metrics(Size::new(EM), LocationRef::default());
        let area = metrics.bounds.unwrap_or_default();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(area.x_min, area.y_min, area.x_max, area.y_max))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0)
            .font_file2(file);
        pdf.stream(file, &deflate(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);
        pdf.stream(meanings, &deflate(&cmap.finish()))
            .filter(Filter::FlateDecode);
        font
    }
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}
