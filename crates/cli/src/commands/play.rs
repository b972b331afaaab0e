//! `sudonet play`

use std::ffi::OsString;
use std::io::{self, BufRead, Read};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudonet_formats::decoded;
use sudonet_lab::{Item, unplayed};
use sudonet_play::{MOST_TEXT_BYTES, Reading, Server, Settings};
use tokio::sync::oneshot;

use crate::args::Global;
use crate::exit::Exit;
use crate::geometry::Geometry;
use crate::input::Input;
use crate::{interrupt, output, server_job};

const EXAMPLES: &str = "It serves this machine only, until you press Ctrl-C.

Examples:
  sudonet play
  sudonet play puzzle.txt
  sudonet play --variant diagonal x.txt --port 8000 --no-open";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Play {
    /// A puzzle, a file that starts with one, DLX text, or - for standard input [default: a
    /// built-in puzzle]
    input: Option<OsString>,

    /// The port on 127.0.0.1; 0 takes any that is free [default: 7290, or any if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Play {
    pub(super) fn run(self, global: Global, geometry: &Geometry) -> Result<Exit> {
        if server_job::is_job() {
            output::print(serde_json::to_string(&read_stdin(global)?)?)?;
            return Ok(Exit::Success);
        }
        let settings = self.settings(global, geometry)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;

        // An interrupt stops the server, and then keeps this process alive until its jobs have
        // ended.
        let (stop, stopped) = oneshot::channel();
        let (jobs_ended, wait_for_jobs) = mpsc::channel();
        interrupt::on_interrupt(move || {
            _ = stop.send(());
            _ = wait_for_jobs.recv();
        });
        let served = runtime.block_on(async {
            tokio::select! {
                served = self.serve(settings, global.quiet) => served,
                _ = stopped => Ok(()),
            }
        });
        // This drops every handler, and each kills its job.
        drop(runtime);
        _ = jobs_ended.send(());
        served?;
        Ok(Exit::Success)
    }

    async fn serve(&self, settings: Settings, quiet: bool) -> Result<()> {
        let server = Server::start(std::env::current_exe()?, settings, self.port).await?;
        output::print(server.url() + "\n")?;
        if !quiet {
            output::remark("Open that address in a browser. Ctrl-C stops the server.");
        }
        if !self.no_open && open::that_detached(server.url()).is_err() {
            output::complain("no browser could be opened from here");
        }
        Ok(server.serve().await?)
    }

    fn settings(&self, global: Global, geometry: &Geometry) -> Result<Settings> {
        let mut flags = geometry.flags()?;
        let Some(argument) = &self.input else {
            ensure!(
                flags.is_empty(),
                "the built-in puzzle is a plain 9×9; give an INPUT for these flags"
            );
            let text = sudonet_demo::PUZZLE.to_owned();
            return Ok(Settings { text, flags });
        };
        let input = Input::new(argument.clone());
        let mut bytes = Vec::new();
        decoded(input.bytes()?, global.reading.encoding)
            .take(MOST_TEXT_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(|| input.name())?;
        ensure!(
            bytes.len() <= MOST_TEXT_BYTES,
            "{} is over play's limit of 1 MB; `trace -o x.html` has no such limit",
            input.name()
        );
        flags.extend(global.reading.flags(input.is_dlx(global.reading)));
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Settings { text, flags })
    }
}

/// The first record of standard input, for the workbench to draw.
fn read_stdin(global: Global) -> Result<Reading> {
    let shape = global.shape;
    let mut reading = global.reading;
    reading.keeps_fpuzzles = true;
    if io::stdin().lock().fill_buf()?.is_empty() {
        return Ok(Reading::empty(shape, reading.variant(shape).as_ref())?);
    }
    let mut items = Input::Stdin.items(shape, reading);
    let record = match items.next().context("no puzzle found")?? {
        Item::Sudoku(record) => record,
        Item::Cover(record) => return Ok(Reading::of_cover(record.puzzle?.cover())?),
    };
    let record = unplayed(&record);
    let puzzle = record.puzzle.clone()?;
    Ok(Reading::of_sudoku(&puzzle, &record, shape, reading.added)?)
}
