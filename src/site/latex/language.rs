//! Languages by babel's own `.ini` files. Those come with babel itself, so nothing more need be
//! installed, and they turn no punctuation into commands.

/// Each tag and its name in babel. The fonts have the letters of these languages only.
const NAMES: &str = "af=afrikaans ca=catalan cs=czech cy=welsh da=danish de=ngerman eo=esperanto \
    es=spanish et=estonian eu=basque fi=finnish fr=french ga=irish gl=galician hr=croatian \
    hu=hungarian id=indonesian is=icelandic it=italian la=latin lt=lithuanian ms=malay \
    nb=norwegianbokmal nl=dutch nn=nynorsk no=norsk pl=polish pt=portuguese ro=romanian sk=slovak \
    sl=slovene sq=albanian sv=swedish tr=turkish";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language {
    tag: &'static str,
    pub name: &'static str,
}

pub const ENGLISH: Language = Language {
    tag: "en",
    name: "english",
};

impl Language {
    /// `pt` for `pt-BR`.
    pub fn of(tag: &str) -> Option<Self> {
        let wanted = tag.split('-').next()?;
        let known = NAMES.split(' ').filter_map(|entry| entry.split_once('='));
        let mut known = (known.map(|(tag, name)| Self { tag, name })).chain([ENGLISH]);
        known.find(|it| it.tag.eq_ignore_ascii_case(wanted))
    }
}

/// The lines of the preamble for a paper in one language, with chapters in others.
pub fn preamble(main: Language, all: impl IntoIterator<Item = Language>) -> Vec<String> {
    let foreign = all.into_iter().filter(|&it| it != ENGLISH).map(|it| {
        let role = if it == main { ",main" } else { "" };
        format!(r"\babelprovide[import={}{role}]{{{}}}", it.tag, it.name)
    });
    let mut lines = Vec::from_iter(foreign);
    if !lines.is_empty() {
        lines.insert(0, r"\usepackage[english]{babel}".into());
    }
    lines
}
