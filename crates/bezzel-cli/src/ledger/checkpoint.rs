//! `bezzel count --checkpoint`: a count that can be stopped, resumed and shared out.

use std::path::{Path, PathBuf};

use bezzel::ledger::{Checkpoint, Shard};
use bezzel::{CountOptions, Counts, Problem};

use super::{note, parts, warn_of_damage};
use crate::failure::Failure;
use crate::progress;
use crate::signals::Signals;

/// `--checkpoint` and `--shard`.
#[derive(clap::Args)]
#[group(id = "ledger")]
pub struct Args {
    /// Keep the finished parts in this ledger; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Count only share I of K into the ledger, and print nothing; `merge` adds the shares up
    #[arg(long, value_name = "I/K", requires = "checkpoint", allow_hyphen_values = true)]
    pub shard: Option<Shard>,
}

impl Args {
    /// Opens the ledger, and says what it has.
    pub fn open(
        &self,
        path: &Path,
        problem: &Problem,
        options: &CountOptions,
    ) -> Result<Checkpoint, Failure> {
        if path == Path::new("-") {
            return Err(Failure::refused("a ledger must be a file; give --checkpoint its name"));
        }
        let checkpoint = Checkpoint::open(path, problem, self.shard, options)?;
        warn_of_damage(checkpoint.damaged());
        if checkpoint.parts_done() > 0 {
            let (done, all) = (checkpoint.parts_done(), parts(checkpoint.parts()));
            note(format!("resuming: {path:?} has {done} of {all}"));
        }
        Ok(checkpoint)
    }

    /// The counts, unless this is a shard.
    pub fn run(
        &self,
        checkpoint: Checkpoint,
        size: usize,
        signals: &Signals,
    ) -> Result<Option<Counts>, Failure> {
        let (all, mut unsaved) = (parts(checkpoint.parts()), None);
        let counts = progress::watch(size, signals, |on_progress| {
            let counts = checkpoint.run_with(on_progress);
            unsaved =
                counts.as_ref().err().filter(|&error| *error != bezzel::Error::Cancelled).cloned();
            counts
        });
        match (&counts, unsaved, self.shard) {
            // A last write that failed matters more than the signal that led to it.
            (_, Some(error), _) => return Err(error.into()),
            (Err(_), ..) => note("the finished parts are saved; the same command resumes"),
            (Ok(_), _, Some(shard)) => {
                note(format!(
                    "shard {shard} is done, with {all}; `bezzel merge` adds the shards up"
                ));
            }
            _ => {}
        }
        counts
    }
}
