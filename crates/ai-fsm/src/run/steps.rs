//! The parts of a tick that an interpreted chart does by its tables, and a generated one by code of its own.

use core::convert::Infallible;

use ai_core::{Note, engine::Host};

use super::{Choice, List, Record, Run, Search, Shape};

/// What is particular to one chart, when it is played for the host `H`.
pub trait Steps<H: ?Sized>: Shape + Sized {
    /// Enters the initial states.
    fn start(run: &mut Run<'_, H, Self>);

    /// Finds the polled transitions to take, as [`Run::select`] does.
    fn poll(run: &mut Run<'_, H, Self>, choices: &mut List<Choice>);

    /// The same for those that `event` sets off.
    fn listen(run: &mut Run<'_, H, Self>, event: usize, choices: &mut List<Choice>);

    /// The first enabled transition of `state` and its ancestors, on `event` or polled: any-state ones
    /// from the outside in, then the others from the inside out.
    fn find(
        run: &mut Run<'_, H, Self>,
        state: usize,
        event: Option<usize>,
        search: Search<'_>,
    ) -> Option<usize>;

    /// Leaves every active state inside `domain`, in reverse document order. Timers go to `frame`.
    fn exit_below(run: &mut Run<'_, H, Self>, domain: usize, frame: Option<Record>);

    /// Does what `edge` does on its way.
    fn do_effects(run: &mut Run<'_, H, Self>, edge: usize);

    /// Enters the targets of `edge`, from `domain` down.
    fn enter_targets(run: &mut Run<'_, H, Self>, edge: usize, domain: usize);

    /// Enters the states that a `frame` of the stack holds.
    fn restore(run: &mut Run<'_, H, Self>, frame: Record);

    /// Halts the actions behind the gates that are shut.
    fn pause_gated(run: &mut Run<'_, H, Self>);

    /// Gives `time` nanoseconds to the active states, and the whole tick to the chart's own timer.
    fn work(run: &mut Run<'_, H, Self>, time: u64);

    /// Makes the step of `edge` if it is [direct](super::direct), and the tick has room. Says whether it is.
    #[inline(always)]
    fn step_directly(_: &mut Run<'_, H, Self>, _edge: usize) -> bool {
        false
    }

    /// Tells the observer.
    #[inline(always)]
    fn note(_: &mut H, _: Note<'_, Infallible, Infallible>) {}

    /// Does `work` if the chart has data.
    #[inline(always)]
    fn if_data<T>(
        _: &mut Run<'_, H, Self>,
        _work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        None
    }
}
