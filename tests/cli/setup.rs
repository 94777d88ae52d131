use crate::project::Project;

#[test]
fn a_new_book_points_editors_at_the_schema() {
    let project = Project::new();
    project.run("init .").exits(0);
    assert!(
        project
            .read("content/first-steps.yaml")
            .contains("$schema=../tourbook.schema.json")
    );
    let schema = project.run("schema").exits(0);
    assert_eq!(project.read("tourbook.schema.json"), schema.out);
    let claim = &schema.json()["properties"]["claims"]["additionalProperties"];
    assert_eq!(claim["additionalProperties"], false);
    assert_eq!(claim["properties"]["counting"]["examples"][3], "distinct");
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    let project = Project::new();
    project.run("completions fish").exits(0).says("shard");
    project
        .run("man")
        .exits(0)
        .says(".TH tourbook")
        .says(r"\-\-shard");
    project.run("completions cmd").exits(2).says("bash");
}
