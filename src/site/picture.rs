//! Pictures on pages: inline in HTML, and as files beside the Markdown.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::board::Board;
use crate::explain::Sketch;
use crate::figure::{Chart, Figure, MOST_SQUARES, Scene};
use crate::tour::Path;
use crate::words;

pub struct Picture {
    /// Its file's name, without the ending. It starts with the id of its item.
    pub name: String,
    pub alt: String,
    scene: Scene,
    legend: Option<Scene>,
    /// The scene and its legend as one, if it has a legend.
    whole: Option<Scene>,
    /// JSON for the script that brings it to life.
    play: Option<String>,
}

impl Picture {
    /// The error is a note to show in its place.
    pub fn figure(name: String, alt: &str, figure: &Figure) -> Result<Self, String> {
        drawable(&figure.ground.board)?;
        let legend = figure.legend();
        Ok(Self {
            whole: legend.is_some().then(|| figure.scene_with_legend(alt)),
            legend,
            ..Self::new(name, alt, figure.scene(alt))
        })
    }

    pub fn thumbnail(name: String, alt: &str, path: &Path) -> Option<Self> {
        drawable(path.board()).ok()?;
        Some(Self::new(name, alt, Scene::thumbnail(path, alt)))
    }

    pub fn sketch(name: String, alt: &str, sketch: &Sketch) -> Self {
        Self::new(name, alt, Scene::sketch(sketch, alt))
    }

    pub fn chart(name: String, chart: &Chart) -> Self {
        Self::new(name, &chart.title, chart.scene())
    }

    fn new(name: String, alt: &str, scene: Scene) -> Self {
        Self {
            name,
            alt: alt.into(),
            scene,
            legend: None,
            whole: None,
            play: None,
        }
    }

    pub fn playing(self, play: Option<String>) -> Self {
        Self { play, ..self }
    }

    pub fn width(&self) -> u32 {
        self.scene.size().0
    }

    pub fn svg_file(&self) -> String {
        self.whole.as_ref().unwrap_or(&self.scene).svg_file()
    }
}

fn drawable(board: &Board) -> Result<(), String> {
    if board.cell_count() <= MOST_SQUARES {
        return Ok(());
    }
    Err(format!(
        "The {} board is too large to draw: the limit is {} squares.",
        board.size(),
        words::grouped(MOST_SQUARES)
    ))
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height) = self.scene.size();
        let mut fields = serializer.serialize_struct("Picture", 5)?;
        fields.serialize_field("svg", &self.scene.svg_inline())?;
        fields.serialize_field("legend", &self.legend.as_ref().map(Scene::svg_inline))?;
        fields.serialize_field("width", &width)?;
        fields.serialize_field("height", &height)?;
        fields.serialize_field("play", &self.play)?;
        fields.end()
    }
}
