//! The order of the gallery's tours, and which of them are images of one another.

use std::collections::HashMap;

use indexmap::IndexMap;
use rayon::prelude::*;

use crate::board::Board;
use crate::book::{Book, year};
use crate::evaluate::Results;
use crate::tour::{Magic, Path, Symmetric};

/// Cards on one page. It makes whole rows of two to six.
pub const PAGE: usize = 60;

/// What the gallery sorts and filters a tour by. A path that is no tour has no symmetry or magic.
pub struct Profile<'a> {
    pub path: Option<&'a Path>,
    pub is_tour: bool,
    pub symmetries: Vec<Symmetric>,
    pub magic: Vec<Magic>,
    line: Option<(&'a Board, u128)>,
}

pub struct GalleryOrder<'a> {
    /// By year, and then as the book has them.
    pub tours: IndexMap<&'a str, Profile<'a>>,
    lines: HashMap<(&'a Board, u128), Vec<&'a str>>,
}

impl<'a> Profile<'a> {
    fn new(path: Option<&'a Path>) -> Self {
        let tour = path.filter(|path| path.faults().is_empty());
        Self {
            path,
            is_tour: tour.is_some(),
            symmetries: tour.map(Path::symmetries).unwrap_or_default(),
            magic: tour.map(Path::magic).unwrap_or_default(),
            line: tour.and_then(|tour| Some((tour.board(), tour.fingerprint()?))),
        }
    }

    pub fn ends(&self) -> &'static str {
        match self.path {
            None => "not shown",
            Some(_) if !self.is_tour => "not a tour",
            Some(path) if path.closes() => "closed",
            Some(_) => "does not close",
        }
    }
}

impl<'a> GalleryOrder<'a> {
    pub fn new(book: &'a Book, results: &'a Results) -> Self {
        let mut ids: Vec<&str> = book.tours.keys().map(String::as_str).collect();
        let year = |id: &&str| year::parse(book.tours[*id].credit.year.as_deref()?).ok()?;
        ids.sort_by_cached_key(|id| year(id).unwrap_or(i32::MAX));
        let path = |id: &str| Some(&results.tours[id].as_ref().ok()?.path);
        let profiles: Vec<_> = ids.par_iter().map(|id| Profile::new(path(id))).collect();
        let tours: IndexMap<_, _> = ids.into_iter().zip(profiles).collect();
        let mut lines = HashMap::<_, Vec<_>>::new();
        for (&id, profile) in &tours {
            if let Some(line) = profile.line {
                lines.entry(line).or_default().push(id);
            }
        }
        Self { tours, lines }
    }

    pub fn page_count(&self) -> usize {
        self.tours.len().div_ceil(PAGE).max(1)
    }

    /// The tours that draw the same line as this one, however it is turned or numbered, with itself.
    pub fn images(&self, id: &str) -> &[&'a str] {
        (self.tours[id].line).map_or(&[], |line| &self.lines[&line])
    }
}
