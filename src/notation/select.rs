//! Which tokens of a line are data, and which only stand near it.

use super::tokens::{Kind, Token, Tokens};

/// A title names a square or two, and a log line has a number or two.
pub const FEW: usize = 2;
/// A run of this many numbers is data, whatever else is on its line.
const LONG_RUN: usize = 8;

/// Keeps only the data of the line that starts at `first`, and says whether that is squares.
pub fn select(tokens: &mut Tokens, first: usize) -> bool {
    let Tokens { all, asides, .. } = tokens;
    let line = &mut all[first..];
    mark_move_numbers(line);
    let squares = line.iter().filter(|token| token.is_square()).count();
    let numbers = line.iter().filter_map(Token::number).count();
    let has_squares = squares > FEW || (squares > 0 && numbers <= FEW * squares);
    let counts = |token: &Token| {
        if has_squares {
            token.is_square()
        } else {
            token.number().is_some()
        }
    };
    if !has_squares {
        // Among numbers, something like `r1` is the name of a row.
        for index in 1..line.len() {
            line[index].follows_word |= line[index - 1].is_square();
        }
    }
    let sizes: Vec<usize> = runs(line)
        .map(|run| run.iter().filter(|token| counts(token)).count())
        .collect();
    let longest = (0..sizes.len()).max_by_key(|&run| sizes[run]).unwrap_or(0);
    let is_aside = |others: &[usize]| others.iter().sum::<usize>() <= FEW;
    let mut named = line.iter().filter(|token| token.is_square());
    let names_start = named
        .next()
        .zip(named.next())
        .is_some_and(|(first, second)| first.is_start && first.kind != second.kind);
    let has_only_asides = !names_start
        && has_squares
        && sizes[longest] > FEW
        && is_aside(&sizes[..longest])
        && is_aside(&sizes[longest + 1..]);
    let is_kept = |run: usize| {
        run == longest
            || if has_squares {
                !has_only_asides
            } else {
                sizes[run] >= LONG_RUN
            }
    };
    let (mut run, mut kept) = (0, first);
    for index in first..all.len() {
        let mut token = all[index];
        run += usize::from(token.follows_word && index > first);
        if is_kept(run) && (has_squares || !token.is_square()) {
            token.gap.has_prose |= token.follows_word && kept > first && sizes[run] >= LONG_RUN;
            all[kept] = token;
            kept += 1;
        } else if let (Kind::Name(square), true) = (token.kind, has_squares) {
            asides.push(square);
        }
    }
    all.truncate(kept);
    has_squares
}

fn runs(line: &[Token]) -> impl Iterator<Item = &[Token]> {
    line.chunk_by(|_, next| !next.follows_word)
}

/// `12.` is a move number where data that has no full stop follows it.
fn mark_move_numbers(line: &mut [Token]) {
    let last_plain = line
        .iter()
        .rposition(|token| token.is_data() && !token.is_dotted);
    for token in &mut line[..last_plain.unwrap_or(0)] {
        if let (Kind::Number(number), true) = (token.kind, token.is_dotted) {
            token.kind = Kind::Label(number);
        }
    }
}
