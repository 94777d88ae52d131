//! `grade --class`: one mark a person.

use std::io::{Cursor, Read, Write};

use serde_json::Value;

use crate::project::Project;

const RIGHT: &str = "1 14 9 20 3\n24 19 2 15 10\n13 8 25 4 21\n18 23 6 11 16\n7 12 17 22 5\n";
/// Nine steps are sound.
const WRONG: &str = "1 14 9 20 3\n24 10 2 15 19\n13 8 25 4 21\n18 23 6 11 16\n7 12 17 22 5\n";
const PROGRAM: &str = "def tour(n):\n    moves = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]\n";
const PDF: &str = "%PDF-1.4\n1 0 obj\n";
const BOOK: &str = "claims:
  corner: {board: 5x5, start: a1, count: 304, counting: numbered, hidden: true}
puzzles:
  find: {board: 5x5, points: 6}
  count: {claim: corner}
  homework: {title: Tour, parts: [find, count]}
  lenient: {board: 5x5, points: 10, partial: true}
";

/// Names and texts.
type Files<'a> = &'a [(&'a str, &'a str)];

fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with_book() -> Project {
    let project = Project::new();
    project.write("content/book.yaml", BOOK);
    project
}

fn people(project: &Project, line: &str) -> Vec<Value> {
    let run = project.run(&format!("grade {line} --class --json"));
    assert!(!run.out.is_empty(), "{}", run.err);
    run.json()["people"].as_array().unwrap().clone()
}

/// `name=points`, with `?` for someone who is unreadable and `-` for someone who is missing.
fn marks(project: &Project, line: &str) -> String {
    let mark = |person: &Value| {
        let points = match &person["points"] {
            Value::Null if person["verdict"] == "missing" => "-".into(),
            Value::Null => "?".into(),
            points => points.to_string(),
        };
        format!("{}={points}", person["name"].as_str().unwrap())
    };
    Vec::from_iter(people(project, line).iter().map(mark)).join(" + ")
}

fn receipt(name: &str, typed: &str) -> String {
    format!(
        "Name: {name}\nAssignment: A_tour\n\nSubmission Field:\n{typed}\n\nComments:\n\
        There are no student comments for this assignment.\n\nFiles:\nNo files were attached.\n"
    )
}

#[test]
fn each_layout_is_read_alike_from_a_zip_and_a_folder() {
    let page = format!("<html><body><pre>{WRONG}</pre></body></html>");
    let (blank, typed) = (
        receipt(
            "Pupil One (p_one)",
            "There is no student submission text data for this assignment.",
        ),
        receipt("Pupil Two (p_two)", WRONG),
    );
    let both = "Pupil One=1 + Pupil Two=0";
    let cases: [(&str, Files, &str); 14] = [
        (
            "Moodle",
            &[
                ("Pupil One_101_assignsubmission_file_/a/out.txt", RIGHT),
                (
                    "Pupil Two_102_assignsubmission_onlinetext/onlinetext.html",
                    &page,
                ),
            ],
            both,
        ),
        (
            "Moodle",
            &[
                ("x/Participant_7_assignsubmission_file_my_tour.txt", RIGHT),
                ("x/Participant_8_assignsubmission_file_a.txt", WRONG),
            ],
            "Participant 7=1 + Participant 8=0",
        ),
        (
            "Canvas",
            &[
                ("one_a_LATE_101_9001_tour.txt", WRONG),
                ("one_a_LATE_101_9005_tour-1.txt", RIGHT),
                ("two_102_text.html", &page),
            ],
            "one_a=1 + two=0",
        ),
        (
            "Canvas",
            &[
                ("LATE_anon_Ab3dE_9001_tour.txt", RIGHT),
                ("anon_x9Y2z_text.html", &page),
            ],
            "anon Ab3dE=1 + anon x9Y2z=0",
        ),
        (
            "Blackboard",
            &[
                ("A_tour_p_one_attempt_2026-03-01-14-05-09_tour.txt", WRONG),
                ("A_tour_p_one_attempt_2026-03-02-08-00-00_tour.txt", RIGHT),
                ("A_tour_p_one_attempt_2026-03-02-08-00-00.txt", &blank),
                ("A_tour_p_two_attempt_2026-03-01-14-05-09.txt", &typed),
            ],
            both,
        ),
        (
            "Google Classroom",
            &[
                ("Tour/Pupil One - Knight Tour.txt", RIGHT),
                ("Tour/Pupil Two - Knight Tour.txt", WRONG),
            ],
            both,
        ),
        (
            "Google Forms uploads",
            &[
                ("a - Pupil One.txt", RIGHT),
                ("b - Pupil One.py", PROGRAM),
                ("c - Pupil Two.txt", WRONG),
            ],
            both,
        ),
        (
            "GitHub Classroom",
            &[
                ("tour-submissions/tour-one/out.txt", RIGHT),
                ("tour-submissions/tour-one/.git/x", WRONG),
                ("tour-submissions/tour-p-two/README.md", WRONG),
            ],
            "one=1 + p-two=0",
        ),
        (
            "a folder a person",
            &[
                ("week/Pupil One/out.txt", RIGHT),
                ("week/Pupil Two/a/b.txt", WRONG),
            ],
            both,
        ),
        (
            "a folder a person",
            &[("Pupil One/out.txt", RIGHT), ("Pupil One/tour.py", PROGRAM)],
            "Pupil One=1",
        ),
        (
            "a folder a person",
            &[
                ("9b/Pupil One/out.txt", RIGHT),
                ("9b/Test Pupil/out.txt", WRONG),
            ],
            "Pupil One=1 + Test Pupil=0",
        ),
        (
            "Google Classroom",
            &[("s1 - Big Sheet.txt", RIGHT), ("s2 - Big Sheet.txt", WRONG)],
            "s1=1 + s2=0",
        ),
        (
            "a file a person",
            &[
                ("week/Pupil One.txt", RIGHT),
                ("week/Pupil One.py", PROGRAM),
                ("week/Pupil Two.txt", WRONG),
            ],
            both,
        ),
        (
            "a file a person",
            &[("a_2026_10_one.txt", RIGHT), ("a_2026_10_two.txt", WRONG)],
            "a_2026_10_one=1 + a_2026_10_two=0",
        ),
    ];
    for (layout, files, wanted) in cases {
        let project = Project::new();
        project.write("class.zip", zipped(files));
        for (name, text) in files {
            project.write(&format!("class/{name}"), text);
        }
        for path in ["class", "class.zip"] {
            assert_eq!(
                marks(&project, &format!("{path} --board 5x5")),
                wanted,
                "{path}"
            );
        }
        project
            .run("grade class --class")
            .says(&format!("Layout: {layout}\n"));
    }
}

/// Each case is one person's files, and their points.
fn check_files(puzzle: &str, cases: &[(Files, &str)]) {
    let project = with_book();
    for (number, (files, _)) in cases.iter().enumerate() {
        for (name, text) in *files {
            project.write(&format!("class/{number}/{name}"), text);
        }
    }
    let wanted =
        (cases.iter().enumerate()).map(|(number, (_, points))| format!("{number}={points}"));
    assert_eq!(
        marks(&project, &format!("class --puzzle {puzzle}")),
        Vec::from_iter(wanted).join(" + ")
    );
}

#[test]
fn several_files_give_one_mark_or_none() {
    let (both, readme) = (
        format!("{RIGHT}\n{WRONG}"),
        "# HW3\nA knight goes a1 b3 c5, and so on.\n",
    );
    check_files(
        "find",
        &[
            (
                &[
                    ("out.txt", RIGHT),
                    ("tour.py", PROGRAM),
                    ("code.txt", PROGRAM),
                    ("README.md", readme),
                    ("report.pdf", PDF),
                ],
                "6",
            ),
            (
                &[
                    ("out.txt", WRONG),
                    ("tour.py", PROGRAM),
                    ("code.txt", PROGRAM),
                    ("README.md", readme),
                    ("shot.png", "\0\0\0\0"),
                ],
                "0",
            ),
            (&[("tour.py", PROGRAM), ("README.md", readme)], "?"),
            (&[("code.txt", PROGRAM)], "?"),
            (&[("out.txt", WRONG), ("tour", "\x7fELF\0\0")], "0"),
            (&[("out.txt", "a1 b3 c5 e4")], "0"),
            (&[("out.txt", "")], "?"),
            (&[("a.txt", RIGHT), ("b.txt", WRONG)], "?"),
            (&[("out.txt", &both)], "?"),
            (
                &[("out.txt", "a1 b3 c5 e4"), ("IMG_1.png", "\0\0\0\0")],
                "?",
            ),
            (&[("README.md", RIGHT), ("out.txt", "No tour found")], "?"),
            (&[("draft2.txt", WRONG), ("final.txt", RIGHT)], "6"),
            (&[("draft.txt", RIGHT), ("final.txt", WRONG)], "?"),
            (&[("out.txt", WRONG), ("report.pdf", PDF)], "?"),
            (&[("README.md", RIGHT), ("tour.py", PROGRAM)], "6"),
            (&[("example.txt", RIGHT), ("tour.py", PROGRAM)], "?"),
            (&[("example.txt", RIGHT), ("out.txt", WRONG)], "0"),
            (
                &[
                    ("out5.txt", RIGHT),
                    ("out3.txt", "1 4 7 10\n12 9 2 5\n3 6 11 8"),
                ],
                "6",
            ),
        ],
    );
}

#[test]
fn parts_may_have_labels_or_files_of_their_own() {
    let (first, whole) = (
        format!("Part 1:\n{RIGHT}"),
        format!("Part 1:\n{RIGHT}\nPart 2: 304"),
    );
    let (unlabelled, late_label) = (format!("{RIGHT}\n304"), format!("{RIGHT}\nPart 2: 304"));
    check_files(
        "homework",
        &[
            (
                &[
                    ("answers.txt", &whole),
                    ("README.md", "# HW3"),
                    ("tour.py", PROGRAM),
                ],
                "7",
            ),
            (&[("answers.txt", &first), ("README.md", "# HW3")], "6"),
            (&[("answers.txt", &first), ("scan.pdf", PDF)], "?"),
            (
                &[
                    ("answers.txt", &first),
                    ("README.md", "There are about 300."),
                ],
                "?",
            ),
            (&[("part1.txt", RIGHT), ("part2.txt", "300")], "6"),
            (&[("find.txt", WRONG), ("count.txt", "304")], "1"),
            (&[("part2.txt", "304")], "1"),
            (&[("part1.txt", RIGHT), ("part2.pdf", PDF)], "?"),
            (&[("grid.txt", RIGHT), ("number.txt", "304")], "7"),
            (&[("problem1.txt", &unlabelled)], "?"),
            (&[("part1.txt", &unlabelled)], "?"),
            (&[("part2.txt", &unlabelled)], "?"),
            (
                &[("answers.txt", &format!("{first}There are 304 tours."))],
                "?",
            ),
            (&[("answers.txt", &format!("{first}It took 2 hours."))], "6"),
            (&[("part1.txt", RIGHT), ("part2.py", PROGRAM)], "?"),
            (&[("answers.txt", &late_label)], "?"),
            (
                &[(
                    "answers.html",
                    "<p>Part 1:</p><img src=a.png><p>Part 2: 304</p>",
                )],
                "?",
            ),
        ],
    );
}

#[test]
fn partial_credit_and_only() {
    let project = with_book();
    project
        .write("class/One/a.txt", RIGHT)
        .write("class/One/b.txt", WRONG);
    project.write(
        "class/Two/work.zip",
        zipped(&[("src/b.txt", RIGHT), ("tour.py", PROGRAM)]),
    );
    assert_eq!(marks(&project, "class --puzzle lenient"), "One=? + Two=10");
    assert_eq!(
        marks(&project, "class --puzzle lenient --only B.*"),
        "One=3.6 + Two=10"
    );
    assert_eq!(
        marks(&project, "class --puzzle lenient --only a.txt"),
        "One=10 + Two=?"
    );
}

#[test]
fn a_form_keeps_namesakes_apart_and_marks_the_last_attempt() {
    let project = with_book();
    let google = format!(
        "Timestamp;Username;Total score;Tour;Tour [Score];Tour [Feedback];Count;Count [Score]\n\
        2026/03/01 1:05:09 PM GMT;One@example.org;0;\"{RIGHT}\";0;;304;0\n\
        2026/03/01 11:05:09 AM GMT;one@example.org;0;\"{WRONG}\";0;;304;0\n\
        2026/03/01 2:00:00 PM GMT;two@example.org;0;;0;;304;0\n\
        2026/03/01 3:00:00 PM GMT;three@example.org;0;\"{RIGHT}\";0;;about 300;0\n"
    );
    project.write("google.csv", google);
    assert_eq!(
        marks(&project, "google.csv --puzzle homework"),
        "one@example.org=7 + two@example.org=1 + three@example.org=?"
    );
    project
        .run("grade google.csv --class --puzzle homework")
        .exits(2)
        .says("the last of 2 attempts");
    project
        .run("grade google.csv --class --puzzle find")
        .exits(2)
        .says("1 part, and this table has 2 columns");
    assert_eq!(
        marks(&project, "google.csv --puzzle count --only count"),
        "one@example.org=1 + two@example.org=1 + three@example.org=?"
    );
    let names = format!("Week 3\n\nWho?,Tour\nPupil One,\"{RIGHT}\"\nPupil One,\"{WRONG}\"\n");
    project.write("names.csv", names);
    assert_eq!(
        marks(&project, "names.csv --puzzle find --name-column who"),
        "Pupil One=6 + Pupil One (line 10)=0"
    );
}

#[test]
fn a_form_is_not_misread() {
    let project = with_book();
    project.write(
        "roster.csv",
        "name,id,email\nOne,1,a@example.org\nTwo,2,b@example.org\n",
    );
    let cases = [
        // Microsoft's `ID` numbers the responses, in any language.
        (
            format!(
                "ID,Hora de inicio,Hora de fin,Correo,Tour\n1,3/1/26 9:00,3/1/26 9:05,b@example.org,\"{WRONG}\"\n\
            2,3/1/26 9:00,3/1/26 9:06,a@example.org,\"{RIGHT}\"\n"
            ),
            "find --roster roster.csv",
            "One=6 + Two=0",
        ),
        (
            format!(
                "Timestamp,Email,Name,Tour\n2026/03/01 11:05:09 a.m. GMT,a@example.org,One,\"{WRONG}\"\n\
            2026/03/01 1:05:09 p.m. GMT,a@example.org,one,\"{RIGHT}\"\n"
            ),
            "find",
            "One=6",
        ),
        (
            format!("Name,Answers,Comments\nOne,\"Part 1:\n{RIGHT}Part 2: 304\",\n"),
            "homework",
            "One=?",
        ),
    ];
    for (table, puzzle, wanted) in cases {
        project.write("form.csv", table);
        assert_eq!(
            marks(&project, &format!("form.csv --puzzle {puzzle}")),
            wanted
        );
    }
    for (table, words) in [
        (
            "Email,Name,Tour\na@example.org,One,a1\na@example.org,Uno,a1\n".into(),
            "One: Uno answered from the same address",
        ),
        (
            format!("Name,Tour\nOne,\"{RIGHT}Two,\"{WRONG}\"\nThree,a1\n"),
            "a quote in this row is not closed",
        ),
    ] {
        project.write("form.csv", table);
        project
            .run("grade form.csv --class --puzzle find")
            .says(words);
    }
}

#[test]
fn nobody_gets_the_mark_of_another() {
    let (typed, attempt) = (receipt("One (one2)", WRONG), receipt("Two (two)", RIGHT));
    let cases: [(&str, Files, &str); 8] = [
        (
            "name\nOne\n",
            &[("One.txt", WRONG), ("One v2.txt", RIGHT)],
            "One=? + One v2=6",
        ),
        (
            "name,id\nOne,1\n",
            &[("Participant_1_assignsubmission_file/a.txt", RIGHT)],
            "One=- + Participant 1=6",
        ),
        (
            "name,username\nOne,one\nTwo,two\n",
            &[
                ("T_one2_attempt_2026-03-01-14-05-09.txt", &typed),
                ("T_two_attempt_2026-03-01-14-05-09.txt", &attempt),
            ],
            "One (one)=- + Two=6 + One (one2)=0",
        ),
        (
            "name,group\nOne,9a\nTwo,9a\nThree,9b\n",
            &[("9a/One.txt", RIGHT), ("9b/Three/out.txt", WRONG)],
            "One=6 + Two=- + Three=0",
        ),
        (
            "name\nOne\n",
            &[("9a/One.txt", RIGHT), ("9b/One.txt", WRONG)],
            "One=- + One=6 + One (9b)=0",
        ),
        (
            "name\nOne\nTwo\n",
            &[
                ("One.txt", WRONG),
                ("One (1).txt", RIGHT),
                ("Two (1).txt", RIGHT),
            ],
            "One=? + Two=6 + One (1)=6",
        ),
        (
            "name\nPupil One\nPupil Two\n",
            &[("pupil.one", RIGHT), ("pupil.two", WRONG)],
            "Pupil One=6 + Pupil Two=0",
        ),
        (
            "identifier,github_username,name\nOne,p1,\nTwo,,\n",
            &[("t-submissions/t-p1/out.txt", RIGHT)],
            "One=6 + Two=-",
        ),
    ];
    for (roster, files, wanted) in cases {
        let project = with_book();
        project
            .write("roster.csv", roster)
            .write("class.zip", zipped(files));
        assert_eq!(
            marks(&project, "class.zip --puzzle find --roster roster.csv"),
            wanted
        );
    }
}

#[test]
fn nobody_is_merged_or_dropped() {
    let moodle = zipped(&[
        (". One_1_assignsubmission_file/a.txt", RIGHT),
        ("Two_2_assignsubmission_file/a.txt", WRONG),
    ]);
    let project = Project::new();
    project
        .write("a/download.zip", moodle)
        .write("a/Late.txt", RIGHT);
    assert_eq!(marks(&project, "a"), "Late=1 + . One=1 + Two=0");
    project.write("b/Late.txt", RIGHT);
    for (name, text) in [("901_a", WRONG), ("902_a-1", WRONG), ("903_a-2", RIGHT)] {
        project.write(&format!("b/submissions/one_1_{name}.txt"), text);
    }
    assert_eq!(marks(&project, "b"), "Late=1 + one=1");
    for name in ["a_5_5_x", "a_5_5_y", "b_6_6_z"] {
        project.write(&format!("c/{name}.txt"), RIGHT);
    }
    assert_eq!(marks(&project, "c"), "a_5_5_x=1 + a_5_5_y=1 + b_6_6_z=1");
    let commented =
        format!("Name: One (one)\n\nSubmission Field:\n\n\nComments:\n{RIGHT}\n\nFiles:\n");
    project.write("d/T_one_attempt_2026-03-01-14-05-09.txt", commented);
    assert_eq!(marks(&project, "d"), "One=1");
    // No writer makes two entries of one name on request.
    let mut twice = zipped(&[("One.txt", RIGHT), ("Qne.txt", WRONG), ("Two.txt", RIGHT)]);
    while let Some(at) = twice.windows(7).position(|it| it == b"Qne.txt") {
        twice[at] = b'O';
    }
    project.write("twice.zip", twice);
    assert_eq!(marks(&project, "twice.zip"), "One=? + Two=1");
}

#[test]
fn a_workbook_keeps_the_lines_of_its_cells() {
    let row = |cells: &[&str]| {
        let cell =
            |text| format!("<c t=\"inlineStr\"><is><t xml:space=\"preserve\">{text}</t></is></c>");
        format!("<row>{}</row>", String::from_iter(cells.iter().map(cell)))
    };
    let rows = [
        row(&[
            "ID",
            "Start time",
            "Completion time",
            "Email",
            "Name",
            "Total points",
            "Name2",
            "Tour",
            "Points - Tour",
        ]),
        row(&[
            "1",
            "46082.1",
            "46082.2",
            "anonymous",
            "",
            "0",
            "Pupil One",
            RIGHT,
            "0",
        ]),
        row(&[
            "2",
            "46082.1",
            "46082.3",
            "anonymous",
            "",
            "0",
            "Pupil Two",
            WRONG,
            "0",
        ]),
    ];
    let relation = |kind, target| {
        format!(
            "<Relationships><Relationship Id=\"r1\" Target=\"{target}\" \
        Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\"/></Relationships>"
        )
    };
    let project = with_book();
    project.write(
        "form.xlsx",
        zipped(&[
            ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                "<workbook><sheets><sheet name=\"a\" r:id=\"r1\"/></sheets></workbook>".into(),
            ),
            (
                "xl/_rels/workbook.xml.rels",
                relation("worksheet", "worksheets/a.xml"),
            ),
            (
                "xl/worksheets/a.xml",
                format!(
                    "<worksheet><sheetData>{}</sheetData></worksheet>",
                    rows.concat()
                ),
            ),
        ]),
    );
    assert_eq!(
        marks(&project, "form.xlsx --puzzle find"),
        "Pupil One=6 + Pupil Two=0"
    );
}

#[test]
fn a_roster_shows_who_is_missing_and_who_is_a_stranger() {
    let project = with_book();
    project.write(
        "class/roster.csv",
        "name,id\n\"One, Pupil\",1\nPupil Two,2\nPupil Two,3\n=1+1,4\n",
    );
    for name in ["pupil_one", "Pupil Two", "Stranger"] {
        project.write(&format!("class/{name}.txt"), RIGHT);
    }
    let line = "class --puzzle find --roster class/roster.csv --gradebook class/marks.csv";
    for _ in 0..2 {
        assert_eq!(
            marks(&project, line),
            "One, Pupil=6 + Pupil Two (2)=- + Pupil Two (3)=- + =1+1=- + Pupil Two=6 + Stranger=6"
        );
    }
    let gradebook = project.read("class/marks.csv");
    assert!(gradebook.starts_with(
        "\u{feff}name,points,out_of,verdict,find,id,email,notes\n\"One, Pupil\",6,6,correct,6,1,,\n"
    ));
    assert!(
        gradebook.contains("\n'=1+1,,6,missing,,4,,\n"),
        "{gradebook}"
    );
    let run = project.run(&format!("grade {line} --class")).exits(1);
    run.says("Stranger: this person is not on the roster")
        .says("it may be Pupil Two (2) or Pupil Two (3)");
    for lost in ["class/roster.csv", "class/Stranger.txt"] {
        project
            .run(&format!(
                "grade class --class --roster class/roster.csv --gradebook {lost}"
            ))
            .exits(2)
            .says("would replace it");
    }
}

#[test]
fn a_moodle_worksheet_is_filled_in_and_feedback_goes_back_by_folder() {
    let project = with_book();
    let folders = [
        "Pupil One_101",
        "Pupil One_102",
        "Pupil Two_103",
        "Team A_101",
    ]
    .map(|it| format!("{it}_assignsubmission_file_"));
    let texts = [RIGHT, WRONG, PDF, WRONG];
    project.write(
        "class.zip",
        zipped(&Vec::from_iter(
            folders.iter().map(|it| format!("{it}/a.txt")).zip(texts),
        )),
    );
    let sheet = |grades: [&str; 6]| {
        let names = [
            "Pupil One;",
            "Pupil One;",
            "Pupil Two;",
            "Pupil Three;",
            "Pupil Four;Team A",
            "Pupil Five;Team A",
        ];
        let rows = (101..)
            .zip(names)
            .zip(grades)
            .map(|((id, name), grade)| format!("Participant {id};{name};{grade};20,00\n"));
        format!(
            "\u{feff}Identifier;Full name;Group;Grade;Maximum Grade\n{}",
            String::from_iter(rows)
        )
    };
    project.write("grades.csv", sheet(["", "", "", "5,00", "", ""]));
    let line = "grade class.zip --class --puzzle lenient --roster grades.csv --gradebook filled.csv --report feedback";
    project
        .run(line)
        .exits(2)
        .says("keeps the grade that it had for Pupil Three");
    assert_eq!(
        project.read("filled.csv"),
        sheet(["20,00", "7,20", "", "5,00", "7,20", "7,20"])
    );
    let file = std::fs::File::open(project.path("feedback/moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert_eq!(zip.len(), 4);
    for (folder, points) in folders.iter().zip([
        "10 of 10 points",
        "3.6 of 10",
        "Not marked yet",
        "3.6 of 10",
    ]) {
        let mut page = String::new();
        zip.by_name(&format!("{folder}/feedback.html"))
            .unwrap()
            .read_to_string(&mut page)
            .unwrap();
        assert!(page.contains(points), "{folder}");
    }
}

#[test]
fn a_canvas_gradebook_is_filled_in_one_column() {
    let project = with_book();
    project
        .write("class/onepupil_101_9001_a.txt", RIGHT)
        .write("class/twopupil_102_9002_a.txt", RIGHT);
    let book = |grade| {
        format!(
            "\u{feff}Student,ID,Section,Essay (554),Tour (555)\n,,,,Manual Posting\n    Points Possible,,,5,10\n\
        \"One, Pupil\",100,A,,\n\"One, Pupil\",101,A,3,{grade}\n\"Two, Pupil\",102,A,,EX\n"
        )
    };
    project.write("canvas.csv", book(""));
    let line = "grade class --class --puzzle find --roster canvas.csv --gradebook filled.csv";
    project
        .run(line)
        .exits(2)
        .says("name `Essay (554)` or `Tour (555)`");
    project.run(&format!("{line} --assignment tour")).exits(1);
    assert_eq!(project.read("filled.csv"), book("10.00"));
}

#[test]
fn pages_keep_their_names_and_the_index_shows_the_class() {
    let project = with_book();
    let pages = || {
        project.run("grade class --class --puzzle find --report feedback");
        let names = std::fs::read_dir(project.path("feedback"))
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap());
        let names = names.filter(|it| it.contains('_'));
        Vec::from_iter(names.map(|name| (project.read(&format!("feedback/{name}")), name)))
    };
    project
        .write("class/李明/out.txt", RIGHT)
        .write("class/Pupil & Two/out.txt", RIGHT);
    let before = pages();
    project.write("class/A Latecomer/scan.pdf", PDF);
    let after = pages();
    assert!(before.len() == 2 && after.len() == 3 && before.iter().all(|it| after.contains(it)));
    assert!(
        before
            .iter()
            .all(|(page, name)| page.contains("李明") == name.starts_with("李明"))
    );
    let index = project.read("feedback/index.html");
    for words in [
        "To look at",
        "2 correct</span>",
        "<li>Pupil &amp; Two and 李明.</li>",
    ] {
        assert!(index.contains(words), "{words}");
    }
}

#[test]
fn one_file_past_the_limit_spoils_only_its_own_mark() {
    let project = Project::new();
    project.write(
        "class.zip",
        zipped(&[
            ("../../One.txt", RIGHT.into()),
            ("Two.txt", vec![b' '; 8_000_001]),
        ]),
    );
    assert_eq!(marks(&project, "class.zip --board 5x5"), "One=1 + Two=?");
    project.write("cut.zip", &zipped(&[("One.txt", RIGHT)])[..60]);
    project
        .run("grade cut.zip --class")
        .exits(2)
        .says("this zip cannot be read");
}

#[test]
fn an_autograder_gets_one_score_for_all_of_a_submission() {
    let project = with_book();
    project
        .write("sent/tour.py", PROGRAM)
        .write("sent/out.txt", format!("Part 1:\n{RIGHT}\nPart 2: 300"));
    project.run("grade sent --puzzle homework --gradescope results.json --junit junit.xml");
    let results: Value = serde_json::from_str(&project.read("results.json")).unwrap();
    let score = |test: &Value| format!("{} {}/{}", test["name"], test["score"], test["max_score"]);
    assert_eq!(
        Vec::from_iter(results["tests"].as_array().unwrap().iter().map(score)),
        ["\"find\" 6/6", "\"count\" 0/1"]
    );
    assert!(
        project
            .read("junit.xml")
            .contains("<failure message=\"the answer is not 300\"")
    );
}

#[test]
fn a_path_may_get_stuck_only_by_keeping_the_rule() {
    let project = Project::new();
    project.write("run.txt", project.run("warnsdorff 8x8 --start d1").out);
    project
        .write("lazy.txt", "a1 b3 a5 b7")
        .write("corner.txt", "b3 d4 c2 a1");
    let run = |file| {
        project.run(&format!(
            "grade {file} --board 8x8 --rule warnsdorff --allow-stuck"
        ))
    };
    run("run.txt").exits(0).says("until no move is left");
    run("lazy.txt")
        .exits(1)
        .says("it stops on b7, but could go on to");
    run("corner.txt").exits(1).says("step 2 goes to d4");
    project
        .run("grade run.txt --board 8x8 --rule warnsdorff")
        .exits(1);
    project
        .run("grade run.txt --allow-stuck")
        .exits(2)
        .says("needs a rule");
}

#[test]
fn marking_keys_are_checked_in_the_book() {
    let project = Project::new();
    project.write("content/a.yaml", "puzzles:\n  a: {board: 5x5, points: -1}\n  b: {board: 5x5, allow_stuck: true}\n  c: {parts: [a], points: 2}\n");
    let run = project.run("check").exits(2).says("not a number of points");
    run.says("`allow_stuck` needs a rule")
        .says("what its parts add up to");
}

#[test]
fn a_key_marks_each_person_against_their_own_sheet() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "puzzles:\n  trail: {board: 5x5, vary: {clues: 10}, points: 5}\n",
    );
    project.write("roster.txt", "Pupil One\nPupil Two\nPupil Three\n");
    project
        .run("handout trail --roster roster.txt -o sheets")
        .exits(0);
    let key: Value = serde_json::from_str(&project.read("sheets/key.json")).unwrap();
    let first = key["people"][0]["parts"][0]["solution"].to_string();
    for sender in ["Pupil One_101", "Pupil Two_102", "Pupil Four_104"] {
        project.write(
            &format!("class/{sender}_assignsubmission_file/a.txt"),
            &first,
        );
    }
    assert_eq!(
        marks(&project, "class --key sheets/key.json"),
        "Pupil One=5 + Pupil Two=0 + Pupil Three=- + Pupil Four=?"
    );
    project
        .run("grade class --class --key sheets/key.json")
        .says("Pupil Two: a wrong answer solves the sheet of Pupil One");
    let sheet = |two, one| {
        format!(
            "\u{feff}Identifier,Full name,Grade,Maximum Grade\nParticipant 102,Pupil Two,{two},10.00\nParticipant 101,Pupil One,{one},10.00\nParticipant 104,Pupil Four,,10.00\n"
        )
    };
    project.write("grades.csv", sheet("", ""));
    project.run(
        "grade class --class --key sheets/key.json --roster grades.csv --gradebook filled.csv",
    );
    assert_eq!(project.read("filled.csv"), sheet("0.00", "10.00"));
}
