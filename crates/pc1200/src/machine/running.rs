//! Run mode: steps from the keyboard and steps from the program.

use super::{Machine, Response, State};
use crate::{Fault, Key, Memory, Number, Step};

const CALL_DEPTH: usize = 3;

impl Machine {
    /// Executes one step of a running program, and returns it. Otherwise does nothing.
    pub fn step(&mut self) -> Option<Step> {
        if self.state != State::Running {
            return None;
        }
        let (position, step) = (self.position, self.current_step()?);
        self.position += 1;
        self.steps += 1;
        if let Err(fault) = self.execute(step).and_then(|()| self.end_if_past_the_last_step()) {
            (self.state, self.position) = (State::Error(fault), position);
        }
        Some(step)
    }

    /// Executes steps until the program halts, ends or fails, but at most `max_steps`.
    /// If the state is then still [`Running`](State::Running), another call goes on.
    pub fn run(&mut self, max_steps: u64) -> State {
        for _ in 0..max_steps {
            if self.step().is_none() {
                break;
            }
        }
        self.state
    }

    pub(super) fn execute_by_hand(&mut self, step: Step) -> Response {
        let outcome = match step.key() {
            Key::ClearAll => {
                self.clear_all();
                Ok(())
            }
            Key::GoTo => self.choose_label(step.label()),
            Key::StartEnd => self.start(),
            _ if steers(step) => return Response::Ignored,
            _ => self.registers.execute(step, self.angle),
        };
        if let Err(fault) = outcome {
            self.state = State::Error(fault);
        }
        Response::Taken
    }

    fn choose_label(&mut self, label: u8) -> Result<(), Fault> {
        self.registers.settle()?;
        self.label_register = Some(label);
        self.rewind();
        self.jump(label)
    }

    fn start(&mut self) -> Result<(), Fault> {
        self.registers.settle()?;
        // The label may have been deleted since GTO chose it.
        if let (State::Ready, Some(label)) = (self.state, self.label_register) {
            self.jump(label)?;
        }
        self.state = State::Running;
        self.end_if_past_the_last_step()
    }

    fn end_if_past_the_last_step(&mut self) -> Result<(), Fault> {
        if self.state == State::Running && self.current_step().is_none() {
            self.registers.settle()?;
            self.rewind();
        }
        Ok(())
    }

    fn execute(&mut self, step: Step) -> Result<(), Fault> {
        if !steers(step) {
            return self.registers.execute(step, self.angle);
        }
        let (x, t) = (self.registers.settle()?, self.registers.memory(Memory::T));
        match step.key() {
            Key::GoTo => self.jump(step.label())?,
            Key::IfEqualToT if x == t => self.jump(step.label())?,
            Key::IfNegative if x.is_negative() => self.jump(step.label())?,
            Key::IfZero if x == Number::ZERO => self.jump(step.label())?,
            Key::IfLessThanT if x.is_less_than(t) => self.jump(step.label())?,
            Key::Call if self.returns.len() == CALL_DEPTH => return Err(Fault::TooManyCalls),
            Key::Call => {
                self.returns.push(self.position);
                self.jump(step.label())?;
            }
            Key::Return => match self.returns.pop() {
                Some(position) => self.position = position,
                None => self.rewind(),
            },
            Key::Halt => self.state = State::Halted,
            Key::StartEnd => self.rewind(),
            _ => {}
        }
        Ok(())
    }

    /// Lands on the label itself, which then costs a step like any other.
    fn jump(&mut self, label: u8) -> Result<(), Fault> {
        self.position = self.program.position_of(label).ok_or(Fault::MissingLabel(label))?;
        Ok(())
    }
}

/// Whether the step has to do with the course of a program, and not with the registers.
fn steers(step: Step) -> bool {
    step.target().is_some()
        || matches!(step.key(), Key::Label | Key::Return | Key::Halt | Key::StartEnd)
}
