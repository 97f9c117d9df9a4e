//! The driver that calls a Rust function. This is compiled into the user's solution, and not into
//! prejudge, which starts the result once for each case or batch of cases.
//!
//! Each line of standard input is a JSON list of arguments, which prejudge has checked. For each,
//! `CALL 0 JSON` is appended to the file named by `PREJUDGE_RESULTS`. CALL is in nanoseconds, and
//! the zero is the time of the setup, which Rust does not have. With `PREJUDGE_DISCARD` set, this
//! exits as soon as the call returns. With `PREJUDGE_DESCRIBE` set, the function's types are
//! written there instead. `PREJUDGE_STACK` is the stack size in bytes.
//!
//! Functions are marked `#[inline(never)]` so that an incremental build can reuse them after an
//! edit.

#[path = "wire.rs"]
mod wire;

pub use self::wire::{Input, Wire};

use std::fs::File;
use std::hint::black_box;
use std::io::Write;
use std::marker::PhantomData;
use std::time::Instant;

const DEFAULT_STACK: usize = 8 << 20;
const EXIT_CODE_OF_PANIC: i32 = 101;

/// Calls `handle` once for each input.
#[inline(never)]
pub fn serve(handle: fn(&mut Call)) {
    // Only Linux lets the main thread's stack grow to any limit.
    if cfg!(target_os = "linux") {
        serve_on_this_thread(handle);
        return;
    }
    let stack = match std::env::var("PREJUDGE_STACK") {
        Ok(size) => size.parse().unwrap(),
        Err(_) => DEFAULT_STACK,
    };
    let thread = std::thread::Builder::new().stack_size(stack);
    let running = thread.spawn(move || serve_on_this_thread(handle)).unwrap();
    if running.join().is_err() {
        std::process::exit(EXIT_CODE_OF_PANIC);
    }
}

fn serve_on_this_thread(handle: fn(&mut Call)) {
    let results = File::create(std::env::var_os("PREJUDGE_RESULTS").unwrap()).unwrap();
    let wants_types = std::env::var_os("PREJUDGE_DESCRIBE").is_some();
    // Describing the types takes one pass through `handle`, with no arguments.
    let mut lines: &'static str = "[]";
    if !wants_types {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        lines = Box::leak(input.into_boxed_str());
    }
    for line in lines.lines() {
        let mut call = Call {
            wants_types,
            input: Input::new(line),
            output: String::new(),
            results: &results,
        };
        call.input.eat("[");
        handle(&mut call);
        call.output.push('\n');
        call.results.write_all(call.output.as_bytes()).unwrap();
    }
}

/// One call of the function.
pub struct Call<'a> {
    /// prejudge is only asking for the function's types.
    pub wants_types: bool,
    input: Input,
    output: String,
    results: &'a File,
}

impl Call<'_> {
    #[inline(never)]
    pub fn write_types(&mut self, parameters: &[String], result: String) {
        self.output = format!(
            r#"{{"parameters":[{}],"result":{}}}"#,
            parameters.join(","),
            result
        );
    }

    /// Times the function. The time is written before the result is, so that writing a large result
    /// is never taken for a slow call.
    pub fn time<R>(&mut self, function: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = black_box(black_box(function)());
        let nanoseconds = start.elapsed().as_nanos();
        self.write_time(nanoseconds);
        result
    }

    #[inline(never)]
    fn write_time(&mut self, nanoseconds: u128) {
        let text = format!("{} 0 ", nanoseconds);
        self.results.write_all(text.as_bytes()).unwrap();
        if std::env::var_os("PREJUDGE_DISCARD").is_some() {
            std::process::exit(0);
        }
    }
}

/// Stands for one type in the function's signature, which the compiler infers from the call.
pub struct Slot<T>(PhantomData<T>);

// Deriving these two would ask the same of `T`.
impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl<T: Wire> Slot<T> {
    pub fn new() -> Self {
        Slot(PhantomData)
    }

    #[inline(never)]
    pub fn describe_type(self) -> String {
        T::describe_type()
    }

    #[inline(never)]
    pub fn read(self, call: &mut Call) -> T {
        T::read(&mut call.input)
    }

    #[inline(never)]
    pub fn write(self, call: &mut Call, value: &T) {
        value.write(&mut call.output);
    }
}
