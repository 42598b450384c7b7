//! The commands, and the way to each.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::console::{Status, complain, print};
use super::{browse, check, convert, detect, fuzz, golden, pipeline, reports, scaffold, serve, verify};
use crate::suite::adapter::Feed;

/// Does this sink write my records to CSV without losing or changing any?
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 success; 1 the sink does not conform, or the job failed; 2 bad usage or a broken set-up."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a sink; with no adapter, the reference
    Check(Box<check::Check>),
    /// Say whether CSV files hold all of these records, unchanged
    Verify(verify::Verify),
    /// Scaffold a working adapter and a CI workflow
    Init(scaffold::Init),
    /// Find a sink's dialect, output files and extra columns
    Detect(detect::Detect),
    /// List the scenarios, or with --rules or --features, those
    List(browse::List),
    /// Show a scenario or a rule
    Explain(browse::Explain),
    /// Play generated scenarios, and shrink those that fail
    Fuzz(fuzz::Fuzz),
    /// Turn a file of records into CSV, TSV or JSON Lines
    Convert(Box<convert::Convert>),
    /// Run a pipeline: a source into a sink
    Run(pipeline::Run),
    /// Check that a pipeline can read and write, without touching its output
    Doctor(pipeline::Files),
    /// List the files that a pipeline's file source would consider
    Discover(pipeline::Files),
    /// Print the JSON Schema of each source's and sink's config
    Schema(pipeline::Schema),
    /// Record a sink's output as golden files, and review changes to it
    Golden(golden::Golden),
    /// Say what got better and worse between two JSON reports
    Diff(reports::Diff),
    /// Put several JSON reports side by side
    Compare(reports::Compare),
    /// Find mistakes in scenario files
    Lint(browse::Lint),
    /// Write the rules and scenarios out as plain files
    Export(scaffold::Export),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Run the reference implementations, speaking the process protocol
    Serve {
        /// How records reach the sink
        #[arg(long, value_enum, default_value = "text")]
        feed: Feed,
    },
}

pub fn main() -> ExitCode {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::connectors::source::feed::IS_DECODING.get() {
            usual_hook(panic);
        }
    }));
    let outcome = match Cli::parse().command {
        Command::Check(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Detect(command) => command.run(),
        Command::List(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Golden(command) => command.run(),
        Command::Fuzz(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Doctor(files) => files.doctor(),
        Command::Discover(files) => files.discover(),
        Command::Schema(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sinkspec", &mut script);
            print(String::from_utf8_lossy(&script)).map(|()| Status::Success).map_err(Into::into)
        }
        Command::Diff(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Lint(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Serve { feed } => {
            serve::host(feed).and_then(|host| host.serve()).map(|()| Status::Success).map_err(Into::into)
        }
    };
    let status = outcome.unwrap_or_else(|error| {
        complain(format_args!("error: {error}"));
        Status::Broken
    });
    ExitCode::from(status as u8)
}
