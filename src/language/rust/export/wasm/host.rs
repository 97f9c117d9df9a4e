//! A Rust function's interface to the JavaScript that embeds it.
//!
//! This file is compiled into the user's solution for WebAssembly, and not into prejudge.

use crate::__wire::{Input, Wire};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn request_length() -> usize;
    fn read_request(start: *mut u8);
    fn reply(start: *const u8, length: usize);
    fn fail(start: *const u8, length: usize);
}

/// Returns the arguments. From now on, a panic becomes an error in JavaScript.
pub fn start() -> Input {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        // SAFETY: the host only reads these bytes.
        unsafe { fail(message.as_ptr(), message.len()) }
    }));
    // SAFETY: the host writes exactly `request_length()` bytes.
    let bytes = unsafe {
        let mut bytes = vec![0; request_length()];
        read_request(bytes.as_mut_ptr());
        bytes
    };
    let mut input = Input::new(std::str::from_utf8(bytes.leak()).unwrap());
    input.eat("[");
    input
}

pub fn finish(result: &impl Wire) {
    let mut text = String::new();
    result.write(&mut text);
    // SAFETY: the host only reads these bytes.
    unsafe { reply(text.as_ptr(), text.len()) }
}
