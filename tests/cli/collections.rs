//! Tours from files and tables.

use crate::project::Project;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID: &str = "My tour\n\n1 8 3\n4 11 6\n7 2 9\n10 5 12\n";

fn with_table(table: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project
        .write(
            "content/a.yaml",
            "collections: {c: {table: t.csv, author: Anon}}",
        )
        .write("content/t.csv", table);
    project
}

#[test]
fn files_become_tours_and_are_not_copied() {
    let project = Project::new();
    let yaml =
        "tours: {one: {file: ../one.md}}\ncollections: {sent: {files: in/*.txt, year: 1999}}";
    project
        .write("content/x/a.yaml", yaml)
        .write("content/x/a.md", "```gallery\nsent\n```\n")
        .write("content/one.md", GRID)
        .write("content/x/in/My Try.TXT", MOVES)
        .write("content/x/in/kept.png", "");
    project.run("build").exits(0).says("2 tours");
    assert!(
        project
            .read("output/html/x/a.html")
            .contains("../gallery/my-try.html")
    );
    assert!(
        project
            .read("output/markdown/gallery/my-try.md")
            .contains("1999")
    );
    assert!(project.path("output/html/x/in/kept.png").exists());
    for name in ["x/in/My Try.TXT", "one.html", "one.md"] {
        assert!(!project.path("output/html").join(name).exists(), "{name}");
    }
}

#[test]
fn a_lone_file_reads_the_files_beside_it() {
    let project = Project::new();
    project
        .write("a.yaml", "collections: {c: {files: in/*}}")
        .write("in/one.txt", GRID);
    project.run("check a.yaml").exits(0).says("1 tour");
}

#[test]
fn a_wrong_tour_is_reported_at_its_own_file() {
    let project = Project::new();
    project
        .write("content/a.yaml", "tours: {t: {file: t.txt}}")
        .write("content/t.txt", GRID.replace("1 8 3", "1 3 8"));
    project.run("check").exits(1).says("t.txt:3");
    let table = format!(
        "id,moves\n\none,{MOVES}\n\ntwo,{}\n",
        MOVES.replace("c2 a3", "a3 c2")
    );
    with_table(table).run("check").exits(1).says("t.csv:5");
}

#[test]
fn paths_stay_inside_the_book() {
    let project = Project::new();
    project
        .write("out.txt", MOVES)
        .write("content/A b.txt", MOVES)
        .write("content/a-b.txt", MOVES);
    let absolute = format!(
        "tours: {{t: {{file: '{}'}}}}",
        project.path("out.txt").display()
    );
    for (yaml, message) in [
        (
            "tours: {t: {file: ../out.txt}}",
            "not a path inside the book",
        ),
        (&absolute, "not a path inside the book"),
        (
            "collections: {c: {files: ../*.txt}}",
            "not a path inside the book",
        ),
        (
            "collections: {c: {table: none.csv}}",
            "not a file of the book",
        ),
        ("collections: {c: {files: '*.csv'}}", "no file matches"),
        (
            "collections: {c: {files: '*.txt'}}",
            "the id `a-b` is taken",
        ),
    ] {
        project
            .write("content/a.yaml", yaml)
            .run("check")
            .exits(2)
            .says(message);
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_book_is_not_followed() {
    let project = Project::new();
    project
        .write("out.txt", MOVES)
        .write("content/a.yaml", "tours: {t: {file: t.txt}}");
    std::os::unix::fs::symlink(project.path("out.txt"), project.path("content/t.txt")).unwrap();
    project
        .run("check content/a.yaml")
        .exits(2)
        .says("leads out of the book");
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    for separator in [",", ";", "\t", "|"] {
        for title in ["", "Tours of our club\r\n\r\n", "Tours,,\r\n"] {
            let rows = format!(
                "{title}ID,Moves,Author\r\none,{MOVES},\r\n,,\r\ntwo,{MOVES},\"Club, The\"\r\n"
            );
            let text = format!("\u{feff}{}", rows.replace(',', separator));
            let project = with_table(Vec::from_iter(
                text.encode_utf16().flat_map(u16::to_le_bytes),
            ));
            project.run("build").exits(0).says("2 tours");
            assert!(
                project
                    .read("output/markdown/gallery/one.md")
                    .contains("Anon")
            );
            assert!(
                project
                    .read("output/markdown/gallery/two.md")
                    .contains("Club")
            );
        }
        for title in ["", "Tours of our club\n"] {
            for rows in [1, 2, 30] {
                let rows = (0..rows).map(|row| format!("t{row}{separator}{MOVES}\n"));
                let table = format!("{title}id{separator}moves\n{}", String::from_iter(rows));
                with_table(table).run("check").exits(0);
            }
        }
    }
}

#[test]
fn the_cells_of_a_table_do_not_choose_its_separator() {
    let moves = MOVES.replace(' ', ", ");
    for table in [
        format!("Ours, all of them;;;\nid;year;notes;moves\none;1999.0;a|b|c|d|e;{moves}\n"),
        format!("id\tyear\tnotes\tmoves\none\t1999,0\ta; b; c; d; e\t{moves}\n"),
        format!("id,year,notes,moves\none,1999,a;b;id;d;e\tf,{MOVES}\n"),
    ] {
        let project = with_table(&table);
        project.run("build").exits(0).says("1 tour");
        let page = project.read("output/markdown/gallery/one.md");
        assert!(page.contains("1999") && !page.contains("1999.0"), "{table}");
    }
}

#[test]
fn mistakes_in_a_table_name_its_line() {
    for (table, code, message, line) in [
        ("id,moves,autor\na,@,x", 0, "did you mean `author`?", 1),
        ("name,moves\na,@", 2, "no column `id`", 1),
        ("id,moves,Moves\na,@,@", 2, "given twice", 1),
        ("id,moves\na,@\n,@", 2, "no `id`", 3),
        ("id,moves\na,@\na,@", 2, "is taken", 3),
        ("id,moves\na,@\nb,@\nc,@,x", 2, "more cells", 4),
        ("id,moves,title\na,@,\"Big\nb,a1 b2,x", 2, "not closed", 2),
        ("id,moves,title\na,@,\"Big\nb,a1 b2,\"x", 2, "not closed", 2),
        (
            "id,moves,title,x\na,@,\"Two\n\"\"lines\"\"\"",
            0,
            "1 tour",
            1,
        ),
        ("id,moves,author\na,@,\"\nb,a1 b2,x", 2, "not closed", 2),
        ("id,moves,\"notes\na,@,x", 2, "not closed", 1),
        ("id,moves,piece\na,@,nite", 2, "nite", 2),
    ] {
        let project = with_table(table.replace('@', MOVES));
        project
            .run("check")
            .exits(code)
            .says(message)
            .says(&format!("t.csv:{line}"));
    }
}

#[test]
fn a_collection_has_a_limit() {
    let table = format!("id,moves\n{}", "t,a1\n".repeat(100_001));
    with_table(table)
        .run("check")
        .exits(2)
        .says("limit of 100,000 tours");
}
