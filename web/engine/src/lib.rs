//! The library as the page's workers see it: a request in JSON goes in, and its reply comes out.
//!
//! The common requests are the service's. Those here are for one family, or need a worker's clock
//! or memory. `web/src/engine/protocol.ts` is generated from all of them.
//!
//! The page has a build of it for each feature, so that a visitor loads only what they use.

// A build leaves out most verbs, and with them the only uses of much that they share.
#![cfg_attr(
    not(all(feature = "boards", feature = "book", feature = "gpu", feature = "sudoku")),
    allow(unused)
)]

mod book;
mod estimate;
mod generate;
mod gpu;
mod host;
mod judge;
mod pack;
mod play;
mod sudoku;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
mod watch;

use quadrille::family::{Family, Play, PlayReply};
use quadrille::search::Fault;
use quadrille::service::request::{self, Request};
use quadrille::service::{AnyPuzzle, Spec};
use quadrille::{Control, Notes};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

macro_rules! verbs {
    ($(#[$build:meta] { $($verb:literal $request:ty,)* })*) => {
        fn reply(verb: &str, request: &str, control: &Control) -> Result<String, Fault> {
            match verb {
                $($(#[$build] $verb => reply_to::<$request>(request, control),)*)*
                _ => Err(Fault::refused(format_args!("there is no verb {verb:?}"))),
            }
        }

        #[cfg(test)]
        fn declare_verbs(protocol: &mut typescript::Protocol) {
            $($(protocol.add_verb::<$request>($verb);)*)*
        }
    };
}

verbs! {
    #[cfg(any(feature = "boards", feature = "sudoku"))] {
        "play" play::Turn,
        "judge" judge::Judge,
        "generate" generate::Generate,
        "solve" request::Solve,
        "estimate" estimate::Estimate,
        "listAlgorithms" request::ListAlgorithms,
        "planCount" request::PlanCount,
        "countUnits" request::CountUnits,
        "addUp" request::AddUp,
        "watch" watch::Watch,
        "move" watch::Move,
    }
    #[cfg(feature = "boards")] {
        "listBuiltIns" pack::ListBuiltIns,
        "browse" pack::Browse,
    }
    #[cfg(feature = "sudoku")] {
        "trueCandidates" sudoku::TrueCandidates,
        "explain" sudoku::Explain,
    }
    #[cfg(feature = "book")] {
        "bind" book::Bind,
    }
    #[cfg(feature = "gpu")] {
        "openGpu" gpu::OpenGpu,
        "driveGpu" gpu::DriveGpu,
    }
}

/// Gives each item the traits of a message in one direction.
macro_rules! messages {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(serde::$direction)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
use messages;

/// What any request has beside its own fields.
#[derive(Deserialize)]
struct Envelope {
    verb: String,
    /// The memory that it may use, if that is not the usual.
    mebibytes: Option<usize>,
}

messages! { Serialize:
    /// Why a request got no reply.
    struct Refusal {
        message: String,
    }
}

/// Gives `{"reply": ...}` or `{"fault": ...}`.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let answered = parsed(request)
        .and_then(|Envelope { verb, mebibytes }| reply(&verb, request, &host::control(mebibytes)));
    answered.unwrap_or_else(|fault| tagged("fault", &Refusal { message: fault.to_string() }))
}

fn reply_to<R: Request>(request: &str, control: &Control) -> Result<String, Fault> {
    Ok(tagged("reply", &parsed::<R>(request)?.answer(reader, control)?))
}

fn parsed<T: serde::de::DeserializeOwned>(request: &str) -> Result<T, Fault> {
    // A field's own message is for the user, and its place in the JSON is not.
    serde_json::from_str(request).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Fault::refused(error.to_string().trim_end_matches(&place))
    })
}

fn tagged(tag: &str, message: &impl Serialize) -> String {
    format!(r#"{{"{tag}":{}}}"#, serde_json::to_string(message).expect("messages are plain data"))
}

macro_rules! families {
    ($($build:literal $variant:ident $module:ident,)*) => {
        /// Reads the families of this build.
        fn reader(spec: &Spec, control: &Control, notes: &mut Notes) -> Result<Box<dyn AnyPuzzle>, Fault> {
            Ok(match spec {
                $(#[cfg(feature = $build)]
                Spec::$variant(spec) => Box::new(quadrille::$module::Puzzle::from_spec(spec, control, notes)?),)*
                _ => return Err(Fault::refused("the page has no solver for this family")),
            })
        }

        /// Plays their games.
        fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
            match turn.family() {
                $(#[cfg(feature = $build)]
                stringify!($module) => quadrille::$module::Puzzle::play(turn, control),)*
                _ => Err(Fault::refused("the page has no such game")),
            }
        }
    };
}

families! {
    "sudoku" Sudoku sudoku,
    "boards" Tour tour,
    "boards" Queens queens,
    "boards" Pack pack,
    "boards" Stars stars,
}

/// The puzzle of a request that only its family takes.
fn read<F: Family>(spec: Spec, control: &Control) -> Result<F, Fault> {
    let puzzle: Box<dyn std::any::Any> = reader(&spec, control, &mut Notes::default())?;
    let other = |_| Fault::refused(format_args!("this takes a {} puzzle", F::USAGE.name));
    puzzle.downcast().map(|puzzle| *puzzle).map_err(other)
}
