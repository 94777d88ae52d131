//! Prints a sequence of cells in a random layout, as people and programs do.

use fastrand::Rng;

/// Row and column from 0 at the top left.
pub type Cell = (usize, usize);

pub struct Printer<'a> {
    pub random: &'a mut Rng,
    pub rows: usize,
    pub cols: usize,
}

impl Printer<'_> {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// A grid can show only cells that differ.
    pub fn print(&mut self, cells: &[Cell], may_be_grid: bool) -> String {
        match self.random.u8(..10) {
            0..4 if may_be_grid => self.grid(cells),
            4 => self.trace(cells),
            5 if self.random.bool() => self.two_lists(cells),
            _ => self.list(cells),
        }
    }

    pub fn name(&self, (row, col): Cell) -> String {
        format!("{}{}", file(col), self.rows - row)
    }

    /// A line for each step, and perhaps other lines between them.
    pub fn trace(&mut self, cells: &[Cell]) -> String {
        let line = self.pick(&[
            "Move {n}: knight jumps to {name}",
            "step {n} -> ({row}, {col})",
            "Visiting ({row},{col}) with {exits} exits",
            "[DEBUG] depth={n} square={name} degree={exits}",
            "The knight is now on row {row}, column {col}.",
            "{n}\t{row}\t{col}",
            "| {n} | {name} |",
            "{n}. {name}   ({exits} onward moves)",
        ]);
        let between = self.pick(&["", "", "", "\n", "  candidates left: {exits}\n", "ok\n"]);
        let step = |(n, &cell): (usize, &Cell)| {
            (format!("{line}\n{between}").replace("{n}", &n.to_string()))
                .replace("{name}", &self.name(cell))
                .replace("{row}", &cell.0.to_string())
                .replace("{col}", &cell.1.to_string())
                .replace("{exits}", &(n * 7 % 5).to_string())
        };
        (1..).zip(cells).map(step).collect()
    }

    fn two_lists(&mut self, cells: &[Cell]) -> String {
        let (rows, cols): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
        format!("rows = {rows:?}\ncols = {cols:?}")
    }

    pub fn grid(&mut self, cells: &[Cell]) -> String {
        let (origin, is_padded) = (self.random.usize(..2), self.random.bool());
        let empty = self.pick(&[".", "-", "-1", "__"]);
        let mut grid = vec![vec![format!("{empty:>3}"); self.cols]; self.rows];
        for (step, &(row, col)) in (origin..).zip(cells) {
            grid[row][col] = if is_padded {
                format!("{step:03}")
            } else {
                format!("{step:3}")
            };
        }
        // What opens a row, parts its cells and closes it; what parts the rows; what wraps them.
        let (open, comma, close, between, wrap) = self.pick(&[
            ("", " ", "", "\n", ("", "")),
            ("", ",", "", "\n", ("", "")),
            ("", ";", ";", "\n", ("", "")),
            ("", "\t", "", "\n", ("", "")),
            (
                "|",
                " |",
                " |",
                "\n+----+----+\n",
                ("+----+----+\n", "\n+----+----+"),
            ),
            (
                "│",
                "│",
                "│",
                "\n├───┼───┤\n",
                ("┌───┬───┐\n", "\n└───┴───┘"),
            ),
            (
                "",
                " & ",
                " \\\\",
                "\n",
                ("\\begin{matrix}\n", "\n\\end{matrix}"),
            ),
            (
                "[",
                ",",
                "]",
                ", ",
                ("{\"size\": 8, \"grid\": [", "], \"ms\": 12}"),
            ),
            ("[\n", ",\n", "\n]", ",\n", ("[\n", "\n]")),
            ("[", ",", "]", ",\n       ", ("array([", "], dtype=int64)")),
            ("(", " ", ")", "\n", ("#2A(", ")")),
            ("", " ", "", "; ", ("A = [", "]")),
        ]);
        let is_labelled = between == "\n" && wrap.0.is_empty() && self.random.bool();
        let (on_left, on_right) = (
            is_labelled && self.random.bool(),
            is_labelled && self.random.bool(),
        );
        let line = |(row, cells): (usize, &Vec<String>)| {
            let label = |is_shown: bool| is_shown.then(|| format!("{:3}", self.rows - row));
            let cells: Vec<String> = label(on_left)
                .into_iter()
                .chain(cells.clone())
                .chain(label(on_right))
                .collect();
            format!("{open}{}{close}", cells.join(comma))
        };
        let text = grid
            .iter()
            .enumerate()
            .map(line)
            .collect::<Vec<_>>()
            .join(between);
        let files: String = (0..self.cols)
            .map(|col| format!("{comma}  {}", file(col)))
            .collect();
        match (is_labelled, self.random.bool()) {
            (true, true) => format!("{files}\n{text}"),
            (true, false) => format!("{text}\n{files}"),
            _ => format!("{}{text}{}", wrap.0, wrap.1),
        }
    }

    fn list(&mut self, cells: &[Cell]) -> String {
        let origin = self.random.usize(..2);
        let style = self.random.u8(..11);
        let name = |&(row, col): &Cell| {
            let (square, (r, c)) = (
                format!("{}{}", file(col), self.rows - row),
                (row + origin, col + origin),
            );
            match style {
                0 | 1 => square,
                2 => square.to_uppercase(),
                3 => format!("N{square}"),
                4 => format!("♘{square}"),
                5 => format!("r{}c{}", row + 1, col + 1),
                6 => format!("({r}, {c})"),
                7 => format!("[{r},{c}]"),
                8 => format!("{r} {c}"),
                9 => format!("{{\"col\": {c}, \"row\": {r}}}"),
                _ => format!("{}", row * self.cols + col + origin),
            }
        };
        let mut items: Vec<String> = cells.iter().map(name).collect();
        if style < 3 && self.random.u8(..4) == 0 {
            return items.join(self.pick(&["", "-"]));
        }
        if self.random.u8(..4) == 0 {
            let arrow = self.pick(&[" -> ", " to ", " - "]);
            items = items.windows(2).map(|pair| pair.join(arrow)).collect();
        }
        let number = self.pick(&["", "", "{}. ", "{}: ", "{}) ", "Move {}: "]);
        let items: Vec<String> = (1..)
            .zip(items)
            .map(|(step, item)| number.replace("{}", &step.to_string()) + &item)
            .collect();
        let (comma, to_a_line) = (
            self.pick(&[" ", ", ", " -> ", " → ", "; "]),
            self.pick(&[1, 7, 1000]),
        );
        let lines: Vec<String> = items
            .chunks(to_a_line)
            .map(|line| line.join(comma))
            .collect();
        format!("{}{}", self.pick(&["", "", "path = "]), lines.join("\n"))
    }
}

fn file(col: usize) -> char {
    char::from(b'a' + col as u8)
}
