//! Letting time pass while nothing happens, and finding the next deadline.

use ai_core::engine::{Clock, advance_clock, set_wide};

use super::{
    Shape,
    program::{ROOT, unpack},
};

/// As [`Engine::pass_time`](ai_core::engine::Engine::pass_time).
#[inline(always)]
pub(crate) fn pass_time(chart: &impl Shape, words: &mut [u32], time: u64) -> u64 {
    let mut deadline = wind_timer(chart, ROOT, words, time);
    for lane in chart.lanes() {
        let mut state = unpack(words[lane]).unwrap_or(ROOT);
        while state != ROOT && chart.words(state).lane == lane {
            if chart.is_busy(state) && !chart.is_gated_off(words, state) {
                if chart.has_action(state) {
                    advance_clock(words, chart.words(state).slot, time);
                }
                deadline = deadline.min(wind_timer(chart, state, words, time));
            }
            state = chart.parent(state);
        }
    }
    chart.queue().age(words, time);
    chart.queue().queued(words).next().map_or(deadline, |(_, due)| deadline.min(due))
}

/// Gives the time until the next timed transition of `state`.
#[inline(always)]
fn wind_timer(chart: &impl Shape, state: usize, words: &mut [u32], time: u64) -> u64 {
    let (Some(at), timed @ &[.., (last, _)]) = (chart.words(state).timer, chart.timed(state))
    else {
        return u64::MAX;
    };
    let Some(Clock(shown)) = advance_clock(words, at, time) else { return 0 };
    let clock = Clock(shown.min(Clock::running(last).0));
    set_wide(words, at, clock.0);
    let next = timed.iter().find(|&&(due, _)| !clock.has_reached(due));
    next.map_or(u64::MAX, |(due, _)| due - clock.age())
}
