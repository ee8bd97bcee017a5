//! `generate` for boards, `draw`, tables, and `quadrille book`.

use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::run::{feed, run, run_in};

const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[test]
fn a_record_holds_a_puzzle_that_solve_reads() {
    for (family, options, moves) in [
        ("tour", "6x6 --moves king", "--moves king"),
        ("tour", "6x6", ""),
        ("stars", "8", ""),
        ("stars", "9 --stars 2", ""),
        ("sudoku", "--variant killer", ""),
        ("sudoku", "--variant jigsaw --size 6", ""),
        ("sudoku", "--size 16 --grade easy", ""),
    ] {
        let line = run(&format!("{family} generate {options} --seed 3 --format json")).stdout;
        let record: Value = serde_json::from_str(&line).unwrap();
        assert!(record["grade"].is_string(), "{line}");
        let format = if family == "tour" { "grid" } else { "line" };
        let solution = format!("{}\n", record["solution"].as_str().unwrap());
        feed(
            &format!("{family} solve - -q --format {format} {moves}"),
            record["puzzle"].as_str().unwrap(),
        )
        .prints(&solution);
        let made = |format| run(&format!("{family} generate {options} --seed 3 {format}")).stdout;
        let table = made("--format csv");
        for text in [line, made(""), format!("\u{feff}{}", table.replace('\n', "\r\n")), table] {
            feed(&format!("{family} solve - -q --format {format}"), text).prints(&solution);
        }
    }
}

#[test]
fn a_record_with_a_field_that_may_be_a_rule_is_not_read_without_it() {
    let record =
        |more: &str| format!(r#"{{"family":"tour","puzzle":"1 .\n. 4","moves":"wazir"{more}}}"#);
    feed("tour count -", record("")).prints("0\n");
    feed("tour count -", record(r#","diagonals":true"#)).fails(2, &["no field \"diagonals\""]);
    let saved = "My puzzles;;;\r\n;;;\r\nMoves;Family;Puzzle;\r\n1,0;Tour;\"1 .\n. .\";\r\n;;;\r\n";
    feed("tour count -", saved).prints("2\n");
    feed("stars count -", record("")).fails(2, &["holds a tour puzzle"]);
    feed("tour count -", "family,puzzle,moves\ntour,1 .,wazir\ntour,. 1,wazir")
        .fails(2, &["several puzzles"]);
}

#[test]
fn several_variants_read_back_from_every_format() {
    for variant in ["killer", "jigsaw", "diagonal", "classic --size 4", "classic --size 16"] {
        for format in ["line", "grid", "json", "csv", "link"] {
            let made = run(&format!(
                "sudoku generate --variant {variant} --count 3 --seed 2 --format {format}"
            ));
            feed("sudoku check", made.stdout).prints(&"unique\n".repeat(3));
        }
    }
}

#[test]
fn a_table_has_a_header_and_a_row_for_each_record() {
    let input = format!("{CLASSIC}\n55{}\n{}\n", &CLASSIC[2..], ".".repeat(81));
    for (verb, header, first) in [
        ("solve", "puzzle,solution,verdict,line,error", ",534678912 672195348 "),
        ("check", "puzzle,verdict,line,error", ",unique,1,"),
        ("count --limit 5", "puzzle,count,complete,line,error", ",1,true,1,"),
        ("rate", "puzzle,rating,grade,technique,verdict,line,error", ",1.2,easy,hidden-single,"),
    ] {
        let table = feed(&format!("sudoku {verb} --format csv"), &input).stdout;
        let rows = Vec::from_iter(table.lines());
        assert_eq!((rows.len(), rows[0]), (4, header), "{table}");
        assert!(rows[1].starts_with("53..7.... 6..195... ") && rows[1].contains(first), "{table}");
        assert!(rows[2].contains("given twice"), "{table}");
    }
    assert!(
        run("stars generate 6 --format csv")
            .stdout
            .starts_with("family,puzzle,stars,solution,grade\nstars,\"A")
    );
    let dates = run("pack calendar --format csv -q").stdout;
    assert!(
        dates.starts_with("month,day,weekday,count\nJan,1,,64\n") && dates.lines().count() == 367
    );
}

#[test]
fn draw_gives_nothing_away() {
    run("queens draw 300 --format pdf").fails(2, &["a picture is limited to 200 rows"]);
    let labels = |svg: String| svg.matches("<text").count();
    assert_eq!(labels(run(&format!("sudoku draw {CLASSIC}")).stdout), 30);
    assert_eq!(labels(feed("tour draw - --moves king", "1 . .\n. # .\n. 6 .").stdout), 2);
    assert_eq!(labels(feed("stars draw -", "ABBB\nAABC\nDDCC\nDDDC").stdout), 0);
    assert!(
        run("queens draw 6").stdout.starts_with("<svg")
            && run("pack draw meteor").stdout.starts_with("<svg")
    );
    feed("sudoku draw", format!("{CLASSIC}\n{CLASSIC}")).fails(2, &["one puzzle"]);
}

/// Runs `book`, and gives the number of pages if it wrote any.
fn pages(folder: &Path, arguments: &str) -> usize {
    run_in(folder, &format!("book {arguments} --output book.pdf")).prints("");
    String::from_utf8_lossy(&fs::read(folder.join("book.pdf")).unwrap())
        .matches("/MediaBox")
        .count()
}

#[test]
fn a_book_binds_files_of_any_family() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let made = |arguments: &str| run(&format!("{arguments} --count 5 --seed 1")).stdout;
    write(
        "mixed.json",
        &(made("sudoku generate --variant killer --format json")
            + &made("stars generate 8 --format json")),
    );
    write("hidato.txt", &made("tour generate 8x8 --moves king"));
    write("stars.txt", &made("stars generate 9"));
    write("stars.csv", &made("stars generate 8 --format csv"));
    write("mine.txt", CLASSIC);
    write("numbrix.txt", "1 . .\n. # .\n. 6 .");
    write("queens.txt", ".Q..\n....\n....\n....");
    write("pack.txt", "board 2x3\npieces\n A A  B B\n A    B");

    write("distinct.txt", "distinct\n\n.Q..\n....\n....\n....");
    write("quoted.txt", "\"moves wazir\"\n1 . .\n. # .\n. 6 .");

    // The title and its back, a page of puzzles, and one of answers.
    for file in ["distinct.txt --family queens", "quoted.txt --family tour --moves knight"] {
        assert_eq!(pages(folder.path(), file), 4, "{file}");
    }
    for file in ["mine.txt", "numbrix.txt --moves wazir", "queens.txt", "pack.txt"] {
        assert_eq!(pages(folder.path(), file), 4, "{file}");
    }
    assert_eq!(pages(folder.path(), "meteor --allow-several"), 4);
    for file in ["hidato.txt", "stars.csv"] {
        assert_eq!(pages(folder.path(), &format!("{file} --per-page 1")), 2 + 5 + 1);
    }
    run_in(folder.path(), "book mine.txt --output book.svg").fails(2, &["no svg format"]);
    let all = "mixed.json hidato.txt stars.txt mine.txt";
    let usual = pages(folder.path(), &format!("{all} --paper 6x9in"));
    assert!(
        usual.is_multiple_of(2)
            && usual < pages(folder.path(), &format!("{all} --paper 6x9in --large-print"))
    );

    write("de.txt", &run("book --list-words").stdout.replace("= Answers", "= Lösungen"));
    pages(folder.path(), "mine.txt --words de.txt --word title=Rätsel");
}

#[test]
fn a_book_refuses_what_it_cannot_print_truly() {
    let folder = tempfile::tempdir().unwrap();
    let refuses = |text: &str, options: &str, status, phrases: &[&str]| {
        fs::write(folder.path().join("in.txt"), text).unwrap();
        run_in(folder.path(), &format!("book in.txt {options} --output book.pdf"))
            .fails(status, phrases);
        assert!(!folder.path().join("book.pdf").exists());
    };
    let loose = format!("{CLASSIC}\n{}..", &CLASSIC[..79]);
    refuses(&loose, "", 1, &["in.txt", "puzzle 2", "several solutions"]);
    refuses(&format!("531{}", &CLASSIC[3..]), "", 1, &["puzzle 1", "no solution"]);
    refuses("1 . .\n. # .\n. 6 .", "--family tour", 1, &["--moves"]);
    refuses("ABBB\nAABC\nDDCC\nDDDC", "--family stars --stars 2", 1, &["2 stars"]);
    refuses("Dear reader,\nhello.", "", 2, &["cannot be read as any puzzle"]);
    refuses(CLASSIC, "--word anwsers=x", 2, &["did you mean \"answers\""]);
    refuses(CLASSIC, "--word answers=答案", 2, &["U+7B54", "--font"]);
    refuses(CLASSIC, "--font in.txt", 2, &["TrueType"]);
    refuses(CLASSIC, "--margin 5in", 2, &["page"]);
    refuses(CLASSIC, "--paper 6x9", 2, &["6x9in"]);
    fs::write(folder.path().join("in.txt"), loose).unwrap();
    assert_eq!(pages(folder.path(), "in.txt --allow-several"), 4);
}

#[test]
fn a_burr_tools_file_may_be_compressed() {
    let xml = r#"<puzzle version="2"><gridType type="0"/><shapes><voxel x="2" y="1" z="1">##</voxel><voxel x="2" y="2" z="2">########</voxel></shapes><problems><problem><shapes><shape id="0" count="4"/></shapes><result id="1"/></problem></problems></puzzle>"#;
    let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zip.write_all(xml.as_bytes()).unwrap();
    let zipped = zip.finish().unwrap();
    feed("pack count -", xml).prints("9\n");
    feed("pack count -", &zipped).prints("9\n");
    feed("pack count -", &zipped[..60]).fails(2, &["cannot read stdin"]);
    feed("pack count - --problem 2", xml).fails(2, &["only the problems 1 to 1"]);
}

#[test]
fn a_print_has_every_rule() {
    let drawn = |family: &str, text: &str| feed(&format!("{family} draw -"), text).stdout;
    assert!(drawn("tour", "moves wazir\nclosed\n1 . .\n2 . .").contains("6 leads to 1"));
    assert!(!drawn("tour", "moves wazir\n1 . .\n2 . .").contains("leads to"));
    let lines = "size 4\nwhisper 3 r1c1 r1c2\nrenban r2c1 r2c2";
    assert!(drawn("sudoku", lines).contains("W whisper"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lines.txt"), lines).unwrap();
    assert_eq!(pages(folder.path(), "lines.txt --allow-several"), 4);
    assert!(run("book --help").stdout.starts_with("Bind puzzles"));
}
