//! The row-parity argument for a reader.

use super::colour::{changes_colour, shade, tone};
use super::{Ink, Mark, Step, Stroke, bead, dots, lines, sample_moves};
use crate::board::{Board, Square};
use crate::proof::{Bands, Colouring, Lines, ParityClash};
use crate::scope::Scope;

pub fn summary(bands: Bands, clash: ParityClash) -> String {
    let Bands {
        lines,
        dark_outer,
        light_outer,
    } = bands;
    let outer = dark_outer + light_outer;
    let opening = format!(
        "The {outer} squares of the outer {}s move only to the {outer} inner ones",
        lines.noun()
    );
    argument(
        &opening,
        &format!("they are {dark_outer} dark and {light_outer} light"),
        bands,
        clash,
    )
}

pub fn general_summary(bands: Bands, clash: ParityClash) -> String {
    let opening = format!(
        "The squares of the outer {}s leap only to inner ones, which are equally many",
        bands.lines.noun()
    );
    argument(&opening, "they have both colours", bands, clash)
}

fn argument(opening: &str, colours: &str, bands: Bands, clash: ParityClash) -> String {
    if clash == ParityClash::Loop {
        return format!(
            "{opening}, so a closed tour alternates outer with inner. It also alternates colours, so all outer squares would share one. But {colours}."
        );
    }
    format!(
        "{opening}. A tour that alternated outer with inner throughout would find all outer squares of one colour, but {colours}. {}",
        path_conclusion(bands, clash)
    )
}

fn path_conclusion(bands: Bands, clash: ParityClash) -> String {
    let but = match clash {
        ParityClash::InnerEnd(square) => {
            format!("But {square} is in an inner {}.", bands.lines.noun())
        }
        ParityClash::Centre => format!(
            "That move is {}. The same holds for the columns, so it lies within the central 2×2, where there is no move.",
            crossing_step(bands)
        ),
        ParityClash::NoCrossing | ParityClash::Loop => "But this board has no such move.".into(),
    };
    format!(
        "So a tour starts and ends on outer squares, and moves from inner to inner exactly once. {but}"
    )
}

fn crossing_step(bands: Bands) -> String {
    let from = |outer: usize| format!("step {} to {}", 2 * outer, 2 * outer + 1);
    match bands.dark_outer == bands.light_outer {
        true => from(bands.dark_outer),
        false => format!(
            "{} from a dark start and {} from a light one",
            from(bands.dark_outer),
            from(bands.light_outer)
        ),
    }
}

pub fn steps(
    scope: &Scope,
    colouring: &Colouring,
    bands: Bands,
    clash: ParityClash,
) -> (Vec<Step>, String) {
    let strip = Strip {
        board: scope.board(),
        colouring,
        lines: bands.lines,
    };
    let mut steps = vec![
        changes_colour(strip.board, colouring, strip.outer()),
        strip.outer_leads_inward(),
    ];
    match clash {
        ParityClash::Loop => {
            let (from, half) = strip.half_out_of_reach();
            steps.extend([strip.no_move_to_spare(), half]);
            let other = shade(!colouring.is_dark(from));
            return (
                steps,
                format!(
                    "No move is left to join two inner squares. So a closed tour alternates outer with inner as well as dark with light, and from {from} it never meets a {other} outer square."
                ),
            );
        }
        ParityClash::InnerEnd(square) => steps.extend([strip.halves(), strip.inner_end(square)]),
        ParityClash::NoCrossing => steps.push(strip.halves()),
        ParityClash::Centre => {
            let turned = Strip {
                lines: Lines::Cols,
                ..strip
            };
            let when = match bands.dark_outer == bands.light_outer {
                true => format!("Step {}", &crossing_step(bands)["step ".len()..]),
                false => "One move".into(),
            };
            steps.extend([
                strip.halves(),
                strip.crossings(format!("{when} must change halves, by one of these.")),
                turned.crossings("By columns, the same move is one of these.".into()),
                strip.centre(),
            ]);
        }
    }
    let opening = "Outer squares are half of the board and never follow one another, yet a tour must change halves.";
    (
        steps,
        format!("{opening} {}", path_conclusion(bands, clash)),
    )
}

/// A board with its outer and inner lines.
#[derive(Clone, Copy)]
struct Strip<'a> {
    board: &'a Board,
    colouring: &'a Colouring,
    lines: Lines,
}

impl Strip<'_> {
    fn outer(&self) -> impl Iterator<Item = Square> + '_ {
        self.board
            .squares()
            .filter(|&square| self.lines.is_outer(square))
    }

    fn hatch(&self) -> Mark {
        match self.lines {
            Lines::Rows => Mark::RowHatch(self.outer().collect()),
            Lines::Cols => Mark::ColHatch(self.outer().collect()),
        }
    }

    fn step(&self, caption: impl Into<String>, marks: impl IntoIterator<Item = Mark>) -> Step {
        Step::new(caption, self.board, marks.into_iter().chain([self.hatch()]))
    }

    /// Moves between outer and inner keep this, since they change both of its terms.
    fn half(&self, square: Square) -> usize {
        usize::from(self.colouring.is_dark(square) != self.lines.is_outer(square))
    }

    fn moves_within(&self, half: usize) -> impl Iterator<Item = (Square, Square)> + '_ {
        (self.board.all_moves())
            .filter(move |&(from, to)| self.half(from) == half && self.half(to) == half)
    }

    fn outer_leads_inward(&self) -> Step {
        self.step(
            "Outer squares lead only to inner ones.",
            sample_moves(self.board, self.outer()),
        )
    }

    fn crossing_marks(&self, stroke: Stroke) -> impl Iterator<Item = Mark> + '_ {
        let ends = self
            .lines
            .crossings(self.board)
            .flat_map(|(from, to)| [from, to]);
        lines(self.lines.crossings(self.board), Ink::Alert, stroke).chain(dots(ends, Ink::Alert))
    }

    fn no_move_to_spare(&self) -> Step {
        let twos = self.outer().map(|square| bead(square, 2, Ink::Main, false));
        let caption = format!(
            "Outer squares take all {} moves, two each. The crossed ones go unused.",
            self.board.square_count()
        );
        self.step(caption, twos.chain(self.crossing_marks(Stroke::Forbidden)))
    }

    fn half_out_of_reach(&self) -> (Square, Step) {
        let from = self.outer().min().expect("the checker found outer squares");
        let (near, far): (Vec<Square>, Vec<Square>) = self
            .board
            .squares()
            .partition(|&square| self.half(square) == self.half(from));
        let marks = (lines(self.moves_within(self.half(from)), Ink::Main, Stroke::Solid))
            .chain(dots(
                near.into_iter().filter(|&square| square != from),
                Ink::Main,
            ))
            .chain(far.into_iter().map(Mark::Unreached))
            .chain([Mark::Piece(from), tone(self.board, self.colouring)]);
        (
            from,
            self.step(
                format!("From {from}, the other half is out of reach."),
                marks,
            ),
        )
    }

    fn halves(&self) -> Step {
        let tint = |piece| Mark::Tint {
            squares: self
                .board
                .squares()
                .filter(|&square| self.half(square) == piece)
                .collect(),
            piece,
        };
        let names = self
            .board
            .squares()
            .map(|square| bead(square, ["A", "B"][self.half(square)], Ink::Plain, false));
        let moves = lines(
            self.moves_within(0).chain(self.moves_within(1)),
            Ink::Plain,
            Stroke::Thin,
        );
        Step::new(
            "Moves between outer and inner keep to half A or half B.",
            self.board,
            names.chain(moves).chain([tint(0), tint(1)]),
        )
    }

    fn inner_end(&self, square: Square) -> Step {
        let caption = format!("An end on {square} leaves no move to change halves.");
        self.step(
            caption,
            self.crossing_marks(Stroke::Forbidden)
                .chain([Mark::Piece(square)]),
        )
    }

    fn crossings(&self, caption: String) -> Step {
        self.step(caption, self.crossing_marks(Stroke::Solid))
    }

    fn centre(&self) -> Step {
        let is_central =
            |&square: &Square| !Lines::Rows.is_outer(square) && !Lines::Cols.is_outer(square);
        let centre = dots(self.board.squares().filter(is_central), Ink::Alert);
        self.step(
            "But no move joins two central squares.",
            centre.chain([Strip {
                lines: Lines::Cols,
                ..*self
            }
            .hatch()]),
        )
    }
}
