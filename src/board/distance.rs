//! The least number of moves between squares.

use super::{Board, Square};

impl Board {
    /// The squares that are 0 moves from one of the board's, then those that are 1 move away, and
    /// so on while there are any. It takes a byte for each cell.
    pub(crate) fn squares_by_distance(&self, from: Square) -> impl Iterator<Item = Vec<Square>> {
        let (mut is_reached, mut moves) = (vec![false; self.cell_count()], Vec::new());
        is_reached[self.cell(from)] = true;
        std::iter::successors(Some(vec![from]), move |nearer| {
            let mut further = Vec::new();
            for &square in nearer {
                self.collect_moves(square, &mut moves);
                let is_new =
                    |to: &Square| !std::mem::replace(&mut is_reached[self.cell(*to)], true);
                further.extend(moves.iter().copied().filter(is_new));
            }
            (!further.is_empty()).then_some(further)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Wrap;

    fn counts(board: &Board) -> Vec<usize> {
        let levels = board.squares_by_distance(Square::new(0, 0));
        levels.map(|squares| squares.len()).collect()
    }

    #[test]
    fn each_square_that_can_be_reached_is_listed_once() {
        let board = |text: &str| text.parse::<Board>().unwrap();
        assert_eq!(counts(&board("8x8")), [1, 2, 9, 20, 21, 10, 1]);
        assert_eq!(counts(&board("3x3")), [1, 2, 2, 2, 1]);
        assert_eq!(counts(&board("2x2")), [1]);
        let ring = board("1x6").with_piece("wazir".parse().unwrap());
        assert_eq!(counts(&ring.with_wrap(Wrap::Cols)), [1, 2, 2, 1]);
    }
}
