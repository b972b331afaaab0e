//! `sudonet analyse`.

use anyhow::{Result, bail};

use crate::args::Global;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Analyse {}

impl Analyse {
    pub(crate) fn run(self, _global: Global) -> Result<Exit> {
        bail!("this command is not built yet")
    }
}
