//! Board files, and checking them.

use quadrille::tour::{Board, Moves, Puzzle};

#[test]
fn spreadsheets_and_other_blank_marks_read_alike() {
    let plain = Board::parse("1 . .\n. # 5").unwrap();
    for text in
        ["1,,\r\n,#,5\r\n", "1.0;;\n;#;5.0", " 1 __ __\n__ ##  5", "1 0 0\n0 # 05", "1..\n.#5"]
    {
        assert_eq!(Board::parse(text).as_ref(), Ok(&plain), "{text:?}");
    }
}

#[test]
fn bad_boards_name_the_place_and_the_cause() {
    for (text, message) in [
        (
            ". . .\n. .\n. . .",
            "line 2, column 1: this row has 2 cells, but the one on line 1 has 3",
        ),
        ("2 .\n// note\n.  2", "line 3, column 4: 2 is written twice, at r1c1 and r2c2"),
        (". 5\n. .", "line 1, column 3: r1c2 holds 5, but this board's numbers run from 1 to 4"),
        (". l2", "line 1, column 3: \"l2\" is not a number, . for an empty cell, or # for a hole"),
        ("# #", "the board has no cells"),
    ] {
        assert_eq!(Puzzle::parse(text, Moves::king()).unwrap_err().to_string(), message);
    }
}

#[test]
fn check_names_the_first_fault() {
    for (text, closed, verdict) in [
        ("1 2 3\n6 5 4", true, ""),
        ("1 4 5\n2 3 6", false, ""),
        ("1 4 5\n2 3 6", true, "the jump from 6 at r2c3 to 1 at r1c1 is not a legal move"),
        ("1 2 4\n6 5 3", false, "the jump from 2 at r1c2 to 3 at r2c3 is not a legal move"),
        ("1 2 3\n6 5 3", false, "3 is written twice, at r1c3 and r2c3"),
        ("1 2 3\n6 . 4", false, "5 is missing"),
        ("1 2 3\n9 5 4", false, "r2c1 holds 9, but this board's numbers run from 1 to 6"),
        ("1 2", true, "a closed tour needs at least three cells"),
    ] {
        let fault = Board::parse(text).unwrap().check(&Moves::wazir(), closed).err();
        assert_eq!(fault.map(|fault| fault.to_string()).unwrap_or_default(), verdict);
    }
}
