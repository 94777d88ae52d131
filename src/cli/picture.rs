//! The kinds of picture file that commands write.

use std::path::Path;

use crate::figure::Scene;
use crate::mistake::Mistake;

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Mistake> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let message = match ending.to_str() {
            Some("svg") => return Ok(Self::Svg),
            Some("png") => return Ok(Self::Png),
            Some("gif") => "only `tourbook draw` writes an animated `.gif`".into(),
            _ => format!(
                "cannot tell what kind of picture {} should be",
                path.display()
            ),
        };
        Err(Mistake::new(message).with_hint("give a name that ends in `.svg` or `.png`"))
    }

    /// Nothing for an animation.
    pub fn unless_gif(path: &Path) -> Result<Option<Self>, Mistake> {
        if (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
            return Ok(None);
        }
        let hint = "give a name that ends in `.svg`, `.png` or `.gif`";
        Self::of(path)
            .map(Some)
            .map_err(|mistake| mistake.with_hint(hint))
    }

    pub fn bytes(self, scene: &Scene) -> Result<Vec<u8>, Mistake> {
        match self {
            Self::Svg => Ok(scene.svg_file().into_bytes()),
            Self::Png => scene.png(),
        }
    }
}
