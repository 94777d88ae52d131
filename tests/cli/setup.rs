use crate::desk::Desk;

#[test]
fn a_new_book_points_editors_at_the_schema() {
    let desk = Desk::new();
    desk.run("init .").exits(0);
    assert!(
        desk.read("content/first-steps.yaml")
            .contains("$schema=../tourbook.schema.json")
    );
    let schema = desk.run("schema").exits(0);
    assert_eq!(desk.read("tourbook.schema.json"), schema.out);
    let claim = &schema.json()["properties"]["claims"]["additionalProperties"];
    assert_eq!(claim["additionalProperties"], false);
    assert_eq!(claim["properties"]["counting"]["examples"][3], "distinct");
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    let desk = Desk::new();
    desk.run("completions fish").exits(0).says("shard");
    desk.run("man")
        .exits(0)
        .says(".TH tourbook")
        .says(r"\-\-shard");
    desk.run("completions cmd").exits(2).says("bash");
}
