//! What the subcommands for long counts share: how lines and shards are named.

pub mod audit;
pub mod checkpoint;
pub mod merge;

use std::fmt::Display;
use std::io::{self, Write};

use bezzel::ledger::{Place, Record};
use serde_json::{Value, json};

/// The most things that one message lists.
const LISTED: usize = 10;

/// A line on stderr. One that cannot be written is no reason to stop.
fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A line for each of the first few things, and then how many more there are.
fn note_each<T>(things: &[T], name: &str, line: impl Fn(&T) -> String) {
    things.iter().take(LISTED).for_each(|thing| note(line(thing)));
    if things.len() > LISTED {
        note(format!("and {} more {name}", things.len() - LISTED));
    }
}

fn warn_of_damage(damaged: &[Place]) {
    let warning = |place: &Place| format!("warning: {place} is damaged, and counts for nothing");
    note_each(damaged, "damaged lines", warning);
}

fn parts(count: usize) -> String {
    format!("{count} {}", if count == 1 { "part" } else { "parts" })
}

fn place_json(place: &Place) -> Value {
    json!({"file": place.path.to_string_lossy(), "line": place.line})
}

fn record_json(record: &Record) -> Value {
    let mut object = place_json(&record.place);
    object["value"] = record.value.to_string().into();
    object
}
