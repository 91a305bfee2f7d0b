//! Fetches the files of one revision of one model, and checks each against its digest.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use super::cache::publish;
use super::digest::Digest;
use super::pins::Pin;
use super::transport::{Delivery, Setback, Transport, header};
use super::{Hub, cannot_write, pinned_sha256};
use crate::progress;
use crate::safetensors::Safetensors;

const TEXT_BYTES_MAX: u64 = 128 << 20;
/// Of one file. A try that gets further than any before it does not count.
const FAILURES_MAX: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const MAIN: &str = "main";

pub struct HubClient<'a> {
    hub: &'a Hub,
    model: &'a str,
    transport: Transport<'a>,
    revision: Cell<&'static str>,
    /// The commit that the first file came from.
    commit: RefCell<Option<String>>,
    has_answered: Cell<bool>,
}

/// `attempt` is given a flag to raise if it has made headway.
fn retried<T>(mut attempt: impl FnMut(&mut bool) -> Result<T, Setback>) -> Result<T> {
    let mut failures = 0;
    loop {
        let mut has_gained = false;
        match attempt(&mut has_gained) {
            Ok(done) => return Ok(done),
            Err(Setback::Passing(_)) if has_gained => {}
            Err(Setback::Passing(_)) if failures + 1 < FAILURES_MAX => {
                std::thread::sleep(FIRST_PAUSE * (1 << failures));
                failures += 1;
            }
            Err(Setback::Passing(error) | Setback::Lasting(error)) => return Err(error),
        }
    }
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |own| own.len())
}

impl<'a> HubClient<'a> {
    pub fn new(hub: &'a Hub, model: &'a str) -> Self {
        let revision = Cell::new(Pin::of(model).map_or(MAIN, |pin| pin.revision));
        let transport = Transport::new(hub);
        Self { hub, model, transport, revision, commit: RefCell::default(), has_answered: Cell::new(false) }
    }

    /// `config.json`. Every model has one, so its absence means a wrong name.
    pub fn config(&self) -> Result<Value> {
        self.json("config.json")?.with_context(|| self.unknown_model())
    }

    pub fn json(&self, file: &str) -> Result<Option<Value>> {
        let parsed = self.text(file)?.map(|text| serde_json::from_str(&text)).transpose();
        parsed.with_context(|| format!("{file} of {} is not JSON; check HF_ENDPOINT and any proxy", self.model))
    }

    pub fn text(&self, file: &str) -> Result<Option<String>> {
        let content = retried(|_| {
            let Some(Delivery { response, digest, .. }) = self.open(file, 0)? else { return Ok(None) };
            let content = response.into_body().into_with_config().limit(TEXT_BYTES_MAX).read_to_vec();
            let content = content.with_context(|| self.broke_off()).map_err(Setback::Passing)?;
            self.verify(file, digest.as_ref(), &content[..], content.len() as u64).map(|()| Some(content))
        })?;
        content.map(String::from_utf8).transpose().with_context(|| format!("{file} of {} is no text", self.model))
    }

    pub fn tokenizer(&self) -> Result<String> {
        let text = self.text("tokenizer.json")?;
        text.with_context(|| format!("{} has no tokenizer.json; choose another model", self.model))
    }

    /// Saves a safetensors file as `path`, showing progress. It goes on from what an earlier attempt left there.
    /// The caller holds the folder's lock.
    pub fn download_weights(&self, file: &str, path: &Path) -> Result<()> {
        let draft = path.with_added_extension("part");
        if path.exists() {
            // It may be of another revision.
            fs::rename(path, &draft).with_context(|| cannot_write(&draft))?;
        }
        let mut furthest = length(&draft);
        retried(|has_gained| {
            let result = self.extend(file, &draft);
            *has_gained = length(&draft) > furthest;
            furthest = if draft.exists() { furthest.max(length(&draft)) } else { 0 };
            result
        })?;
        publish(&draft, path)
    }

    /// Leaves a draft that is whole and right, or a start that a digest will check later, or none.
    fn extend(&self, file: &str, path: &Path) -> Result<(), Setback> {
        let discard = || drop(fs::remove_file(path));
        // The last byte is fetched again, so that a whole draft too asks for a range that exists.
        let from = length(path).saturating_sub(1);
        let missing = || format!("{} has no {file}; choose a model with safetensors weights", self.model);
        let Delivery { response, digest, .. } = self.open(file, from)?.with_context(missing)?;
        let is_the_rest =
            header(&response, "content-range").is_some_and(|own| own.starts_with(&format!("bytes {from}-")));
        let start = match response.status().as_u16() {
            200 => 0,
            // Without a digest, nothing would show that the two parts are of one file.
            206 if is_the_rest && digest.is_some() => from,
            _ => {
                discard();
                return Err(Setback::Passing(anyhow!(self.broke_off())));
            }
        };
        if let Err(setback) = self.receive(file, response.into_body(), path, start) {
            if digest.is_none() {
                discard();
            }
            return Err(setback);
        }
        let draft = File::open(path).with_context(|| cannot_write(path))?;
        let checked = self.verify(file, digest.as_ref(), draft, length(path)).and_then(|()| {
            // The file's own header gives its length too, even where the server does not.
            Safetensors::open(path).map(drop).with_context(|| self.broke_off()).map_err(Setback::Passing)
        });
        checked.inspect_err(|_| discard())
    }

    fn receive(&self, file: &str, body: ureq::Body, path: &Path, start: u64) -> Result<(), Setback> {
        let unwritable = || cannot_write(path);
        let mut draft = File::options().create(true).write(true).truncate(false).open(path).with_context(unwritable)?;
        draft.set_len(start).and_then(|()| draft.seek(SeekFrom::End(0))).with_context(unwritable)?;
        let expected = body.content_length().map(|rest| start.saturating_add(rest));
        let bar = progress::bar(format!("Downloading {}: {file}", self.model), expected);
        let (mut reader, mut buffer, mut received) = (body.into_reader(), vec![0; 1 << 18], start);
        while let count @ 1.. = reader.read(&mut buffer).with_context(|| self.broke_off()).map_err(Setback::Passing)? {
            draft.write_all(&buffer[..count]).with_context(unwritable)?;
            received += count as u64;
            bar.set_position(received);
        }
        if expected.is_some_and(|bytes| bytes != received) {
            return Err(Setback::Passing(anyhow!(self.broke_off())));
        }
        Ok(draft.sync_all().with_context(unwritable)?)
    }

    fn verify(&self, file: &str, digest: Option<&Digest>, content: impl Read, bytes: u64) -> Result<(), Setback> {
        let matches = digest.map(|digest| digest.matches(content, bytes)).transpose();
        if matches.with_context(|| format!("cannot read the download of {file}"))? == Some(false) {
            return Err(Setback::Passing(anyhow!(
                "{file} of {} does not match its checksum; check HF_ENDPOINT and any proxy, and try again",
                self.model
            )));
        }
        Ok(())
    }

    /// `None` if there is no such file.
    fn open(&self, file: &str, from: u64) -> Result<Option<Delivery>, Setback> {
        let (endpoint, model) = (self.hub.endpoint.trim_end_matches('/'), self.model);
        let pinned = pinned_sha256(model, file).map(|sha256| Digest::Sha256(sha256.to_owned()));
        if pinned.is_none() && Pin::of(model).is_some() {
            return Ok(None);
        }
        if self.hub.is_offline {
            return Err(anyhow!("{model} has to be downloaded, and HF_HUB_OFFLINE is set; unset it for one run").into());
        }
        let path = format!("{model}/resolve/{}/{file}", self.revision.get());
        let delivery = self.transport.get(&path, from).map_err(|error| {
            let error = anyhow!(
                "cannot reach {endpoint} to download {model} ({error}); \
                 check the network, or set HF_ENDPOINT to a mirror"
            );
            // A machine with no network is told at once.
            if self.has_answered.get() { Setback::Passing(error) } else { Setback::Lasting(error) }
        })?;
        self.has_answered.set(true);
        let gated = header(&delivery.response, "x-error-code") == Some("GatedRepo");
        match delivery.response.status().as_u16() {
            200 | 206 | 416 if pinned.is_some() => Ok(Some(Delivery { digest: pinned, ..delivery })),
            200 | 206 | 416 => Ok(Some(self.of_one_commit(delivery)?)),
            // A mirror may have only the main branch. The pinned digests still hold.
            403 | 404 if self.revision.replace(MAIN) != MAIN => self.open(file, from),
            404 if pinned.is_some() && file != "config.json" => {
                Err(anyhow!("{endpoint} has no {file} of {model}").into())
            }
            404 => Ok(None),
            // The hub hides which private models exist, so a misspelt name gets a 401.
            401 if !gated => Err(anyhow!(self.unknown_model()).into()),
            401 | 403 => Err(Setback::Lasting(anyhow!(
                "{endpoint} refused access to {model}; if the model is gated, accept its terms at \
                 {endpoint}/{model} and set HF_TOKEN to your access token, or run `hf auth login`"
            ))),
            status => {
                Err(Setback::Passing(anyhow!("{endpoint} answered {status} for {file} of {model}; try again later")))
            }
        }
    }

    fn of_one_commit(&self, delivery: Delivery) -> Result<Delivery> {
        if let Some(commit) = &delivery.commit {
            let is_the_same = self.commit.borrow_mut().get_or_insert_with(|| commit.clone()) == commit;
            anyhow::ensure!(is_the_same, "{} changed on the hub during its download; try again", self.model);
        }
        Ok(delivery)
    }

    fn unknown_model(&self) -> String {
        format!(
            "found no model named {} at {}; check the spelling, or set a valid HF_TOKEN if it is private",
            self.model, self.hub.endpoint
        )
    }

    fn broke_off(&self) -> String {
        format!("the download of {} is incomplete; check the network and try again", self.model)
    }
}
