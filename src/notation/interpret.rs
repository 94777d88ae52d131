//! The best that can be made of one stretch of tokens.

use super::reading::{Attempt, best};
use super::setting::{Form, Setting};
use super::tokens::{Text, Token};
use super::{grid, list, margins};
use crate::mistake::Mistake;

pub fn interpret(tokens: &[Token], text: &Text, setting: &Setting) -> Attempt {
    let complaint = |message, hint| {
        Err((
            tokens[0].line as usize,
            Mistake::new(message).with_hint(hint),
        ))
    };
    let best = if !tokens.iter().any(Token::is_square) {
        let undecorated = margins::without_decoration(tokens);
        let ways = undecorated.as_deref().into_iter().chain([tokens]);
        best(ways.flat_map(|tokens| of_numbers(tokens, text, setting)))
    } else if setting.form == Form::Grid {
        return complaint(
            "this is a list of squares, not a grid",
            "use `moves` for a list",
        );
    } else {
        best(list::of_squares(tokens, setting))
    };
    best.unwrap_or_else(|| {
        complaint(
            "this is not a tour in a notation that fits here",
            "give a grid of step numbers, or a list of squares",
        )
    })
}

/// The likelier kind of reading comes first, and each is made only when it is asked for.
fn of_numbers<'a>(
    tokens: &'a [Token],
    text: &'a Text,
    setting: &'a Setting,
) -> impl Iterator<Item = Attempt> + 'a {
    let is_paired = list::is_paired(tokens);
    let forms = if is_paired {
        [Form::List, Form::Grid]
    } else {
        [Form::Grid, Form::List]
    };
    let forms = forms
        .into_iter()
        .filter(|&form| [Form::Any, form].contains(&setting.form));
    forms.flat_map(move |form| -> Box<dyn Iterator<Item = Attempt>> {
        match form {
            Form::Grid => Box::new(grid::readings(tokens, &text.file_labels, setting)),
            _ => Box::new(list::of_numbers(tokens, is_paired, setting)),
        }
    })
}
