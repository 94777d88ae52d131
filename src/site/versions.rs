//! The version in the address of each script, file of data and stylesheet.
//!
//! A browser may keep an old file beside a new page, unless the file's address changes with its
//! content. Data comes from the pages, so this works on finished files, whichever template wrote them.

use std::collections::HashMap;

use memchr::memmem::{self, Finder};
use memchr::{memchr2, memrchr2};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::files::Files;

/// How a script asks for a file of its folder. Quotes in data are escaped, so no user's text has this.
const LOAD: &[u8] = b"TourPage.load(\"";

/// What follows the name of a file in its address.
pub fn query(contents: &[u8]) -> String {
    format!("?v={:010x}", xxh3_64(contents) >> 24)
}

/// Versions all that the scripts in `folder` load, and then each page's scripts and stylesheet,
/// whose name starts as the folder's does.
pub fn add(files: &mut Files, folder: &str, stylesheet: &str) {
    let is_script =
        |name: &&String| name.ends_with(".js") && name.split('/').next() == Some(folder);
    let mut queries = HashMap::from([(stylesheet.to_owned(), query(&files[stylesheet]))]);
    for name in Vec::from_iter(files.keys().filter(is_script).cloned()) {
        add_to_script(files, folder, &name, &mut queries);
    }
    let finder = Finder::new(folder);
    let pages = (files.par_iter_mut()).filter(|(name, _)| name.ends_with(".html"));
    pages.for_each(|(_, page)| {
        let starts = finder.find_iter(page).filter(|&at| is_address(&page[..at]));
        let places = starts.filter_map(|at| {
            let name = quoted(&page[at..])?;
            Some((at + name.len(), queries.get(name)?))
        });
        let places = Vec::from_iter(places);
        insert(page, &places);
    });
}

/// The script is out of `files` meanwhile, so a circle of scripts would end.
fn add_to_script(
    files: &mut Files,
    folder: &str,
    name: &str,
    queries: &mut HashMap<String, String>,
) {
    let Some(mut text) = (!queries.contains_key(name))
        .then(|| files.remove(name))
        .flatten()
    else {
        return;
    };
    let places = memmem::find_iter(&text, LOAD).filter_map(|at| {
        let loaded = quoted(&text[at + LOAD.len()..])?;
        let end = at + LOAD.len() + loaded.len();
        let loaded = format!("{folder}/{loaded}");
        add_to_script(files, folder, &loaded, queries);
        Some((end, queries.get(&loaded)?.clone()))
    });
    let places = Vec::from_iter(places);
    insert(&mut text, &places);
    queries.insert(name.into(), query(&text));
    files.insert(name.into(), text);
}

/// Up to the next quote.
fn quoted(text: &[u8]) -> Option<&str> {
    str::from_utf8(&text[..memchr2(b'"', b'\'', text)?]).ok()
}

/// Whether some HTML stops within a tag, in an address that has so far only climbed.
fn is_address(mut before: &[u8]) -> bool {
    while let Some(rest) = before.strip_suffix(b"../") {
        before = rest;
    }
    let openings: [&[u8]; 4] = [b"src=\"", b"href=\"", b"src='", b"href='"];
    openings.iter().any(|it| before.ends_with(it))
        && memrchr2(b'<', b'>', before).is_some_and(|at| before[at] == b'<')
}

/// In place, since a gallery has many megabytes of files. The places are in rising order.
fn insert(text: &mut Vec<u8>, places: &[(usize, impl AsRef<[u8]>)]) {
    let (mut end, mut shift) = (
        text.len(),
        places.iter().map(|it| it.1.as_ref().len()).sum(),
    );
    text.reserve_exact(shift);
    text.resize(end + shift, 0);
    for (at, addition) in places.iter().rev().map(|it| (it.0, it.1.as_ref())) {
        text.copy_within(at..end, at + shift);
        (end, shift) = (at, shift - addition.len());
        text[at + shift..][..addition.len()].copy_from_slice(addition);
    }
}
