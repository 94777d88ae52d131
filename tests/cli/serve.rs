//! `tourbook serve`.

use std::fs;

use crate::project::Project;
use crate::server::Server;

const BANNER: &str = "The book cannot be built";

fn serving(page: &str) -> (Project, Server) {
    let project = Project::new();
    project.write("content/page.md", page);
    let server = Server::start(project.command("serve"));
    (project, server)
}

#[test]
fn it_serves_what_a_build_writes_and_writes_nothing() {
    let project = Project::new();
    project
        .write("content/café au lait.md", "# Quokka\n")
        .write("content/note.txt", "plain");
    let server = Server::start(project.command("serve"));
    assert!(server.address.starts_with("127.0.0.1:"));
    let page = server.get("/caf%C3%A9%20au%20lait.html?from=here");
    assert!(!project.path("output").exists());
    project.run("build").exits(0);
    let built = project.read("output/html/café au lait.html");
    assert!(page.contains(built.rsplit_once("</body>").unwrap().0));
    assert!(page.contains("cache-control: no-store"));
    assert!(server.get("/").contains("Quokka"));
    assert!(server.get("/note.txt").ends_with("\r\n\r\nplain"));
    assert!(
        server
            .get("/tourbook.css")
            .contains("content-type: text/css")
    );
    assert!(server.get("/gallery").contains("location: /gallery/\r\n"));
    assert!(server.get("/.tourbook/reload.js").contains("EventSource"));
}

#[test]
fn every_kind_of_change_reaches_the_browser() {
    let (project, server) = serving("# Quokka\n");
    server.shows("/page.html", "Quokka");
    project.write("content/page.md", "# Wombat\n");
    server.shows("/page.html", "Wombat");
    project.write("content/.draft", "# Numbat\n");
    fs::rename(
        project.path("content/.draft"),
        project.path("content/page.md"),
    )
    .unwrap();
    server.shows("/page.html", "Numbat");
    for name in ["Bilby", "Dingo"] {
        project.write("content/new/deep/one.md", format!("# {name}\n"));
        server.shows("/new/deep/one.html", name);
        project.write("templates/head.html", format!("<!-- {name} head -->"));
        server.shows("/page.html", &format!("{name} head"));
    }
    fs::remove_dir_all(project.path("content/new")).unwrap();
    server.shows("/new/deep/one.html", "404 Not Found");
    fs::remove_dir_all(project.path("content")).unwrap();
    server.shows("/page.html", BANNER);
    for name in ["Koala", "Possum"] {
        project.write("content/page.md", format!("# {name}\n"));
        server.shows("/page.html", name);
    }
}

#[test]
fn a_lone_file_is_followed_with_its_twin() {
    let project = Project::new();
    project.write("idea.md", "# Quokka\n");
    let server = Server::start(project.command("serve idea.md"));
    server.shows("/idea.html", "Quokka");
    project.write("idea.md", "# Wombat {{ sum }}\n");
    server.shows("/idea.html", BANNER);
    project.write("idea.yaml", "claims: {sum: {value: 400 + 56, equals: 456}}");
    server.follow("/idea.html", |page| {
        page.contains("456") && !page.contains(BANNER)
    });
}

#[test]
fn an_error_is_shown_as_text_over_the_last_good_page() {
    let (project, server) = serving("# Quokka\n");
    server.shows("/page.html", "Quokka");
    project.write(
        "content/bad.yaml",
        "claims: {a: {board: <blink>, exists: true}}",
    );
    let page = server.shows("/page.html", "&lt;blink&gt;");
    assert!(page.contains("bad.yaml:1") && page.contains("Quokka") && page.contains(BANNER));
    assert!(!page.contains("<blink>") && !page.contains('\x1b'));
    fs::remove_file(project.path("content/bad.yaml")).unwrap();
    server.follow("/page.html", |page| !page.contains(BANNER));
}

#[test]
fn a_claim_that_goes_wrong_is_named_on_every_page_without_its_answer() {
    let (project, server) = serving("# Quokka\n");
    server.shows("/page.html", "Quokka");
    project.write(
        "content/sums.yaml",
        "claims:\n  sum: {value: 4000 + 321, equals: 5, hidden: true}",
    );
    let page = server.shows("/page.html", "Not all is as claimed");
    assert!(page.contains("sums.yaml:2: `sum` is refuted") && !page.contains("4,321"));
    fs::remove_file(project.path("content/sums.yaml")).unwrap();
    server.follow("/page.html", |page| !page.contains("Not all is as claimed"));
}

#[test]
fn a_book_may_be_broken_from_the_start() {
    let (project, server) = serving("[gone](nowhere.md)\n");
    assert!(server.get("/").contains("nowhere.md"));
    project.write("content/page.md", "# Quokka\n");
    server.shows("/", "Quokka");
}

#[test]
fn a_long_search_is_announced_and_a_change_stops_it() {
    let (project, server) = serving("# Quokka\n");
    server.shows("/page.html", "Quokka");
    let endless = "{board: 8x8, magic: semi, counting: numbered, count: 1, time_limit: 1h}";
    project.write("content/hard.yaml", format!("claims: {{hard: {endless}}}"));
    server.shows("/page.html", "from before your last change");
    fs::remove_file(project.path("content/hard.yaml")).unwrap();
    project.write("content/page.md", "# Wombat\n");
    server.follow("/page.html", |page| {
        page.contains("Wombat") && !page.contains("Checking")
    });
}

#[test]
fn nothing_but_the_published_site_is_served() {
    let project = Project::new();
    let secret = "not for the web";
    project
        .write("content/page.md", "# Quokka\n")
        .write("content/.notes", secret)
        .write(
            "content/key.yaml",
            format!("claims: {{key: {{says: {secret}, holds: 'true', hidden: true}}}}"),
        )
        .write("content/recorded.json", r#"{"version": 1, "results": []}"#)
        .write("output/html/stray.txt", secret)
        .write("private.txt", secret);
    let server = Server::start(project.command("serve"));
    assert!(!server.shows("/claims.html", "200 OK").contains(secret));
    let absolute = format!("/{}", project.path("private.txt").display());
    for path in [
        "/../private.txt",
        "/%2e%2e/%2e%2e/private.txt",
        "/..%5cprivate.txt",
        "/.notes",
        "/key.yaml",
        "/recorded.json",
        "/stray.txt",
        "/%ff%00",
        &absolute,
    ] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../private.txt", project.path("content/link.txt")).unwrap();
        server.shows("/page.html", "leads out of the book");
        assert!(server.get("/link.txt").starts_with("HTTP/1.1 404"));
    }
}

#[test]
fn it_answers_only_to_local_names_and_only_reads() {
    let (_project, server) = serving("# Quokka\n");
    for (line, host, status) in [
        ("GET /", "localhost:1", "200"),
        ("HEAD /", "127.0.0.1", "200"),
        ("GET /", "localhost.invalid", "403"),
        ("PUT /page.html", "localhost", "405"),
    ] {
        assert_eq!(&server.request(line, host)[9..12], status, "{line} {host}");
    }
}

#[test]
fn a_missing_book_or_a_taken_port_is_refused() {
    Project::new()
        .run("serve --port 0")
        .exits(2)
        .says("tourbook init");
    let (project, server) = serving("# Quokka\n");
    let port = server.address.split_once(':').unwrap().1;
    project
        .run(&format!("serve --port {port}"))
        .exits(2)
        .says("--port 0");
}
