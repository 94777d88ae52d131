//! Arguments as rows of steps, each drawn once on a page.

use super::model::{Argument, CaptionedPicture, StepsPerRow};
use super::picture::Picture;
use crate::evaluate::Illustration;
use crate::explain::Explanation;

/// The room for a row of steps, in their natural pixels, which pages shrink by up to two fifths.
const WIDE_ROW: u32 = 1300;
const MEDIUM_ROW: u32 = 920;
/// Any more would take coordinates under 7 pixels on a phone.
const NARROW_ROW: u32 = 510;
const MOST_ABREAST: usize = 4;

/// One picture in common is no reason to send a reader back.
const FEWEST_SHARED: usize = 2;

/// What a page has drawn so far, each with the id of its claim.
#[derive(Default)]
pub struct Drawn<'a> {
    arguments: Vec<(&'a Explanation, &'a str)>,
    illustrations: Vec<(&'a Illustration, &'a str)>,
}

/// What is left to draw of an argument, and the claim under which the rest of it is.
pub type Remainder<'a> = (Option<Argument>, Option<&'a str>);

impl<'a> Drawn<'a> {
    pub fn argument(&mut self, new: &'a Explanation, claim: &'a str, name: &str) -> Remainder<'a> {
        if let Some(&(_, earlier)) = self.arguments.iter().find(|(it, _)| *it == new) {
            return (None, Some(earlier));
        }
        self.arguments.push((new, claim));
        (Some(argument(new, name)), None)
    }

    pub fn illustration(
        &mut self,
        new: &'a Illustration,
        claim: &'a str,
        name: &str,
    ) -> Remainder<'a> {
        if let Some(&(_, earlier)) = self.illustrations.iter().find(|(it, _)| it.is_like(new)) {
            return (None, Some(earlier));
        }
        let steps = &new.explanation.steps;
        let opening = self.illustrations.iter().find_map(|&(it, earlier)| {
            let pairs = it.explanation.steps.iter().zip(steps);
            let shared = pairs.take_while(|(old, new)| old == new).count();
            ((FEWEST_SHARED..steps.len()).contains(&shared)).then_some((shared, earlier))
        });
        self.illustrations.push((new, claim));
        let (shared, earlier) = opening.unzip();
        let rest = Argument {
            is_illustration: true,
            ..from_step(&new.explanation, shared.unwrap_or(0), name)
        };
        (Some(rest), earlier)
    }
}

pub fn argument(explanation: &Explanation, name: &str) -> Argument {
    from_step(explanation, 0, name)
}

fn from_step(explanation: &Explanation, first: usize, name: &str) -> Argument {
    let steps: Vec<_> = (explanation.steps.iter().zip(1..).skip(first))
        .map(|(step, index)| CaptionedPicture {
            picture: Picture::sketch(format!("{name}.{index}"), &step.caption, &step.sketch),
            caption: step.caption.clone(),
        })
        .collect();
    let widths = steps.iter().map(|step| step.picture.width());
    let widest = widths.fold(1, u32::max);
    let abreast = |room: u32| evenly(steps.len(), (room / widest) as usize);
    Argument {
        title: explanation.title.clone(),
        purpose: explanation.purpose.clone(),
        conclusion: explanation.conclusion.clone(),
        is_illustration: false,
        widest,
        abreast: StepsPerRow {
            wide: abreast(WIDE_ROW),
            medium: abreast(MEDIUM_ROW),
            narrow: abreast(NARROW_ROW).min(2),
        },
        steps,
    }
}

/// The length of a row when steps are shared evenly among the fewest rows: two and two, not three and one.
fn evenly(steps: usize, fitting: usize) -> usize {
    let steps = steps.max(1);
    steps.div_ceil(steps.div_ceil(fitting.clamp(1, MOST_ABREAST)))
}
