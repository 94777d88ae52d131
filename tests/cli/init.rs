//! What `tourbook init` puts beside the content.

use crate::project::Project;

const WORKFLOW: &str = ".github/workflows/pages.yml";

#[test]
fn the_workflow_uploads_what_a_build_writes() {
    let project = Project::new();
    project.run("init .").exits(0).says(WORKFLOW);
    project.run("build").exits(0);
    let workflow: serde_yaml::Value = serde_yaml::from_str(&project.read(WORKFLOW)).unwrap();
    assert!(workflow["env"]["TOURBOOK_SOURCE"].is_string());
    let steps = workflow["jobs"]["build"]["steps"].as_sequence().unwrap();
    let site = steps.last().unwrap()["with"]["path"].as_str().unwrap();
    for file in ["index.html", "gallery/index.html", ".nojekyll"] {
        assert!(project.path(site).join(file).is_file(), "{file}");
    }
}

#[test]
fn the_workflow_installs_this_package_and_saves_it_before_the_book_can_fail() {
    let project = Project::new();
    project.run("init .").exits(0);
    let workflow = project.read(WORKFLOW);
    let install = format!("\"${{source[@]}}\" {}\n", env!("CARGO_PKG_NAME"));
    let steps = ["cache/restore@", &install, "cache/save@", "tourbook build"];
    assert!(steps.map(|step| workflow.find(step).unwrap()).is_sorted());
}

#[test]
fn a_folder_keeps_its_own_files() {
    let project = Project::new();
    project.write(WORKFLOW, "mine").write(".gitignore", "mine");
    project.run("init .").exits(0).says("Kept your own");
    assert_eq!(
        [project.read(WORKFLOW), project.read(".gitignore")],
        ["mine"; 2]
    );
}
