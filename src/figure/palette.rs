//! The colours of pictures, by role: light, dark, and each in greys.

use std::fmt::Write;

/// What a colour is for. Within a layer, later roles are painted over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    Paper,
    Light,
    Dark,
    ToneLight,
    ToneDark,
    Yellow,
    Blue,
    Coral,
    Green,
    Violet,
    Teal,
    Blush,
    Hatch,
    Faded,
    Frame,
    Caption,
    Gold,
    Text,
    Path,
    Proved,
    Alert,
}

/// A role's name in CSS, then its light, dark, light grey and dark grey values.
const PALETTE: [(&str, [u32; 4]); 21] = [
    ("paper", [0xfcfaf4, 0x16191f, 0xffffff, 0x191919]),
    ("light", [0xfaf6eb, 0x2e333d, 0xffffff, 0x333333]),
    ("dark", [0xece4d0, 0x22262e, 0xeeeeee, 0x262626]),
    ("tone-light", [0xfaf6eb, 0x726b5c, 0xffffff, 0x6b6b6b]),
    ("tone-dark", [0xe3b85c, 0x33280e, 0xd8d8d8, 0x292929]),
    ("yellow", [0xf0cb72, 0x6b5520, 0xe8e8e8, 0x585858]),
    ("blue", [0xa9c6e8, 0x2c4c77, 0xe0e0e0, 0x404040]),
    ("coral", [0xf0ae98, 0x7a3e2e, 0xe4e4e4, 0x4c4c4c]),
    ("green", [0xb3d3ae, 0x35593a, 0xf0f0f0, 0x606060]),
    ("violet", [0xcdb9df, 0x574270, 0xdcdcdc, 0x464646]),
    ("teal", [0x9fd6d2, 0x1f5c5b, 0xececec, 0x525252]),
    ("blush", [0xf7d6c8, 0x55302a, 0xe4e4e4, 0x484848]),
    ("hatch", [0x4a5568, 0xd9d4c7, 0x222222, 0xd4d4d4]),
    ("faded", [0xb5ad99, 0x5d636f, 0x505050, 0x636363]),
    ("frame", [0x827c6f, 0x858a94, 0x404040, 0x8a8a8a]),
    ("caption", [0x5f5b53, 0xaba79c, 0x333333, 0xa7a7a7]),
    ("gold", [0xa86f00, 0xe3b85c, 0x1a1a1a, 0xa0a0a0]),
    ("text", [0x20242c, 0xece7db, 0x000000, 0xe7e7e7]),
    ("path", [0x1d4f91, 0x8fb9f2, 0x1a1a1a, 0xd0d0d0]),
    ("proved", [0x256648, 0x7fcba2, 0x1a1a1a, 0xd0d0d0]),
    ("alert", [0xb5341a, 0xff9a7d, 0x000000, 0xffffff]),
];

impl Colour {
    /// The tint of a piece of a board, from 0. Tints repeat.
    pub fn tint(piece: usize) -> Self {
        use Colour::{Blue, Coral, Green, Teal, Violet, Yellow};
        let tints = [Yellow, Blue, Coral, Green, Violet, Teal];
        tints[piece % tints.len()]
    }

    pub fn is_tint(self) -> bool {
        (Self::Yellow..=Self::Teal).contains(&self)
    }

    pub fn name(self) -> &'static str {
        PALETTE[self as usize].0
    }

    /// Its value on light paper.
    pub fn rgb(self, is_mono: bool) -> u32 {
        PALETTE[self as usize].1[if is_mono { 2 } else { 0 }]
    }
}

/// The light and dark palettes of inline pictures, as CSS. Print is always light.
pub fn stylesheet() -> String {
    let variables = |selector: &str, column: usize| {
        let values = PALETTE.map(|(name, values)| format!("--tb-{name}:#{:06x}", values[column]));
        format!("{selector}{{{}}}\n", values.join(";"))
    };
    let mut css = variables(".tb", 0) + &variables(".tb-mono", 2);
    css += "@media screen and (prefers-color-scheme:dark){\n";
    css += &(variables(".tb", 1) + &variables(".tb-mono", 3) + "}\n");
    for (name, _) in PALETTE {
        let value = format!("var(--tb-{name})");
        let _ = writeln!(
            css,
            ".tb .f-{name}{{fill:{value}}}.tb .s-{name}{{stroke:{value}}}"
        );
    }
    css
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(one: Colour, other: Colour, column: usize) -> f64 {
        let luminance = |colour: Colour| {
            let [_, red, green, blue] = PALETTE[colour as usize].1[column].to_be_bytes();
            let linear = |byte: u8| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        let ratio = luminance(one) / luminance(other);
        ratio.max(1.0 / ratio)
    }

    #[test]
    fn a_photocopier_keeps_every_ink_and_drops_every_ground() {
        for (index, (name, values)) in PALETTE.into_iter().enumerate() {
            let is_ink = index >= Colour::Hatch as usize;
            let copies = if is_ink { 0..=0x50 } else { 0xd8..=0xff };
            assert!(copies.contains(&(values[2] & 0xff)), "{name}");
        }
    }

    #[test]
    fn text_tone_and_hatch_stand_out_in_every_palette() {
        use Colour::*;
        for column in 0..4 {
            for ink in [Text, Caption, Path, Proved, Alert] {
                for ground in [Paper, Light, Dark] {
                    assert!(
                        contrast(ink, ground, column) >= 4.5,
                        "{ink:?} on {ground:?}"
                    );
                }
            }
            // On light paper, the dots of `mono` do the work of its tone.
            assert!(column == 2 || contrast(ToneLight, ToneDark, column) >= 1.7);
            assert!(contrast(Hatch, ToneLight, column) >= 3.0);
            assert!(contrast(Hatch, ToneDark, column) >= 3.0);
        }
    }
}
