//! The machine's state as text and as JSON.

use pc1200::{Key, Machine, Memory, Number, Registers, State, Step};
use serde_json::{Map, Value, json};

/// `80,568 steps, 12:42 on the real machine`
pub fn cost(machine: &Machine) -> String {
    let mut steps = machine.steps().to_string();
    for comma in (1..steps.len()).rev().skip(2).step_by(3) {
        steps.insert(comma, ',');
    }
    let plural = if machine.steps() == 1 { "" } else { "s" };
    let seconds = machine.elapsed().as_secs_f64();
    let time = match seconds.round() as u64 {
        ..10 => format!("{seconds:.2} s"),
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    };
    format!("{steps} step{plural}, {time} on the real machine")
}

pub fn stop_json(machine: &Machine) -> Value {
    let state = match machine.state() {
        State::Halted => "halted",
        State::Error(_) => "error",
        _ => "ready",
    };
    let seconds = machine.elapsed().as_micros() as f64 / 1e6;
    json!({ "display": machine.display(), "state": state, "steps": machine.steps(), "seconds": seconds })
}

pub fn trace_line(position: usize, step: Step, machine: &Machine) -> String {
    let registers = registers(machine.registers()).map(|(name, value)| format!("{name}={value}"));
    let registers = registers.collect::<Vec<_>>().join("  ");
    format!("{:>6}  {position:03}  {step:<6}  {registers}", machine.steps())
}

pub fn trace_json(position: usize, step: Step, machine: &Machine) -> String {
    let registers: Map<_, _> =
        registers(machine.registers()).map(|(name, value)| (name, value.into())).collect();
    let (steps, key) = (machine.steps(), step.to_string());
    json!({ "steps": steps, "position": position, "key": key, "registers": registers }).to_string()
}

/// x, and every other register that is in use and not zero.
fn registers(registers: &Registers) -> impl Iterator<Item = (String, String)> {
    let pending = |(number, operator): (Number, Key)| format!("{number}{operator}");
    let constant = registers.constant().map(|(operator, number)| format!("{operator}{number}"));
    let operands = [
        ("x", Some(registers.x().to_string())),
        ("y", registers.y().map(pending)),
        ("K", constant),
    ];
    let operands = operands.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let brackets = registers.brackets().zip(1..).map(move |(outer, depth)| {
        (format!("B{depth}"), format!("{}(", outer.map(pending).unwrap_or_default()))
    });

    let sums = registers.statistics();
    let sums = [("n", sums.count), ("Σx", sums.sum), ("Σx²", sums.sum_of_squares)];
    let stored = Memory::all()
        .map(|memory| (memory.to_string(), registers.memory(memory)))
        .chain(sums.map(|(name, number)| (name.to_owned(), number)))
        .filter(|&(_, number)| number != Number::default())
        .map(|(name, number)| (name, number.to_string()));
    operands.chain(brackets).chain(stored)
}
