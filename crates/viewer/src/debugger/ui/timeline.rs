//! The debugger's timeline: what the chosen agent and its neighbours in the list have done.

use ai_core::text::printable;
use ai_debug::Track;
use assets::strings;
use egui_macroquad::egui::{Rangef, Ui};

use super::View;
use crate::{
    canvas::color,
    debugger::{Command, Feed},
    panels::{
        strip::{DOWNWARDS, EDIT, Extent, Mark, Strip, UPWARDS, room_for},
        style::{BAD, FAINT, INK, WARM},
        widgets::short,
    },
};

const RIBBONS: usize = 5;
const RIBBON: f32 = 16.0;

const EVENT: Mark = Mark(strings::AN_EVENT, WARM, DOWNWARDS);
const ERROR: Mark = Mark(strings::AN_ERROR, BAD, UPWARDS);

/// It does not follow the list's filter, so that nothing jumps about while that is typed.
pub(super) fn height(view: &View<'_>) -> f32 {
    27.0 + view.debugger.feed.recording().agents().take(RIBBONS).count().max(1) as f32 * RIBBON
}

pub(super) fn show<'a>(
    ui: &mut Ui,
    strip: &mut Strip,
    view: &View<'a>,
    commands: &mut Vec<Command>,
) {
    let &View { debugger, now, lang, .. } = view;
    let ((first, end), loaded) =
        (debugger.feed.ticks().into_inner(), debugger.feed.recording().frames());
    let ticks = (end - first).saturating_add(1);
    let length = if matches!(debugger.feed, Feed::Game(_)) { room_for(ticks) } else { ticks };
    let extent = Extent { first, length, now, end, follows: debugger.is_running() };
    let (mut rows, shown) = (strip.begin(ui, extent, lang), shown(view));
    // Of a long file, only a part is in memory.
    let doing = |track: Track<'a>, tick| {
        track.doing(tick).filter(|_| loaded.contains(&tick) && track.is_recorded(tick))
    };
    for (place, &track) in shown.iter().enumerate() {
        let ink = if place == 0 && view.track.is_some() { INK } else { FAINT };
        let row = rows.next(RIBBON, &short(&printable(&track.name())), ink);
        rows.ribbon(Rangef::new(row.min + 1.0, row.max - 1.0), |tick| {
            let doing = doing(track, tick)?;
            Some((color(view.colors.of(Some(doing))), doing))
        });
    }
    let marks = view.track.into_iter().flat_map(Track::marks).map(|(tick, mark)| match mark {
        ai_debug::Mark::Error => (tick, ERROR),
        ai_debug::Mark::Edit => (tick, EDIT),
        _ => (tick, EVENT),
    });
    let sought = rows.finish(marks, |ui, tick| {
        if !loaded.contains(&tick) {
            ui.small(strings::NOT_LOADED.get(lang));
        }
        for (track, doing) in shown.iter().filter_map(|&track| Some((track, doing(track, tick)?))) {
            ui.small(printable(&format!("{}: {doing}", track.name())));
        }
    });
    commands.extend(sought.map(|tick| Command::Seek(tick as u64)));
}

/// The chosen agent, and then the listed ones of its kind that have ticks to show, and then others.
fn shown<'a>(view: &View<'a>) -> Vec<Track<'a>> {
    let chosen = view.track.map(|track| (track.kind(), track.number()));
    let others = |is_alike: bool| {
        view.listed.iter().copied().filter(move |own| {
            chosen.is_some_and(|(kind, _)| kind == own.kind()) == is_alike
                && chosen != Some((own.kind(), own.number()))
                && own.frames().is_some()
        })
    };
    view.track.into_iter().chain(others(true)).chain(others(false)).take(RIBBONS).collect()
}
