//! Runs the `console` blocks of the README and the manual, and compares what they print.
//!
//! `$ cat FILE` makes the file that it shows. Other files come from `tests/fixtures/docs`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// Its examples are long counts, which `long.rs` has in small.
const UNTESTED: &str = "long-counts.md";

#[test]
fn the_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder| fs::read_dir(root.join(folder)).unwrap().map(|file| file.unwrap().path());
    let pages = files("docs").filter(|path| path.is_file() && !path.ends_with(UNTESTED));
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        for fixture in files("tests/fixtures/docs") {
            fs::copy(&fixture, folder.path().join(fixture.file_name().unwrap())).unwrap();
        }
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1) {
            for example in block.split_once("\n```").unwrap().0.split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                match line.strip_prefix("cat ") {
                    Some(name) => fs::write(folder.path().join(name), shown).unwrap(),
                    None => assert_eq!(printed(line, folder.path()), shown, "{page:?}: {line}"),
                }
                examples += 1;
            }
        }
    }
    assert!(examples > 25);
}

/// Both streams, as a terminal would have them.
fn printed(line: &str, folder: &Path) -> String {
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; quadrille() {{ \"$QUADRILLE\" \"$@\"; }}; {line}")])
        .env("QUADRILLE", env!("CARGO_BIN_EXE_quadrille"))
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}
