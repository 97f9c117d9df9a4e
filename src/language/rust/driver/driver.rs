//! The driver that calls a Rust function.
//!
//! Each line of standard input is a JSON list of arguments, which the runner has checked. For each,
//! `NANOSECONDS JSON` is appended to the results file. What the generated `main` calls is never
//! inlined, so that an edit of the solution does not compile it again.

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
    if thread
        .spawn(move || serve_on_this_thread(handle))
        .unwrap()
        .join()
        .is_err()
    {
        std::process::exit(EXIT_CODE_OF_PANIC);
    }
}

fn serve_on_this_thread(handle: fn(&mut Call)) {
    let results = File::create(std::env::var_os("PREJUDGE_RESULTS").unwrap()).unwrap();
    let wants_types = std::env::var_os("PREJUDGE_DESCRIBE").is_some();
    let lines: &'static str = if wants_types {
        "[]"
    } else {
        Box::leak(
            std::io::read_to_string(std::io::stdin())
                .unwrap()
                .into_boxed_str(),
        )
    };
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
    /// The runner is only asking for the function's types.
    pub wants_types: bool,
    input: Input,
    output: String,
    results: &'a File,
}

impl Call<'_> {
    #[inline(never)]
    pub fn describe(&mut self, parameters: &[String], result: String) {
        self.output = format!(
            r#"{{"parameters":[{}],"result":{}}}"#,
            parameters.join(","),
            result
        );
    }

    /// The time is written at once, so that writing a large result is never taken for a slow call.
    pub fn time<R>(&mut self, function: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = black_box(black_box(function)());
        let nanoseconds = start.elapsed().as_nanos();
        self.results
            .write_all(format!("{} ", nanoseconds).as_bytes())
            .unwrap();
        result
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
    pub fn kind(self) -> String {
        T::kind()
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
