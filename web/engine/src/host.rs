//! What a worker lends to a search: a clock, and a way to report progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use quadrille::{Control, Progress};
use wasm_bindgen::prelude::wasm_bindgen;

/// Phones grant a page not much more.
const MEMORY: usize = 256 << 20;

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// A message that is a bare number is the fraction that is done.
    #[wasm_bindgen(js_name = postMessage)]
    fn report(fraction: f64);
}

pub fn control() -> Control {
    Control::new().with_memory(MEMORY)
}

/// A clock that starts now.
pub fn stopwatch() -> impl Fn() -> Duration + Copy {
    let start = milliseconds();
    move || Duration::from_secs_f64((milliseconds() - start).max(0.0) / 1000.0)
}

/// An observer that reports the `fraction` of its progress now and then.
pub fn reporter(fraction: impl Fn(Progress) -> f64) -> impl Fn(Progress) {
    let (elapsed, reported) = (stopwatch(), AtomicU64::new(0));
    move |progress| {
        let due = elapsed().div_duration_f64(BETWEEN_REPORTS) as u64;
        if reported.swap(due, Relaxed) < due {
            report(fraction(progress));
        }
    }
}
