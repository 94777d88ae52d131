use std::collections::BTreeMap;

use super::*;
use crate::board::{Board, Square, Wrap};
use crate::budget::{Budget, Stop};

fn boards() -> Vec<Board> {
    let board = |shape: &str| shape.parse::<Board>().unwrap();
    let shapes = [
        "1x1", "2x3", "3x3", "3x4", "4x4", "4x5", "5x5", "5x6", "2x70",
    ];
    let mut boards = shapes.map(board).to_vec();
    boards.extend([
        board("X..../...../...../....X"),
        board("X..../X..../X..../X...."),
        board("3x4").with_wrap(Wrap::Cols),
        board("3x3").with_wrap(Wrap::Both),
        board("3x4").with_piece("king".parse().unwrap()),
        board("1x2").with_piece("wazir".parse().unwrap()),
    ]);
    boards
}

fn allowed(board: &Board, path: &[Square]) -> Vec<Square> {
    let onward = |from| -> Vec<Square> {
        let moves = board.moves(from).into_iter();
        moves.filter(|to| !path.contains(to)).collect()
    };
    let mut moves = onward(path[path.len() - 1]);
    let fewest = moves.iter().map(|&to| onward(to).len()).min();
    moves.retain(|&to| Some(onward(to).len()) == fewest);
    moves
}

fn walk(board: &Board, path: &mut Vec<Square>, chance: f64, end: &mut impl FnMut(&[Square], f64)) {
    let moves = allowed(board, path);
    if moves.is_empty() {
        end(path, chance);
    }
    for &next in &moves {
        path.push(next);
        walk(board, path, chance / moves.len() as f64, end);
        path.pop();
    }
}

fn assert_agrees_with_a_walk(board: &Board, only: Option<Square>) {
    let starts: Vec<Square> = only.map_or_else(|| board.squares().collect(), |only| vec![only]);
    let (mut tours, mut closed, mut success) = (0, 0, 0.0);
    let mut groups = BTreeMap::<_, u64>::new();
    let mut end = |path: &[Square], chance| {
        let left = board.squares().filter(|square| !path.contains(square));
        let (dark, light): (Vec<_>, Vec<_>) = left.partition(|square| square.is_dark());
        if path.len() < board.square_count() {
            *groups
                .entry((path.len(), dark.len(), light.len()))
                .or_default() += 1;
            return;
        }
        tours += 1;
        closed += u64::from(path.len() > 2 && board.is_move(path[path.len() - 1], path[0]));
        success += chance;
    };
    for &start in &starts {
        walk(board, &mut vec![start], 1.0 / starts.len() as f64, &mut end);
    }
    let tree = tree(board, only, &Budget::default().start()).unwrap();
    assert_eq!(
        (tree.tours, tree.closed),
        (tours.into(), closed.into()),
        "{board}"
    );
    assert_eq!(
        tree.dead_ends,
        groups.values().sum::<u64>().into(),
        "{board}"
    );
    assert!((tree.success - success).abs() < 1e-9, "{board}");
    let group = |((length, dark_left, light_left), count): (_, u64)| Stuck {
        length,
        dark_left,
        light_left,
        count: count.into(),
    };
    assert_eq!(
        tree.stuck,
        Vec::from_iter(groups.into_iter().map(group)),
        "{board}"
    );
}

#[test]
fn the_merged_tree_agrees_with_a_walk_down_every_branch() {
    for board in boards() {
        assert_agrees_with_a_walk(&board, None);
        assert_agrees_with_a_walk(&board, board.squares().last());
    }
}

#[test]
fn every_run_obeys_the_rule_until_it_has_no_move() {
    let meter = Budget::default().start();
    for board in boards() {
        for ((_, ties), start) in Ties::NAMED.into_iter().cycle().zip(board.squares()) {
            let Run { squares, stranded } = run(&board, start, ties, 7, &meter).unwrap();
            for step in 1..squares.len() {
                let allowed = allowed(&board, &squares[..step]);
                assert!(allowed.contains(&squares[step]), "{board} {start} {ties:?}");
                assert!(ties != Ties::First || allowed.iter().min() == Some(&squares[step]));
            }
            assert_eq!(allowed(&board, &squares), []);
            let left = board.squares().filter(|square| !squares.contains(square));
            assert_eq!(stranded, Vec::from_iter(left));
        }
    }
}

#[test]
fn the_tree_keeps_to_its_memory() {
    let meter = Budget::default().with_memory(10_000).start();
    let tree = tree(&Board::new(8, 8).unwrap(), None, &meter);
    assert_eq!(tree, Err(Stop::Memory(10_000)));
}

#[test]
fn tie_breaks_pick_what_they_promise() {
    let (board, meter) = (Board::new(9, 12).unwrap(), Budget::default().start());
    let score = |ties, path: &[Square], square: Square| {
        let onward = |from| {
            board
                .moves(from)
                .into_iter()
                .filter(|to| !path.contains(to))
        };
        match ties {
            Ties::Pohl => onward(square).flat_map(onward).count() as f64,
            _ => -(f64::from(square.file()) - 5.5).powi(2) - f64::from(square.rank() - 4).powi(2),
        }
    };
    for ties in [Ties::Pohl, Ties::Roth] {
        let squares = run(&board, Square::new(3, 3), ties, 0, &meter)
            .unwrap()
            .squares;
        for step in 1..squares.len() {
            let score = |square| score(ties, &squares[..step], square);
            let mut rivals = allowed(&board, &squares[..step]).into_iter();
            assert!(rivals.all(|rival| score(rival) >= score(squares[step])));
        }
    }
}

#[test]
fn backtracking_counts_the_nodes_of_a_recursive_search() {
    fn search(board: &Board, path: &mut Vec<Square>, nodes: &mut u64) -> bool {
        *nodes += 1;
        let mut moves = board.moves(path[path.len() - 1]);
        moves.retain(|next| !path.contains(next));
        path.len() == board.square_count()
            || moves.into_iter().any(|next| {
                path.push(next);
                let is_found = search(board, path, nodes);
                path.pop();
                is_found
            })
    }
    let (board, meter) = (Board::new(3, 7).unwrap(), Budget::default().start());
    for (start, effort) in efforts(&board, Order::Plain, 3000, &meter).unwrap() {
        let mut nodes = 0;
        let expected = match search(&board, &mut vec![start], &mut nodes) {
            _ if nodes > 3000 => Effort::OverCap,
            true => Effort::Found(nodes),
            false => Effort::Exhausted(nodes),
        };
        assert_eq!(effort, expected, "{start}");
    }
}

#[test]
fn a_survey_counts_the_runs_that_finish() {
    let meter = Budget::default().start();
    for board in boards() {
        let finishes = |&start: &Square| {
            run(&board, start, Ties::Pohl, 0, &meter)
                .unwrap()
                .stranded
                .is_empty()
        };
        let expected = board.squares().filter(finishes).count();
        assert_eq!(successes(&board, Ties::Pohl, 0, &meter), Ok(expected));
    }
}
