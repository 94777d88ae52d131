//! What is built for the boards that a reader plays on. `tests/browser` plays on them.

use walkdir::WalkDir;

use crate::pages::{assert_has, assert_sound, both};
use crate::project::Project;

const ITEMS: &str = "
boards:
  ring: .../.X./...
tours:
  round: {board: ring, moves: a1 c2 a3 b1 c3 a2 c1 b3}
  twelve: {board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}
  found: {find: {board: 5x5}}
  quokka: {find: {board: 5x6, closed: true}, hidden: true, author: Quokka, tags: quokka}
";

fn project_with(prose: &str) -> Project {
    let project = Project::new();
    project
        .write("content/page.yaml", ITEMS)
        .write("content/page.md", prose);
    project
}

#[test]
fn practice_and_drills_are_shown_in_place_and_gathered_with_the_puzzles() {
    let project = project_with(
        "```practice\n5x5, ring\n```\n\n```drill\nround\n```\n\n\
         ```drill\nid: worded\ntitle: With words\ntour: round\nwords: {a1: <ant>}\n```\n\n[](@worded)",
    );
    assert_eq!(project.run("build").exits(0).err, "");
    for page in ["page", "puzzles"].iter().flat_map(|it| both(&project, it)) {
        for words in [
            "Practice",
            "5×5",
            "Ring",
            "Blindfold drill",
            "a1 &lt;ant&gt;, c2, a3",
        ] {
            assert_has(&page, words);
        }
    }
    assert_has(&both(&project, "page")[1], "[With words](#drill-worded)");
    assert_sound(&project);
}

#[test]
fn mistakes_in_their_blocks_are_located() {
    for (block, words) in [
        ("practice\n5x5, 21x20", "limit of 400 squares"),
        ("practice\n5xN", "5xN"),
        ("practice\nboards: []", "`boards`"),
        ("practice\ntitle: Empty", "the board is missing"),
        ("practice\n{board: 5x5, start: f6}", "f6"),
        ("practice\n{boards: 5x5, holes: a1}", "`holes`"),
        (
            "practice\n{board: 5x5, magic: semi}",
            "not a key of a practice",
        ),
        ("drill\ntwelve", "does not close"),
        ("drill\nrond", "did you mean `round`?"),
        ("drill\nquokka", "is hidden"),
        ("drill\n{tour: round, words: {b2: hole}}", "b2"),
        (
            "drill\n{tour: round, words: {a1: ant, c2: Ant}}",
            "both a1 and c2",
        ),
        ("drill\n{tour: round, words: {a1: c2}}", "name of a square"),
    ] {
        let project = project_with(&format!("```{block}\n```\n"));
        project.run("build").exits(2).says("page.md:2").says(words);
    }
}

#[test]
fn a_found_tour_that_does_not_close_gets_a_warning_and_no_drill() {
    let project = project_with("```drill\nfound\n```\n");
    project
        .run("build")
        .exits(0)
        .says("page.md:2")
        .says("no drill");
    let [page, _] = both(&project, "page");
    assert_has(&page, "not a closed tour");
    assert!(!page.contains("data-play"));
}

#[test]
fn nothing_hidden_reaches_a_page_its_data_or_the_search_index() {
    let project = project_with(
        "# Page\n\n```practice\n{board: 5x5, title: Quokka, hidden: true}\n```\n\n\
         ```claim\n{says: Quokka., board: 4x4, exists: false, hidden: true}\n```\n",
    );
    project
        .write("content/book.yaml", "book: {hidden: answer.md}")
        .write("content/answer.md", "# Quokka\n\n```drill\nquokka\n```\n");
    let mentions = || {
        let files = WalkDir::new(project.path("output")).into_iter().flatten();
        let texts = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
        texts
            .filter(|it| it.to_lowercase().contains("quokka"))
            .count()
    };
    project.run("build --solutions").exits(0);
    assert_has(&project.read("output/html/tourbook/words.js"), "Quokka");
    assert_has(&project.read("output/html/tourbook/catalogue.js"), "Quokka");
    project.run("build").exits(0);
    assert_eq!(mentions(), 0);
    project.write("content/page.md", "[a](gallery/quokka.html)");
    project.run("build").exits(2).says("is hidden");
}

#[test]
fn a_page_holds_the_value_of_a_puzzle_only_if_its_claim_is_published_and_proved() {
    let build = |keys: &str| {
        let project = Project::new();
        let book = format!(
            "book: {{workbench: false}}\npuzzles: {{ask: {{claim: it, worked: true}}}}\n\
             claims: {{it: {{board: 5x5, counting: numbered, {keys}}}}}"
        );
        project.write("content/page.yaml", book).run("build");
        let has_engine = project
            .path("output/html/tourbook/engine-module.js")
            .exists();
        (project.read("output/html/puzzles.html"), has_engine)
    };
    let (page, has_engine) = build("count: 1728");
    assert!(has_engine && page.contains("1728") && !page.contains("tourbook grade"));
    for (keys, why) in [
        ("count: 1728, hidden: true", "that is not published"),
        ("count: 7, expect: refuted", "its claim is not proved"),
    ] {
        let (page, has_engine) = build(keys);
        assert_has(&page, why);
        assert!(!has_engine && !page.contains("data-question") && !page.contains("1728"));
    }
}
