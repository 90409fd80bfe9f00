//! Events by name, each with the type of what it carries.

use alloc::{borrow::Cow, string::String};
use core::{fmt, marker::PhantomData};

use super::{Data, Value, Var};
use crate::{
    PostError,
    engine::{Message, name_of},
};

/// The name of an event that carries a `T`. Make it a constant:
/// `const HIT: Event<u32> = Event::new("hit")`. A game [posts](crate::Brain::post_event) it to a
/// tree or a chart.
///
/// What listens for `door` also hears `door.open`.
pub struct Event<T = ()> {
    name: Cow<'static, str>,
    carries: PhantomData<fn() -> T>,
}

impl<T> Event<T> {
    /// The event `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), carries: PhantomData }
    }

    /// The same, for a name that is known only when the program runs.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into().into(), carries: PhantomData }
    }

    /// The event that a chart knows as `variant` of the game's own enum, now with a payload.
    pub fn of(variant: impl fmt::Debug) -> Self {
        Self::named(name_of(&variant))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The variable that holds what it carried when the brain last heard it, for guards, scripts and
    /// input ports. That of `hit` is `$hit`, and that of `door.open` is `$door_open`.
    pub fn payload(&self) -> Var<T> {
        Var::named(payload_name(&self.name))
    }

    /// It as an engine is given it.
    #[doc(hidden)]
    pub fn message(&self, payload: &T) -> Result<Message, PostError>
    where
        T: Data,
    {
        let name = match &self.name {
            Cow::Borrowed(name) => Value::name(name),
            Cow::Owned(name) => Value::text(name),
        };
        let message = Message::new(name, payload.to_value());
        let fits = message.name.is_within_limits() && message.data.is_within_limits();
        fits.then_some(message).ok_or(PostError::TooLarge)
    }
}

/// The name of the variable that holds the payload of `event`.
pub fn payload_name(event: &str) -> String {
    let signs = event.chars().map(|sign| if sign.is_alphanumeric() { sign } else { '_' });
    ['$'].into_iter().chain(signs).collect()
}

/// Whether what listens for `wanted` hears `event`.
pub fn hears(wanted: &str, event: &str) -> bool {
    wanted == "*"
        || event.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl<T> fmt::Debug for Event<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl<T> Clone for Event<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), carries: PhantomData }
    }
}
