//! The files of data behind the workbench: the engine, and the tours that a reader's is compared with.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;

use super::html::scripts;
use super::link::Link;
use super::plan::{self, SitePlan};
use crate::book::inline;
use crate::scope::Scope;
use crate::tour::Path;
use crate::{engine, figure, notation};

/// The core as WebAssembly, which `src/engine/wasm/rebuild` makes.
pub static MODULE: LazyLock<String> = LazyLock::new(|| {
    scripts::data(&BASE64_STANDARD.encode(include_bytes!("../engine/wasm/engine.wasm.gz")))
});

/// Each `GalleryTour` of `templates/scripts/findings.js`.
pub fn tours(plan: &SitePlan) -> String {
    let tours = Vec::from_iter(&plan.gallery.tours);
    let rows = tours.into_par_iter().filter_map(|(id, profile)| {
        let is_listed = |path: &&Path| profile.is_tour && figure::check_board(path.board()).is_ok();
        let path = profile.path.filter(is_listed)?;
        Some((
            path.likeness_digest(),
            inline::plain(&plan.tour_title(id)),
            Link::new(&plan.workbench_page, &plan::tour_page(id), None),
            engine::typed(&Scope::new(path.board().clone())),
            notation::moves(path.squares()),
        ))
    });
    scripts::data(&rows.collect::<Vec<_>>())
}
