//! `tourbook schema`, `completions` and `man`: files for editors, shells and manuals.

use std::io::{self, Write};

use clap_complete::Shell;
use clap_mangen::Man;

use super::{Outcome, terminal};
use crate::book;
use crate::evaluate::Standing;

#[derive(clap::Subcommand)]
pub enum Setup {
    /// Print a JSON Schema of a book's YAML files, for editors
    #[command(after_help = "Example:\n  tourbook schema > tourbook.schema.json")]
    Schema,
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Example:\n  tourbook completions bash > ~/.local/share/bash-completion/completions/tourbook"
    )]
    Completions {
        /// The shell that will run it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  tourbook man > ~/.local/share/man/man1/tourbook.1")]
    Man,
}

impl Setup {
    pub fn run(self, mut command_line: clap::Command) -> Outcome {
        terminal::stream(|out| match self {
            Self::Schema => out.write_all(book::schema().as_bytes()),
            Self::Completions { shell } => {
                // The generator panics if it cannot write, as to a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command_line, "tourbook", &mut script);
                out.write_all(&script)
            }
            Self::Man => manual(command_line, out),
        })?;
        Ok(Standing::AsClaimed)
    }
}

/// One page, with a section for each command.
fn manual(command_line: clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let mut command_line = command_line.disable_help_subcommand(true);
    command_line.build();
    let whole = Man::new(command_line.clone());
    whole.render_title(out)?;
    whole.render_name_section(out)?;
    whole.render_synopsis_section(out)?;
    for command in command_line.get_subcommands() {
        let mut command = command.clone().term_width(72);
        writeln!(
            out,
            ".SH \"TOURBOOK {}\"\n.nf",
            command.get_name().to_uppercase()
        )?;
        for line in command.render_long_help().to_string().lines() {
            // A leading `\&` keeps a line from being read as a request.
            writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
        }
        writeln!(out, ".fi")?;
    }
    whole.render_extra_section(out)
}
