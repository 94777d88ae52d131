//! Pictures for paper: PDF and TikZ, `mono`, `bare`, and the overlays `loop` and `distance`.

use crate::project::Project;

const OPEN: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const RING: &str = "a1 c2 a3 b1 c3 a2 c1 b3";

fn project() -> Project {
    let project = Project::new();
    project.write("open.txt", OPEN).write("ring.txt", RING);
    project
}

#[track_caller]
fn drawn(project: &Project, line: &str, name: &str) -> Vec<u8> {
    project.run(&format!("{line} -o {name}")).exits(0);
    std::fs::read(project.path(name)).unwrap()
}

#[track_caller]
fn text(project: &Project, line: &str, name: &str) -> String {
    String::from_utf8_lossy(&drawn(project, line, name)).into()
}

#[test]
fn a_pdf_is_small_has_fonts_and_is_always_the_same() {
    let project = project();
    for line in [
        "draw open.txt --overlay colour,numbers",
        "solve 5x5 --closed",
    ] {
        let pdf = drawn(&project, line, "one.pdf");
        assert_eq!(pdf, drawn(&project, line, "two.PDF"));
        assert!(pdf.starts_with(b"%PDF-1.4") && pdf.len() < 30_000);
        let pdf = String::from_utf8_lossy(&pdf);
        assert!(pdf.contains("/FontFile2") && pdf.contains("/ToUnicode"));
        assert!(!pdf.contains("/Image") && !pdf.contains("Date"));
    }
}

#[test]
fn tikz_has_the_moves_the_legend_and_labels_as_text() {
    let line = r"draw open.txt --overlay colour,path --label b2=\x_% --label c2=×";
    let tikz = text(&project(), line, "it.tex");
    for source in [
        "(0.5,2.5) -- (2.5,1.5) -- (0.5,0.5)",
        "node {dark}",
        r"\textbackslash{}x\_\%}",
        r"\ensuremath{\times}}",
    ] {
        assert!(tikz.contains(source), "{source} in {tikz}");
    }
    assert!(tikz.ends_with("\\end{tikzpicture}%\n") && !tikz.contains("library"));
}

#[test]
fn a_character_that_cannot_be_printed_gets_a_warning() {
    for name in ["it.pdf", "it.tex"] {
        let line = format!("draw --board 3x3 --label a1=李 -o {name}");
        project().run(&line).exits(0).says("cannot show `李`");
    }
}

#[test]
fn a_picture_too_large_for_tex_can_be_a_pdf() {
    let project = project();
    for subject in ["70x70 --overlay degrees", "1x20000"] {
        let line = format!("draw --board {subject} -o it.tex");
        project.run(&line).exits(2).says("too large").says(".pdf");
        assert!(!project.path("it.tex").exists());
    }
    drawn(&project, "draw --board 70x70 --overlay degrees", "it.pdf");
}

#[test]
fn mono_shows_in_black_and_white_what_tones_showed() {
    let project = project();
    let copy = |flags: &str| {
        let line = format!("draw --board 2x2 --mono --bare --size 400 {flags}");
        let png = drawn(&project, &line, "it.png");
        image::load_from_memory(&png).unwrap().into_luma8()
    };
    // The black pixels in the middle of a1, and of b1.
    let blacks = |flags: &str| {
        let copy = copy(flags);
        [60, 250].map(|left| {
            let pixels = (0..10_000).map(|at| copy.get_pixel(left + at % 100, 250 + at / 100));
            pixels.filter(|pixel| pixel[0] < 128).count()
        })
    };
    assert_eq!(blacks(""), [0, 0]);
    let [dark, light] = blacks("--overlay colour");
    assert!((100..3000).contains(&dark) && light == 0, "{dark} {light}");
}

#[test]
fn a_bare_loop_is_a_frame_and_one_line() {
    let line = "draw ring.txt --board 3x3 --holes b2 --overlay loop --bare";
    let svg = text(&project(), line, "it.svg");
    let eight_moves = "m50 250l200-100l-200-100l100 200l100-200l-200 100l200 100l-100-200l-100 200";
    assert!(svg.contains(&format!("d=\"{eight_moves}\"")), "{svg}");
    assert!(!svg.contains("<text") && !svg.contains("dasharray") && !svg.contains("#b5341a"));
}

#[test]
fn only_a_closed_tour_is_drawn_as_a_loop() {
    let project = project();
    (project.run("draw open.txt --overlay loop -o it.svg"))
        .exits(2)
        .says("ends on a2, with no move back to a1");
    (project.run("draw ring.txt --board 3x3 --overlay loop -o it.svg"))
        .exits(2)
        .says("needs a closed tour");
    let book = format!(
        "tours: {{t: {{board: 3x4, moves: {OPEN}}}}}\n\
        figures: {{f: {{tour: t, overlays: [loop], bare: true}}}}\n"
    );
    project.write("content/book.yaml", book);
    project.run("check").exits(1).says("needs a closed tour");
}

#[test]
fn distance_numbers_each_square_that_can_be_reached() {
    let project = project();
    let line = "draw --board 3x3 --overlay distance --bare";
    let svg = text(&project, &format!("{line} --at a1"), "it.svg");
    for (x, y, numeral) in [
        (250, 161, "1"),
        (50, 61, "2"),
        (250, 61, "4"),
        (150, 161, "∞"),
    ] {
        assert!(
            svg.contains(&format!(r#"x="{x}" y="{y}">{numeral}<"#)),
            "{svg}"
        );
    }
    assert!(svg.contains("the most is 4, to c3; no moves reach b2"));
    let line = format!("{line} -o it.svg");
    project.run(&line).exits(2).says("a square to measure from");
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn a_bare_article_typesets_both_kinds_of_picture() {
    let project = project();
    let line = r#"draw open.txt --overlay colour,numbers,sums --label a1=<ą"✓_>"#;
    drawn(&project, line, "one.tex");
    drawn(&project, "draw --board 3x3 --label a1=Pósa", "two.pdf");
    let host = r"\documentclass{article}\usepackage{tikz}\tracinglostchars=3
        \begin{document}\input{one}\par\includegraphics{two}\end{document}";
    project.write("host.tex", host);
    let run = |program: &str, arguments: [&str; 2]| {
        let mut command = std::process::Command::new(program);
        let command = command.args(arguments).current_dir(project.path(""));
        let output = command.output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{printed}");
        printed
    };
    run("pdflatex", ["-interaction=nonstopmode", "host"]);
    let words = run("pdftotext", ["host.pdf", "-"]);
    assert!(words.contains("12") && words.contains("Pósa"), "{words}");
}
