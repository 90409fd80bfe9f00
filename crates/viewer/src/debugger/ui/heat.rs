//! The heat of a brain, as colours and as figures.

use ai_core::{Outline, Site};
use ai_debug::{Heat, Tally};
use assets::strings;
use lab::{Lang, Phrase, diagram::Live};

use crate::{
    debugger::Lens,
    panels::widgets::{briefly, grouped},
};

/// Each with its name and what it shows.
pub const LENSES: [(Lens, Phrase, Phrase); 4] = [
    (Lens::Live, strings::LIVE, strings::ABOUT_LIVE),
    (Lens::Runs, strings::RUNS, strings::ABOUT_RUNS),
    (Lens::Time, strings::GAME_TIME, strings::ABOUT_GAME_TIME),
    (Lens::Cpu, strings::CPU_TIME, strings::ABOUT_CPU_TIME),
];

impl Lens {
    /// What it measures, as a number and as a figure. The live view counts as game time.
    pub(super) fn measure(self, tally: Tally) -> (f32, String) {
        match self {
            Self::Runs => (tally.runs as f32, grouped(tally.runs)),
            Self::Cpu => (tally.processor.as_secs_f32(), briefly(tally.processor)),
            Self::Live | Self::Time => (tally.active.as_secs_f32(), briefly(tally.active)),
        }
    }
}

/// Every part that has a name, with its share of the highest measure and its figure. One that has
/// never run has no share.
pub fn shares(
    outline: &Outline,
    heat: &Heat,
    lens: Lens,
    lang: Lang,
) -> Vec<(Site, Option<f32>, String)> {
    let is_named =
        |site: &Site| !matches!(*site, Site::Part(part) if outline.parts[part].label.is_empty());
    let measures: Vec<_> =
        outline.sites().filter(is_named).map(|site| (site, lens.measure(heat.at(site)))).collect();
    let most = measures.iter().map(|own| own.1.0).fold(f32::MIN_POSITIVE, f32::max);
    let share = |(site, (amount, figure)): (Site, (f32, String))| match heat.at(site).runs {
        0 => (site, None, strings::NEVER.get(lang).into()),
        _ => (site, Some(amount / most), if amount > 0.0 { figure } else { String::new() }),
    };
    measures.into_iter().map(share).collect()
}

pub fn map(outline: &Outline, heat: &Heat, lens: Lens, lang: Lang) -> Live {
    let mut live = Live::default();
    for (site, share, figure) in shares(outline, heat, lens, lang) {
        // A guard may run a thousand times as often as its action, so the scale is not linear.
        live.heat(site, share.map(|own| own.powf(0.4)), figure);
    }
    live
}
