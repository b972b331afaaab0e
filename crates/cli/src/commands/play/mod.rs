//! `sudonet play`

mod job;
mod leash;
mod reading;
mod runs;
mod server;

use std::ffi::OsString;
use std::io::{ErrorKind, Read};
use std::net::Ipv4Addr;
use std::sync::mpsc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sudonet_formats::decoded;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use self::job::Settings;
use self::leash::IN_SERVER;
pub(crate) use self::leash::end_with_server;
use self::server::{MOST_REQUEST_BYTES, Server};
use crate::args::Global;
use crate::exit::Exit;
use crate::geometry::Geometry;
use crate::input::Input;
use crate::{interrupt, output};

const USUAL_PORT: u16 = 7290;

const EXAMPLES: &str = "It serves this machine only, until you press Ctrl-C.

Examples:
  sudonet play
  sudonet play puzzle.txt
  sudonet play --variant diagonal x.txt --port 8000 --no-open";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Play {
    /// A puzzle, a file that starts with one, DLX text, or - for standard input [default: a built-in puzzle]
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
        if std::env::var_os(IN_SERVER).is_some() {
            return output::print(reading::of_stdin(global)?.to_string()).map(|()| Exit::Success);
        }
        let settings = self.settings(global, geometry)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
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
        served.map(|()| Exit::Success)
    }

    async fn serve(&self, settings: Settings, quiet: bool) -> Result<()> {
        let listener = self.listen().await?;
        let address = listener.local_addr()?;
        let server = Server::starting_with(settings, address.port()).await?;
        output::print(format!("http://{address}/\n"))?;
        if !quiet {
            output::remark("Open that address in a browser. Ctrl-C stops the server.");
        }
        if !self.no_open && open::that_detached(format!("http://{address}/")).is_err() {
            output::complain("no browser could be opened from here");
        }
        Ok(axum::serve(listener, server.routes()).await?)
    }

    fn settings(&self, global: Global, geometry: &Geometry) -> Result<Settings> {
        let mut flags = geometry.flags()?;
        let Some(input) = self.input.clone().map(Input::new) else {
            ensure!(
                flags.is_empty(),
                "the built-in puzzle is a plain 9×9; give an INPUT for these flags"
            );
            return Ok(Settings {
                text: sudonet_demo::PUZZLE.to_owned(),
                flags,
            });
        };
        // The rest of a request is the flags, and the quoting of the text.
        let (mut text, most) = (Vec::new(), MOST_REQUEST_BYTES / 2);
        let stream = decoded(input.bytes()?, global.reading.encoding);
        stream
            .take(most as u64 + 1)
            .read_to_end(&mut text)
            .with_context(|| input.name())?;
        ensure!(
            text.len() <= most,
            "{} is over play's limit of 1 MB; `trace -o x.html` has none",
            input.name()
        );
        flags.extend(global.reading.flags_for(&input));
        Ok(Settings {
            text: String::from_utf8_lossy(&text).into_owned(),
            flags,
        })
    }

    async fn listen(&self) -> Result<TcpListener> {
        let (port, bind) = (self.port.unwrap_or(USUAL_PORT), |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        });
        match bind(port).await {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                Ok(bind(0).await?)
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                bail!(
                    "port {port} is in use; give another --port, or --port 0 for any that is free"
                )
            }
            bound => bound.with_context(|| format!("cannot listen on port {port}")),
        }
    }
}
