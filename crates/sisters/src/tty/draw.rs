//! One frame, top to bottom: the status, the map, the characters, the messages and the keys.
//!
//! Whatever may come from a user's file goes through [`printable`].

use ai_core::{Form, Phase, Shape, text::printable};
use assets::strings;
use lab::{Cells, Gauge, View};
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span, Text},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Session, keys, palette::Palette, sketch};

/// The most characters described under the map.
const LISTED: usize = 4;
/// The rows that the map keeps, and then the messages, before anything else gets a second.
const LEAST_MAP: u16 = 5;
const LEAST_MESSAGES: u16 = 2;
/// The width of a gauge.
const BAR: usize = 10;
/// Under this many columns, the characters' lines have no bars and are not aligned.
const NARROW: u16 = 60;

pub fn all(frame: &mut Frame<'_>, session: &mut Session, palette: Palette) {
    let area = frame.area();
    let (hints, listed) = (hints(session, area.width), listed(session));
    let mut view = View::new(session.lang);
    view.chosen = Some(session.chosen);
    let picture = (session.camera.size()[1] == 0).then(|| session.game.picture(&view));
    let map_rows = match &picture {
        Some(picture) => (f32::from(area.width) * picture.height / picture.width / 2.0) as u16,
        None => session.camera.size()[1].min(u16::MAX.into()) as u16,
    };

    // Rows go to what matters most, for as long as there are any.
    let mut left = area.height;
    let mut take = |wanted: u16| {
        let rows = wanted.min(left);
        left -= rows;
        rows
    };
    let (status_rows, mut hint_rows, mut map) = (take(1), take(1), take(map_rows.min(LEAST_MAP)));
    let (mut people_rows, mut log_rows) = (take(listed.len() as u16), take(LEAST_MESSAGES));
    let state_rows = if area.height >= 20 { take(listed.len() as u16) } else { 0 };
    map += take(map_rows - map);
    hint_rows += take(hints.len().saturating_sub(1) as u16);
    people_rows += state_rows;
    log_rows += take(u16::MAX);
    let rows = [status_rows, map, people_rows, log_rows, hint_rows].map(Length);
    let [status_area, map_area, people_area, log_area, hint_area] =
        Layout::vertical(rows).areas(area);

    if let Some(picture) = picture {
        sketch::paint(frame.buffer_mut(), map_area, &picture, palette);
    } else {
        let room = [map_area.width / 2, map_area.height].map(i32::from);
        let cells = session.camera.shoot(&*session.game, view, room);
        paint(frame.buffer_mut(), map_area, &cells, palette);
    }

    let people = listed.iter().flat_map(|&who| {
        let states = (state_rows > 0).then(|| states(session, who, area.width));
        [character(session, who, area.width, palette)].into_iter().chain(states)
    });
    let shown = session.messages.iter().rev().take(log_rows.into()).rev().map(|message| {
        let tick = format!("{:>6}  ", message.tick).dim();
        Line::from_iter([tick, printable(&message.texts[session.lang as usize]).into()])
    });
    frame.render_widget(status(session), status_area);
    frame.render_widget(Text::from_iter(people), people_area);
    frame.render_widget(Text::from_iter(shown), log_area);
    frame.render_widget(Text::from(hints), hint_area);
}

/// Every cell takes two columns, whatever it holds, so a Chinese character moves nothing.
fn paint(buffer: &mut Buffer, area: Rect, cells: &Cells, palette: Palette) {
    for (x, y) in (0..area.height).flat_map(|y| (0..area.width / 2).map(move |x| (x, y))) {
        let Some(glyph) = cells.get(x.into(), y.into()) else { continue };
        let text = match (glyph.symbol, glyph.symbol.width()) {
            (wide, Some(2)) => wide.to_string(),
            (sign, Some(1)) if !sign.is_alphanumeric() => format!("{sign}{sign}"),
            (letter, Some(1)) => format!("{letter} "),
            _ => "  ".into(),
        };
        let mut style = Style::new().fg(palette.color(glyph.color));
        style.bg = glyph.background.map(|color| palette.color(color));
        buffer.set_string(area.x + 2 * x, area.y + y, text, style);
    }
}

fn status(session: &Session) -> Line<'static> {
    let (lang, game) = (session.lang, &session.game);
    let mut line = Line::from(format!(" {} ", session.backend).reversed());
    line.push_span(format!("  {} {}", strings::TICK.get(lang), game.ticks()));
    if session.paused {
        line.push_span(format!("  {}", strings::IS_PAUSED.get(lang)).bold());
    }
    for (term, total) in game.statistics() {
        line.push_span(format!("  {} {total}", term.name.get(lang)));
    }
    line.push_span(format!("  {}", printable(session.scenario())).dim());
    line
}

/// Everybody, or of many the chosen one and those of the same rank in the other roles.
fn listed(session: &Session) -> Vec<usize> {
    let (game, chosen) = (&session.game, session.chosen);
    if game.characters() <= LISTED {
        return (0..game.characters()).collect();
    }
    let of_role = |role| (0..game.characters()).filter(move |&who| game.role(who) == role);
    let rank = of_role(game.role(chosen)).take_while(|&who| who < chosen).count();
    (0..session.scene.roles.len()).filter_map(|role| of_role(role).nth(rank)).take(LISTED).collect()
}

fn character(session: &Session, who: usize, width: u16, palette: Palette) -> Line<'static> {
    let (lang, game) = (session.lang, &session.game);
    let (role, profile) = (&session.scene.roles[game.role(who)], game.profile(who, lang));
    let doing = game.activity(who).map(|at| role.activities[at].term.name.get(lang));
    let [name_width, doing_width] = if width < NARROW { [0, 0] } else { [11, 17] };
    let mut line = Line::from(if who == session.chosen { "> " } else { "  " });
    let color = palette.color(profile.color.unwrap_or(role.color));
    line.push_span(padded(&printable(&profile.name), name_width).fg(color).bold());
    line.push_span(padded(doing.unwrap_or_default(), doing_width));
    for Gauge { term, value, max, .. } in profile.gauges {
        let full = ((value / max * BAR as f32).round() as usize).min(BAR);
        let bar = format!("[{}{}]", "#".repeat(full), "-".repeat(BAR - full));
        line.push_span(format!("{} {value:>3.0} ", term.name.get(lang)));
        line.extend((width >= NARROW).then(|| format!("{bar} ").fg(color)));
    }
    line
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{:1$} ", "", width.saturating_sub(text.width()))
}

/// The states of her chart that she is in, or the branches and actions of her tree.
fn states(session: &Session, who: usize, width: u16) -> Line<'static> {
    if session.game.played() == Some(who) {
        return Line::from(format!("    {}", strings::PLAYED_BY_YOU.get(session.lang)).dim());
    }
    let (outline, mut path) = (session.outline(who), String::new());
    let mut last = None;
    let active = session.game.active(who);
    for &(index, phase) in &active {
        let part = &outline.parts[index];
        // Of what is suspended, only the place to go back to is named.
        let holds_more =
            active.iter().any(|&(other, _)| outline.parts[other].parent == Some(index));
        if part.label.is_empty() || (phase == Phase::Suspended && holds_more) {
            continue;
        }
        let name = match (outline.form_of(index), part.shape) {
            (Form::Chart, _) | (_, Shape::Action | Shape::Wait) => printable(&part.label),
            (_, Shape::Branch) => printable(format!("{} {}", part.label, part.detail).trim()),
            _ => continue,
        };
        if let Some(last) = last.replace(index) {
            path += if outline.ancestry(index).any(|above| above == last) { " > " } else { " | " };
        }
        path += &if phase == Phase::Suspended { format!("({name})") } else { name };
    }
    // The end says the most.
    let room = usize::from(width).saturating_sub(4);
    if path.width() > room {
        let mut used = "...".len();
        let cut = path.char_indices().rev().take_while(|(_, letter)| {
            used += letter.width().unwrap_or(0);
            used <= room
        });
        path = format!("...{}", &path[cut.last().map_or(path.len(), |(at, _)| at)..]);
    }
    Line::from(format!("    {path}").dim())
}

/// The keys, in as many lines as they need.
fn hints(session: &Session, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for (key, does) in keys::hints(session) {
        let needed = key.width() + 1 + does.width();
        let spans = [key.bold(), Span::from(format!(" {does}  ")).dim()];
        match lines.last_mut().filter(|line| line.width() + needed <= width.into()) {
            Some(line) => line.extend(spans),
            None => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}
