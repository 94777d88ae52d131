//! Sets of board sizes that repeat from some point on, in both directions.

use crate::value::NSet;

/// A set of sizes M×N. Equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boards {
    /// Some M, and the N that go with each of them. No M is in two, no two have the same N, none
    /// is empty, and they are in the order of their least M.
    products: Vec<(NSet, NSet)>,
}

impl Boards {
    /// The limit on a side that is named: in a claim, or as the least of a family.
    pub const LONGEST_SIDE: u32 = 10_000;

    /// Every M of one set with every N of the other.
    pub fn product(rows: &NSet, cols: &NSet) -> Self {
        Self::of_disjoint([(rows.clone(), cols.clone())])
    }

    pub fn all() -> Self {
        Self::product(&NSet::all(), &NSet::all())
    }

    pub fn one(rows: u32, cols: u32) -> Self {
        Self::product(&NSet::from_iter([rows]), &NSet::from_iter([cols]))
    }

    fn of_disjoint(given: impl IntoIterator<Item = (NSet, NSet)>) -> Self {
        let mut products: Vec<(NSet, NSet)> = Vec::new();
        for (rows, cols) in given {
            match products.iter_mut().find(|(_, same)| *same == cols) {
                Some((others, _)) => *others = others.union(&rows),
                None if rows.is_empty() || cols.is_empty() => {}
                None => products.push((rows, cols)),
            }
        }
        products.sort_by_cached_key(|(rows, _)| rows.least());
        Self { products }
    }

    /// The set as products of M and N that share no M.
    pub fn products(&self) -> &[(NSet, NSet)] {
        &self.products
    }

    pub fn contains(&self, rows: u32, cols: u32) -> bool {
        (self.products.iter()).any(|(m, n)| m.contains(rows) && n.contains(cols))
    }

    pub fn is_empty(&self) -> bool {
        self.products.is_empty()
    }

    pub fn is_finite(&self) -> bool {
        (self.products.iter()).all(|(rows, cols)| rows.is_finite() && cols.is_finite())
    }

    /// The size with the fewest squares, and then the fewest rows.
    pub fn least(&self) -> Option<(u32, u32)> {
        let corners = self.products.iter();
        (corners.filter_map(|(rows, cols)| rows.least().zip(cols.least()))).min_by_key(Self::order)
    }

    /// The key by which one size is less than another.
    pub fn order(&(rows, cols): &(u32, u32)) -> (u64, u32) {
        (u64::from(rows) * u64::from(cols), rows)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let meets = |(m, n): &(NSet, NSet)| {
            (other.products.iter()).any(|(rows, cols)| m.meets(rows) && n.meets(cols))
        };
        self.products.iter().any(meets)
    }

    /// The N that go with one M.
    pub fn row(&self, rows: u32) -> NSet {
        let product = self.products.iter().find(|(m, _)| m.contains(rows));
        product.map_or_else(NSet::none, |(_, cols)| cols.clone())
    }

    /// The M that go with one N.
    pub fn column(&self, cols: u32) -> NSet {
        let products = self.products.iter().filter(|(_, n)| n.contains(cols));
        products.fold(NSet::none(), |all, (rows, _)| all.union(rows))
    }

    /// The N for which it has N×N.
    pub fn diagonal(&self) -> NSet {
        (self.products.iter()).fold(NSet::none(), |all, (rows, cols)| {
            all.union(&rows.intersection(cols))
        })
    }

    /// Each size with its sides swapped.
    pub fn transposed(&self) -> Self {
        let swapped = self.products.iter();
        (swapped.map(|(rows, cols)| Self::product(cols, rows))).collect()
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, NSet::union)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, NSet::intersection)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, NSet::without)
    }

    fn combine(&self, other: &Self, rule: fn(&NSet, &NSet) -> NSet) -> Self {
        let (ours, theirs) = (self.for_every_m(), other.for_every_m());
        let pairs = (ours.iter()).flat_map(|one| theirs.iter().map(move |other| (one, other)));
        Self::of_disjoint(pairs.filter_map(|(one, other)| {
            let rows = one.0.intersection(&other.0);
            (!rows.is_empty()).then(|| (rows, rule(&one.1, &other.1)))
        }))
    }

    /// The products, and one more for the M that have no N.
    fn for_every_m(&self) -> Vec<(NSet, NSet)> {
        let rest = (self.products.iter()).fold(NSet::all(), |rest, (rows, _)| rest.without(rows));
        let rest = (rest, NSet::none());
        self.products.iter().cloned().chain([rest]).collect()
    }
}

/// The union.
impl FromIterator<Boards> for Boards {
    fn from_iter<I: IntoIterator<Item = Boards>>(sets: I) -> Self {
        (sets.into_iter()).fold(Self::default(), |all, set| all.union(&set))
    }
}
