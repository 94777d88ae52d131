#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| tourbook::fuzz::scopes(text));
