//! Lines that must reach a sum, and bounds on what their empty squares can add.
//!
//! Sums are of steps counted from 0.

use super::Step;
use crate::board::Board;
use crate::search::steps::bits::{Bits, Node};
use crate::search::steps::layout::Layout;
use crate::tour::Magic;

pub struct Lines<const W: usize> {
    squares: Vec<Bits<W>>,
    /// Each line before any step is placed.
    pub blank: Vec<Need>,
    /// The lines through each square.
    through: Vec<Vec<usize>>,
    /// Whether the steps' total divides evenly among the lines.
    is_possible: bool,
}

/// What a line still needs.
#[derive(Clone, Copy)]
pub struct Need {
    sum: i32,
    empty: i32,
    /// Its empty squares of each colour. Both stay 0 where colours give no bound.
    of_colour: [i32; 2],
    /// 1 if no move joins two of its squares, so that their steps differ by two or more, or else 0.
    is_spaced: i32,
    /// 1 if `of_colour` is kept, or else 0.
    is_coloured: i32,
}

impl Need {
    /// How far its empty squares' steps must together lie from a step that bounds them all.
    /// Where they are spaced, each that has not that step's colour lies one further.
    #[inline]
    fn spread(&self, colour: usize) -> i32 {
        ((self.empty * (self.empty - 1) / 2) << self.is_spaced) + self.of_colour[(colour ^ 1) & 1]
    }

    #[inline]
    fn least(&self, first: Step, colour: usize) -> i32 {
        self.empty * first as i32 + self.spread(colour)
    }

    #[inline]
    fn most(&self, last: Step, colour: usize) -> i32 {
        self.empty * last as i32 - self.spread(colour)
    }
}

impl<const W: usize> Lines<W> {
    pub fn new(magic: Option<Magic>, board: &Board, layout: &Layout<W>) -> Self {
        let size = layout.size() as i32;
        let mut lines = Self {
            squares: Vec::new(),
            blank: Vec::new(),
            through: vec![Vec::new(); size as usize],
            is_possible: true,
        };
        for group in magic.map_or(Vec::new(), |magic| magic.lines(board)) {
            let nodes = |line: &Vec<_>| line.iter().map(|&at| layout.graph.node(at)).collect();
            let group: Vec<Bits<W>> = group.iter().map(nodes).collect();
            let (total, parts) = (size * (size + 1) / 2, parts_of_board(&group));
            lines.is_possible &= total % parts == 0;
            for squares in group {
                lines.add(squares, total / parts, layout);
            }
        }
        lines
    }

    fn add(&mut self, squares: Bits<W>, sum_from_one: i32, layout: &Layout<W>) {
        let is_spaced = (squares.nodes()).all(|node| (layout.moves(node) & squares).is_empty());
        let first_colour = layout.colour_of(0).filter(|_| is_spaced);
        let of_colour = first_colour.map(|first| [squares & first, squares - first]);
        for node in squares.nodes() {
            self.through[node as usize].push(self.squares.len());
        }
        self.squares.push(squares);
        self.blank.push(Need {
            sum: sum_from_one - squares.len() as i32,
            empty: squares.len() as i32,
            of_colour: of_colour.map_or([0; 2], |parts| parts.map(|part| part.len() as i32)),
            is_spaced: is_spaced.into(),
            is_coloured: of_colour.is_some().into(),
        });
    }

    pub fn sums(&self) -> impl Iterator<Item = (Bits<W>, i32)> {
        (self.squares.iter().copied()).zip(self.blank.iter().map(|need| need.sum))
    }

    pub fn are_reversible(&self, size: u32) -> bool {
        (self.blank.iter()).all(|need| 2 * need.sum == need.empty * (size as i32 - 1))
    }

    pub fn are_kept_by(&self, image: impl Fn(Node) -> Node) -> bool {
        self.sums().all(|(squares, sum)| {
            let moved = (squares.nodes().map(&image).collect(), sum);
            self.sums().any(|line| line == moved)
        })
    }

    /// Whether the sums can be met, given the squares of the odd steps if those are known.
    pub fn allow(&self, odd: Option<Bits<W>>) -> bool {
        let has_parity =
            |odd| (self.sums()).all(|(squares, sum)| ((squares & odd).len() as i32 - sum) % 2 == 0);
        self.is_possible && odd.is_none_or(has_parity)
    }

    /// Whether a tour meets every sum.
    pub fn are_met_by(&self, tour: &[Node]) -> bool {
        let mut needs = self.blank.clone();
        for (step, &node) in (0..).zip(tour) {
            self.enter(&mut needs, step, node, 0, 1);
        }
        needs.iter().all(|need| need.sum == 0)
    }

    /// Each two lines that share no square, and that a motion exchanges.
    pub fn exchanged_by(&self, image: &[Node]) -> Vec<[usize; 2]> {
        let pair = |(line, squares): (usize, &Bits<W>)| {
            let moved = squares.nodes().map(|node| image[node as usize]).collect();
            let other = self.squares[..line]
                .iter()
                .position(|&other| other == moved)?;
            (*squares & moved).is_empty().then_some([other, line])
        };
        self.squares.iter().enumerate().filter_map(pair).collect()
    }

    /// Enters a step in its square's lines if `sign` is 1, and takes it out if that is -1.
    #[inline]
    pub fn enter(&self, needs: &mut [Need], step: Step, node: Node, colour: usize, sign: i32) {
        for &line in &self.through[node as usize] {
            let need = &mut needs[line];
            need.sum -= sign * step as i32;
            need.empty -= sign;
            need.of_colour[colour & 1] -= sign * need.is_coloured;
        }
    }

    #[inline]
    pub fn through(&self, node: Node) -> &[usize] {
        &self.through[node as usize]
    }

    /// Whether steps up to `last`, which has `colour`, can still fill a line.
    #[inline]
    pub fn can_fill(need: &Need, last: Step, colour: usize) -> bool {
        (0..=need.most(last, colour)).contains(&need.sum)
    }

    /// The step and the square that complete a line, if it lacks just one.
    #[inline]
    pub fn completion(&self, needs: &[Need], line: usize, left: Bits<W>) -> Option<(Step, Node)> {
        let need = Some(&needs[line]).filter(|need| need.empty == 1)?;
        Some((need.sum as Step, (self.squares[line] & left).pop()?))
    }

    /// Narrows the squares for the earliest free step, which has `colour`. A line that later steps
    /// alone would overfill must have this one.
    #[inline]
    pub fn narrow(&self, needs: &[Need], step: Step, colour: usize, mut to: Bits<W>) -> Bits<W> {
        for (need, &squares) in needs.iter().zip(&self.squares) {
            if need.sum < need.least(step + 1, colour ^ 1) {
                if need.sum < need.least(step, colour) {
                    return Bits::EMPTY;
                }
                to = to & squares;
            }
        }
        to
    }

    /// Narrows the squares for the earliest free step, where a motion that exchanges two lines takes
    /// every step `half` further round. Each empty square of one line, or else its image, is to have a
    /// free step k of the first half, and the other k + `half`. The two needs then give the sum of
    /// those k, and how many of them fall on each line.
    #[inline]
    pub fn narrow_folded(
        &self,
        needs: &[Need],
        [one, other]: [usize; 2],
        [step, last, half]: [i32; 3],
        mut to: Bits<W>,
    ) -> Bits<W> {
        let empty = needs[one].empty;
        let early = (needs[one].sum + needs[other].sum - empty * half) / 2;
        let spread = empty * (empty - 1) / 2;
        if early < empty * step + spread || early > empty * (last - half) - spread {
            return Bits::EMPTY;
        } else if early < empty * (step + 1) + spread {
            to = to & (self.squares[one] | self.squares[other]);
        }
        for line in [one, other] {
            if needs[line].sum - early >= empty * half {
                to = to - self.squares[line];
            }
        }
        to
    }
}

/// How many of a group's lines it takes to cover the board once. Diagonals come after the rows,
/// and a block's columns after its rows, so taking each line that is still clear does that.
fn parts_of_board<const W: usize>(group: &[Bits<W>]) -> i32 {
    let (mut covered, mut parts) = (Bits::EMPTY, 0);
    for &line in group {
        if (covered & line).is_empty() {
            (covered, parts) = (covered | line, parts + 1);
        }
    }
    parts
}
