//! Answering the browser.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::snapshot::Snapshot;
use crate::diagnostic::Diagnostic;

/// Nothing until the first build has ended.
type Latest = watch::Receiver<Option<Arc<Snapshot>>>;

/// Starts answering on the loopback address, in a thread of its own.
pub fn listen(port: u16, latest: Latest) -> Result<SocketAddr, Diagnostic> {
    let script = (
        [(header::CONTENT_TYPE, "text/javascript")],
        include_str!("reload.js"),
    );
    // No file of a book starts with a dot.
    let routes = Router::new()
        .route("/.tourbook/reload.js", get(script))
        .route("/.tourbook/changes/{version}", get(change))
        .fallback(get(file))
        .layer(middleware::from_fn(guard))
        .with_state(latest);
    let start = || -> io::Result<SocketAddr> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        let address = listener.local_addr()?;
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(async { axum::serve(listener, routes).await }))?;
        Ok(address)
    };
    start().map_err(|error| {
        Diagnostic::error(format!("cannot listen on port {port}: {error}"))
            .with_hint("name another with `--port`; `--port 0` takes any that is free")
    })
}

/// Another site could read the book by pointing a name of its own at the loopback address.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST);
    let is_local = |host: &HeaderValue| {
        Authority::try_from(host.as_bytes()).is_ok_and(|host| {
            matches!(
                &*host.host().to_lowercase(),
                "127.0.0.1" | "localhost" | "[::1]"
            )
        })
    };
    if !host.is_none_or(is_local) {
        let refusal = "tourbook answers only to 127.0.0.1 and localhost\n";
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    (
        [(header::CACHE_CONTROL, "no-store")],
        next.run(request).await,
    )
        .into_response()
}

async fn first(mut latest: Latest, wanted: impl Fn(&Snapshot) -> bool) -> Arc<Snapshot> {
    let found = latest.wait_for(|shown| shown.as_deref().is_some_and(&wanted));
    let found = found.await.ok().and_then(|shown| shown.clone());
    found.unwrap_or_default()
}

/// One event, as soon as what is on show is not the version that a page has.
async fn change(State(latest): State<Latest>, Path(version): Path<String>) -> impl IntoResponse {
    first(latest, |shown| shown.version() != version).await;
    (
        [(header::CONTENT_TYPE, "text/event-stream")],
        "data: changed\n\n",
    )
}

async fn file(State(latest): State<Latest>, address: Uri) -> Response {
    let shown = first(latest, |_| true).await;
    let path = percent_decode_str(address.path()).decode_utf8_lossy();
    let mut name = path.strip_prefix('/').unwrap_or(&path).to_owned();
    if path.ends_with('/') {
        name += "index.html";
    }
    let kind = mime_guess::from_path(&name).first_or_octet_stream();
    let is_page = kind == mime_guess::mime::TEXT_HTML;
    match shown.files.get(&name) {
        Some(page) if is_page => Html(shown.live(page)).into_response(),
        Some(bytes) => ([(header::CONTENT_TYPE, kind.as_ref())], bytes.clone()).into_response(),
        None if shown.files.contains_key(&format!("{name}/index.html")) => {
            Redirect::temporary(&format!("{}/", address.path())).into_response()
        }
        // Until a build succeeds, any page may exist.
        None if is_page && shown.files.is_empty() => {
            notice(&shown, "Not built yet").into_response()
        }
        None => (StatusCode::NOT_FOUND, notice(&shown, "No such page")).into_response(),
    }
}

/// It reloads like any page, so it gives way to the real one when that is written.
fn notice(shown: &Snapshot, title: &'static str) -> Html<Vec<u8>> {
    let page = format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title><link rel="icon" href="data:,">
<body><main><h1>{title}</h1><p><a href="/">Go to the front page</a></p></main></body></html>
"#
    );
    Html(shown.live(page.as_bytes()))
}
