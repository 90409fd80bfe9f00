//! The window of Sisters. [`run`] shows two worlds, two live diagrams and a timeline, for any scene of
//! the lab. [`inspect`] is the debugger, which shows one brain of anyone's game in the same `panels`,
//! and [`edit`] is the editor.
//!
//! It draws and takes input, and decides nothing. Keys and widgets both give a `Command` to the
//! `Session`, the `Debugger` or the `Editor`, which know no window. Start reading there.

mod canvas;
mod damage;
mod debugger;
mod editor;
mod frames;
mod keyboard;
mod keys;
mod panels;
mod screenshot;
mod session;
#[cfg(test)]
mod tests;
mod ui;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use debugger::{DebuggerOptions, Lens, Subject, inspect};
pub use editor::{EditorOptions, Player, edit};
#[cfg(target_arch = "wasm32")]
pub use web::run_page;
pub use window::{Error, Options, Stage, run};
