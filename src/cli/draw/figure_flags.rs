//! The flags that say what a picture shows.

use crate::figure::FigureKeys;

#[derive(clap::Args)]
#[command(next_help_heading = "What to show")]
pub struct FigureFlags {
    /// Any of colour, row-parity, col-parity, path, loop, numbers, moves, degrees, growth, starts, exits,
    /// distance, clues, sums, quadrants, pairs and symmetry
    /// [default for a tour: path, and numbers if they fit]
    #[arg(long, alias = "overlays", value_name = "NAMES")]
    overlay: Vec<String>,
    /// Squares to pick out, such as a1,d4
    #[arg(long, value_name = "SQUARES")]
    mark: Vec<String>,
    /// Arrows, such as a1-b3,c1-d3, or a chain such as a1-b3-c5
    #[arg(long, alias = "arrow")]
    arrows: Vec<String>,
    /// Text for a square; give the flag once for each
    #[arg(long, alias = "labels", value_name = "SQUARE=TEXT", value_parser = split_label)]
    label: Vec<(String, String)>,
    /// Stop the tour at this step
    #[arg(long, value_name = "STEP")]
    upto: Option<String>,
    /// The square that exits and distance start from, on the empty board
    #[arg(long, value_name = "SQUARE")]
    at: Option<String>,
    /// Show only these steps, such as 1..16,33..48
    #[arg(long)]
    steps: Vec<String>,
    /// The width of the picture. In PDF and TikZ, two pixels make a point
    #[arg(long, value_name = "PIXELS")]
    size: Option<String>,
    /// Use no colour, and patterns that survive a photocopier
    #[arg(long)]
    mono: bool,
    /// Leave out the coordinates and the chequering
    #[arg(long)]
    bare: bool,
}

fn split_label(text: &str) -> Result<(String, String), &'static str> {
    let (square, text) = text
        .split_once(['=', ':'])
        .ok_or("write a square and its text, as in a1=start")?;
    Ok((square.trim().into(), text.into()))
}

impl FigureFlags {
    pub fn keys(self) -> FigureKeys {
        let joined = |lists: Vec<String>| (!lists.is_empty()).then(|| lists.join(","));
        FigureKeys {
            overlays: joined(self.overlay),
            mark: joined(self.mark),
            arrows: joined(self.arrows),
            labels: self.label,
            upto: self.upto,
            at: self.at,
            steps: joined(self.steps),
            size: self.size,
            mono: self.mono,
            bare: self.bare,
        }
    }
}
