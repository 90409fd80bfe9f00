//! The window of Sisters: two worlds, two live diagrams and a timeline, for any scene of the lab.
//!
//! It draws and takes input, and decides nothing. Keys and widgets both give a `Command` to the
//! `Session`, which holds the game and knows no window. Start reading there.

mod canvas;
mod damage;
mod frames;
mod keys;
mod screenshot;
mod session;
#[cfg(test)]
mod tests;
mod ui;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

#[cfg(target_arch = "wasm32")]
pub use web::run_page;
pub use window::{Error, Options, Stage, run};
