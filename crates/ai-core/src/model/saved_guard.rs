//! A guard is serialised as a flat list, each operator before what it joins, so that no format's
//! limit on nesting refuses it.

use alloc::{boxed::Box, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Guard, data::Expr, limits};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Term<C, T> {
    Is(C),
    Not,
    All(usize),
    Any(usize),
    Test(T),
}

impl<C: Serialize> Serialize for Guard<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let terms = self.terms().map(|(guard, _)| match guard {
            Guard::Is(condition) => Term::Is(condition),
            Guard::Test(test) => Term::Test(test),
            Guard::Not(_) => Term::Not,
            Guard::All(guards) => Term::All(guards.len()),
            Guard::Any(guards) => Term::Any(guards.len()),
        });
        terms.collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, C: Deserialize<'de>> Deserialize<'de> for Guard<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut terms = Vec::deserialize(deserializer)?.into_iter();
        let guard = read(&mut terms, limits::GUARD_DEPTH).filter(|_| terms.next().is_none());
        guard.ok_or_else(|| D::Error::custom("these terms are not one guard, or nest too deep"))
    }
}

fn read<C>(
    terms: &mut impl Iterator<Item = Term<C, Box<Expr<C>>>>,
    room: usize,
) -> Option<Guard<C>> {
    let (term, room) = (terms.next()?, room.checked_sub(1)?);
    let mut several = |count| (0..count).map(|_| read(terms, room)).collect::<Option<Vec<_>>>();
    Some(match term {
        Term::Is(condition) => Guard::Is(condition),
        Term::Test(test) => Guard::Test(test),
        Term::Not => Guard::Not(Box::new(several(1)?.pop()?)),
        Term::All(count) => Guard::All(several(count)?),
        Term::Any(count) => Guard::Any(several(count)?),
    })
}
