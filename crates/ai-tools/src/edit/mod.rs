//! Editing a brain's file, with no window. This serves `sisters edit`, and is not part of the public API.
//!
//! A [`Document`] is the text of the file and nothing else. Each [`Change`] replaces as few characters
//! as it can, and the text is then read again. So what the editor does not understand stays as it is,
//! and what it shows cannot differ from what it saves.
//!
//! | File | Knows |
//! |---|---|
//! | `xml`, `attributes`, `elements` | Changing XML in place |
//! | `disabled`, `clipboard`, `history` | Commenting out, copying, and undo |
//! | `tree`, `chart`, `states`, `fields`, `rename`, `rules` | What a change means in each form |
//! | `palette`, `completion`, `form`, `drawing`, `report` | What the editor shows |

mod attributes;
mod change;
mod chart;
mod clipboard;
mod completion;
mod disabled;
mod document;
mod drawing;
mod elements;
mod fields;
mod form;
mod history;
mod palette;
mod rename;
mod report;
mod rules;
mod states;
mod tree;
pub mod words;
mod xml;

pub use ai_bt::NodeType;
pub use attributes::is_name;
pub use change::{Change, Outcome};
pub use completion::Completion;
pub use document::{Document, Mark};
pub use drawing::Drawing;
pub use elements::Place;
pub use form::{Field, Section};
pub use palette::{Origin, Palette};
pub use report::{Finding, Report};
pub use xml::Id;
