//! The picture that the library offers.

use super::{Figure, Scene, keys};
use crate::mistake::Mistake;
use crate::tour::Tour;

impl Tour {
    /// An SVG file of its path, with numbers if they fit. The board may have up to 250,000 squares.
    pub fn to_svg(&self) -> Result<String, Mistake> {
        Ok(self.scene()?.svg_file())
    }

    pub(crate) fn scene(&self) -> Result<Scene, Mistake> {
        keys::check_board(self.board())?;
        let title = format!("A tour of the {}", self.board());
        Ok(Figure::of_path(self.path().clone()).scene_with_legend(&title))
    }
}
