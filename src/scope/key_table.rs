//! Each scope key, declared once. Flags, YAML, the schema, the cache and certificates follow the table.

use super::rules::dominoes;
use super::{Closed, Scope};
use crate::board::{Board, Square, Wrap};
use crate::expression::Expression;
use crate::mistake::{Mistake, keyword};
use crate::tour::{Magic, Symmetric};
use crate::words;

/// A scope key.
pub struct Key {
    pub name: &'static str,
    pub form: Form,
    /// What `--help` calls its value, and says of it.
    pub flag: (&'static str, &'static str),
    /// What the schema says of it, and the values that editors offer.
    pub schema: (&'static str, &'static str),
    /// Narrows a scope, whose board is complete if this is not a key of the board.
    pub(super) read: fn(&str, &mut Scope) -> Result<(), Mistake>,
    /// The text that reads back as the scope's value, unless that is the default. Kept answers are
    /// filed under it.
    pub(super) write: fn(&Scope) -> Option<String>,
}

/// How a key's value may be written, other than as one text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    /// In YAML, a list of rows or a board's id. It is no flag.
    Board,
    /// A flag with no value, or this one that denies it. A boolean in a certificate.
    Truth(&'static str),
    /// A flag that may be repeated, a list in YAML or a certificate, or `none` in YAML.
    List,
    /// In YAML, a list of the parts that this separates.
    Parts(&'static str),
    /// In YAML, a map from steps or a list of rows.
    Steps,
}

/// Takes groups of keys, each as a field of `ScopeKeys`, a name, and the rest of its `Key`.
macro_rules! declare {
    ($($group:ident [$($field:ident $name:literal { $($rest:tt)* })*])*) => {
        $(
            /// Names, with spaces between them.
            pub const $group: &str = concat!($($name, " "),*).trim_ascii_end();
        )*
        pub const KEYS: &[Key] = &[$($(Key { name: $name, $($rest)* },)*)*];

        /// The scope keys as they were typed. Lists are joined by commas.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct ScopeKeys {
            $($(pub $field: Option<String>,)*)*
        }

        impl ScopeKeys {
            /// Asks for the text of each key, in the table's order.
            pub fn from_fn(text: impl FnMut(&'static Key) -> Option<String>) -> Self {
                let mut texts = KEYS.iter().map(text);
                Self { $($($field: texts.next().flatten(),)*)* }
            }

            /// The keys that have a text, in the table's order.
            pub fn given(&self) -> impl Iterator<Item = (&'static Key, &str)> + Clone {
                let texts = KEYS.iter().zip([$($(&self.$field,)*)*]);
                texts.filter_map(|(key, text)| Some((key, text.as_deref()?)))
            }
        }
    };
}

declare! { BOARD_KEYS [
    board "board" {
        form: Form::Board,
        flag: ("", ""),
        schema: ("Rows by columns, a family such as 4xN or MxN, a board's id, or a picture of . and X.", "8x8 4xN MxN"),
        // The shape is settled first, since it may be inferred or be one of a family.
        read: |_, _| Ok(()),
        write: |it| Some(it.board.typed_size()),
    }
    holes "holes" {
        form: Form::List,
        flag: ("SQUARES", "Squares to remove, such as a1,h8"),
        schema: ("Squares to remove.", ""),
        read: |text, it| holed(text, &it.board).map(|board| it.board = board),
        write: |it| joined(it.board.holes().iter(), ", "),
    }
    piece "piece" {
        form: Form::Parts("+"),
        flag: ("PIECE", "knight, camel, zebra, giraffe, wazir, ferz, king, fiveleaper, or leaps such as 0:3+2:2. \
            Of several, as in knight,camel, any may be used at each step"),
        schema: ("A name, or leaps such as 1:4 or 0:3+2:2. Any of them may be used at each step.",
            "knight camel zebra giraffe wazir ferz king fiveleaper"),
        read: |text, it| text.parse().map(|piece| it.board = it.board.clone().with_piece(piece)),
        write: |it| (!it.board.piece().is_knight()).then(|| it.board.piece().to_string()),
    }
    wrap "wrap" {
        form: Form::Text,
        flag: ("EDGES", "Join edges: cols (left meets right), rows or both"),
        schema: ("Which edges are joined.", "cols rows both"),
        read: |text, it| text.parse().map(|wrap| it.board = it.board.clone().with_wrap(wrap)),
        write: |it| (it.board.wrap() != Wrap::Flat).then(|| it.board.wrap().to_string()),
    }
] TOUR_KEYS [
    closed "closed" {
        form: Form::Truth("not-closed"),
        flag: ("", "Only tours that end one move from their start"),
        schema: ("Whether the tour must close (true), must not (false), or may (either).", "true false either"),
        read: |text, it| text.parse().map(|closed| it.closed = closed),
        write: |it| (it.closed != Closed::Either).then(|| it.closed.admits(true).to_string()),
    }
    start "start" {
        form: Form::Text,
        flag: ("SQUARE", "The square of the first step"),
        schema: ("The square of the first step.", ""),
        read: |text, it| it.board.square(text).map(|start| it.start = Some(start)),
        write: |it| it.start.map(|square| square.to_string()),
    }
    end "end" {
        form: Form::Text,
        flag: ("SQUARE", "The square of the last step"),
        schema: ("The square of the last step.", ""),
        read: |text, it| it.board.square(text).map(|end| it.end = Some(end)),
        write: |it| it.end.map(|square| square.to_string()),
    }
    clues "clues" {
        form: Form::Steps,
        flag: ("STEPS", "Steps that are given, such as 1:a1,20:e4"),
        schema: ("Steps that are given, as a map from steps to squares or as a grid.", ""),
        read: |text, it| clues(text, &it.board).map(|clues| it.rules.clues = clues),
        write: |it| {
            let clue = |(step, square): &(u32, Square)| format!("{step}: {square}");
            joined(it.rules.clues.iter().map(clue), ", ")
        },
    }
    symmetry "symmetry" {
        form: Form::Text,
        flag: ("KIND", "The drawn line must have half-turn, quarter-turn or mirror symmetry, or none"),
        schema: ("A motion that maps the drawn line to itself, or none. A half-turn includes quarter-turns.",
            "half-turn quarter-turn mirror none"),
        read: |text, it| {
            it.rules.is_asymmetric = text.trim().eq_ignore_ascii_case("none");
            let kind = (!it.rules.is_asymmetric).then(|| symmetric(text, &it.board));
            kind.transpose().map(|kind| it.rules.symmetry = kind)
        },
        write: |it| match it.rules.is_asymmetric {
            true => Some("none".into()),
            false => it.rules.symmetry.map(|kind| kind.to_string()),
        },
    }
    magic "magic" {
        form: Form::Text,
        flag: ("KIND", "Lines that must add up alike: rows, cols, semi, full or quadrants"),
        schema: ("Which lines share a sum.", "rows cols semi full quadrants"),
        read: |text, it| magic(text, &it.board).map(|magic| it.rules.magic = Some(magic)),
        write: |it| it.rules.magic.map(|magic| magic.to_string()),
    }
    pairs "pairs" {
        form: Form::Parts(", "),
        flag: ("SUMS", "What each upright domino may add up to, such as 49/81"),
        schema: ("What the two steps of an upright domino may add up to, such as 49/81.", ""),
        read: |text, it| sums(text, &it.board).map(|sums| it.rules.pairs = sums),
        write: |it| joined(it.rules.pairs.iter(), "/"),
    }
    rule "rule" {
        form: Form::Text,
        flag: ("RULE", "A rule that every move must follow: warnsdorff"),
        schema: ("A rule that every move follows.", "warnsdorff"),
        read: |text, it| keyword(text, "a rule", &[("warnsdorff", ())]).map(|()| it.rules.is_warnsdorff = true),
        write: |it| it.rules.is_warnsdorff.then(|| "warnsdorff".into()),
    }
    filter "where" {
        form: Form::Text,
        flag: ("EXPRESSION", "An expression that must be true of the tour, such as \"step(3).col == 3\""),
        schema: ("An expression that is true of the tour.", ""),
        read: |text, it| Expression::parse(text, true, &[]).map(|test| it.rules.filter = Some(test)),
        write: |it| it.rules.filter.as_ref().map(|test| test.text().into()),
    }
    links "links" {
        form: Form::List,
        flag: ("MOVES", "Moves that the tour must use, either way round, such as a2-c1,b1-d2"),
        schema: ("Moves that the tour uses, either way round, such as a2-c1, b1-d2.", ""),
        read: |text, it| links(text, &it.board).map(|links| it.rules.links = links),
        write: |it| joined(it.rules.link_names(), ", "),
    }
]}

impl Key {
    pub fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }

    /// The name of the flag that gives it a text.
    pub fn flag_name(&self, text: &str) -> &'static str {
        match (self.form, text) {
            (Form::Truth(denial), "false") => denial,
            _ => self.name,
        }
    }

    pub fn is_of_board(&self) -> bool {
        words::among(BOARD_KEYS, self.name)
    }
}

fn joined(items: impl Iterator<Item = impl ToString>, joint: &str) -> Option<String> {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| items.join(joint))
}

fn holed(text: &str, board: &Board) -> Result<Board, Mistake> {
    let holes: Result<Vec<_>, _> = words::items(text).map(|name| board.locate(name)).collect();
    board.clone().with_holes(holes?)
}

fn symmetric(text: &str, board: &Board) -> Result<Symmetric, Mistake> {
    let kind: Symmetric = text.parse()?;
    if kind.motions(board).is_empty() {
        return Err(Mistake::new(format!(
            "this {} board has no {kind} symmetry itself",
            board.size()
        ))
        .with_hint("choose one that its shape has"));
    }
    Ok(kind)
}

fn magic(text: &str, board: &Board) -> Result<Magic, Mistake> {
    (text.parse()).and_then(|magic: Magic| magic.suits(board).map(|()| magic))
}

/// From `a2-c1, b1-d2`. A chain such as `a1-b3-c5` is each of its moves.
fn links(text: &str, board: &Board) -> Result<Vec<[Square; 2]>, Mistake> {
    let text = Vec::from_iter(text.split(['-', '–', '—']).map(str::trim)).join("-");
    let mut links = Vec::new();
    for chain in words::items(&text) {
        // Not `r1c1`, which would move with the size of a family's board.
        let squares = chain
            .split('-')
            .map(str::parse)
            .collect::<Result<Vec<Square>, _>>();
        let squares = squares.ok().filter(|it| it.len() > 1).ok_or_else(|| {
            Mistake::new(format!("`{chain}` is not a link"))
                .with_hint("join two squares, named by file and rank, as in `a2-c1`")
        })?;
        for pair in squares.windows(2) {
            let (from, to) = (board.require(pair[0])?, board.require(pair[1])?);
            if !board.is_move(from, to) {
                let (piece, reached) = (board.piece().noun(), words::list(board.moves(from), "or"));
                let hint = match reached.is_empty() {
                    true => format!("{from} has no moves"),
                    false => format!("from {from} it reaches {reached}"),
                };
                return Err(
                    Mistake::new(format!("{from}-{to} is not a {piece}'s move")).with_hint(hint)
                );
            }
            links.push([from.min(to), from.max(to)]);
        }
    }
    links.sort_unstable();
    links.dedup();
    Ok(links)
}

fn whole_number(text: &str, what: &str) -> Result<u32, Mistake> {
    text.parse().map_err(|_| {
        Mistake::new(format!("`{text}` is not {what}")).with_hint("write a whole number")
    })
}

fn sums(text: &str, board: &Board) -> Result<Vec<u32>, Mistake> {
    // Keys are also tried on the largest board there is, which is too large to go through.
    let is_plain = board.holes().is_empty() && board.rows().is_multiple_of(2);
    let whole = dominoes(board).filter(|[_, lower]| board.contains(*lower));
    if !is_plain && 2 * whole.count() != board.square_count() {
        return Err(Mistake::new("upright dominoes do not cover this board")
            .with_hint("`pairs` needs an even number of rows, and no half dominoes"));
    }
    let mut sums: Vec<u32> = words::items(&text.replace('/', ","))
        .map(|sum| whole_number(sum, "a sum"))
        .collect::<Result<_, _>>()?;
    sums.sort_unstable();
    sums.dedup();
    if sums.is_empty() {
        return Err(Mistake::new("`pairs` has no sum").with_hint("write `49/81` or `65`"));
    }
    Ok(sums)
}

type Clues = Vec<(u32, Square)>;

fn clue_list(text: &str, board: &Board) -> Result<Clues, Mistake> {
    let text = text.replace([':', '=', '{', '}'], " ");
    let items: Vec<&str> = words::items(&text).collect();
    let clue = |pair: &[&str]| {
        Ok((
            whole_number(pair[0], "a step")?,
            board.square(pair.get(1).unwrap_or(&""))?,
        ))
    };
    items.chunks(2).map(clue).collect()
}

fn clue_grid(text: &str, board: &Board) -> Result<Clues, Mistake> {
    let text = text.replace('|', " ");
    let rows = text
        .split(['\n', '/'])
        .map(|row| words::items(row).collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows.filter(|row| !row.is_empty()).collect();
    if rows.len() != board.rows() as usize
        || rows.iter().any(|row| row.len() != board.cols() as usize)
    {
        let hint =
            "give every cell, with `.` for a blank, or list the clues as in `{1: a1, 20: e4}`";
        return Err(
            Mistake::new(format!("the grid of clues is not {}", board.size())).with_hint(hint),
        );
    }
    let cells = (0..).zip(rows).flat_map(|(row, cells)| {
        (0..)
            .zip(cells)
            .map(move |(col, cell)| (board.at(row, col), cell))
    });
    let given = cells.filter(|(_, cell)| !cell.chars().all(|mark| ".-_Xx·".contains(mark)));
    given
        .map(|(square, cell)| Ok((whole_number(cell, "a step")?, board.require(square)?)))
        .collect()
}

/// Whether clues are a grid, which fixes the size of the board.
pub(super) fn is_grid(clues: &str) -> bool {
    !clues.contains([':', '='])
}

/// From `1: a1, 20: e4`, or a grid with `.` for a blank.
fn clues(text: &str, board: &Board) -> Result<Clues, Mistake> {
    let read = if is_grid(text) { clue_grid } else { clue_list };
    let mut clues = read(text, board)?;
    let last = board.square_count() as u32;
    if let Some((step, _)) = clues.iter().find(|(step, _)| !(1..=last).contains(step)) {
        return Err(
            Mistake::new(format!("a tour of this board has no step {step}"))
                .with_hint(format!("its steps run from 1 to {last}")),
        );
    }
    clues.sort_unstable();
    clues.dedup();
    Ok(clues)
}
