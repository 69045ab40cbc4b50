//! The machine as a plain calculator.

use pc1200::{Fault, Machine, State, number_keys, parse_script};

use crate::press;

#[track_caller]
fn shows(cases: &[(&str, &str)]) {
    for (keys, display) in cases {
        assert_eq!(&press(&mut Machine::new(), keys), display, "{keys}");
    }
}

#[test]
fn what_the_published_program_forces_holds() {
    shows(&[
        (".1 + .2 - .3 =", "0"),
        ("15863 ÷ 10 = frac × 10 =", "3"),
        ("2 . 5 + 3 = =", "8.5"),
        ("7 CAM", "7"),
        ("2 + 3 = M+ 1 RM 1", "5"),
        ("2 + 3 = +/-", "-5"),
        ("4 x→M s 9 - RM s =", "5"),
    ]);
}

#[test]
fn operators_work_from_left_to_right_and_the_last_one_pressed_counts() {
    shows(&[("2 + 3 × 4 =", "20"), ("2 + 3 ×", "5"), ("8 + × 2 =", "16"), ("5 × =", "25")]);
}

#[test]
fn the_constant_is_the_operator_and_its_right_operand() {
    shows(&[
        ("10 - 3 = =", "4"),
        ("2 × 3 = 5 =", "15"),
        ("8 ÷ 2 = = =", "1"),
        ("2 y^x 3 = =", "512"),
    ]);
    shows(&[("2 + 3 = CA 1 =", "1"), ("2 + 3 = (4) =", "7"), ("2 + 3 = (4 × 2) =", "8")]);
}

#[test]
fn brackets_nest_four_deep_and_equals_closes_them() {
    shows(&[
        ("2 + (3 × 4) =", "14"),
        ("2 × (3 + (4 × (5 + (6 - 1 =", "86"),
        ("2 + 3 ) × 2 =", "10"),
    ]);
    shows(&[("2 × (1 + 2) = =", "18"), ("(9 + 16) √", "5"), ("2 + (3) × 4 =", "20")]);
}

#[test]
fn a_number_shows_as_it_is_typed() {
    shows(&[("2 .", "2."), (". 0 5 0", "0.050"), ("0 0 7", "7"), ("1 . 2 . 3", "1.23")]);
    shows(&[
        ("1 2 +/- 3", "-123"),
        ("EXP 3", "1e03"),
        ("2 EXP 1 2 3 +/-", "2e-23"),
        ("2 EXP -3 =", "0.002"),
    ]);
    shows(&[
        ("1 2 3 4 5 6 7 8 9 0 1 2", "1234567890"),
        ("5 + 9 CE 1 =", "6"),
        ("123 EXP 99 +/- =", "1.23e-97"),
    ]);
}

#[test]
fn ten_digits_show_and_twelve_are_kept() {
    shows(&[("2 ÷ 3 =", "0.6666666667"), ("1 ÷ 3 × 3 =", "1"), ("1 ÷ 3 × 3 - 1 =", "-1e-12")]);
    shows(&[("9999999999 + 1 =", "1e10"), ("1 ÷ 300 =", "3.333333333e-3"), ("π", "3.141592654")]);
    shows(&[
        ("1e-99 ÷ 10 =", "0"),
        ("9.999999999e99 + 9e89 =", "9.999999999e99"),
        ("0 = +/-", "0"),
    ]);
}

#[test]
fn a_sum_near_a_tie_rounds_to_the_nearer_side() {
    shows(&[("1.000001e26 - 5.001e14 - 1.000001e26 =", "-1e15"), ("1 + 5e-12 - 1 =", "1e-11")]);
}

#[test]
fn all_twelve_memories_are_separate_and_outlive_ca_but_not_cam() {
    let names = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "s", "t"];
    let mut machine = Machine::new();
    for (value, name) in (1..).zip(names) {
        press(&mut machine, &format!("{value} x→M {name} M+ {name} CA"));
    }
    for (value, name) in (1..).zip(names) {
        assert_eq!(press(&mut machine, &format!("RM {name}")), (2 * value).to_string());
    }
    assert_eq!(press(&mut machine, "CAM RM 3 + RM t ="), "0");
}

#[test]
fn statistics_sum_the_data() {
    let mut machine = Machine::new();
    assert_eq!(press(&mut machine, "2 Σ+ 4 Σ+ 4 Σ+ 4 Σ+ 5 Σ+ 5 Σ+ 7 Σ+ 9 Σ+"), "8");
    let results = ["n", "Σx", "Σx²", "mean", "sdev", "CA n"].map(|key| press(&mut machine, key));
    assert_eq!(results, ["8", "40", "232", "5", "2.138089935", "0"]);
}

#[test]
fn functions_are_exact_where_the_answer_is() {
    shows(&[
        ("30 sin", "0.5"),
        ("180 sin", "0"),
        ("GRAD 100 cos", "0"),
        ("45 tan", "1"),
        ("RAD π cos", "-1"),
    ]);
    shows(&[(".5 asin", "30"), ("GRAD 0 acos", "100"), ("RAD 1 atan × 4 =", "3.141592654")]);
    shows(&[
        ("1000 log", "3"),
        ("1 ln", "0"),
        ("-2 10^x", "0.01"),
        ("-27 ∛", "-3"),
        ("1.5 x²", "2.25"),
    ]);
    shows(&[
        ("8 1/x", "0.125"),
        ("0 n!", "1"),
        ("13 n!", "6227020800"),
        ("69 n!", "1.711224524e98"),
    ]);
    shows(&[
        ("-2 y^x 3 =", "-8"),
        ("4 y^x .5 - 2 =", "0"),
        ("-1 y^x 1e99 =", "1"),
        ("2.25 y^x 5.5 =", "86.49755859"),
    ]);
    shows(&[
        ("-2.75 frac", "-0.75"),
        ("-1e99 e^x", "0"),
        (".5 y^x 1e99 =", "0"),
        ("1 + 9 √ =", "4"),
    ]);
}

#[test]
fn impossible_sums_give_the_error_state_until_ca() {
    let cases: [(Fault, &[&str]); 4] = [
        (
            Fault::DivisionByZero,
            &["1 ÷ 0 =", "0 ÷ 0 +", "0 1/x", "0 y^x -1 =", "mean", "1 Σ+ sdev"],
        ),
        (
            Fault::Overflow,
            &["9e99 × 2 =", "70 n!", "1e99 e^x", "100 10^x", "2 y^x 1e99 =", "99 EXP 99 +"],
        ),
        (
            Fault::Undefined,
            &["-1 √", "0 ln", "-1 log", "90 tan", "2 asin", "2.5 n!", "-8 y^x .5 =", "0 y^x 0 ="],
        ),
        (Fault::TooManyBrackets, &["( ( ( ( ("]),
    ];
    for (fault, scripts) in cases {
        for keys in scripts {
            let mut machine = Machine::new();
            assert_eq!(press(&mut machine, &format!("{keys} 1 CE S/E")), "E", "{keys}");
            assert_eq!(machine.state(), State::Error(fault), "{keys}");
            assert_eq!(press(&mut machine, "CA 1 + 1 ="), "2");
        }
    }
}

#[test]
fn keys_may_be_written_as_people_write_sums() {
    shows(&[("2.5+3==", "8.5"), ("2 * -3 =", "-6"), ("5 -3 =", "2"), ("5−3=", "2"), ("3x2=", "6")]);
    shows(&[
        ("7 X->m S ca rm s", "7"),
        ("7 STO1 CA RCL M1", "7"),
        ("4 1/x", "0.25"),
        ("1.5e+3 =", "1500"),
    ]);
}

#[test]
fn text_that_cannot_be_keyed_in_is_refused_with_the_cause() {
    let cases = [
        ("sinn", "unknown key `sinn`"),
        ("RM", "0 to 9, s or t"),
        ("GTO 12", "one label"),
        ("12345678901", "10 digits"),
        ("1e100", "exponent of 2"),
    ];
    for (keys, cause) in cases {
        assert!(parse_script(keys).unwrap_err().to_string().contains(cause), "{keys}");
    }
    for text in ["", "2,5", "1.2.3", "e5", "1e", "--1", "eight"] {
        assert!(number_keys(text).unwrap_err().to_string().contains("not a number"), "{text}");
    }
}
