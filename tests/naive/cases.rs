//! Seeded small scopes, and the ways to put one to tourbook.

use fastrand::Rng;

use super::{Case, Cell};

const KNIGHT: &[(i32, i32)] = &[(1, 2)];
const PIECES: [&[(i32, i32)]; 10] = [
    KNIGHT,
    KNIGHT,
    KNIGHT,
    KNIGHT,
    &[(0, 1)],
    &[(1, 1)],
    &[(1, 3)],
    &[(0, 1), (1, 1)],
    &[(0, 1), (1, 2)],
    &[(0, 2), (1, 2)],
];

/// Scopes with all their tours. Every other one has a tour.
pub fn small_cases(seed: u64, how_many: usize) -> Vec<(Case, Vec<Vec<Cell>>)> {
    let (mut rng, mut cases) = (Rng::with_seed(seed), Vec::new());
    while cases.len() < how_many {
        let case = random_case(&mut rng);
        let cells = case.cells();
        let degrees = || cells.iter().map(|&cell| case.moves(cell).len());
        let is_costly = cells.len() > 22 || degrees().sum::<usize>() / 2 > cells.len() + 11;
        let is_dull = cells.len() < 8 || degrees().any(|degree| degree == 0);
        if is_costly || (is_dull && rng.u8(..20) > 0) {
            continue;
        }
        let tours = case.tours();
        if tours.is_empty() == (cases.len() % 2 == 1) {
            cases.push((case, tours));
        }
    }
    cases
}

fn random_case(rng: &mut Rng) -> Case {
    let mut case = Case::new(rng.i32(1..=6), rng.i32(1..=7));
    case.leaps = rng.choice(PIECES).unwrap().to_vec();
    case.wrap = ["cols", "rows", "both"].get(rng.usize(..9)).copied();
    case.closed = [true, false].get(rng.usize(..4)).copied();
    // Holes often come in opposite pairs, to leave the shape some symmetry.
    let is_paired = rng.bool();
    for _ in 0..rng.choice([0, 0, 1, 1, 2, 3, 5]).unwrap() {
        let (row, col) = rng.choice(case.cells()).unwrap();
        let opposite = (case.rows - 1 - row, case.cols - 1 - col);
        for hole in [Some((row, col)), is_paired.then_some(opposite)] {
            let cells = case.cells();
            case.holes
                .extend(hole.filter(|hole| cells.len() > 1 && cells.contains(hole)));
        }
    }
    let cells = case.cells();
    let mut sometimes = || cells.get(rng.usize(..4 * cells.len())).copied();
    (case.start, case.end) = (sometimes(), sometimes());
    case
}

impl Case {
    /// The scope keys that are not at their defaults, `board` first.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let holes: Vec<String> = self.holes.iter().map(|&hole| self.name(hole)).collect();
        let leaps: Vec<String> = self.leaps.iter().map(|(a, b)| format!("{a}:{b}")).collect();
        let keys = [
            ("board", Some(format!("{}x{}", self.rows, self.cols))),
            ("holes", (!holes.is_empty()).then(|| holes.join(","))),
            ("piece", (self.leaps != KNIGHT).then(|| leaps.join("+"))),
            ("wrap", self.wrap.map(String::from)),
            ("closed", self.closed.map(|closed| closed.to_string())),
            ("start", self.start.map(|cell| self.name(cell))),
            ("end", self.end.map(|cell| self.name(cell))),
        ];
        let given = keys
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        given.collect()
    }

    /// `board: "4x5", closed: "true"`, to go inside braces.
    pub fn yaml(&self) -> String {
        let keys = self.keys().into_iter();
        let entries: Vec<String> = keys
            .map(|(key, value)| format!("{key}: {value:?}"))
            .collect();
        entries.join(", ")
    }

    /// `4x5 --closed`.
    pub fn flags(&self) -> String {
        let flag = |(key, value): (&str, String)| match (key, value.as_str()) {
            ("board", _) => value,
            ("closed", "true") => "--closed".into(),
            ("closed", _) => "--not-closed".into(),
            _ => format!("--{key} {value}"),
        };
        let flags: Vec<String> = self.keys().into_iter().map(flag).collect();
        flags.join(" ")
    }

    /// The same scope in the library's terms.
    pub fn scope(&self) -> tourbook::Scope {
        use tourbook::{Board, Scope};

        let mut scope = Scope::new(Board::new(self.rows as u32, self.cols as u32).unwrap());
        for (key, value) in self.keys() {
            let board = scope.board().clone();
            let squares = value.split(',').map(|name| name.parse().unwrap());
            scope = match key {
                "holes" => Scope::new(board.with_holes(squares).unwrap()),
                "piece" => Scope::new(board.with_piece(value.parse().unwrap())),
                "wrap" => Scope::new(board.with_wrap(value.parse().unwrap())),
                "closed" => scope.with_closed(value.parse().unwrap()),
                "start" => scope.with_start(value.parse().unwrap()).unwrap(),
                "end" => scope.with_end(value.parse().unwrap()).unwrap(),
                _ => scope,
            };
        }
        scope
    }
}
