//! Pictures on pages: inline in HTML, and as files beside the Markdown.

use std::sync::{Arc, OnceLock};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::board::Board;
use crate::book::inline;
use crate::explain::Sketch;
use crate::figure::{Chart, Figure, MOST_SQUARES, Scene};
use crate::tour::Path;
use crate::words;

/// A copy shares its drawing, and the work of writing that.
#[derive(Clone)]
pub struct Picture {
    /// Its file's name, without the ending. It starts with the id of its item.
    pub name: String,
    pub alt: String,
    drawing: Arc<Drawing>,
    /// JSON for the script that brings it to life.
    play: Option<String>,
}

struct Drawing {
    scene: Scene,
    legend: Option<Scene>,
    /// The scene and its legend as one, if it has a legend.
    whole: Option<Scene>,
    inline: OnceLock<String>,
    file: OnceLock<String>,
}

impl Drawing {
    fn new(scene: Scene) -> Self {
        Self {
            scene,
            legend: None,
            whole: None,
            inline: OnceLock::new(),
            file: OnceLock::new(),
        }
    }
}

impl Picture {
    /// The error is a note to show in its place.
    pub fn figure(name: String, alt: &str, figure: &Figure) -> Result<Self, String> {
        drawable(&figure.content.board)?;
        let (legend, alt) = (figure.legend(), &inline::plain(alt));
        let drawing = Drawing {
            whole: legend.is_some().then(|| figure.scene_with_legend(alt)),
            legend,
            ..Drawing::new(figure.scene(alt))
        };
        Ok(Self::of(name, alt, drawing))
    }

    pub fn thumbnail(name: String, alt: &str, path: &Path) -> Option<Self> {
        drawable(path.board()).ok()?;
        let alt = &inline::plain(alt);
        Some(Self::new(name, alt, Scene::thumbnail(path, alt)))
    }

    pub fn sketch(name: String, alt: &str, sketch: &Sketch) -> Self {
        Self::new(name, alt, Scene::sketch(sketch, alt))
    }

    pub fn chart(name: String, chart: &Chart) -> Self {
        Self::new(name, &chart.title, chart.scene())
    }

    fn new(name: String, alt: &str, scene: Scene) -> Self {
        Self::of(name, alt, Drawing::new(scene))
    }

    fn of(name: String, alt: &str, drawing: Drawing) -> Self {
        Self {
            name,
            alt: alt.into(),
            drawing: Arc::new(drawing),
            play: None,
        }
    }

    pub fn playing(self, play: Option<String>) -> Self {
        Self { play, ..self }
    }

    pub fn width(&self) -> u32 {
        self.drawing.scene.size().0
    }

    pub fn scene(&self) -> &Scene {
        &self.drawing.scene
    }

    pub fn legend(&self) -> Option<&Scene> {
        self.drawing.legend.as_ref()
    }

    pub fn svg_file(&self) -> String {
        let drawing = &*self.drawing;
        let scene = drawing.whole.as_ref().unwrap_or(&drawing.scene);
        drawing.file.get_or_init(|| scene.svg_file()).clone()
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
        let Drawing {
            scene,
            legend,
            inline,
            ..
        } = &*self.drawing;
        let (width, height) = scene.size();
        let mut fields = serializer.serialize_struct("Picture", 5)?;
        fields.serialize_field("svg", inline.get_or_init(|| scene.svg_inline()))?;
        fields.serialize_field("legend", &legend.as_ref().map(Scene::svg_inline))?;
        fields.serialize_field("width", &width)?;
        fields.serialize_field("height", &height)?;
        fields.serialize_field("play", &self.play)?;
        fields.end()
    }
}
