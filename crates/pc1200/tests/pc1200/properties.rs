//! Seeded random programs, texts and key presses.

use pc1200::{Action, Angle, Key, Listing, Machine, Mode, Program, Response, State, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::press;

fn steps() -> impl Strategy<Value = Step> {
    let operands = Key::ALL.iter().copied().map(Some).chain([None]);
    let all = operands
        .flat_map(|operand| Key::ALL.iter().filter_map(move |&key| Step::new(key, operand)));
    select(all.collect::<Vec<_>>())
}

/// Programs that have all ten labels somewhere, so that they load.
fn programs() -> impl Strategy<Value = Program> {
    let labels = (0..10).map(|digit| Step::new(Key::Label, Key::from_digit(digit)).unwrap());
    vec(steps(), 0..=118)
        .prop_map(move |steps| steps.into_iter().chain(labels.clone()).collect::<Vec<_>>())
        .prop_shuffle()
        .prop_map(|steps| Program::new(steps).unwrap())
}

fn actions() -> impl Strategy<Value = Action> {
    prop_oneof![
        20 => select(Key::ALL).prop_map(Action::Press),
        10 => select(&Key::ALL[..13]).prop_map(Action::Press),
        3 => select(&[Key::ClearAll, Key::StartEnd]).prop_map(Action::Press),
        1 => select(&[Angle::Degrees, Angle::Radians, Angle::Grads]).prop_map(Action::Angle),
        1 => select(&[Mode::Run, Mode::Run, Mode::Program]).prop_map(Action::Mode),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1200),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_program_loads_again_from_its_listing_and_from_its_mnemonics(program in programs()) {
        let mnemonics: String = program.steps().iter().map(|step| format!("{step}\n")).collect();
        for text in [program.to_string(), mnemonics.to_uppercase(), mnemonics.to_lowercase()] {
            let listing: Listing = text.parse().unwrap();
            prop_assert_eq!(listing.program(), &program);
        }
    }

    #[test]
    fn a_program_can_be_keyed_in(program in programs()) {
        let mut machine = Machine::new();
        let keys: Vec<_> = program.steps().iter().map(Step::to_string).collect();
        press(&mut machine, &format!("PRO {}", keys.join(" ")));
        prop_assert_eq!(machine.program(), &program);
    }

    #[test]
    fn a_damaged_listing_loads_or_gets_a_printable_message(
        program in programs(),
        damage in vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"0189 -\n;?F"[..])]), 1..5),
    ) {
        let mut bytes = program.to_string().into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        match Listing::from_bytes(&bytes) {
            Ok(listing) => {
                let again: Listing = listing.to_string().parse().unwrap();
                prop_assert_eq!(again.program(), listing.program());
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn any_text_is_read_or_refused_in_printable_words(text in "([0-9 .eFxM?>;→²\n-]|RM|GTO|.){0,12}") {
        let errors = [
            text.parse::<Listing>().err().map(|error| error.to_string()),
            pc1200::parse_script(&text).err().map(|error| error.to_string()),
            pc1200::number_keys(&text).err().map(|error| error.to_string()),
        ];
        prop_assert!(errors.iter().flatten().all(|message| !message.contains(char::is_control)));
    }

    #[test]
    fn no_keys_break_the_machine_and_stepping_equals_running(
        program in programs(),
        actions in vec(actions(), 0..120),
    ) {
        let mut machine = Machine::new();
        machine.load(program);
        for action in actions {
            let before = machine.clone();
            if machine.act(action) == Response::Full {
                prop_assert_eq!(machine.program(), before.program());
            }
            let mut stepped = machine.clone();
            (0..20).for_each(|_| _ = stepped.step());
            machine.run(20);
            prop_assert_eq!(&machine, &stepped);
            prop_assert!(machine.position() <= machine.program().steps().len());
            prop_assert!(machine.state() != State::Running || machine.current_step().is_some());
            prop_assert!(machine.display().len() <= "u -0.1234567891e-99".len());
        }
    }

    #[test]
    fn a_number_keyed_in_has_its_value(text in "-?[0-9]{1,5}(\\.[0-9]{0,5})?(e-?[0-8]?[0-9])?") {
        let mut machine = Machine::new();
        pc1200::number_keys(&text).unwrap().into_iter().for_each(|key| _ = machine.press(key));
        prop_assert_eq!(machine.registers().x().to_f64(), text.parse::<f64>().unwrap());
    }

    #[test]
    fn the_functions_agree_with_binary_floats(x in (1..=999_999).prop_map(|n| f64::from(n) / 1e6)) {
        let cases = [
            ("√", x.sqrt()), ("∛", x.cbrt()), ("ln", x.ln()), ("log", x.log10()),
            ("e^x", x.exp()), ("10^x", 10_f64.powf(x)), ("y^x 7.3 =", x.powf(7.3)),
            ("RAD sin", x.sin()), ("RAD cos", x.cos()), ("RAD tan", x.tan()),
            ("RAD asin", x.asin()), ("RAD acos", x.acos()), ("RAD atan", x.atan()),
            ("tan", x.to_radians().tan()), ("acos", x.acos().to_degrees()),
            ("GRAD sin", (0.9 * x).to_radians().sin()), ("GRAD atan", x.atan().to_degrees() / 0.9),
        ];
        for (keys, expected) in cases {
            let mut machine = Machine::new();
            press(&mut machine, &format!("{x} {keys}"));
            let found = machine.registers().x().to_f64();
            prop_assert!((found / expected - 1.0).abs() < 1e-10, "{x} {keys}: {found}");
        }
    }
}
