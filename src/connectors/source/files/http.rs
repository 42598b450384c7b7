//! One file at an HTTP or HTTPS URL.

use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::Duration;

use chrono::{DateTime, Utc};
use reqwest::blocking::{Client, Response};
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, LAST_MODIFIED, LOCATION, RETRY_AFTER};
use reqwest::{StatusCode, Url, redirect};

use super::config::{FileSourceConfig, NewBy};
use super::listing::is_blank;
use super::store::{Object, Store};
use super::url::shown;
use crate::connectors::source::bookmark::Stamp;
use crate::connectors::source::format::Body;
use crate::connectors::source::{Format, Problem, SourceError, input};

const MAX_REDIRECTS: usize = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(30);
/// A server that asks for more is as good as down.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(600);
/// Enough for a page's opening comments and its first tag.
const PAGE_START_BYTES: u64 = 1024;
pub const EMPTY_ANSWER: Problem = Problem::Empty("the server sent an empty file");

pub struct Http<'a> {
    config: &'a FileSourceConfig,
    /// For plain HTTP and for HTTPS. Only the second needs the system's certificates, which may be missing.
    clients: [OnceLock<Client>; 2],
    url: Url,
    headers: HeaderMap,
}

/// With the least pause before another try, or `None` if that would not help.
type Failure = (String, Option<Duration>);

impl<'a> Http<'a> {
    pub fn new(config: &'a FileSourceConfig) -> Result<Self, Problem> {
        let url = Url::parse(&config.path).map_err(|error| Problem::Config(format!("`path` is no URL: {error}")))?;
        let mut headers = HeaderMap::new();
        for (name, value) in &config.headers {
            let parsed = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value.0.trim()).ok());
            let shown_name = name.split([':', ' ']).next().unwrap_or_default();
            let (name, mut value) =
                parsed.ok_or_else(|| Problem::Config(format!("the header {shown_name:?} is not valid")))?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(Self { config, url, headers, clients: Default::default() })
    }

    fn client(&self, url: &Url) -> reqwest::Result<&Client> {
        let is_secure = url.scheme() == "https";
        let slot = &self.clients[usize::from(is_secure)];
        if let Some(client) = slot.get() {
            return Ok(client);
        }
        let builder = || {
            Client::builder()
                .user_agent(concat!("sinkspec/", env!("CARGO_PKG_VERSION")))
                // reqwest would pass a header such as X-Api-Key on to another host.
                .redirect(redirect::Policy::none())
                .connect_timeout(Duration::from_secs(self.config.http_connect_timeout_secs))
                // In the blocking client, this bounds the wait for the headers, and then each read.
                .timeout(Duration::from_secs(self.config.http_read_timeout_secs.min(u32::MAX.into())))
        };
        let client = match builder().build() {
            // A plain URL uses the certificates, where there are any, only for a proxy.
            Err(_) if !is_secure => builder().tls_certs_only([]).build()?,
            built => built?,
        };
        Ok(slot.get_or_init(|| client))
    }

    fn get(&self) -> Result<Response, Problem> {
        let (mut tries, mut backoff) = (0, FIRST_PAUSE);
        loop {
            tries += 1;
            match self.try_once() {
                Ok(response) => return Ok(response),
                Err((_, Some(pause))) if tries <= self.config.http_retries => std::thread::sleep(pause.max(backoff)),
                Err((cause, None)) => return Err(Problem::Remote(cause)),
                Err((cause, _)) => return Err(Problem::Remote(format!("{cause}, at try {tries}; see `http_retries`"))),
            }
            backoff = MAX_BACKOFF.min(2 * backoff);
        }
    }

    fn try_once(&self) -> Result<Response, Failure> {
        let (mut url, mut is_trusted) = (self.url.clone(), true);
        for _ in 0..=MAX_REDIRECTS {
            is_trusted &= url.origin() == self.url.origin();
            let headers = if is_trusted { self.headers.clone() } else { HeaderMap::new() };
            let client = self.client(&url).map_err(|error| (described(error), None))?;
            let sent = client.get(url.clone()).headers(headers).send();
            let response = sent.map_err(|error| (!error.is_builder(), described(error)));
            let response = response.map_err(|(may_pass, cause)| (cause, may_pass.then_some(Duration::ZERO)))?;
            let (status, next) =
                (response.status(), header(&response, &LOCATION).and_then(|place| url.join(place).ok()));
            let cause = format!("the server answered {status}");
            match next {
                Some(next) if status.is_redirection() => url = next,
                _ if status == StatusCode::OK => return Ok(response),
                // 202 says that the file is still being prepared.
                _ if status.is_server_error()
                    || [StatusCode::TOO_MANY_REQUESTS, StatusCode::ACCEPTED].contains(&status) =>
                {
                    return Err(match retry_after(&response).unwrap_or_default() {
                        pause if pause > MAX_RETRY_AFTER => {
                            (format!("{cause}, and asks to wait {} s", pause.as_secs()), None)
                        }
                        pause => (cause, Some(pause)),
                    });
                }
                _ => return Err((cause, None)),
            }
        }
        Err((format!("there are more than {MAX_REDIRECTS} redirects"), None))
    }

    /// From a GET whose body is not read, since many servers and signed URLs refuse HEAD.
    fn stamp(&self) -> Result<Stamp, Problem> {
        let response = self.get()?;
        let time = header(&response, &LAST_MODIFIED).and_then(|text| DateTime::parse_from_rfc2822(text).ok());
        let no_time = "the server sends no Last-Modified, which `stable_for_secs` and `incremental` by mtime need";
        let seconds = time.ok_or_else(|| Problem::Remote(no_time.into()))?.timestamp();
        Ok(Stamp {
            bytes: response.content_length().unwrap_or(0),
            modified: Duration::from_secs(seconds.unsigned_abs()),
        })
    }
}

impl Store for Http<'_> {
    fn list(&self) -> Result<Vec<Object>, SourceError> {
        let name = shown(&self.config.path);
        let needs_time =
            self.config.stable_for_secs > 0 || self.config.incremental.is_some_and(|how| how.by == NewBy::Mtime);
        let stamp = needs_time.then(|| self.stamp()).transpose().map_err(|problem| problem.in_file(&name))?;
        Ok(vec![Object::new(name, stamp, true)])
    }

    fn open(&self, _: &Object) -> Result<Body, Problem> {
        let response = self.get()?;
        let is_labelled_html =
            header(&response, &CONTENT_TYPE).is_some_and(|kind| kind.to_lowercase().contains("html"));
        let (start, bytes) = input::peek(Box::new(Download(response)), PAGE_START_BYTES)?;
        let format = self.config.read.format.filter(|format| *format != Format::Auto);
        let is_xml = format.or(Format::of_name(self.url.path())) == Some(Format::Xml);
        if format != Some(Format::RawText) && is_web_page(&start, is_labelled_html && !is_xml) {
            return Err(Problem::Remote("the server sent an HTML page, not the file; it may want a login".into()));
        }
        if is_blank(&start, self.url.path(), &self.config.read)
            && self.config.incremental.is_none()
            && !self.config.read.allow_empty
        {
            return Err(EMPTY_ANSWER);
        }
        Ok(Body::Stream(bytes))
    }
}

/// The label alone proves nothing: scripts often send data as `text/html`.
fn is_web_page(start: &[u8], is_labelled_html: bool) -> bool {
    let start = String::from_utf8_lossy(start).to_lowercase();
    let mut text = start.trim_start_matches('\u{feff}').trim_start();
    if is_labelled_html && (text.starts_with('<') || text.lines().any(|line| line.starts_with("<html"))) {
        return true;
    }
    while let Some((_, rest)) =
        [("<?xml", "?>"), ("<!--", "-->")].iter().find_map(|(open, close)| text.strip_prefix(open)?.split_once(close))
    {
        text = rest.trim_start();
    }
    ["<!doctype html", "<html>", "<html ", "<html\n"].iter().any(|tag| text.starts_with(tag))
}

struct Download(Response);

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let cause = error.downcast().map_or_else(|error| error.kind().to_string(), described);
            io::Error::other(Problem::Remote(format!("the download broke off: {cause}")))
        })
    }
}

fn header<'a>(response: &'a Response, name: &HeaderName) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn retry_after(response: &Response) -> Option<Duration> {
    let text = header(response, &RETRY_AFTER)?;
    let until_date = || DateTime::parse_from_rfc2822(text).ok()?.signed_duration_since(Utc::now()).to_std().ok();
    text.parse().ok().map(Duration::from_secs).or_else(until_date)
}

/// The root cause, which never holds the URL.
fn described(error: reqwest::Error) -> String {
    if error.is_timeout() {
        let setting = if error.is_connect() { "http_connect_timeout_secs" } else { "http_read_timeout_secs" };
        return format!("nothing came within `{setting}`");
    }
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
