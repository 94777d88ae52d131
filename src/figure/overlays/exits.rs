//! `exits`: where the piece can go next, and how many moves it would have from there.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::figure::marks::Bead;
use crate::figure::palette::Colour;
use crate::figure::sheet::Sheet;
use crate::figure::{Content, Design};

/// The moves from one square.
pub struct Exits {
    from: Square,
    /// Each square that can be reached, with its onward moves.
    pub onward: Vec<(Square, usize)>,
}

impl Exits {
    /// From `at` on the empty board, or else from the last step that is drawn.
    pub fn of(content: &Content, design: &Design) -> Option<Self> {
        let walked = match (design.at, &content.path) {
            (None, Some(path)) => &path.squares()[..design.length_shown(path)],
            _ => &[],
        };
        let from = design.at.or(walked.last().copied())?;
        let visited: BTreeSet<&Square> = walked.iter().collect();
        let free = |square| {
            let moves = content.board.moves(square).into_iter();
            moves.filter(|to| !visited.contains(to))
        };
        content.board.contains(from).then(|| Self {
            from,
            onward: free(from).map(|to| (to, free(to).count())).collect(),
        })
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        let fewest = self.onward.iter().map(|&(_, count)| count).min();
        sheet.token(self.from);
        for &(to, count) in &self.onward {
            let bead = bead(Some(count) == fewest);
            sheet.bead(to, bead, &count.to_string());
            sheet.arrow(bead.rim, self.from, to);
        }
    }
}

/// Those that Warnsdorff's rule may choose are solid.
pub fn bead(is_fewest: bool) -> Bead {
    let bead = match is_fewest {
        true => Bead::solid(Colour::Alert),
        false => Bead::outline(Colour::Path),
    };
    Bead {
        radius: 32.0,
        ..bead
    }
}
