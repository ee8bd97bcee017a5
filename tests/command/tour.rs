//! `quadrille tour`.

use crate::run::run;

#[test]
fn count_prints_digits_only() {
    run("tour count 5").prints("12400\n");
    run("tour count 5x6 --closed").prints("296\n");
    run("tour count 5x5 --moves 1,2").prints("1728\n");
    run("tour count 3x3").prints("0\n");
}

#[test]
fn bad_boards_and_moves_are_named() {
    run("tour count 0x5").fails(2, &["no cells"]);
    run("tour count 99999x99999").fails(2, &["99999x99999", "limit"]);
    run("tour count 5 --moves 0,0").fails(2, &["0,0 goes nowhere"]);
    run("tour count 5 --moves rook").fails(2, &["\"rook\" is not a move"]);
}
