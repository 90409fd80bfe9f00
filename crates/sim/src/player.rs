//! A player in place of a brain.

use crate::{Activity, Actor, Character, Command, Direction, Fact, Role, Rule, Rules};

/// What a player asks of her character in one tick. Begin with [`Wish::default`], which asks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// The way to go.
    pub go: Option<Direction>,
    /// Whether to run.
    pub run: bool,
    /// Whether to begin a meal or, for an elder, a scolding.
    pub act: bool,
}

impl Actor<'_> {
    /// Gives her the [`Command`] that a wish comes to, under the rules that bind the skills: a
    /// scolding holds both sisters for its full time, and an elder loses a trail that is cold.
    /// A meal goes on by itself until she walks away.
    pub fn grant(&mut self, wish: Wish) {
        let pace = if wish.run { Command::Run } else { Command::Walk };
        let own = match self.me.role {
            Role::Sister => as_sister(self.me, wish),
            Role::Elder => as_elder(self.me, wish, &self.stage.rules),
        };
        self.command(own.or(wish.go.map(pace)).unwrap_or(Command::Wait));
        if self.me.holds(Fact::Starving) {
            self.command(Command::Complain);
        }
    }
}

fn as_sister(me: &mut Character, wish: Wish) -> Option<Command> {
    if me.memory.scolder.is_some() {
        me.orders.activity = Some(Activity::Frozen);
        return Some(Command::Wait);
    }
    let in_mid_meal = me.chewing && me.snack.is_some();
    (wish.go.is_none() && (wish.act || in_mid_meal)).then_some(Command::Bite)
}

fn as_elder(me: &mut Character, wish: Wish, rules: &Rules) -> Option<Command> {
    let begun = me.progress.scolding.is_some();
    me.progress.scolded = if begun { me.progress.scolded + 1 } else { 0 };
    if begun {
        return (me.progress.scolded < rules[Rule::ScoldTicks]).then_some(Command::Scold);
    }
    if wish.act && me.within_scolding().is_some() {
        return Some(Command::Scold);
    }
    let cold = me.memory.sighting.is_none_or(|seen| seen.age > rules[Rule::PatienceTicks]);
    (me.memory.quarry.is_some() && cold).then_some(Command::GiveUp)
}
