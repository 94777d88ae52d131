//! The grading that the library offers.

use super::{AnswerKey, Mark, Rules, Verdict};
use crate::mistake::Mistake;
use crate::scope::Scope;
use crate::tour::Tour;

/// What an answer turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// It is this tour of the scope.
    Correct(Tour),
    /// It was read, and this is its first fault.
    Wrong(Mistake),
    /// It could not be read. This says nothing about whether it is right.
    Unreadable(Mistake),
}

/// Reads each answer in a text, in any notation that the command reads, and compares it with a scope.
///
/// There is always at least one grade.
///
/// ```
/// use tourbook::{Closed, Grade, Scope, grade};
///
/// let (scope, answer) = (Scope::new("3x4".parse()?), "1 4 7 10\n12 9 2 5\n3 6 11 8");
/// assert!(matches!(grade(&scope, answer)[..], [Grade::Correct(_)]));
/// assert!(matches!(grade(&scope.with_closed(Closed::Yes), answer)[..], [Grade::Wrong(_)]));
/// # Ok::<(), tourbook::Mistake>(())
/// ```
pub fn grade(scope: &Scope, text: &str) -> Vec<Grade> {
    let question = AnswerKey::Tour(Box::new(Rules::of_scope(scope.clone(), None)));
    let grade = |mut mark: Mark| match mark.verdict {
        Verdict::Correct => Grade::Correct(mark.tour.expect("a correct answer is a tour")),
        Verdict::Wrong => Grade::Wrong(mark.remarks.swap_remove(0).mistake),
        Verdict::Unreadable => Grade::Unreadable(mark.remarks.swap_remove(0).mistake),
    };
    question.grade(text).into_iter().map(grade).collect()
}
