//! Points, rectangles and path data. A square is [`SIDE`] units wide, and y runs down.

use std::ops::{Add, Mul, Sub};

/// Whole units are fine enough for any mark, and keep files short.
pub const SIDE: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction with length 1, or nothing if it has none.
    pub fn direction(self) -> Self {
        self * (1.0 / self.length().max(f64::EPSILON))
    }

    /// Turned by a right angle.
    pub fn across(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn rounded(self) -> (i64, i64) {
        (self.x.round() as i64, self.y.round() as i64)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// From the top left corner to the bottom right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new(min: Point, width: f64, height: f64) -> Self {
        let max = min + point(width, height);
        Self { min, max }
    }

    pub fn around(centre: Point, radius: f64) -> Self {
        Self::new(centre, 0.0, 0.0).grown(radius)
    }

    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - point(by, by),
            max: self.max + point(by, by),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Where a step from a point inside leaves it, or the step's end if it stays in.
    pub fn exit(self, from: Point, step: Point) -> Point {
        let share = |at: f64, step: f64, min: f64, max: f64| {
            let room = if step > 0.0 { max - at } else { at - min };
            room / step.abs()
        };
        let across = share(from.x, step.x, self.min.x, self.max.x);
        let down = share(from.y, step.y, self.min.y, self.max.y);
        from + step * across.min(down).min(1.0)
    }
}

/// SVG path data in whole units. It is relative, which is short and compresses well.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    data: String,
    at: (i64, i64),
}

impl Outline {
    pub fn data(&self) -> &str {
        &self.data
    }

    /// Whether the pen never moves while it is down.
    pub fn is_discs(&self) -> bool {
        let mut strokes = self.data.split_terminator("h0");
        strokes.all(|stroke| !stroke.contains(['h', 'v', 'l', 'q', 'a']))
    }

    pub fn append(&mut self, other: &Self) {
        if !self.data.is_empty() {
            self.move_to(Point::default());
        }
        self.data += &other.data;
        self.at = other.at;
    }

    fn command(&mut self, letter: char, numbers: &[i64]) {
        self.data.push(letter);
        for (index, &number) in numbers.iter().enumerate() {
            match number {
                ..0 => self.data.push('-'),
                _ if index > 0 => self.data.push(' '),
                _ => {}
            }
            self.digits(number.unsigned_abs());
        }
    }

    /// With `write!`, this was a tenth of the time that a gallery takes.
    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.data.push(char::from(b'0' + (number % 10) as u8));
    }

    fn step_to(&mut self, to: Point) -> (i64, i64) {
        let (x, y) = std::mem::replace(&mut self.at, to.rounded());
        (self.at.0 - x, self.at.1 - y)
    }

    pub fn move_to(&mut self, to: Point) -> &mut Self {
        let (x, y) = self.step_to(to);
        self.command('m', &[x, y]);
        self
    }

    pub fn line_to(&mut self, to: Point) -> &mut Self {
        match self.step_to(to) {
            (x, 0) => self.command('h', &[x]),
            (0, y) => self.command('v', &[y]),
            (x, y) => self.command('l', &[x, y]),
        }
        self
    }

    pub fn curve_to(&mut self, control: Point, to: Point) -> &mut Self {
        let (x, y) = control.rounded();
        let (pull_x, pull_y) = (x - self.at.0, y - self.at.1);
        let (x, y) = self.step_to(to);
        self.command('q', &[pull_x, pull_y, x, y]);
        self
    }

    /// Clockwise, and at most half way round.
    pub fn arc_to(&mut self, radius: f64, to: Point) -> &mut Self {
        let ((x, y), radius) = (self.step_to(to), radius.round() as i64);
        self.command('a', &[radius, radius, 0, 0, 1, x, y]);
        self
    }

    /// A line, joined to the last one if that ended here.
    pub fn line(&mut self, from: Point, to: Point) -> &mut Self {
        if self.data.is_empty() || self.at != from.rounded() {
            self.move_to(from);
        }
        self.line_to(to)
    }

    pub fn polygon(&mut self, first: Point, others: &[Point]) {
        self.move_to(first);
        for &corner in others {
            self.line_to(corner);
        }
        self.data.push('z');
        self.at = first.rounded();
    }

    pub fn rect(&mut self, Rect { min, max }: Rect) {
        self.polygon(min, &[point(max.x, min.y), max, point(min.x, max.y)]);
    }

    pub fn circle(&mut self, centre: Point, radius: f64) {
        let radius = radius.round();
        let (top, bottom) = (centre - point(0.0, radius), centre + point(0.0, radius));
        self.move_to(top).arc_to(radius, bottom).arc_to(radius, top);
    }

    pub fn cross(&mut self, centre: Point, reach: f64) {
        for arm in [point(reach, reach), point(reach, -reach)] {
            self.line(centre - arm, centre + arm);
        }
    }

    /// Diagonals that fill a rectangle and line up with those of its neighbours.
    pub fn hatch(&mut self, Rect { min, max }: Rect, pitch: f64, is_rising: bool) {
        // Each diagonal is y = slope * (x - offset).
        let slope = if is_rising { -1.0 } else { 1.0 };
        let (one, other) = (slope * min.y, slope * max.y);
        let (low, high) = (one.min(other), one.max(other));
        let first = ((min.x - high) / pitch).floor() as i64;
        for index in first..=((max.x - low) / pitch).ceil() as i64 {
            let offset = (index as f64 + 0.5) * pitch;
            let (left, right) = (min.x.max(offset + low), max.x.min(offset + high));
            let at = |x: f64| point(x, slope * (x - offset));
            if left < right {
                self.line(at(left), at(right));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_meet_share_their_corner() {
        let mut outline = Outline::default();
        outline.line(point(50.0, 50.0), point(250.2, -50.0));
        outline.line(point(250.0, -50.0), point(250.0, 0.0));
        assert_eq!(outline.data(), "m50 50l200-100v50");
    }

    #[test]
    fn hatching_stays_inside_its_rectangle() {
        let mut outline = Outline::default();
        outline.hatch(Rect::new(point(0.0, 0.0), SIDE, SIDE), SIDE, true);
        assert_eq!(outline.data(), "m0 50l50-50m0 100l50-50");
    }
}
