//! `tourbook draw -o FILE.gif`.

use std::fs::{self, File};

use crate::project::Project;

const TOUR: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";

/// The whole picture after each frame, as RGBA.
fn frames(project: &Project, name: &str) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(File::open(project.path(name)).unwrap())
        .unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let (mut screen, mut frames) = (vec![0; 4 * width * height], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        let pixels = frame.buffer.chunks(4).enumerate();
        for (index, pixel) in pixels.filter(|(_, pixel)| pixel[3] > 0) {
            let at = 4 * ((top + index / across) * width + left + index % across);
            screen[at..at + 4].copy_from_slice(pixel);
        }
        frames.push(screen.clone());
    }
    frames
}

#[test]
fn each_frame_is_the_still_picture_of_its_step() {
    let project = Project::new();
    project.write("tour.txt", TOUR);
    project.run("draw tour.txt -o it.gif").exits(0);
    let frames = frames(&project, "it.gif");
    assert_eq!(frames.len(), 12);
    for (frame, step) in frames.iter().zip(1..) {
        project
            .run(&format!("draw tour.txt --upto {step} -o still.png"))
            .exits(0);
        let still = image::open(project.path("still.png")).unwrap().into_bytes();
        assert_eq!(frame.len(), still.len());
        let gaps = frame.iter().zip(still).map(|(&a, b)| a.abs_diff(b));
        // A GIF has too few colours for every shade along an edge.
        assert!(gaps.max().unwrap() < 48, "step {step}");
    }
    let bytes = fs::read(project.path("it.gif")).unwrap();
    project.run("draw tour.txt --threads 1 -o it.gif").exits(0);
    assert_eq!(fs::read(project.path("it.gif")).unwrap(), bytes);
}

#[test]
fn only_the_steps_that_are_shown_get_frames() {
    let project = Project::new();
    project
        .write("tour.txt", TOUR)
        .write("stuck.txt", "a1 b3 c3 z9");
    for (subject, count) in [
        ("tour.txt --upto 1", 1),
        ("tour.txt --upto 5 --overlay exits", 5),
        ("tour.txt --steps 2..4,9 --mono --size 99", 4),
        ("stuck.txt --board 4x4", 4),
    ] {
        project.run(&format!("draw {subject} -o it.GIF")).exits(0);
        assert_eq!(frames(&project, "it.GIF").len(), count, "{subject}");
    }
}

#[test]
fn what_cannot_be_animated_writes_nothing() {
    let project = Project::new();
    project
        .write("tour.txt", TOUR)
        .write("content/big.yaml", "tours: {big: {find: {board: 46x46}}}");
    for (subject, code, words) in [
        ("--board 4x4", 2, "no steps to animate"),
        ("--tour big", 2, "limit of 2,000 frames"),
        ("tour.txt --time-limit 0s", 3, "time limit"),
        ("tour.txt --memory-limit 1kB", 3, "memory limit"),
    ] {
        project
            .run(&format!("draw {subject} -o it.gif"))
            .exits(code)
            .says(words);
        assert!(!project.path("it.gif").exists());
    }
}
