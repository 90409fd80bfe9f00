//! The variables of one brain: which name means which slot of a run state, in each scope.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec,
    vec::Vec,
};

use super::{
    Binding, Data, DataError, Dialect, Value,
    evaluate::Compiled,
    event::{hears, payload_name},
    var::key_of,
};
use crate::engine::{Fingerprint, Indexed, Store};

/// One value in a run state.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    /// As its scope knows it.
    pub name: String,
    /// Its scope.
    pub scope: usize,
    /// What it starts as.
    pub initial: Value,
    /// Whether a port uses it, or the game is to set it.
    pub is_open: bool,
    /// Whether the brain itself can give it a value.
    pub is_written: bool,
    /// Whether only the engine writes it, as it does a payload.
    pub is_read_only: bool,
    /// Whether a guard that a chart polls reads it.
    pub is_polled: bool,
    /// The first part that reads it.
    pub reader: Option<usize>,
    /// The game's variable that it stands for. It holds that one's value only while a leaf is called.
    pub game: Option<usize>,
    /// The flags that are raised when it is written. The first of a game's variable is its own.
    pub watchers: Vec<usize>,
}

/// The variables of the main tree, of one use of a subtree, or of one node.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The part that opens it. The main scope has none.
    pub owner: Option<usize>,
    /// What stands before the names of its variables when they are listed. `None` if they are not.
    pub prefix: Option<String>,
    /// The scope round it, if it shares that one's variables.
    pub shares: Option<usize>,
    /// By the key of the name.
    slots: BTreeMap<u64, usize>,
}

/// The variables and the expressions of one brain.
#[derive(Clone, Debug)]
pub struct Variables {
    /// In the order of a run state's values.
    pub slots: Vec<Slot>,
    /// The first is the main one.
    pub scopes: Vec<Scope>,
    /// For each part of a tree, the scope of its ports.
    pub scope_of: Vec<usize>,
    /// For each part of a file, its path and line.
    pub origins: Vec<String>,
    /// The same for each transition.
    pub edge_origins: Vec<String>,
    /// Whose meaning the expressions have.
    pub dialect: Dialect,
    /// Whether values follow ECMAScript, which converts where a mistake would otherwise be an error.
    pub is_lenient: bool,
    /// The events whose payloads it keeps, each with its slot.
    pub payloads: Vec<(String, usize)>,
    /// The slot of the stream that `Math.random` draws from.
    pub random: Option<usize>,
    pub(crate) expressions: Vec<Compiled>,
    /// The slots that stand for the game's variables, each with its condition.
    pub(crate) mirrors: Vec<(usize, usize)>,
    /// The performed actions that have a port.
    pub(crate) performs_with_ports: BTreeSet<usize>,
}

impl Default for Variables {
    fn default() -> Self {
        let scopes = vec![Scope { prefix: Some(String::new()), ..Scope::default() }];
        let (slots, scope_of, origins, edge_origins, dialect, payloads) = Default::default();
        let (random, expressions, mirrors, performs_with_ports) = Default::default();
        Self {
            slots,
            scopes,
            scope_of,
            origins,
            edge_origins,
            dialect,
            is_lenient: false,
            payloads,
            random,
            expressions,
            mirrors,
            performs_with_ports,
        }
    }
}

/// The names that the ports of `leaf` may use. A port prints as `{name}`.
pub fn ports_of(leaf: &Indexed) -> impl Iterator<Item = &str> {
    leaf.text().split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Building.
impl Variables {
    /// Adds the scope that `owner` opens. The arguments are the fields of a [`Scope`].
    pub fn open(&mut self, owner: usize, prefix: Option<String>, shares: Option<usize>) -> usize {
        self.scopes.push(Scope { owner: Some(owner), prefix, shares, slots: BTreeMap::new() });
        self.scopes.len() - 1
    }

    /// The slot that `name` means in `scope`, which is made if there is none yet.
    pub fn resolve(&mut self, scope: usize, name: &str) -> usize {
        if let Some(&slot) = self.scopes[scope].slots.get(&key_of(name)) {
            return slot;
        }
        let slot = match (name.strip_prefix('@'), self.scopes[scope].shares) {
            (Some(global), _) => self.resolve(0, global.trim_start_matches('@')),
            (None, _) if scope > 0 && name.starts_with('$') => self.resolve(0, name),
            (None, Some(outer)) if !name.starts_with('_') => self.resolve(outer, name),
            (None, _) => self.add(scope, name),
        };
        self.scopes[scope].slots.insert(key_of(name), slot);
        slot
    }

    fn add(&mut self, scope: usize, name: &str) -> usize {
        self.slots.push(Slot { name: name.into(), scope, ..Slot::default() });
        self.scopes[scope].slots.insert(key_of(name), self.slots.len() - 1);
        self.slots.len() - 1
    }

    /// Declares `name` as a port of the new `scope`, which lies in `outer`.
    pub fn bind(&mut self, [scope, outer]: [usize; 2], name: &str, binding: &Binding<Indexed>) {
        if let Binding::Outer(outside) = binding {
            let slot = self.resolve(outer, outside);
            self.scopes[scope].slots.insert(key_of(name), slot);
        } else {
            self.add(scope, name);
            self.declare(scope, name, binding);
        }
    }

    /// Says more of the variable that `name` means in `scope`.
    pub fn declare(&mut self, scope: usize, name: &str, binding: &Binding<Indexed>) {
        let slot = self.resolve(scope, name);
        match binding {
            Binding::Starts(value) => self.slots[slot].initial = value.clone(),
            Binding::Open | Binding::Outer(_) => self.slots[slot].is_open = true,
            Binding::Game(condition) => self.slots[slot].game = Some(condition.index),
        }
    }

    /// All names have been resolved. This sorts the slots, so that a run state does not depend on
    /// where in its scope a variable is declared.
    pub fn close(&mut self) {
        let mut order: Vec<_> = core::mem::take(&mut self.slots).into_iter().enumerate().collect();
        order.sort_by(|(_, one), (_, other)| {
            (one.scope, &one.name).cmp(&(other.scope, &other.name))
        });
        let mut moved_to = vec![0; order.len()];
        for (old, slot) in order {
            moved_to[old] = self.slots.len();
            self.mirrors.extend(slot.game.map(|condition| (self.slots.len(), condition)));
            self.slots.push(slot);
        }
        let named = self.scopes.iter_mut().flat_map(|scope| scope.slots.values_mut());
        named.for_each(|slot| *slot = moved_to[*slot]);
        for (slot, _) in self.mirrors.clone() {
            self.slots[slot].initial = Value::Unset;
            self.add_flag(usize::MAX, slot, Value::Unset);
        }
    }

    /// Adds a flag of `part`'s that is raised whenever the variable `name` of `scope` is written.
    pub fn watch(&mut self, (part, scope): (usize, usize), name: &str) {
        let slot = self.resolve(scope, name);
        self.slots[slot].reader.get_or_insert(part);
        self.add_flag(part, slot, self.slots[slot].initial.is_set().to_value());
    }

    fn add_flag(&mut self, part: usize, slot: usize, initial: Value) {
        let flag = self.cell(part, "", initial);
        self.slots[slot].watchers.push(flag);
    }

    /// Adds a slot that only the engine can reach, for `part`. A patch finds it again by its `name`.
    pub fn cell(&mut self, part: usize, name: &str, initial: Value) -> usize {
        let hidden = self.open(part, None, None);
        let slot = self.add(hidden, name);
        self.slots[slot].initial = initial;
        slot
    }

    /// Keeps the payloads of `event` from now on, if the variable for them is used.
    pub fn keep_payload(&mut self, event: &str) -> Result<(), String> {
        let Some(slot) = self.named(&payload_name(event)) else { return Ok(()) };
        let own = &mut self.slots[slot];
        match self.payloads.iter().find(|kept| kept.1 == slot) {
            None => self.payloads.push((event.into(), slot)),
            Some((other, _)) if other == event => {}
            Some((other, _)) => {
                return Err(format!(
                    "`{}` would be the payload of both `{other}` and `{event}`",
                    own.name
                ));
            }
        }
        own.is_read_only = true;
        Ok(())
    }

    /// The slot of the main scope's variable `name`.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.scopes[0].slots.get(&key_of(name)).copied()
    }

    /// A part that reads a variable which nothing can write, and that variable.
    pub fn never_written(&self) -> Option<(usize, &str)> {
        let has_source = |own: &Slot| {
            let is_given = own.is_open || own.is_read_only || own.game.is_some();
            is_given || own.is_written || own.initial.is_set()
        };
        self.slots
            .iter()
            .filter(|own| !has_source(own))
            .filter_map(|own| Some((own.reader?, &*own.name)))
            .min()
    }

    /// How many expressions have been compiled.
    pub fn expressions(&self) -> usize {
        self.expressions.len()
    }

    /// Notes whether `action`, which `part` performs, has a port.
    pub fn note_performed(&mut self, part: usize, action: &Indexed) {
        if ports_of(action).any(|name| self.reached_by(part, name).is_some()) {
            self.performs_with_ports.insert(action.index);
        }
    }

    /// The slot that `name` means to `part`.
    pub(crate) fn reached_by(&self, part: usize, name: &str) -> Option<usize> {
        self.port(part, key_of(name))
    }

    /// Whether the brain has neither variables nor expressions.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.expressions.is_empty()
    }

    /// Adds all that decides what a run state's values mean to `mark`.
    pub fn fingerprint(&self, mark: &mut Fingerprint) {
        self.is_lenient.then(|| mark.text("lenient"));
        for Slot { name, scope, initial, game, .. } in &self.slots {
            // By number, since a subtree's name is no part of the mark: an export may change it.
            (*scope > 0).then(|| mark.number(*scope as u64));
            mark.text(&format!("{name} {initial} {}", game.is_some()));
        }
    }

    /// The name of `slot`, with that of its subtree before it.
    pub fn full_name(&self, slot: usize) -> String {
        let Slot { name, scope, .. } = &self.slots[slot];
        format!("{}{name}", self.scopes[*scope].prefix.as_deref().unwrap_or_default())
    }
}

/// Reading and writing one agent's `values`.
impl Variables {
    /// The slot of the variable with this `key`, for a port of `part`.
    #[inline]
    pub(super) fn port(&self, part: usize, key: u64) -> Option<usize> {
        let mut scope = &self.scopes[self.scope_of.get(part).copied().unwrap_or(0)];
        loop {
            match scope.slots.get(&key) {
                Some(&slot) => return Some(slot),
                None => scope = &self.scopes[scope.shares?],
            }
        }
    }

    /// The slots that a game can see, which are those of the main tree and of subtrees.
    pub(crate) fn listed(&self) -> impl Iterator<Item = usize> {
        let is_listed = |own: &Slot| {
            self.scopes[own.scope].prefix.is_some() && own.game.is_none() && !own.is_read_only
        };
        (0..self.slots.len()).filter(move |&slot| is_listed(&self.slots[slot]))
    }

    /// As [`Brain::variables`](crate::Brain::variables).
    pub fn list(&self, values: &[Value]) -> Vec<(String, Value)> {
        self.listed().map(|slot| (self.full_name(slot), values[slot].clone())).collect()
    }

    /// The slot that [`list`](Self::list) gives as `name`.
    pub fn find(&self, name: &str) -> Result<usize, DataError> {
        self.named(name)
            .filter(|&slot| self.slots[slot].game.is_none())
            .or_else(|| self.listed().find(|&slot| self.full_name(slot) == name))
            .ok_or_else(|| DataError::NoSuchVariable(name.into()))
    }

    /// The brain hears `event`, which carries `payload`.
    pub fn hear(&self, values: &mut [Value], event: &str, payload: &Value) {
        for (_, slot) in self.payloads.iter().filter(|(wanted, _)| hears(wanted, event)) {
            self.put(values, *slot, payload.clone());
        }
    }

    /// Writes `value` to `slot` for the engine, whatever that holds.
    pub fn put(&self, values: &mut [Value], slot: usize, value: Value) {
        values[slot] = value;
        self.raise_flags(values, slot);
    }

    /// Writes `value` to `slot`. Unless it is lenient, a variable keeps the type of the value that it has.
    #[inline]
    pub fn write(&self, values: &mut [Value], slot: usize, value: Value) -> Result<(), DataError> {
        match (&mut values[slot], value) {
            _ if self.slots[slot].is_read_only => {
                return Err(DataError::ReadOnly(self.slots[slot].name.clone()));
            }
            (Value::Number(_), Value::Number(new)) if new.is_finite() => {
                self.write_number(values, slot, new);
            }
            (old, new) => {
                *old = self.converted(slot, old, new)?;
                self.raise_flags(values, slot);
            }
        }
        Ok(())
    }

    /// The same for a finite number, where `slot` holds a number.
    #[inline(always)]
    pub(super) fn write_number(&self, values: &mut [Value], slot: usize, new: f64) {
        if let Value::Number(old) = &mut values[slot] {
            *old = new + 0.0;
        }
        if !self.slots[slot].watchers.is_empty() {
            self.raise_flags(values, slot);
        }
    }

    fn raise_flags(&self, values: &mut [Value], slot: usize) {
        self.slots[slot].watchers.iter().for_each(|&flag| values[flag] = Value::Bool(true));
    }

    /// Whether `slot` can take values like those that `other` starts with.
    pub(crate) fn accepts(&self, slot: usize, other: &Slot) -> bool {
        self.converted(slot, &self.slots[slot].initial, other.initial.clone()).is_ok()
    }

    /// `new` as it can take the place of `old`.
    fn converted(&self, slot: usize, old: &Value, new: Value) -> Result<Value, DataError> {
        match (old, new) {
            (_, new) if !new.is_within_limits() => Err(DataError::TooLarge),
            (_, new) if self.is_lenient => Ok(new),
            (_, Value::Number(number)) if !number.is_finite() => Err(DataError::NotFinite),
            (Value::Unset | Value::Null, new) | (_, new @ (Value::Unset | Value::Null)) => Ok(new),
            (Value::Number(_), new) if let Some(number) = new.as_number() => Ok(number.to_value()),
            (Value::Bool(_), Value::Text(text)) if let Some(spelt) = Value::spelt_by(&text) => {
                Ok(spelt)
            }
            (old, new) if old.sort() == new.sort() => Ok(new),
            (old, new) => Err(DataError::WrongType(format!(
                "`{}` holds {}, and cannot take {}",
                self.slots[slot].name,
                old.sort(),
                new.brief()
            ))),
        }
    }

    /// For each of these slots, the one that goes on with its value in the edited brain `new`.
    /// `partner` gives a part's number there.
    pub fn heirs(
        &self,
        new: &Self,
        partner: &dyn Fn(usize) -> Option<usize>,
    ) -> Vec<Option<usize>> {
        let key = |all: &Self, own: &Slot| (all.scopes[own.scope].owner, own.name.clone());
        let slots = new.slots.iter().enumerate().filter(|(_, own)| own.game.is_none());
        let by_key: BTreeMap<_, _> = slots.map(|(slot, own)| (key(new, own), slot)).collect();
        let heir = |own: &Slot| {
            let (owner, name) = key(self, own);
            let owner = if let Some(part) = owner { Some(partner(part)?) } else { None };
            by_key.get(&(owner, name)).copied()
        };
        self.slots.iter().map(heir).collect()
    }

    /// Moves the `old` values to their `heirs` in the fresh store `new`, and gives the
    /// slots that were lost. A variable that is still as it started takes its new starting value.
    pub(crate) fn carry(
        &self,
        (old, heirs): (&[Value], &[Option<usize>]),
        new: &mut Store<'_>,
    ) -> Vec<usize> {
        let mut is_lost = vec![false; old.len()];
        // Flags come second, so that moving a variable does not count as a write that they saw.
        for flags in [false, true] {
            for (slot, own) in self.slots.iter().enumerate() {
                match heirs[slot].zip(new.as_mut()) {
                    _ if own.name.is_empty() != flags => {}
                    Some((heir, new)) if flags => new.values[heir] = old[slot].clone(),
                    _ if old[slot] == own.initial => {}
                    Some((heir, new)) if own.is_read_only => new.values[heir] = old[slot].clone(),
                    Some((heir, new)) => {
                        is_lost[slot] =
                            new.variables.write(new.values, heir, old[slot].clone()).is_err()
                    }
                    None => is_lost[slot] = true,
                }
            }
        }
        self.listed().filter(|&slot| is_lost[slot]).collect()
    }
}
