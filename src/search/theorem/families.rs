//! Looking for the blocks that grow one board, and for a base to match.

use super::bases::Base;
use super::blocks::{Catalogue, Shape};
use crate::budget::{Meter, Stop};
use crate::proof::theorem::{Block, Blocks, Draft, Role, Setting, Theorem, shifted};
use crate::scope::Scope;

/// The most links that a base may have over a growing seam.
const MOST_CROSSINGS: usize = 4;
/// So many blocks of one shape are tried against a base.
const BLOCKS_TRIED: usize = 8;
/// So many inner blocks are tried against the up blocks.
const INNER_TRIED: usize = 4;

pub struct Families<'a> {
    setting: &'a Setting,
    catalogue: Catalogue<'a>,
}

impl<'a> Families<'a> {
    pub fn new(setting: &'a Setting) -> Self {
        let catalogue = Catalogue::new(&setting.piece);
        Self { setting, catalogue }
    }

    /// Whether a square of this side can be an inner block.
    pub fn has_inner(&mut self, side: u32, meter: &Meter) -> Result<bool, Stop> {
        Ok(self.catalogue.nth(&inner(side), 0, meter)?.is_some())
    }

    /// Adds a family that grows these sides of a board, `length` lines at a time, and says whether
    /// it found one.
    pub fn grow(
        &mut self,
        theorem: &mut Theorem,
        scope: &Scope,
        grows: (bool, bool),
        length: u32,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let base = Base::new(scope, self.setting, grows, meter)?;
        let size = (scope.board().rows(), scope.board().cols());
        let joins = self.setting.joins();
        let mut seams = Vec::from_iter(base.find(&Blocks::default(), meter)?.map(|_| (0, 0)));
        for count in 1..=MOST_CROSSINGS {
            seams.extend((joins.1 && grows.1).then_some((0, count)));
            seams.extend((joins.0 && grows.0).then_some((count, 0)));
        }
        for crossings in seams {
            let shape = |role: Role| {
                let (is_ring, _) = role.orient_size((joins.0 && !grows.0, joins.1 && !grows.1));
                role.orient_size(grows).1.then(|| Shape {
                    height: role.orient_size(size).0,
                    length,
                    is_ring,
                    crossings: role.orient_size(crossings).1,
                    extra: Vec::new(),
                })
            };
            let (up, right) = (shape(Role::Up), shape(Role::Right));
            // A strip has only one block to vary, so it can try more of them.
            let tried = BLOCKS_TRIED * if grows.0 && grows.1 { 1 } else { 4 };
            for n in 0..tried {
                let Some(blocks) = self.blocks(up.as_ref(), right.as_ref(), n, meter)? else {
                    break;
                };
                if let Some(squares) = base.find(&blocks, meter)?
                    && theorem.offer(Draft::Tours(size, squares, blocks), meter)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The nth set of blocks that fit together.
    fn blocks(
        &mut self,
        up: Option<&Shape>,
        right: Option<&Shape>,
        n: usize,
        meter: &Meter,
    ) -> Result<Option<Blocks>, Stop> {
        let mut blocks = Blocks::default();
        let (Some(up), Some(right)) = (up, right) else {
            for (shape, list) in [(up, &mut blocks.up), (right, &mut blocks.right)] {
                if let Some(shape) = shape {
                    list.extend(self.catalogue.nth(shape, n, meter)?);
                }
            }
            return Ok((blocks != Blocks::default()).then_some(blocks));
        };
        // The smaller block is likelier not to exist, and quicker to rule out.
        if right.height < up.height && self.some_block(right, 0, meter)?.is_none() {
            return Ok(None);
        }
        for attempt in 0..INNER_TRIED {
            let Some(inner) = self.catalogue.nth(&inner(up.length), attempt, meter)? else {
                break;
            };
            let in_up = |end| Role::Up.orient(shifted(end, up.height as i32));
            let up = Shape {
                extra: inner.ports().map(|port| port.map(in_up)).collect(),
                ..up.clone()
            };
            if let Some(up) = self.some_block(&up, n.div_ceil(2), meter)? {
                let right = self.some_block(right, n / 2, meter)?;
                return Ok(right.map(|right| Blocks {
                    up: vec![up],
                    right: vec![right],
                    inner: vec![inner],
                }));
            }
        }
        Ok(None)
    }

    /// The nth block of a shape, or the first if there are not so many.
    fn some_block(
        &mut self,
        shape: &Shape,
        n: usize,
        meter: &Meter,
    ) -> Result<Option<Block>, Stop> {
        match self.catalogue.nth(shape, n, meter)? {
            None => self.catalogue.nth(shape, 0, meter),
            found => Ok(found),
        }
    }
}

fn inner(side: u32) -> Shape {
    Shape {
        height: side,
        length: side,
        is_ring: false,
        crossings: 0,
        extra: Vec::new(),
    }
}
