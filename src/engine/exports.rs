//! What the WebAssembly module exports. Rust follows no pointer: the page writes a request where
//! `room` says, calls `run`, and reads `length` bytes from where that says.

// Only `src/engine/wasm/rebuild` compiles this file, and nothing else in its module has these names.
#![allow(unsafe_code)]

use std::sync::{Mutex, MutexGuard, PoisonError};

static BYTES: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn bytes() -> MutexGuard<'static, Vec<u8>> {
    BYTES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[unsafe(no_mangle)]
extern "C" fn room(length: usize) -> *mut u8 {
    let mut bytes = bytes();
    *bytes = vec![0; length];
    bytes.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn run() -> *const u8 {
    let mut bytes = bytes();
    *bytes = super::reply(&String::from_utf8_lossy(&bytes)).into_bytes();
    bytes.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn length() -> usize {
    bytes().len()
}
