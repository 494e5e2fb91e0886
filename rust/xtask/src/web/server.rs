//! Serves a folder on loopback, with none of the headers that a game with threads would need.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

use crate::files;

/// Serves until it is dropped.
pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// Serves the files that are in `folder` now, and no other.
    pub fn start(folder: &Path) -> Result<Self> {
        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(|it| anyhow!(it))?);
        let (names, folder) = (files::list(folder, |_| false)?, folder.to_owned());
        let serving = server.clone();
        thread::spawn(move || {
            for request in serving.incoming_requests() {
                let name = names.iter().find(|name| request.url().strip_prefix('/') == Some(name));
                let file = name.and_then(|name| File::open(folder.join(name)).ok().zip(kind(name)));
                // The browser may have gone.
                let _ = match file {
                    Some((file, kind)) => {
                        request.respond(Response::from_file(file).with_header(kind))
                    }
                    None => request.respond(Response::empty(404)),
                };
            }
        });
        Ok(Self(server))
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn kind(name: &str) -> Option<Header> {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    Header::from_bytes("Content-Type", kind.as_ref()).ok()
}
