//! A closed tour cut in two, as the counter sees it.

use std::collections::BTreeMap;

use super::{Explanation, Ink, Mark, Step, Stroke, bead, lines};
use crate::board::{Square, Wrap};
use crate::tour::Path;
use crate::words;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// How the top and bottom halves of a closed tour meet. The error says why it has none.
pub fn halves(tour: &Path) -> Result<Explanation, String> {
    let (board, squares) = (tour.board(), tour.squares());
    if !tour.faults().is_empty() || !tour.closes() || board.wrap() != Wrap::Flat {
        return Err("only a closed tour of a flat board is cut into halves".into());
    }
    let nexts = squares.iter().copied().cycle().skip(1);
    let moves: Vec<(Square, Square)> = squares.iter().copied().zip(nexts).collect();
    let reach = (moves.iter()).fold(1, |most, (from, to)| {
        most.max((from.rank() - to.rank()).abs())
    });
    let lowest = (board.rows() as i32 - reach) / 2;
    // A move that is as much above the middle as below goes by its slope, so that the halves mirror.
    let is_top = |&(from, to): &(Square, Square)| {
        let slope = (to.rank() - from.rank()) * (to.file() - from.file());
        (from.rank() + to.rank(), slope) > (2 * lowest + reach - 1, 0)
    };
    // Where the loop passes from one half to the other, and whether that is to the top.
    let turns = moves.iter().zip(moves.iter().cycle().skip(1));
    let turns = turns.filter(|(before, after)| is_top(before) != is_top(after));
    let mut ends = Vec::from_iter(turns.map(|(_, after)| (after.0, is_top(after))));
    if lowest < 1 || !(2..=LETTERS.len()).contains(&ends.len()) {
        return Err(format!(
            "its halves must lie apart, and meet at {} squares at most",
            LETTERS.len()
        ));
    }
    let first_top = usize::from(!ends[0].1);
    ends.rotate_left(first_top);
    let mut in_order = Vec::from_iter(ends.iter().map(|&(end, _)| end));
    in_order.sort_by_key(|end| (-end.rank(), end.file()));
    let letters: BTreeMap<Square, char> = in_order.into_iter().zip(LETTERS.chars()).collect();
    let mut round = Vec::from_iter(ends.iter().map(|(end, _)| letters[end]));
    round.push(round[0]);

    let is_middle = |square: &Square| (lowest..lowest + reach).contains(&square.rank());
    let squares = board.squares().filter(is_middle).collect();
    let middle = Mark::Tint { squares, piece: 0 };
    let step = |caption: String, sides: &[(bool, Ink)], has_letters: bool| {
        let drawn = sides.iter().flat_map(|&(side, ink)| {
            let own = moves.iter().copied().filter(move |one| is_top(one) == side);
            lines(own, ink, Stroke::Thin)
        });
        let beads = letters.iter().filter(|_| has_letters);
        let beads = beads.map(|(&end, letter)| bead(end, letter, Ink::Plain, false));
        Step::new(caption, board, drawn.chain(beads).chain([middle.clone()]))
    };
    let pairs = |first: usize| {
        let pairs = round[first..].chunks_exact(2);
        let pairs = pairs.map(|pair| format!("{}{}", pair[0].min(pair[1]), pair[0].max(pair[1])));
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort();
        words::whole_list(pairs, "and")
    };
    let (top, bottom) = ((true, Ink::Main), (false, Ink::Alert));
    let whole = [(true, Ink::Plain), (false, Ink::Plain)];
    let route = Vec::from_iter(round.iter().map(char::to_string)).join(" ");
    Ok(Explanation {
        title: "Two halves".into(),
        purpose: "How a top and a bottom make one loop.".into(),
        steps: vec![
            step(
                "No move jumps over the tinted middle.".into(),
                &whole,
                false,
            ),
            step(format!("The top half joins {}.", pairs(0)), &[top], true),
            step(
                format!("The bottom half joins {}.", pairs(1)),
                &[bottom],
                true,
            ),
            step(
                format!("Together they make one loop: {route}."),
                &[top, bottom],
                true,
            ),
        ],
        conclusion:
            "Any other top half that fills the same squares and joins the same letters would fit \
            this bottom half too, so all such halves can be counted as one."
                .into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    fn path(moves: &str) -> Path {
        let board = Board::new(4, 2)
            .unwrap()
            .with_piece("wazir".parse().unwrap());
        Path::new(
            board,
            moves.split(' ').map(|name| name.parse().unwrap()).collect(),
        )
    }

    #[test]
    fn each_half_names_the_ends_that_it_joins() {
        let steps = halves(&path("a1 a2 a3 a4 b4 b3 b2 b1")).unwrap().steps;
        assert_eq!(steps[1].caption, "The top half joins AB.");
        assert_eq!(steps[3].caption, "Together they make one loop: A B A.");
    }

    #[test]
    fn a_tour_that_does_not_close_has_no_halves() {
        assert!(halves(&path("a1 b1 b2 a2 a3 b3 b4 a4")).is_err());
    }
}
