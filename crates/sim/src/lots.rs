//! The plan of a crowd's streets, in cells. Not part of the API: it is here for the lab's pictures.

use crate::Cell;

/// The width of the pieces that a map is kept in. In a crowd, each holds one house.
pub const LOT_WIDTH: i32 = 32;
/// Their height.
pub const LOT_HEIGHT: i32 = 20;

/// The top left corner of a house in its lot.
pub const HOUSE_CORNER: Cell = Cell::new(2, 2);
/// The width of every floor plan.
pub const HOUSE_WIDTH: i32 = 28;
/// Its height.
pub const HOUSE_HEIGHT: i32 = 15;
