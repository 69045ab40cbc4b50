//! Running programs, and keying them in.

use pc1200::{Fault, Key, Machine, Mode, Program, Response, State};

use crate::{loaded, press};

/// A machine with these steps, which are separated by commas.
fn with(steps: &str) -> Machine {
    loaded(&steps.replace(", ", "\n"))
}

fn steps_of(machine: &Machine) -> String {
    machine.program().steps().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_test_jumps_when_true_and_leaves_x_alone() {
    let jumps_at = [
        ("x=t", [false, false, true]),
        ("x<0", [true, false, false]),
        ("x=0", [false, true, false]),
        ("x<t", [true, true, false]),
    ];
    for (test, jumps) in jumps_at {
        for (x, jumps) in ["-1", "0", "5"].into_iter().zip(jumps) {
            let mut machine = with(&format!("{test} 1, S/E, LBL 1, HLT"));
            let expected = if jumps { format!("u {x}") } else { x.into() };
            assert_eq!(press(&mut machine, &format!("5 x→M t ( {x} S/E")), expected, "{x} {test}");
        }
    }
}

#[test]
fn the_label_that_a_jump_lands_on_costs_a_step() {
    let mut machine = with("GTO 1, 9, LBL 1, S/E");
    press(&mut machine, "S/E");
    assert_eq!((machine.steps(), machine.elapsed()), (3, 3 * Machine::STEP_TIME));
}

#[test]
fn a_halt_takes_input_in_the_middle_of_a_sum() {
    let mut machine = with("+, HLT, =");
    assert_eq!(press(&mut machine, "2 S/E"), "u 2");
    assert_eq!(press(&mut machine, "40"), "u 40");
    assert_eq!(press(&mut machine, "S/E"), "42");
}

#[test]
fn running_past_the_last_step_ends_the_run_and_the_number() {
    let mut machine = with("1, 2");
    assert_eq!(press(&mut machine, "7 S/E"), "12");
    assert_eq!((press(&mut machine, "3").as_str(), machine.state()), ("3", State::Ready));
    assert_eq!(press(&mut with("HLT"), "7 S/E S/E"), "7");
    assert_eq!(press(&mut Machine::new(), "7 S/E"), "7");
}

#[test]
fn the_label_register_chooses_where_every_run_starts_until_ca() {
    let mut machine = with("1, S/E, LBL 4, 2, S/E");
    assert_eq!(press(&mut machine, "GTO 4 S/E S/E"), "2");
    assert_eq!(machine.label_register(), Some(4));
    assert_eq!(press(&mut machine, "CA S/E"), "1");
    press(&mut machine, "GTO 5");
    assert_eq!(machine.state(), State::Error(Fault::MissingLabel(5)));
}

#[test]
fn subroutines_nest_three_deep() {
    let mut machine =
        with("GTS 1, RTN, LBL 1, GTS 2, x², RTN, LBL 2, GTS 3, x², RTN, LBL 3, x², RTN");
    assert_eq!(press(&mut machine, "2 S/E"), "256");
    let mut machine = with("LBL 1, GTS 1");
    press(&mut machine, "S/E");
    assert_eq!((machine.state(), machine.steps()), (State::Error(Fault::TooManyCalls), 8));
}

#[test]
fn an_error_stops_at_the_step_that_failed_and_pro_mode_opens_there() {
    let mut machine = with("1, ÷, 0, =, 5");
    assert_eq!(press(&mut machine, "S/E"), "E");
    assert_eq!(press(&mut machine, "PRO"), "003 84");
}

#[test]
fn a_caller_steps_at_its_own_pace_and_only_ca_interrupts() {
    let mut machine = with("LBL 0, GTO 0");
    assert_eq!(machine.step(), None);
    machine.press(Key::StartEnd);
    assert_eq!(machine.step().unwrap().to_string(), "LBL 0");
    assert_eq!((machine.position(), machine.current_step().unwrap().key()), (1, Key::GoTo));
    assert_eq!((machine.run(99), machine.steps()), (State::Running, 100));
    assert_eq!(machine.press(Key::One), Response::Ignored);
    machine.press(Key::ClearAll);
    assert_eq!(machine.state(), State::Ready);
}

#[test]
fn a_key_and_its_operand_merge_into_one_step_with_one_beep() {
    let mut machine = Machine::new();
    machine.set_mode(Mode::Program);
    assert_eq!(
        (machine.press(Key::Store), machine.waiting_key()),
        (Response::Taken, Some(Key::Store))
    );
    assert_eq!(machine.press(Key::ChangeSign), Response::Beep);
    machine.press(Key::Label);
    machine.press(Key::Square);
    assert_eq!(steps_of(&machine), "x→M s, x²");
    assert_eq!(press(&mut machine, "BST BST"), "000 55-82");
    assert_eq!(press(&mut machine, "RUN 9 S/E"), "81");
}

#[test]
fn pro_mode_overwrites_inserts_and_deletes_and_labels_follow() {
    let mut machine = with("GTO 1, 5, LBL 1, 7");
    press(&mut machine, "PRO BST FST 6 INS S/E");
    assert_eq!(steps_of(&machine), "GTO 1, 6, S/E, LBL 1, 7");
    assert_eq!(press(&mut machine, "RUN S/E"), "7");
    assert_eq!(press(&mut machine, "GTO 1 PRO"), "003 F-13-01");
    assert_eq!(press(&mut machine, "DEL FST FST DEL"), "004");
    assert_eq!(steps_of(&machine), "GTO 1, 6, S/E, 7");
    for keys in ["RUN S/E", "CA S/E"] {
        press(&mut machine, keys);
        assert_eq!(machine.state(), State::Error(Fault::MissingLabel(1)));
    }
}

#[test]
fn ins_holds_for_one_step() {
    let mut machine = with("1, 2");
    for (keys, is_inserting) in [("PRO", false), ("INS", true), ("RM 3", false)] {
        press(&mut machine, keys);
        assert_eq!(machine.is_inserting(), is_inserting, "{keys}");
    }
    assert_eq!(steps_of(&machine), "RM 3, 1, 2");
}

#[test]
fn a_full_program_takes_no_more_and_loses_nothing() {
    let mut machine = Machine::new();
    press(&mut machine, &format!("PRO {}", "1 ".repeat(Program::MAX_STEPS)));
    let full = machine.program().clone();
    assert_eq!(machine.press(Key::Two), Response::Full);
    press(&mut machine, "BST INS");
    assert_eq!((machine.press(Key::Two), machine.program()), (Response::Full, &full));
    assert_eq!(machine.press(Key::Two), Response::Beep);
}
