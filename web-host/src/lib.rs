//! How a WebAssembly module talks to the script that runs it: text in, text out, and a clock.
//! `portal/board/src/wasm.ts` is the other side. For any other target this crate is empty.
#![cfg(target_arch = "wasm32")]
// Calls into and out of a module cannot be checked by the compiler.
#![allow(unsafe_code)]

use std::time::Duration;

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Copies the text that `receive` has announced to `start`.
        pub fn read(start: *mut u8);
        pub fn write(start: *const u8, length: usize);
        /// Milliseconds since some fixed moment.
        pub safe fn now() -> f64;
    }
}

/// Makes `$handler`, an `fn(&str)`, what the script's messages are given to.
#[macro_export]
macro_rules! receive_with {
    ($handler:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn receive(length: usize) {
            // SAFETY: the script has just announced a message of this length.
            $handler(&unsafe { $crate::read(length) });
        }
    };
}

/// Fetches the script's message.
///
/// # Safety
///
/// `length` must be the one that the script gave to the current call of `receive`.
pub unsafe fn read(length: usize) -> String {
    let mut bytes = vec![0; length];
    // SAFETY: the buffer has the length of the message.
    unsafe { imports::read(bytes.as_mut_ptr()) };
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Gives the script a message.
pub fn write(text: &str) {
    // SAFETY: the script only reads these bytes, and only during the call.
    unsafe { imports::write(text.as_ptr(), text.len()) }
}

/// Stands in for `std::time::Instant`, which has no clock to read in a browser.
#[derive(Clone, Copy, Debug)]
pub struct Instant(f64);

impl Instant {
    /// This moment.
    pub fn now() -> Self {
        Self(imports::now())
    }

    /// The time since then.
    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((imports::now() - self.0) / 1000.0).unwrap_or_default()
    }
}
