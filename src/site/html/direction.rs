//! The markup that keeps right-to-left text in order. Other text gets none.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::site::direction::{Tally, is_needed, notation};

const OPEN_NOTATION: &str = r#"<bdi dir="ltr">"#;
const CLOSE: &str = "</bdi>";

/// ` dir="rtl"`, for the element that holds some words.
pub fn attribute(words: Tally) -> String {
    (words.direction()).map_or_else(String::new, |it| format!(r#" dir="{it}""#))
}

/// Sets a text apart from those around it. `whole` writes it, with the function that it is given for its words.
pub fn isolate(
    text: &str,
    words: fn(&str) -> String,
    whole: impl FnOnce(&dyn Fn(&str) -> String) -> String,
) -> String {
    if !is_needed(text) {
        return whole(&words);
    }
    let html = whole(&|text| String::from_iter(pieces(text, words, String::from)));
    match attribute(Tally::of(text)) {
        none if none.is_empty() => html,
        attribute => format!("<bdi{attribute}>{html}{CLOSE}"),
    }
}

/// A text with tags round its notation.
fn pieces<T>(text: &str, words: impl Fn(&str) -> T, tag: impl Fn(&'static str) -> T) -> Vec<T> {
    let (mut pieces, mut copied) = (Vec::new(), 0);
    for run in notation(text) {
        let (before, inside) = (words(&text[copied..run.start]), words(&text[run.clone()]));
        pieces.extend([before, tag(OPEN_NOTATION), inside, tag(CLOSE)]);
        copied = run.end;
    }
    pieces.push(words(&text[copied..]));
    pieces
}

/// Gives each block of prose the direction of its words.
pub fn direct(events: Vec<Event>) -> Vec<Event> {
    if !(events.iter()).any(|event| matches!(event, Event::Text(text) if is_needed(text))) {
        return events;
    }
    let mut directed = Vec::new();
    // Where each open element starts, and its words so far.
    let mut open: Vec<(usize, Tally)> = Vec::new();
    // Code and the words for a picture take no markup.
    let mut literal = 0;
    for event in pulldown_cmark::TextMergeStream::new(events.into_iter()) {
        match &event {
            Event::Start(tag) => {
                literal += usize::from(matches!(tag, Tag::CodeBlock(_) | Tag::Image { .. }));
                open.push((directed.len(), Tally::default()));
                // Room for an element round a table.
                directed.extend(matches!(tag, Tag::Table(_)).then(|| Event::Html("<div>".into())));
            }
            Event::Text(text) if literal == 0 => {
                if let Some((_, words)) = open.last_mut() {
                    words.add(Tally::of(text));
                }
                let plain = |it: &str| Event::Text(it.to_owned().into());
                directed.extend(pieces(text, plain, |tag| Event::InlineHtml(tag.into())));
                continue;
            }
            Event::End(tag) => {
                literal -= usize::from(matches!(tag, TagEnd::CodeBlock | TagEnd::Image));
                let (start, words) = open.pop().expect("each end has its start");
                if let Some((_, outer)) = open.last_mut() {
                    outer.add(words);
                }
                give_direction(&mut directed[start..], words);
            }
            _ => {}
        }
        let is_table = event == Event::End(TagEnd::Table);
        directed.push(event);
        directed.extend(is_table.then(|| Event::Html("</div>\n".into())));
    }
    directed
}

/// The writer of HTML puts no attribute on most blocks, so their opening tags are written here.
fn give_direction(element: &mut [Event], words: Tally) {
    let opening = match element {
        // One of our own, which has its tag inside it.
        [Event::Start(Tag::HtmlBlock), opening @ Event::Html(_), ..] => opening,
        [
            opening @ (Event::Html(_)
            | Event::Start(
                Tag::Paragraph
                | Tag::Heading { .. }
                | Tag::List(_)
                | Tag::Item
                | Tag::BlockQuote(_),
            )),
            ..,
        ] => opening,
        _ => return,
    };
    if words.direction().is_some() {
        let mut tag = String::new();
        pulldown_cmark::html::push_html(&mut tag, [opening.clone()].into_iter());
        *opening = Event::Html(tag.replacen('>', &(attribute(words) + ">"), 1).into());
    }
}
