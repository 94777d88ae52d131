//! Answers whose tokens do not stand in one stretch of the text.

use std::ops::Range;

use indexmap::IndexMap;

use super::lexer::{Blank, Key};
use super::tokens::{Break, Gap, Kind, Lead, Text, Token, lines_in, runs_in};

/// How many runs of data on a line are followed down the page.
const MOST_COLUMNS: usize = 5;
/// Fewer lines or numbers than this may be a size and a start.
const FEWEST: usize = 3;

/// Lines that have the same words, as a program prints them for each step.
pub struct Stream {
    pub tokens: Vec<Token>,
    /// Whether it is one passage of the text.
    pub is_unbroken: bool,
}

/// Adds tokens to a view as a line of their own.
fn push_line(view: &mut Vec<Token>, tokens: &[Token], breaks: Break) {
    let start = view.len();
    view.extend(tokens.iter().map(|&token| Token {
        gap: Gap {
            breaks: Break::None,
            ..token.gap
        },
        words: 0,
        ..token
    }));
    let breaks = if breaks == Break::Restart {
        breaks
    } else {
        Break::None
    };
    view[start].gap = Gap {
        breaks,
        is_new_line: true,
        ..Gap::default()
    };
}

/// The streams among the lines of some passages.
pub fn streams<'a>(text: &'a Text, passages: &[Range<usize>]) -> impl Iterator<Item = Stream> + 'a {
    let mut shapes: IndexMap<u64, Vec<&[Token]>> = IndexMap::new();
    for (line, shape) in &text.lines {
        let passage = passages.get(passages.partition_point(|it| it.end <= line.start));
        if passage.is_some_and(|it| it.start <= line.start) {
            shapes
                .entry(*shape)
                .or_default()
                .push(&text.tokens[line.clone()]);
        }
    }
    shapes
        .into_values()
        .filter(|lines| lines.len() >= FEWEST)
        .filter_map(|lines| {
            let is_unbroken = lines
                .iter()
                .flat_map(|line| line.iter())
                .skip(1)
                .all(|it| it.gap.breaks == Break::None);
            if is_unbroken && runs_in(lines[0]).count() == 1 {
                return None;
            }
            let mut tokens = Vec::new();
            for (index, line) in lines.iter().enumerate() {
                let start = tokens.len();
                push_line(&mut tokens, line, line[0].gap.breaks);
                // Where other words come between the lines than before, something else may start.
                let words =
                    |back: usize| index.checked_sub(back).map(|index| lines[index][0].words);
                tokens[start].gap.lines_between =
                    u8::from(index > 2 && words(0) != words(1) && words(1) == words(2));
            }
            Some(Stream {
                tokens,
                is_unbroken,
            })
        })
}

impl Stream {
    /// The first run of every line, then the second, and so on.
    pub fn columns(&self) -> impl Iterator<Item = Vec<Token>> {
        let count = lines_in(&self.tokens)
            .take(FEWEST)
            .map(|line| runs_in(line).count())
            .max();
        (0..count
            .filter(|&count| count > 1)
            .unwrap_or(0)
            .min(MOST_COLUMNS))
            .map(|index| {
                let mut column = Vec::new();
                for line in lines_in(&self.tokens) {
                    if let Some(run) = runs_in(line).nth(index) {
                        push_line(&mut column, run, line[0].gap.breaks);
                    }
                }
                column
            })
    }
}

/// MATLAB and R print a wide grid as several narrower ones, each under a heading.
pub fn slices<'a>(
    tokens: &'a [Token],
    passages: &[Range<usize>],
) -> impl Iterator<Item = Vec<Token>> + 'a {
    let bare = passages
        .iter()
        .map(|it| &tokens[it.clone()])
        .filter(|it| it.iter().all(|it| it.lead == Lead::None && !it.is_square()));
    let slices: Vec<Vec<&[Token]>> = bare.map(|it| lines_in(it).collect()).collect();
    let wholes = slices.chunk_by(|one, next| one.len() == next.len());
    let wholes = wholes
        .filter(|slices| slices.len() > 1 && slices[0].len() >= FEWEST)
        .map(|slices| {
            let mut view = Vec::new();
            for row in 0..slices[0].len() {
                let cells = slices.iter().flat_map(|slice| slice[row]);
                push_line(
                    &mut view,
                    &Vec::from_iter(cells.map(|&it| Token {
                        gap: Gap::default(),
                        ..it
                    })),
                    Break::None,
                );
            }
            view
        });
    Vec::from_iter(wholes).into_iter()
}

/// Grids of a given width that share their lines.
pub fn side_by_side(tokens: &[Token], cols: usize) -> Vec<Vec<Token>> {
    let width = lines_in(tokens).next().map_or(0, <[Token]>::len);
    if cols < FEWEST
        || width <= cols
        || !width.is_multiple_of(cols)
        || lines_in(tokens).any(|line| line.len() != width)
    {
        return Vec::new();
    }
    let mut grids = vec![Vec::new(); width / cols];
    for line in lines_in(tokens) {
        grids
            .iter_mut()
            .zip(line.chunks(cols))
            .for_each(|(grid, row)| push_line(grid, row, Break::None));
    }
    grids
}

/// A list of rows and a list of columns, as a program keeps them for plotting, and their lengths.
pub fn two_lists(tokens: &[Token]) -> impl Iterator<Item = (Vec<Token>, [usize; 2])> {
    let starts_list = |token: &Token| {
        token.axis.is_some()
            || token.words != 0
            || token.number().is_none()
            || token.gap.closing_brackets > 0
    };
    let lists = tokens
        .chunk_by(move |_, next| !starts_list(next))
        .filter(|it| it.len() > FEWEST);
    lists
        .clone()
        .zip(lists.skip(1))
        .filter_map(|(first, second)| {
            // An `x` with no `=` after it looks like a hole.
            let is_x = first[0].kind == Kind::Blank(Blank::Hole);
            let (axis, first) = (
                if is_x { Some(Key::X) } else { first[0].axis },
                &first[usize::from(is_x)..],
            );
            let key = second[0].axis?;
            let square = |(&one, other): (&Token, &Token)| {
                let kind = Token { axis, ..one }.paired_with(key, other.number()?)?;
                Some(Token {
                    kind,
                    gap: Gap::default(),
                    ..*other
                })
            };
            let mut view: Vec<Token> = first
                .iter()
                .zip(second)
                .map(square)
                .collect::<Option<_>>()?;
            (view[0].line, view[0].column) = first[0].place();
            Some((view, [first.len(), second.len()]))
        })
}
