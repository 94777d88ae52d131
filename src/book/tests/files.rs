use super::load;
use super::{assert_errors, book, folder, refuses};

#[test]
fn text_is_utf_8_or_marked_utf_16() {
    let marked = "\u{feff}book:\r\n  title: É\r\n";
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes().to_vec(), wide] {
        assert_eq!(book(&[("a.yaml", bytes)]).title.unwrap(), "É");
    }
    refuses(&[("a.md", b"\ncaf\xe9")], &["a.md:2 …save it as UTF-8"]);
}

#[test]
fn other_files_are_copied_but_dot_files_are_not() {
    let files = ["a.md", "b/c.png", ".git/d.yaml", ".e.md", "recorded.json"];
    let book = book(&files.map(|name| (name, "[")));
    assert!(book.assets.keys().eq(["b/c.png"]));
    assert_eq!(book.pages.len(), 1);
}

#[test]
fn a_lone_file_brings_its_twin_and_its_pictures() {
    let files = folder(&[
        ("a.md", "{{ c }} ![](b.png)"),
        ("a.yml", "claims: {c: {board: 3x3, exists: false}}"),
        ("b.png", ""),
        ("unused.png", ""),
        ("bad.yaml", "["),
    ]);
    for name in ["a.md", "a.yml"] {
        let book = load(&files.path().join(name)).unwrap();
        assert_eq!((book.pages.len(), book.claims.len()), (1, 1));
        assert!(book.assets.keys().eq(["b.png"]));
    }
}

#[test]
fn an_empty_or_missing_book_points_to_init() {
    let files = folder(&[("notes.txt", "")]);
    for name in ["", "gone", "notes.txt"] {
        assert_errors(load(&files.path().join(name)), &["`tourbook init DIR`"]);
    }
    assert!(book(&[("a.yaml", "")]).warnings[0].hints[0].contains("tourbook init"));
}

#[test]
#[cfg(unix)]
fn links_must_stay_inside_and_end() {
    let files = folder(&[("book/a.md", ""), ("secret.txt", "")]);
    let book = files.path().join("book");
    for (name, target) in [
        ("in.md", "a.md"),
        ("loop", "."),
        ("out.txt", "../secret.txt"),
        (".#a.md", "gone"),
    ] {
        std::os::unix::fs::symlink(target, book.join(name)).unwrap();
    }
    assert_errors(
        load(&book),
        &["loop is a link …loop", "out.txt is a link …out of the book"],
    );
}
