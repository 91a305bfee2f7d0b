//! `teach`, `feedback` and `dream`

use super::args::Rows;
use super::{Session, counted, spinner};
use crate::driver::{Dream, Teaching};
use crate::import::{MAX_TEXT_BYTES, Wanted};
use crate::store::NewExample;
use anyhow::{Result, ensure};
use habitus_core::RequestId;
use serde_json::json;
use std::path::PathBuf;

impl Session {
    pub(super) fn teach(&mut self, files: &[PathBuf], rows: &Rows) -> Result<()> {
        let mut examples = Vec::new();
        for file in files {
            examples.extend(rows.read(file, Wanted::Examples)?.into_iter().map(|(row, conversation)| NewExample {
                conversation,
                output: row.output.unwrap_or_default(),
                source: (file.display().to_string(), row.line),
            }));
        }
        self.teach_examples(&examples)
    }

    pub(super) fn teach_examples(&mut self, examples: &[NewExample]) -> Result<()> {
        let Teaching { taken, learned } = {
            let _spinner = spinner("Learning");
            self.driver.teach(examples)?
        };
        if self.json {
            let counts = json!({"rows": examples.len(), "added": taken.added, "known": taken.known, "replaced": taken.replaced, "disputes": taken.disputes});
            return self.report_as_json(counts, &learned);
        }
        let replaced = if taken.replaced > 0 {
            format!(" ({} in place of an earlier answer)", taken.replaced)
        } else {
            String::new()
        };
        say!("Read {}: {} new{replaced}, {} already known.", counted(examples.len(), "row"), taken.added, taken.known);
        let disputes = taken.disputes.iter().map(|rows| rows.join(", "));
        Self::list("These rows give one input different answers, so none of them is used:", disputes.collect())?;
        self.report(&learned)
    }

    pub(super) fn feedback(&mut self, id: RequestId, is_right: bool, answer: Option<&str>) -> Result<()> {
        let answer = answer.map(str::trim);
        ensure!(answer != Some(""), "the answer is empty");
        ensure!(
            answer.map_or(0, str::len) <= MAX_TEXT_BYTES,
            "the answer has more than the limit of {MAX_TEXT_BYTES} bytes"
        );
        let mut learned = self.driver.feedback(id, is_right, answer)?;
        learned.iter_mut().for_each(|learned| learned.unlearned.clear());
        if self.json {
            return self.report_as_json(json!({"id": id.to_string(), "right": is_right}), &learned);
        }
        match answer {
            _ if is_right => say!("Confirmed. The same request now gets this answer without the model."),
            Some(_) => say!("Corrected. The same request now gets your answer without the model."),
            None => say!("Marked wrong. That answer is in quarantine."),
        }
        self.report(&learned)
    }

    pub(super) fn dream(&mut self) -> Result<()> {
        let Dream { placed, learned, proposals, advice, spot_checks, dissents } = {
            let _spinner = spinner("Dreaming");
            self.driver.dream()?
        };
        if self.json {
            let counts = json!({"placed": placed, "proposals": proposals, "advice": advice, "spot_checks": spot_checks, "dissents": dissents});
            return self.report_as_json(counts, &learned);
        }
        let changed: usize = learned.iter().map(|learned| learned.changed.len()).sum();
        say!("Placed {} in spaces, and changed {}.", counted(placed, "example"), counted(changed, "method"));
        if proposals + advice + spot_checks > 0 {
            say!(
                "The model wrote code {}, gave {} worth keeping, and differed on {dissents} of {}.",
                counted(proposals, "time"),
                counted(advice, "worked answer"),
                counted(spot_checks, "spot check")
            );
        }
        self.report(&learned)
    }
}
