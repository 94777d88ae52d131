//! A tour as an animated GIF, with a frame for each step.

use std::borrow::Cow;
use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::scene::check_pixels;
use super::{Figure, Scene};
use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;
use crate::words;

const MOST_FRAMES: usize = 2000;
/// Times are in hundredths of a second. Browsers slow down frames that are much shorter than this.
const SHORTEST_STEP: usize = 3;
const LONGEST_STEP: usize = 40;
const USUAL_WHOLE: usize = 1600;
const FINAL_PAUSE: u16 = 300;
/// The colour index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

type Rgb = [u8; 3];

/// A figure that is known to make a GIF within the limits.
pub struct Animation<'a> {
    figure: &'a Figure,
    title: &'a str,
    /// The `upto` of each frame.
    steps: Vec<Option<u32>>,
    /// The last frame, which every other is laid out like.
    whole: Scene,
}

impl<'a> Animation<'a> {
    pub fn new(figure: &'a Figure, title: &'a str) -> Result<Self, Mistake> {
        let Figure { content, design } = figure;
        let has_steps = design.shows_tour() && !design.is_cut_out && content.explanation.is_none();
        let path = content.path.as_ref().filter(|_| has_steps).ok_or_else(|| {
            Mistake::new("this picture has no steps to animate").with_hint(
                "draw a tour with the overlay `path` or `numbers`, or write an `.svg` or `.png`",
            )
        })?;
        let numbers = (0..design.length_shown(path)).map(|index| path.number(index));
        let mut steps = Vec::from_iter(numbers.filter(|&step| design.shows_step(step)).map(Some));
        steps.dedup();
        // The last frame is the still picture, which may also show the squares that were missed.
        steps.pop();
        steps.push(design.upto);
        if steps.len() > MOST_FRAMES {
            let count = words::grouped(steps.len());
            let message = format!("{count} steps are past the limit of 2,000 frames on an image");
            return Err(Mistake::new(message).with_hint("stop sooner, as with `--upto 2000`"));
        }
        let whole = figure.scene_with_legend(title);
        let (width, height) = whole.size();
        check_pixels(width.into(), height.into())?;
        if width.max(height) > u16::MAX.into() {
            let message = "this picture is past the limit of 65,535 pixels on a side of a GIF";
            return Err(Mistake::new(message).with_hint("give a smaller `size`"));
        }
        Ok(Self {
            figure,
            title,
            steps,
            whole,
        })
    }

    pub fn size(&self) -> (u32, u32) {
        self.whole.size()
    }

    pub fn gif(&self, meter: &Meter) -> Result<Vec<u8>, Stop> {
        let (width, height) = self.size();
        let frame_bytes = 4 * u64::from(width) * u64::from(height);
        // Beside a batch, there are the frame before it and the changes from that.
        let fits = |frames: usize| meter.afford((frames as u64 + 2) * frame_bytes);
        fits(1)?;
        let batch = (1..=meter.threads()).rfind(|&frames| fits(frames).is_ok());
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(failure)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        let delay = (USUAL_WHOLE / self.steps.len()).clamp(SHORTEST_STEP, LONGEST_STEP) as u16;
        let (mut before, mut done) = (None, 0);
        for steps in self.steps.chunks(batch.unwrap_or(1)) {
            meter.spend(0)?;
            let pictures = steps.par_iter().map(|&upto| self.picture(upto));
            for picture in pictures
                .collect::<Result<Vec<_>, _>>()
                .map_err(Stop::Faulty)?
            {
                done += 1;
                let frame = Frame {
                    delay: if done == self.steps.len() {
                        FINAL_PAUSE
                    } else {
                        delay
                    },
                    ..changes(before.as_ref(), &picture)
                };
                encoder.write_frame(&frame).map_err(failure)?;
                before = Some(picture);
            }
            meter.report(done as f64 / self.steps.len() as f64);
        }
        encoder.into_inner().map_err(failure)
    }

    fn picture(&self, upto: Option<u32>) -> Result<Pixmap, Mistake> {
        let mut figure = self.figure.clone();
        figure.design.upto = upto;
        let mut scene = figure.scene_with_legend(self.title);
        (scene.canvas.bounds, scene.scale) = (self.whole.canvas.bounds, self.whole.scale);
        scene.pixmap()
    }
}

fn failure(cause: impl std::fmt::Display) -> Stop {
    Stop::Faulty(Mistake::new(format!(
        "cannot make a GIF of this picture: {cause}"
    )))
}

/// The least frame that turns one picture into the next.
fn changes(before: Option<&Pixmap>, after: &Pixmap) -> Frame<'static> {
    let width = after.width() as usize;
    let changed = || {
        let pixels = after.pixels().iter().enumerate();
        (pixels.filter(|&(at, pixel)| before.is_none_or(|old| old.pixels()[at] != *pixel))).map(
            |(at, pixel)| {
                (
                    at % width,
                    at / width,
                    [pixel.red(), pixel.green(), pixel.blue()],
                )
            },
        )
    };
    let (mut counts, mut corners) = (HashMap::<Rgb, usize>::new(), None);
    for (x, y, colour) in changed() {
        *counts.entry(colour).or_default() += 1;
        let (left, top, right, _) = corners.unwrap_or((x, y, x, y));
        corners = Some((x.min(left), top, x.max(right), y));
    }
    let (left, top, right, bottom) = corners.unwrap_or_default();
    let (across, down) = (right - left + 1, bottom - top + 1);
    let (palette, indices) = palette(counts);
    let mut buffer = vec![UNCHANGED; across * down];
    for (x, y, colour) in changed() {
        buffer[(y - top) * across + x - left] = indices[&colour];
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: across as u16,
        height: down as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| UNCHANGED),
        palette: Some(palette.concat()),
        buffer: Cow::Owned(buffer),
        ..Frame::default()
    }
}

/// The commonest colours, and the nearest of them to each. A general quantiser would shift the
/// flat colours a little from frame to frame, and the board would look patched.
fn palette(counts: HashMap<Rgb, usize>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut colours = Vec::from_iter(counts.keys().copied());
    colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette = Vec::from_iter([[0; 3]].iter().chain(&colours).copied().take(256));
    let nearest = |colour: Rgb| {
        let distance = |&index: &usize| {
            let gaps = colour.iter().zip(palette[index]);
            gaps.map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        (
            colour,
            (1..palette.len()).min_by_key(distance).unwrap_or(0) as u8,
        )
    };
    let indices = colours.into_iter().map(nearest).collect();
    (palette, indices)
}
