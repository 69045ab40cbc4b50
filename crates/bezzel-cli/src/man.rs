//! `bezzel man`: one manual page for all the subcommands, made from the real options.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  bezzel man | man -l -                              read it
  bezzel man > /usr/local/share/man/man1/bezzel.1    install it";

const STATUSES: [(&str, &str); 5] = [
    ("0", "Done. That includes a count of 0 and an empty list."),
    ("1", "The answer is no, or a check failed."),
    ("2", "Bad usage or input, or a failure to read or write."),
    ("3", "Gave up at a limit that can be raised."),
    ("130, 143", "Stopped by Ctrl-C, or by SIGTERM."),
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(program: Command) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()).manual("User Commands"), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    notes(&program, &mut page)?;
    subcommands(&program, &mut page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["EXIT STATUS"]);
    for (status, meaning) in STATUSES {
        roff.control("TP", []).text([roman(status)]).text([roman(meaning)]);
    }
    roff.to_writer(&mut page)?;
    Ok(io::stdout().write_all(&page)?)
}

/// A section for each. The generator's own headings would be repeated in all, so they are dropped.
fn subcommands(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
        Roff::new().control("SH", [&*heading]).to_writer(page)?;
        let (man, mut parts) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut parts)?;
        man.render_description_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        for line in String::from_utf8_lossy(&parts).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        notes(command, page)?;
        subcommands(command, page)?;
    }
    Ok(())
}

/// What `--help` says after the options. Indented lines, such as examples, keep their layout.
fn notes(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut roff = Roff::new();
    for paragraph in command.get_after_help().unwrap_or_default().to_string().split("\n\n") {
        roff.control("PP", []).control(if paragraph.contains("\n  ") { "nf" } else { "fi" }, []);
        for line in paragraph.lines() {
            roff.text([roman(line)]);
        }
        roff.control("fi", []);
    }
    roff.to_writer(page)
}
