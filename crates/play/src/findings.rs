//! What the workbench shows of an experiment.

use serde::Serialize;
use sudonet_experiments::{Error, Report};

/// One report, as `workbench/experiment.js` needs it.
#[derive(Debug, Serialize)]
pub struct Findings {
    text: String,
    /// Apart, so that a narrow page can put one under another.
    panels: Vec<DrawnPanel>,
}

#[derive(Debug, Serialize)]
struct DrawnPanel {
    title: String,
    svg: String,
}

impl Findings {
    /// The table with its sentences, and the panels of the chart.
    pub fn of(report: &Report) -> Result<Self, Error> {
        let mut panels = Vec::new();
        for panel in &report.chart.panels {
            panels.push(DrawnPanel {
                title: panel.title.clone(),
                svg: report.panel_svg(panel)?,
            });
        }
        Ok(Self {
            text: report.text(),
            panels,
        })
    }
}
