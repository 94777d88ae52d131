//! A running `tourbook serve`, and just enough HTTP to question it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Only a server that is broken takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    child: Child,
    /// `127.0.0.1:PORT`
    pub address: String,
}

impl Server {
    pub fn start(mut serve: Command) -> Self {
        let serve = serve.args(["--port", "0"]).stdout(Stdio::piped());
        let mut child = serve.stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap().unwrap();
        let address = line.split('/').nth(2).unwrap().into();
        Self { child, address }
    }

    /// The whole response, with its status and headers.
    pub fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path}"), &self.address)
    }

    pub fn request(&self, line: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!("{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into()
    }

    /// Does as a browser does: loads a page, and again whenever it is told to, until it is as wanted.
    pub fn follow(&self, path: &str, is_wanted: impl Fn(&str) -> bool) -> String {
        loop {
            let page = self.get(path);
            if is_wanted(&page) {
                return page;
            }
            let version = page.rsplit("data-version=\"").next().unwrap();
            let version = version.split('"').next().unwrap();
            let event = self.get(&format!("/.tourbook/changes/{version}"));
            assert!(event.ends_with("data: changed\n\n"), "{event}");
        }
    }

    pub fn shows(&self, path: &str, words: &str) -> String {
        self.follow(path, |page| page.contains(words))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
