//! The world of Sisters: rules, senses and skills.
//!
//! It offers [facts](Fact) and [skills](Skill) through [`Actor`], and knows nothing of the brains
//! that choose among them. It counts in integers only, so a seed gives the same game everywhere.
//!
//! ```
//! use ai_core::{Agent, Turn};
//! use sim::{Role, Scenario, Skill, TICK, World};
//!
//! let mut world = World::new(&Scenario::built_in("house").unwrap(), 7);
//! for _ in 0..50 {
//!     for mut actor in world.actors() {
//!         if actor.character().role() == Role::Elder {
//!             actor.run(&Skill::WalkToWaypoint, &mut Turn::first(TICK));
//!         }
//!     }
//!     world.advance();
//! }
//! assert_eq!(world.tally().ticks(Role::Elder, sim::Activity::Patrol), 50);
//! ```
//!
//! Read `world.rs` first: it holds the order of a tick.

mod act;
mod activity;
mod actor;
mod batches;
mod body;
mod cell;
mod character;
mod digest;
#[doc(hidden)]
pub mod document;
mod event;
mod food;
mod grid;
#[doc(hidden)]
pub mod lots;
mod map;
mod path;
mod player;
mod rules;
mod scenario;
mod senses;
mod sight;
mod skills;
mod steps;
mod tally;
mod vocabulary;
mod world;

pub use activity::Activity;
pub use actor::{Actor, Command};
pub use body::{Pose, STRIDE};
pub use cell::{Cell, Direction};
pub use character::{Character, CharacterId, FULL, Role};
pub use event::{Event, RECENT_TICKS};
pub use food::{Food, FoodId, NoRoom, Snack};
pub use map::{Map, Tile};
pub use player::Wish;
pub use rules::{OutOfRange, Rule, Rules};
pub use scenario::Scenario;
pub use sight::Sight;
pub use tally::Tally;
pub use vocabulary::{Fact, Skill};
pub use world::{TICK, World};
