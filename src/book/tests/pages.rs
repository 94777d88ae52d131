use super::{SMALL, book, refuses};
use crate::book::{Body, Filling};

fn items() -> String {
    let claims = "c: {board: 4x4, exists: false}, heard: {cited: true, says: So., source: X}";
    format!("tours: {{t: {SMALL}}}\nclaims: {{{claims}}}")
}

/// The page with each splice replaced by what it stands for.
fn spliced(page: &str) -> String {
    let book = book(&[("in/p.md", page), ("my items.yaml", &items())]);
    let Body::Prose { source, splices } = &book.pages[0].body else {
        panic!("{:?}", book.pages);
    };
    let mut text = source.text.clone();
    for splice in splices.iter().rev() {
        let meaning = match &splice.filling {
            Filling::Block(item) | Filling::ItemLink(item) => {
                format!("{:?} {}", item.kind, item.id)
            }
            Filling::Citation(_)
            | Filling::Equation(_)
            | Filling::EquationLink(_)
            | Filling::Nothing => "nothing".into(),
            Filling::Value { claim } => claim.clone(),
            Filling::PageLink { page, fragment } => format!("{page} {fragment:?}"),
        };
        text.replace_range(splice.range.clone(), &format!("«{meaning}»"));
    }
    text
}

#[test]
#[rustfmt::skip]
fn blocks_values_and_links_are_found() {
    for (page, expected) in [
        ("a\r\n```tour\r\nt\r\n```\r\nb", "a\n«Tour t»\nb"),
        ("> ~~~Claim\n> board: 3x3\n> exists: no\n> ~~~\n", "> «Claim in-p-claim-1»\n"),
        ("- ```figure\n  id: f\n  tour: t\n  ```\n\n[f](@f)", "- «Figure f»\n\n[f](«Figure f»)"),
        ("*{{c}}* and {{ c }}!", "*«c»* and «c»!"),
        ("| a |\n|---|\n| {{ c }} |", "| a |\n|---|\n| «c» |"),
        ("[`](` {{ c }}]( @t \"](\")", "[`](` «c»]( «Tour t» \"](\")"),
        ("[](<../my items.yaml>) [a](p.md#top)", "[](«my items None») [a](«in/p Some(\"top\")»)"),
        ("[a][r] [R]\n\n[r]: /my%20items.md 'T'", "[a][r] [R]\n\n[r]: «my items None» 'T'"),
    ] {
        assert_eq!(spliced(page), expected);
    }
}

#[test]
fn code_maths_html_and_other_sites_are_left_alone() {
    let page = "`{{ x }}` $a^{{x}}$ \\{{ x }} [a](https://example.org/a.md) [b](#)\n\n\
                <div>{{ x }}</div>\n\n    {{ x }}\n\n````md\n```claim\nx\n```\n````\n";
    assert_eq!(spliced(page), page);
}

#[test]
#[rustfmt::skip]
fn a_bad_reference_is_one_error() {
    for (page, expected) in [
        ("\n{{ x-y }}", "p.md:2 «{{ x-y }}» there is no claim"),
        ("{{ t }}", "`t` is a tour, not a claim"),
        ("{{ heard }}", "is cited"),
        ("{{ 1 + 2 }}", "only the id of a claim"),
        ("[a](@nowhere)", "«@nowhere»"),
        ("![a](@t)", "not an image file"),
        ("[a](../a.md)", "«../a.md» …not a page"),
        ("[a][r]\n\n[r]: gone.yaml", "p.md:3 «gone.yaml»"),
        ("```claim\n\n  t\n```", "p.md:3 «t» `t` is a tour"),
        ("```claim\n```", "must hold one id"),
        ("```claim c\n```", "words after `claim`"),
        ("```tour\nmoves: a1\n```", "must hold one id"),
        ("```puzzle\nx\n```", "there is no puzzle `x`"),
        ("é\n\n> ```claim\n> board: 4x4\n> exists: maybe\n> ```", "p.md:5 «maybe»"),
        ("\n```claim\nid: x\nsays: a: b\n```\n{{ x }}", "p.md:4 …not valid YAML"),
        ("```figure\nid: t\nboard: 4x4\n```", "p.md:2 «t» the id `t` is taken"),
    ] {
        refuses(&[("a.yaml", items().as_str()), ("p.md", page)], &[expected]);
    }
}

#[test]
fn a_misspelt_block_or_a_missing_picture_is_a_warning() {
    let book = book(&[
        ("p.md", "![a](a.png) ![b](b.png)\n```cliam\nc\n```"),
        ("a.png", ""),
    ]);
    let hints: Vec<_> = book
        .warnings
        .iter()
        .map(|warning| &warning.hints[0])
        .collect();
    assert_eq!(
        hints,
        [
            "a link is relative to its own file",
            "did you mean `claim`?"
        ]
    );
}

#[test]
fn a_generated_id_gives_way_to_a_chosen_one() {
    let chosen = "figures: {p-figure-1: {board: 3x3}}";
    let book = book(&[("p.md", "```figure\nboard: 4x4\n```"), ("z.yaml", chosen)]);
    assert!(book.figures.keys().eq(["p-figure-1-2", "p-figure-1"]));
}

#[test]
fn listed_pages_come_first_and_the_rest_by_name() {
    let book = book(&[
        ("book.yaml", "book: {pages: [z.md, b/c]}"),
        ("b/c.yml", "title: C"),
        ("p10.md", ""),
        ("p9.md", ""),
        ("z.md", ""),
        ("z.yaml", "title: Z"),
    ]);
    let names: Vec<_> = book.pages.iter().map(|page| &page.name).collect();
    assert_eq!(names, ["z", "b/c", "p9", "p10"]);
}

#[test]
fn a_page_needs_a_name_of_its_own() {
    refuses(
        &[("a.yaml", "title: A"), ("a.yml", "title: B")],
        &["both make the page `a`"],
    );
    refuses(&[("gallery/a.md", "")], &["the folder `gallery`"]);
}
