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
            Some("gif") => "animated `.gif` files are not available yet".into(),
            _ => format!(
                "cannot tell what kind of picture {} should be",
                path.display()
            ),
        };
        Err(Mistake::new(message).with_hint("give a name that ends in `.svg` or `.png`"))
    }

    pub fn bytes(self, scene: &Scene) -> Result<Vec<u8>, Mistake> {
        match self {
            Self::Svg => Ok(scene.svg_file().into_bytes()),
            Self::Png => scene.png(),
        }
    }
}
