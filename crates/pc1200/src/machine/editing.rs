//! PRO mode.

use super::{Machine, Response};
use crate::{Key, Step};

impl Machine {
    /// Stores `step` over the current one, or before it after INS, and moves on.
    pub(super) fn record(&mut self, step: Step) -> Response {
        let (position, inserting) = (self.position, std::mem::take(&mut self.inserting));
        let stored = self.program.edit(|steps| match steps.get_mut(position) {
            Some(old) if !inserting => *old = step,
            _ => steps.insert(position, step),
        });
        if !stored {
            return Response::Full;
        }
        self.position += 1;
        Response::Beep
    }

    pub(super) fn edit(&mut self, key: Key) -> Response {
        let (position, on_a_step) = (self.position, self.current_step().is_some());
        self.inserting = key == Key::Insert;
        match key {
            Key::Insert => {}
            Key::Delete if on_a_step => _ = self.program.edit(|steps| _ = steps.remove(position)),
            Key::Forward if on_a_step => self.position += 1,
            Key::Back if position > 0 => self.position -= 1,
            _ => return Response::Ignored,
        }
        Response::Taken
    }
}
