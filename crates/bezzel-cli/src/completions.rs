//! `bezzel completions`: a script for a shell, made from the real options.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  eval \"$(bezzel completions bash)\"     in ~/.bashrc
  eval \"$(bezzel completions zsh)\"      in ~/.zshrc, after compinit
  bezzel completions fish | source      in ~/.config/fish/config.fish
  bezzel completions powershell | Out-String | Invoke-Expression";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Outcome {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "bezzel", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
