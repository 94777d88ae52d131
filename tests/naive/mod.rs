//! The rules at their plainest, to judge the engines by. It shares no code with the crate: only
//! [`Case::scope`] touches it, to ask the same question there. Keep it slow and obvious.

mod cases;
mod rules;

use std::collections::BTreeSet;

pub use cases::small_cases;
pub use rules::{Rule, domino_sums};

/// Row and column, from 0 at the top left.
pub type Cell = (i32, i32);

/// A scope.
#[derive(Clone, Debug)]
pub struct Case {
    pub rows: i32,
    pub cols: i32,
    pub holes: Vec<Cell>,
    /// `[(1, 2)]` is a knight.
    pub leaps: Vec<(i32, i32)>,
    /// `cols`, `rows` or `both`.
    pub wrap: Option<&'static str>,
    pub closed: Option<bool>,
    pub start: Option<Cell>,
    pub end: Option<Cell>,
}

impl Case {
    /// Every knight's tour of a rectangle.
    pub fn new(rows: i32, cols: i32) -> Self {
        Self {
            rows,
            cols,
            holes: Vec::new(),
            leaps: vec![(1, 2)],
            wrap: None,
            closed: None,
            start: None,
            end: None,
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        let all = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        all.filter(|cell| !self.holes.contains(cell)).collect()
    }

    pub fn moves(&self, from: Cell) -> BTreeSet<Cell> {
        let mut moves = BTreeSet::new();
        for (down, across) in self.leaps.iter().flat_map(|&leap| turns_and_flips(leap)) {
            let (mut row, mut col) = (from.0 + down, from.1 + across);
            if matches!(self.wrap, Some("rows" | "both")) {
                row = row.rem_euclid(self.rows);
            }
            if matches!(self.wrap, Some("cols" | "both")) {
                col = col.rem_euclid(self.cols);
            }
            let is_inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
            if is_inside && !self.holes.contains(&(row, col)) && (row, col) != from {
                moves.insert((row, col));
            }
        }
        moves
    }

    /// Whether a path keeps `start`, `end` and `closed`.
    pub fn admits(&self, path: &[Cell]) -> bool {
        let (first, last) = (path[0], path[path.len() - 1]);
        let closes = || path.len() >= 3 && self.moves(last).contains(&first);
        self.start.is_none_or(|start| start == first)
            && self.end.is_none_or(|end| end == last)
            && self.closed.is_none_or(|closed| closed == closes())
    }

    /// Shows `visit` every path that repeats no square and keeps `start`.
    fn each_path(&self, mut visit: impl FnMut(&[Cell])) {
        fn extend(
            (cells, moves): (&[Cell], &[Vec<usize>]),
            at: usize,
            visited: &mut [bool],
            path: &mut Vec<Cell>,
            visit: &mut impl FnMut(&[Cell]),
        ) {
            visited[at] = true;
            path.push(cells[at]);
            visit(path);
            for &to in &moves[at] {
                if !visited[to] {
                    extend((cells, moves), to, visited, path, visit);
                }
            }
            path.pop();
            visited[at] = false;
        }
        let cells = self.cells();
        let index = |cell| cells.binary_search(&cell).unwrap();
        let onward = |&cell: &Cell| self.moves(cell).into_iter().map(index).collect();
        let moves: Vec<Vec<usize>> = cells.iter().map(onward).collect();
        let (mut visited, mut path) = (vec![false; cells.len()], Vec::new());
        for (at, &cell) in cells.iter().enumerate() {
            if self.start.is_none_or(|start| start == cell) {
                extend((&cells, &moves), at, &mut visited, &mut path, &mut visit);
            }
        }
    }

    /// Every numbered tour.
    pub fn tours(&self) -> Vec<Vec<Cell>> {
        let (size, mut tours) = (self.cells().len(), Vec::new());
        self.each_path(|path| {
            if path.len() == size && self.admits(path) {
                tours.push(path.to_vec());
            }
        });
        tours
    }

    /// The squares in a longest path, or 0 if there is none.
    pub fn longest(&self) -> usize {
        let mut longest = 0;
        self.each_path(|path| {
            if path.len() > longest && self.admits(path) {
                longest = path.len();
            }
        });
        longest
    }

    /// The names of the squares on which `tours` start.
    pub fn start_squares(&self, tours: &[Vec<Cell>]) -> BTreeSet<String> {
        tours.iter().map(|tour| self.name(tour[0])).collect()
    }

    /// The conventions that must be offered.
    pub fn conventions(&self) -> &'static [&'static str] {
        match (self.start.or(self.end), self.wrap) {
            (Some(_), _) => &["numbered"],
            (None, Some(_)) => &["numbered", "directed", "undirected"],
            (None, None) => &["numbered", "directed", "undirected", "distinct"],
        }
    }

    /// How many classes `tours` fall into.
    pub fn count(&self, tours: &[Vec<Cell>], counting: &str) -> u64 {
        let least_forms = tours.iter().map(|tour| self.least_form(tour, counting));
        least_forms.collect::<BTreeSet<_>>().len() as u64
    }

    fn least_form(&self, tour: &[Cell], counting: &str) -> Vec<Cell> {
        let mut forms = vec![tour.to_vec()];
        if counting == "distinct" {
            // An image that covers other squares is no tour of this shape, and so equals no form
            // of another tour unless that one is an image too.
            let image = |motion: usize| tour.iter().map(move |&cell| turns_and_flips(cell)[motion]);
            forms = (0..8)
                .map(|motion| in_the_corner(image(motion).collect()))
                .collect();
        }
        if matches!(counting, "undirected" | "distinct") {
            for mut form in forms.clone() {
                form.reverse();
                forms.push(form);
            }
        }
        if counting != "numbered" && self.closed == Some(true) {
            for form in &mut forms {
                let least = (0..form.len()).min_by_key(|&step| form[step]).unwrap();
                form.rotate_left(least);
            }
        }
        forms.into_iter().min().unwrap()
    }

    /// `a1`, on a board of at most 26 columns.
    pub fn name(&self, (row, col): Cell) -> String {
        format!("{}{}", char::from(b'a' + col as u8), self.rows - row)
    }
}

fn turns_and_flips((a, b): Cell) -> [Cell; 8] {
    [
        (a, b),
        (a, -b),
        (-a, b),
        (-a, -b),
        (b, a),
        (b, -a),
        (-b, a),
        (-b, -a),
    ]
}

/// Slides cells until they touch the top and the left.
fn in_the_corner(cells: Vec<Cell>) -> Vec<Cell> {
    let top = cells.iter().map(|cell| cell.0).min().unwrap();
    let left = cells.iter().map(|cell| cell.1).min().unwrap();
    cells
        .iter()
        .map(|(row, col)| (row - top, col - left))
        .collect()
}
