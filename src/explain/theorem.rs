//! The families of a theorem, in sentences and pictures.

use super::{Explanation, Ink, MOST_SQUARES_DRAWN, Mark, Sketch, Step, Stroke, dots, lines};
use crate::proof::theorem::{Induction, Link, Obstacle, Obstruction, Role};
use crate::tour::Tour;
use crate::words;

/// Why no board of a family has a tour, with none of one board's numbers.
pub fn obstacle(obstruction: &Obstruction) -> String {
    let keeps = |line: &str, modulus: u32| match modulus {
        0 => format!("No move leaves its {line}, so the board is in pieces."),
        _ => format!(
            "Each move that fits crosses a multiple of {modulus} {line}s, so the board is in pieces."
        ),
    };
    match obstruction.obstacle() {
        Obstacle::Single => super::summary(obstruction.sample()),
        Obstacle::Colour | Obstacle::RowParity => super::general_summary(obstruction.sample()),
        Obstacle::Degree => {
            "Squares near the edges have too few moves, however large the board.".into()
        }
        Obstacle::KeepsFile(modulus) => keeps("column", modulus),
        Obstacle::KeepsRank(modulus) => keeps("row", modulus),
        Obstacle::KeepsColour => "No move changes colour, so the board is in pieces.".into(),
    }
}

/// A base, and one step in each direction in which it grows.
pub fn induction(induction: &Induction) -> Explanation {
    let (base, blocks) = (induction.base(), induction.blocks());
    let (up, right) = (
        &[0][..blocks.up.len().min(1)],
        &[0][..blocks.right.len().min(1)],
    );
    let ports = induction.up_links().iter().chain(induction.right_links());
    let caption = match ports.clone().count() {
        0 => format!("A tour of {}.", base.board().size()),
        _ => format!(
            "The base: a tour of {} with {}.",
            base.board().size(),
            words::list(ports.clone(), "and")
        ),
    };
    let mut steps = vec![picture(caption, base, induction, ports.copied().collect())];
    let mut stages = vec![(up, &[][..]), (up, right)];
    stages.dedup();
    for (up, right) in stages {
        let layout = induction.layout(up, right);
        let (Ok(tour), Some(last)) = (induction.grow(up, right), layout.last()) else {
            continue;
        };
        let is_new = |role: Role| (role == Role::Up) == right.is_empty();
        let new = layout.iter().filter(|block| is_new(block.role));
        let links = new
            .flat_map(|block| &block.chains)
            .flat_map(|it| Link::along(it));
        let added = match last.role {
            Role::Up => words::counted(last.rows as usize, "new row"),
            Role::Right | Role::Inner => words::counted(last.cols as usize, "new column"),
        };
        let caption =
            format!("Chains through {added} replace links, and lay them again further on.");
        let mut step = picture(caption, &tour, induction, links.collect());
        if let Some(Sketch::Board { marks, .. }) = step.as_mut().map(|step| &mut step.sketch) {
            let file = last.corner.file();
            marks.extend((last.role != Role::Up).then_some(Mark::Seam { file }));
        }
        steps.push(step);
    }
    Explanation {
        title: "Induction".into(),
        purpose: format!("How a tour of {} grows.", base.board().size()),
        steps: steps.into_iter().flatten().collect(),
        conclusion:
            "Each step leaves the links that the next one needs, so it can be repeated for ever."
                .into(),
    }
}

fn picture(caption: String, tour: &Tour, induction: &Induction, bold: Vec<Link>) -> Option<Step> {
    let closing = (induction.is_loop()).then(|| Link::new(tour.end(), tour.start()));
    let others = (Link::along(tour.squares()).chain(closing)).filter(|link| !bold.contains(link));
    let ends = |link: Link| (link.0, link.1);
    (tour.board().cell_count() <= MOST_SQUARES_DRAWN).then(|| {
        let marks: Vec<Mark> = lines(others.map(ends), Ink::Quiet, Stroke::Thin)
            .chain(lines(
                bold.iter().copied().map(ends),
                Ink::Main,
                Stroke::Solid,
            ))
            .chain(dots(tour.squares().iter().copied(), Ink::Quiet))
            .collect();
        Step::new(caption, tour.board(), marks)
    })
}
