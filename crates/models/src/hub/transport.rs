//! One request for one file: its redirects, what the hub says of the file, and whether a failure may pass.

use anyhow::{Error, anyhow};
use ureq::http::{Response, Uri};
use ureq::{Agent, Body};

use super::Hub;
use super::digest::Digest;
use crate::http;

const REDIRECTS_MAX: usize = 10;

pub enum Setback {
    /// Another try may do better.
    Passing(Error),
    Lasting(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Lasting(error)
    }
}

pub struct Delivery {
    pub response: Response<Body>,
    pub digest: Option<Digest>,
    pub commit: Option<String>,
}

pub fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn origin(url: &str) -> Option<String> {
    let url: Uri = url.parse().ok()?;
    Some(format!("{}://{}", url.scheme()?, url.authority()?))
}

fn resolved(location: &str, url: &str) -> Option<String> {
    Some(match location {
        _ if location.starts_with("//") => format!("{}:{location}", url.split_once(':')?.0),
        _ if location.starts_with('/') => origin(url)? + location,
        _ if origin(location).is_some() => location.to_owned(),
        _ => format!("{}/{location}", url.split('?').next()?.rsplit_once('/')?.0),
    })
}

pub struct Transport<'a> {
    hub: &'a Hub,
    agent: Agent,
}

impl<'a> Transport<'a> {
    pub fn new(hub: &'a Hub) -> Self {
        Self { hub, agent: http::agent(hub.stall_limit) }
    }

    /// Asks for what is below the endpoint at `path`, from this byte on.
    pub fn get(&self, path: &str, from: u64) -> Result<Delivery, Error> {
        let mut url = format!("{}/{path}", self.hub.endpoint.trim_end_matches('/'));
        let (home, mut digest, mut commit) = (origin(&url), None, None);
        for _ in 0..REDIRECTS_MAX {
            let mut request = self.agent.get(&url);
            // The hub redirects large files to other hosts, which must not see the token.
            if let Some(token) = self.hub.token.as_ref().filter(|_| origin(&url) == home) {
                request = request.header("authorization", format!("Bearer {token}"));
            }
            if from > 0 {
                request = request.header("range", format!("bytes={from}-"));
            }
            let response = request.call()?;
            let location = header(&response, "location").filter(|_| response.status().is_redirection());
            // Only the hub's own tags are digests of the content. Those of its storage just look like them.
            let own_commit = header(&response, "x-repo-commit");
            let own_tag = header(&response, "etag").filter(|_| own_commit.is_some() && location.is_none());
            digest = digest.or(header(&response, "x-linked-etag").or(own_tag).and_then(Digest::from_etag));
            commit = commit.or(own_commit.map(str::to_owned));
            match location.and_then(|location| resolved(location, &url)) {
                Some(next) => url = next,
                None => return Ok(Delivery { response, digest, commit }),
            }
        }
        Err(anyhow!("too many redirects"))
    }
}
