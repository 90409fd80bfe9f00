//! The breakpoints and folds that a player has put in the brains.

use std::collections::{BTreeSet, HashMap};

use ai_core::{Form, Outline, Site};
use assets::strings;
use lab::{AnySetup, Breakpoint, Lang};

pub struct Marks {
    pub breakpoints: Vec<Breakpoint>,
    /// The folded parts, by role and form.
    pub folds: HashMap<(usize, Form), BTreeSet<usize>>,
}

impl Default for Marks {
    /// The first difference is what the player came for, so the game stops on it.
    fn default() -> Self {
        Self { breakpoints: vec![Breakpoint::Difference], folds: HashMap::new() }
    }
}

impl Marks {
    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.iter().position(|own| *own == breakpoint) {
            Some(place) => drop(self.breakpoints.remove(place)),
            None => self.breakpoints.push(breakpoint),
        }
    }

    pub fn toggle_fold(&mut self, role: usize, form: Form, part: usize) {
        let folds = self.folds.entry((role, form)).or_default();
        if !folds.remove(&part) {
            folds.insert(part);
        }
    }

    /// An edit renumbers a brain's parts, so each mark moves to the place with the same names. One
    /// whose place is gone is dropped.
    pub fn carry_over(&mut self, old: &dyn AnySetup, new: &dyn AnySetup) {
        let find = |role, form, site| {
            counterpart(&old.outline(role, form), &new.outline(role, form), site)
        };
        self.breakpoints.retain_mut(|breakpoint| match breakpoint {
            Breakpoint::Site { role, form, site } => {
                find(*role, *form, *site).map(|found| *site = found).is_some()
            }
            _ => true,
        });
        for (&(role, form), folds) in &mut self.folds {
            let part = |&part: &usize| match find(role, form, Site::Part(part))? {
                Site::Part(part) => Some(part),
                Site::Edge(_) => None,
            };
            *folds = folds.iter().filter_map(part).collect();
        }
    }
}

/// Where several places have the same name, the second goes to the second, and so on.
fn counterpart(old: &Outline, new: &Outline, site: Site) -> Option<Site> {
    let name = old.name(site);
    new.named(&name).nth(old.named(&name).position(|other| other == site)?)
}

pub fn breakpoint_name(breakpoint: &Breakpoint, brains: &dyn AnySetup, lang: Lang) -> String {
    match breakpoint {
        &Breakpoint::Site { role, form, site } => {
            let (role, outline) = (brains.scene().roles[role], brains.outline(role, form));
            format!("{} · {}", outline.name(site), role.term.name.get(lang))
        }
        Breakpoint::Event(words) => format!("“{words}”"),
        _ => strings::THE_FIRST_DIFFERENCE.get(lang).into(),
    }
}
