//! A file that the user names, or standard input for `-`.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use crate::failure::Failure;

/// The most that is read into memory.
pub const MAX_BYTES: usize = 1 << 30;

/// It displays as its name, with control characters escaped.
pub struct Input {
    name: String,
    source: Box<dyn Read + Send>,
    /// Unknown for a pipe.
    length: Option<u64>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                let _ = writeln!(io::stderr(), "Type or paste the input, then press {end}.");
            }
            let (name, source) = ("standard input".into(), Box::new(io::stdin()));
            return Ok(Self { name, source, length: None });
        }
        let name = format!("{path:?}");
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let length = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Self { name, source: Box::new(file), length })
    }

    /// All that is left, decoded, with lines that end in `\n`.
    pub fn text(&mut self) -> Result<String, Failure> {
        let too_large = || {
            let limit = MAX_BYTES >> 30;
            Failure::refused(format!("{} is larger than {limit} GiB; split it up", self.name))
        };
        if self.length > Some(MAX_BYTES as u64) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        let read = self.source.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&self.name, &error))? > MAX_BYTES {
            return Err(too_large());
        }
        Ok(bezzel::decode(&bytes).into_owned())
    }
}

impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::refused(format!("cannot read {name}: {error}; name a file, or - for standard input"))
}
