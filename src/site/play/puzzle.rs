//! What a page needs to take a puzzle's answer, and to have the engine mark it.

use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_64;

use super::MOST_SQUARES;
use super::shape::Shape;
use crate::book::Task;
use crate::engine::key::PuzzleKey;
use crate::evaluate;
use crate::grade::WrittenValue;
use crate::proof::WrittenScope;
use crate::scope::{Closed, Scope};
use crate::site::plan::SitePlan;
use crate::value::Value;

/// `Question` in `templates/scripts/answer.js`, or why the page marks no answer.
/// `label` starts the answer, if the puzzle is a part.
pub fn question(plan: &SitePlan, id: &str, label: Option<&str>) -> Result<Json, &'static str> {
    let item = &plan.book.puzzles[id];
    let (key, asked, is_one_line) = match &item.task {
        Task::Tour(_) if item.vary.is_some() => {
            return Err("This page does not mark the answer, since that depends on the sheet.");
        }
        Task::Tour(scope) => {
            let key = PuzzleKey::Tour {
                scope: Box::new(WrittenScope::of(scope)),
                allow_stuck: item.marking.allows_stuck,
            };
            (key, "", false)
        }
        Task::Value { claim } => {
            let (claim, result) = (plan.book.claims.get(claim))
                .zip(plan.results.claims.get(claim))
                .ok_or("This page does not mark the answer, since that is not published.")?;
            let expected = evaluate::expected(&claim.assertion, result, item.marking.points)
                .ok_or("This page does not mark the answer, since its claim is not proved.")?;
            let key = PuzzleKey::Value(Box::new(WrittenValue::of(&expected)));
            // Different questions may have the same key.
            let asked = plan.results.questions[id].question.as_str();
            (key, asked, !matches!(expected.value, Value::Table(_)))
        }
        Task::Parts(_) => unreachable!("each part is a question of its own"),
    };
    let key = json!(key);
    // Readers' work is saved under this, so a new title keeps it and a new question does not.
    let name = format!("{id} {:016x}", xxh3_64(format!("{key}{asked}").as_bytes()));
    Ok(json!({"key": key, "name": name, "label": label, "isOneLine": is_one_line}))
}

/// `Task` in `templates/scripts/numbering.js`. Nothing if the board is too large to click on.
pub fn task(scope: &Scope, question: &Json) -> Option<String> {
    let board = scope.board();
    if board.cell_count() > MOST_SQUARES {
        return None;
    }
    let ends = [(1, scope.start), (board.square_count() as u32, scope.end)];
    let ends = (ends.into_iter()).filter_map(|(step, square)| Some((step, square?)));
    let given = ends.chain(scope.rules.clues.iter().copied());
    let data = json!({
        "shape": Shape::with_moves(board),
        "given": Vec::from_iter(given.map(|(step, square)| (step, board.cell(square)))),
        "isLoop": scope.closed == Closed::Yes,
        "question": question,
    });
    Some(data.to_string())
}
