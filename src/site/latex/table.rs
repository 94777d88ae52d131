//! Tables that stay on the page: long cells wrap, and a table that is still too large is split.

use std::ops::Range;

use super::measure::{widest_word, width};

/// The room on a line of a table, and between two columns, in digits.
const LINE: f64 = 80.0;
const GAP: f64 = 2.4;
/// A table may be this much wider than the line, since `fitted` shrinks it.
const SLACK: f64 = 1.12;
/// No column of sentences is made narrower than this.
const NARROWEST: f64 = 14.0;
/// A table of more lines than the first is split into parts of at most the second.
const MOST_LINES: f64 = 36.0;
const LINES_IN_PART: f64 = 21.0;

/// The cells are LaTeX already.
pub struct Table {
    /// `l`, `c` or `r`, for each column.
    pub alignments: Vec<char>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

struct Column {
    index: usize,
    natural: f64,
    least: f64,
}

impl Table {
    pub fn latex(&self) -> String {
        let columns = Vec::from_iter((0..self.alignments.len()).map(|index| self.column(index)));
        let Some((first, rest)) = columns.split_first() else {
            return String::new();
        };
        // The first column names the rows, so each part repeats it.
        let mut parts = vec![vec![first]];
        for column in rest {
            let part = parts.last_mut().expect("there is a first part");
            let used: f64 = part.iter().map(|it| it.least + GAP).sum();
            match part.len() == 1 || used + column.least <= LINE * SLACK {
                true => part.push(column),
                false => parts.push(vec![first, column]),
            }
        }
        Vec::from_iter(parts.iter().map(|part| self.part(part))).join("\n")
    }

    fn column(&self, index: usize) -> Column {
        let cells = || (self.rows.iter().chain([&self.header])).map(|row| cell(row, index));
        let natural = cells().map(width).fold(0.0, f64::max);
        let word = cells().map(widest_word).fold(0.0, f64::max);
        let body = self.rows.iter().map(|row| width(cell(row, index)));
        let least = word.max(body.fold(0.0, f64::max).min(NARROWEST));
        Column {
            index,
            natural,
            least,
        }
    }

    fn part(&self, columns: &[&Column]) -> String {
        let widths = widths(columns);
        let lines = |row: &Vec<String>| {
            let cells = columns.iter().zip(&widths);
            let lines = cells.map(|(it, room)| (width(cell(row, it.index)) / room.max(1.0)).ceil());
            lines.fold(1.0, f64::max)
        };
        let heights = Vec::from_iter(self.rows.iter().map(lines));
        if heights.iter().any(|&lines| lines > MOST_LINES) {
            return self.as_paragraphs(columns);
        }
        let format = columns.iter().zip(&widths).map(|(column, &room)| {
            // Sentences that fit this line must still wrap in a journal's narrower one.
            let wraps = room < column.natural || column.natural > 2.5 * column.least.max(NARROWEST);
            match (wraps, self.alignments[column.index]) {
                (false, alignment) => alignment.to_string(),
                (true, alignment) => {
                    let setting = match alignment {
                        'c' => "centering",
                        'r' => "raggedleft",
                        _ => "raggedright",
                    };
                    let share = (room / LINE * 100.0).ceil() / 100.0;
                    format!(r">{{\{setting}\arraybackslash}}p{{{share}\linewidth}}")
                }
            }
        });
        let format = String::from_iter(format);
        let line = |row: &Vec<String>| {
            let cells = Vec::from_iter(columns.iter().map(|it| cell(row, it.index)));
            // A rule would take an opening bracket for its own.
            let guard = if cells[0].starts_with('(') { "{}" } else { "" };
            format!("  {guard}{} \\\\\n", cells.join(" & "))
        };
        let head = match self.header.iter().all(String::is_empty) {
            true => String::new(),
            false => line(&self.header) + "  \\midrule\n",
        };
        let tables = runs(&heights).into_iter().map(|run| {
            let body = String::from_iter(self.rows[run].iter().map(line));
            format!(
                "\\begin{{fitted}}\\small\n\\begin{{tabular}}{{{format}}}\n  \\toprule\n\
                {head}{body}  \\bottomrule\n\\end{{tabular}}\n\\end{{fitted}}"
            )
        });
        Vec::from_iter(tables).join("\n")
    }

    /// A row cannot be split between pages, and a paragraph can.
    fn as_paragraphs(&self, columns: &[&Column]) -> String {
        let cells = self.rows.iter().flat_map(|row| {
            columns.iter().map(move |it| {
                let (name, text) = (cell(&self.header, it.index), cell(row, it.index));
                format!("\\noindent\\textbf{{{name}}}\\quad {text}")
            })
        });
        Vec::from_iter(cells).join("\n\n")
    }
}

fn cell(row: &[String], index: usize) -> &str {
    row.get(index).map_or("", String::as_str)
}

/// Narrow columns keep their width, and the wide ones share what is left.
fn widths(columns: &[&Column]) -> Vec<f64> {
    let room = LINE - GAP * columns.len() as f64;
    let capped = |cap: f64| {
        columns
            .iter()
            .map(move |it| it.natural.min(cap.max(it.least)))
    };
    if capped(f64::MAX).sum::<f64>() <= room * SLACK {
        return capped(f64::MAX).collect();
    }
    let mut caps = (0..LINE as u32).rev().map(f64::from);
    let cap = caps.find(|&cap| capped(cap).sum::<f64>() <= room);
    capped(cap.unwrap_or(0.0)).collect()
}

/// The rows of each part of a table, given how many lines each row has.
fn runs(heights: &[f64]) -> Vec<Range<usize>> {
    let is_long = heights.iter().sum::<f64>() > MOST_LINES;
    let (mut runs, mut start, mut lines) = (Vec::new(), 0, 0.0);
    for (index, height) in heights.iter().enumerate() {
        if is_long && index > start && lines + height > LINES_IN_PART {
            runs.push(start..index);
            (start, lines) = (index, 0.0);
        }
        lines += height;
    }
    runs.push(start..heights.len());
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn latex(columns: usize, rows: usize, cell: &str) -> String {
        let row = |name: String| [vec![name], vec![cell.to_owned(); columns]].concat();
        let table = Table {
            alignments: vec!['r'; columns + 1],
            header: vec!["Head".into(); columns + 1],
            rows: (0..rows).map(|it| row(format!("row{it}"))).collect(),
        };
        table.latex()
    }

    #[test]
    fn a_small_table_is_a_plain_tabular() {
        let latex = latex(2, 1, "16");
        assert!(latex.contains("{tabular}{rrr}") && latex.contains("  row0 & 16 & 16 \\\\\n"));
    }

    #[test]
    fn long_numbers_are_split_among_tables_that_each_name_the_rows() {
        let latex = latex(7, 1, "13,267,364,410,532");
        assert_eq!(latex.matches("13,267,364,410,532").count(), 7);
        assert_eq!(latex.matches("row0").count(), 2);
    }

    #[test]
    fn sentences_wrap() {
        let latex = latex(2, 1, &"some words ".repeat(12));
        assert_eq!(latex.matches(r"\arraybackslash}p{").count(), 2);
        assert_eq!(latex.matches("row0").count(), 1);
    }

    #[test]
    fn a_long_table_repeats_its_header() {
        let latex = latex(1, 60, "1");
        assert_eq!(latex.matches("Head & Head").count(), 3);
        assert_eq!(latex.matches(" & 1 ").count(), 60);
    }
}
