//! The move graph, with squares numbered from 0.

use super::{Board, Square};
use crate::budget::{Meter, Stop};

const NO_NODE: u32 = u32::MAX;

/// A board's moves as adjacency lists. Nodes are its squares in reading order.
#[derive(Debug)]
pub struct Graph {
    board: Board,
    squares: Vec<Square>,
    node_of_cell: Vec<u32>,
    /// Node `i` has `neighbours[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    pub fn new(board: &Board, meter: &Meter) -> Result<Self, Stop> {
        meter.afford(Self::bytes_for(board))?;
        let squares: Vec<Square> = board.squares().collect();
        let mut node_of_cell = vec![NO_NODE; board.cell_count()];
        for (node, &square) in (0..).zip(&squares) {
            node_of_cell[board.cell(square)] = node;
        }
        let (mut starts, mut neighbours, mut moves) = (vec![0], Vec::new(), Vec::new());
        for (done, &square) in squares.iter().enumerate() {
            meter.poll(done)?;
            board.collect_moves(square, &mut moves);
            neighbours.extend(moves.iter().map(|&to| node_of_cell[board.cell(to)]));
            starts.push(neighbours.len());
        }
        Ok(Self {
            board: board.clone(),
            squares,
            node_of_cell,
            starts,
            neighbours,
        })
    }

    /// At most how many bytes the graph of a board takes.
    pub fn bytes_for(board: &Board) -> u64 {
        board.cell_count() as u64 * (20 + 4 * board.piece().offsets().len() as u64)
    }

    pub fn node_count(&self) -> usize {
        self.squares.len()
    }

    pub fn square(&self, node: u32) -> Square {
        self.squares[node as usize]
    }

    /// The node of a square, which must be on the board.
    pub fn node(&self, square: Square) -> u32 {
        self.node_of_cell[self.board.cell(square)]
    }

    /// The node of a square, if it is on the board.
    pub fn find(&self, square: Square) -> Option<u32> {
        self.board.contains(square).then(|| self.node(square))
    }

    pub fn neighbours(&self, node: u32) -> &[u32] {
        &self.neighbours[self.starts[node as usize]..self.starts[node as usize + 1]]
    }
}

impl Board {
    /// The first move that passes a test, taking the squares that moves leave in reading order.
    pub(crate) fn find_move(
        &self,
        meter: &Meter,
        test: impl Fn(Square, Square) -> bool,
    ) -> Result<Option<(Square, Square)>, Stop> {
        let mut moves = Vec::new();
        for (done, from) in self.squares().enumerate() {
            meter.poll(done)?;
            self.collect_moves(from, &mut moves);
            if let Some(&to) = moves.iter().find(|&&to| test(from, to)) {
                return Ok(Some((from, to)));
            }
        }
        Ok(None)
    }

    /// Every move once, from the lesser square to the greater.
    pub(crate) fn all_moves(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.squares().flat_map(|from| {
            let onward = self.moves(from).into_iter().filter(move |&to| from < to);
            onward.map(move |to| (from, to))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chessboard_has_168_moves() {
        let board = Board::new(8, 8).unwrap();
        let graph = Graph::new(&board, &Meter::unlimited()).unwrap();
        let ends: usize = (0..64).map(|node| graph.neighbours(node).len()).sum();
        assert_eq!((ends, board.all_moves().count()), (336, 168));
    }

    #[test]
    fn nodes_skip_holes() {
        let graph = Graph::new(&"X../...".parse().unwrap(), &Meter::unlimited()).unwrap();
        let a1 = graph.node("a1".parse().unwrap());
        assert_eq!((graph.node_count(), a1), (5, 2));
        assert_eq!(graph.square(graph.neighbours(a1)[0]).to_string(), "c2");
    }
}
