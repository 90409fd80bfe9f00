//! Sizes beyond which input is refused, so that no file can exhaust time, memory or the stack.

/// Bytes in one file.
pub const FILE_BYTES: usize = 16 << 20;
/// Levels of nesting in a tree or a chart, in an expression, and in a file's guard.
pub const DEPTH: usize = 256;
/// Levels of and, or and not in a guard that is built in code.
pub const GUARD_DEPTH: usize = 1_024;
/// Nodes in a tree once its subtrees are expanded, and states or transitions in a chart.
pub const NODES: usize = 60_000;
/// Conditions in all the guards of a file, with its subtrees expanded, and events on all its
/// transitions.
pub const CONDITIONS: usize = 250_000;
/// Transitions of a chart, or loop rounds and draws of a tree, in one tick. The rest waits for the next.
pub const STEPS_PER_TICK: usize = 1_000;
/// Variables of one brain, with those of each use of a subtree.
pub const VARIABLES: usize = 10_000;
/// Bytes in one value: those of its text, and 8 for each item or field.
pub const VALUE_BYTES: usize = 64 << 10;
/// Lists and records inside each other, in one value.
pub const VALUE_DEPTH: usize = 32;
/// Events that wait in a tree, or in a chart that has data, unless the chart sets its own number.
pub const EVENTS: usize = 1_000;
/// Brains inside each other, with the outermost.
pub const NESTING: usize = 8;
/// Brains inside one, on all levels.
pub const INNER_BRAINS: usize = 256;
/// Earlier versions of a [`HotBrain`](crate::HotBrain) whose run states it still accepts.
pub const VERSIONS: usize = 256;
/// Work in one tick, of a brain and all inside it. In a chart that has data, each event, transition,
/// piece of executable content and round of a `foreach` counts 1. A turn of an inner brain counts 10.
pub const WORK_PER_TICK: usize = 100_000;
