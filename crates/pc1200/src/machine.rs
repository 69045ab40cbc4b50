//! The whole machine: keyboard, slides and display. Running and editing have a file each.

mod editing;
mod running;

use std::time::Duration;

use crate::script::Mode;
use crate::{Action, Angle, Fault, Key, Program, Registers, Step};

/// What the machine is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// No program is under way: none was started, or it has ended.
    #[default]
    Ready,
    /// A program is under way, and waits for [`Machine::step`] or [`Machine::run`].
    Running,
    /// Stopped at HLT. Keys calculate, and S/E goes on.
    Halted,
    /// The error state. Only CA works.
    Error(Fault),
}

/// What came of a key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// The key was taken.
    Taken,
    /// A step was stored in the program, which the machine greets with a beep.
    Beep,
    /// The key does nothing at this point.
    Ignored,
    /// The step was not stored: all 128 are in use.
    Full,
}

/// A Sharp PC-1200. A clone is a full snapshot, which is how to step backward.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    registers: Registers,
    program: Program,
    mode: Mode,
    angle: Angle,
    state: State,
    /// A key that waits for its label or memory.
    prefix: Option<Key>,
    label_register: Option<u8>,
    position: usize,
    /// Where each subroutine under way returns to.
    returns: Vec<usize>,
    /// INS was pressed, so the next step goes in before the current one.
    inserting: bool,
    steps: u64,
}

impl Machine {
    /// What a step takes on the real machine, on average over the one run that has been timed:
    /// 80,568 steps in 12 min 42 s.
    pub const STEP_TIME: Duration = Duration::from_micros(9458);

    /// A machine just switched on: run mode, degrees, no program and every register zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the program, clears as CA does, and counts steps from zero again.
    pub fn load(&mut self, program: Program) {
        self.program = program;
        self.steps = 0;
        self.clear_all();
    }

    /// Presses one key. This never executes a program step: S/E only makes the state
    /// [`Running`](State::Running).
    pub fn press(&mut self, key: Key) -> Response {
        if matches!(self.state, State::Running | State::Error(_)) && key != Key::ClearAll {
            return Response::Ignored;
        }
        // A key that is no operand cancels the key that waits for one, and acts as itself.
        let merged = self.prefix.take().and_then(|prefix| Step::new(prefix, Some(key)));
        if key.operand().is_some() {
            self.prefix = Some(key);
            return Response::Taken;
        }
        match (self.mode, merged.or(Step::new(key, None))) {
            (Mode::Program, Some(step)) => self.record(step),
            (Mode::Program, None) => self.edit(key),
            (Mode::Run, Some(step)) => self.execute_by_hand(step),
            (Mode::Run, None) => Response::Ignored,
        }
    }

    /// Presses a key or moves a slide.
    pub fn act(&mut self, action: Action) -> Response {
        match action {
            Action::Press(key) => return self.press(key),
            Action::Angle(angle) => self.set_angle(angle),
            Action::Mode(mode) => self.set_mode(mode),
        }
        Response::Taken
    }

    /// Moves the DEG/RAD/GRAD slide.
    pub fn set_angle(&mut self, angle: Angle) {
        self.angle = angle;
    }

    /// Moves the program/run slide, which ends a run and clears an error.
    /// PRO mode opens at the current [`position`](Self::position).
    pub fn set_mode(&mut self, mode: Mode) {
        if mode == self.mode {
            return;
        }
        if self.registers.settle().is_err() || matches!(self.state, State::Error(_)) {
            self.registers.clear();
        }
        let position = self.position;
        self.rewind();
        if mode == Mode::Program {
            self.position = position;
        }
        (self.mode, self.prefix, self.inserting) = (mode, None, false);
    }

    /// The display as text: `2.5`, `1.5e-12`, `u 49` at a halt, `E` in the error state, and in
    /// PRO mode the step's number and code, `002 F-13-00`. During a run it shows x.
    pub fn display(&self) -> String {
        match (self.mode, self.state, self.current_step()) {
            (Mode::Program, _, Some(step)) => format!("{:03} {}", self.position, step.code()),
            (Mode::Program, _, None) => format!("{:03}", self.position),
            (_, State::Error(_), _) => "E".into(),
            (_, State::Halted, _) => format!("u {}", self.registers.shown()),
            _ => self.registers.shown(),
        }
    }

    /// What the machine is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// The program/run slide.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The DEG/RAD/GRAD slide.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The registers that hold numbers.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// The program in memory.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The label at which S/E starts, as set by GTO from the keyboard.
    pub fn label_register(&self) -> Option<u8> {
        self.label_register
    }

    /// The key that waits for its label or memory.
    pub fn waiting_key(&self) -> Option<Key> {
        self.prefix
    }

    /// Whether INS was pressed, so that the next step goes in before the current one, not over it.
    pub fn is_inserting(&self) -> bool {
        self.inserting
    }

    /// The number of the step that runs next, or that failed, or that PRO mode shows.
    /// It is at most the program's length.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The step at [`position`](Self::position), unless that is the program's end.
    pub fn current_step(&self) -> Option<Step> {
        self.program.steps().get(self.position).copied()
    }

    /// How many program steps have run since the program was loaded.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How long the real machine would have taken over those steps.
    pub fn elapsed(&self) -> Duration {
        Duration::from_micros(self.steps.saturating_mul(Self::STEP_TIME.as_micros() as u64))
    }

    fn clear_all(&mut self) {
        self.registers.clear();
        (self.label_register, self.prefix, self.inserting) = (None, None, false);
        self.rewind();
    }

    /// Ends any run, and goes to where the next one starts.
    fn rewind(&mut self) {
        self.state = State::Ready;
        self.returns.clear();
        let label = self.label_register.and_then(|label| self.program.position_of(label));
        self.position = label.unwrap_or(0);
    }
}
