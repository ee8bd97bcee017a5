//! Imports run one way, as ARCHITECTURE.md has it.

use std::fs;
use std::path::Path;

/// A module may import only from later layers.
const LAYERS: [&[&str]; 7] = [
    &["tour", "sudoku", "queens", "pack"],
    &["cover"],
    &["lab"],
    &["draw"],
    &["search"],
    &["grid"],
    &["simd"],
];

#[test]
fn no_module_imports_from_above_or_beside_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let code = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
            for other in LAYERS[..=depth].concat().into_iter().filter(|other| other != module) {
                assert!(!code.contains(&format!("crate::{other}")), "{module} imports {other}");
            }
        }
    }
}

/// All of it but the tests.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension() != Some("rs".as_ref()) || path.ends_with("tests.rs") => {
            String::new()
        }
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}
