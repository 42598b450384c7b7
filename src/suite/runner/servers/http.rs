//! An HTTP server that follows a script. No library's server would misbehave to order.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::listener::{Listener, break_off};
use crate::common::mutex::lock;
use crate::suite::scenario::HttpAnswer;

struct Script {
    answers: Vec<HttpAnswer>,
    folder: PathBuf,
    other_url: OnceLock<String>,
    /// When each request came.
    requests: Mutex<Vec<Instant>>,
}

/// Two origins with one script.
pub fn start(answers: &[HttpAnswer], folder: &Path) -> io::Result<Vec<Listener>> {
    let (other_url, requests) = Default::default();
    let script = Arc::new(Script { answers: answers.to_vec(), folder: folder.to_owned(), other_url, requests });
    let listen = |script: Arc<Script>| Listener::start(move |stream| script.serve(&stream));
    let listeners = vec![listen(Arc::clone(&script))?, listen(Arc::clone(&script))?];
    script.other_url.get_or_init(|| format!("http://{}", listeners[1].address));
    Ok(listeners)
}

impl Script {
    fn serve(&self, mut stream: &TcpStream) -> io::Result<()> {
        let lines = BufReader::new(stream.take(64 << 10)).lines().map_while(Result::ok);
        let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        let answer = self.answer_to(&head);
        if answer.then.is_some() && answer.cut_after.is_none() {
            return break_off(stream, answer.then);
        }
        let name = head.split([' ', '?']).nth(1).filter(|name| !name.contains("..")).unwrap_or_default();
        let file = || {
            std::fs::read(self.folder.join(name.trim_start_matches('/'))).map_or((404, Vec::new()), |body| (200, body))
        };
        let (status, body) = answer.status.map_or_else(file, |status| (status, Vec::new()));
        let other_url = self.other_url.get().map_or("", String::as_str);
        let headers: String = answer
            .headers
            .iter()
            .map(|(name, value)| format!("{name}: {}\r\n", value.replace("{other_url}", other_url)))
            .collect();
        let start =
            format!("HTTP/1.1 {status} \r\nContent-Length: {}\r\nConnection: close\r\n{headers}\r\n", body.len());
        let length = if head.starts_with("HEAD") { 0 } else { answer.cut_after.unwrap_or(usize::MAX).min(body.len()) };
        stream.write_all(&[start.as_bytes(), &body[..length]].concat())?;
        break_off(stream, answer.then)
    }

    fn answer_to(&self, head: &str) -> HttpAnswer {
        let mut requests = lock(&self.requests);
        let answer = self.answers.get(requests.len()).or(self.answers.last()).cloned().unwrap_or_default();
        let is_early = requests.last().is_some_and(|last| last.elapsed() < Duration::from_secs(answer.not_within_secs));
        requests.push(Instant::now());
        let holds = |text: &String| head.to_lowercase().contains(&text.to_lowercase());
        let refusal = |status| HttpAnswer { status: Some(status), ..HttpAnswer::default() };
        match answer {
            _ if is_early || answer.forbids.iter().any(holds) => refusal(400),
            _ if !answer.needs.iter().all(holds) => refusal(401),
            answer => answer,
        }
    }
}
