//! Finding and verifying six theorems about every board. Run it with `cargo bench --bench theorems`.

pub mod support;

const FIND_WITHIN: f64 = 2.0;
const VERIFY_WITHIN: f64 = 0.2;

fn main() {
    let even = "'10, 12, ...'";
    let odd = "'1, 3, ...'";
    let both_ways = "transposed: true";
    let theorems = [
        (
            "closed",
            format!(
                "closed: true, {both_ways}, except: [{{m: {odd}, n: {odd}}}, {{m: [1, 2, 4]}}, {{m: 3, n: [6, 8]}}]"
            ),
        ),
        (
            "closed or not",
            format!(
                "{both_ways}, except: [{{m: [1, 2], n: 2..}}, {{m: 3, n: [3, 5, 6]}}, {{m: 4, n: 4}}]"
            ),
        ),
        (
            "cylinder",
            "closed: true, wrap: cols, except: [{m: 1}, {m: [2, 4], n: '2, 4, ...'}, {m: 2, n: 1}]"
                .into(),
        ),
        (
            "torus",
            format!("closed: true, wrap: both, {both_ways}, except: [{{m: 1, n: [1, 2]}}]"),
        ),
        (
            "without a1",
            format!(
                "closed: true, holes: a1, {both_ways}, except: [{{m: '2, 4, ...'}}, {{m: 1}}, {{m: 3, n: [3, 5, 7]}}]"
            ),
        ),
        (
            "giraffe",
            format!("closed: true, piece: giraffe, m: {even}, n: {even}"),
        ),
    ];
    for (name, keys) in theorems {
        let folder = tempfile::tempdir().unwrap();
        let book = format!("claims:\n  it: {{board: MxN, exists: true, {keys}}}\n");
        std::fs::create_dir(folder.path().join("content")).unwrap();
        std::fs::write(folder.path().join("content/a.yaml"), book).unwrap();
        let (found, _) = support::measure(folder.path(), "check --recheck", 0);
        support::measure(folder.path(), "build", 0);
        let certificate = "output/html/certificates/it.json";
        let (verified, _) = support::measure(folder.path(), &format!("verify {certificate}"), 0);
        let bytes = folder.path().join(certificate).metadata().unwrap().len();
        println!("{name:15} found in {found:5.2} s, verified in {verified:5.3} s, {bytes:6} bytes");
        assert!(found < FIND_WITHIN && verified < VERIFY_WITHIN, "{name}");
    }
}
