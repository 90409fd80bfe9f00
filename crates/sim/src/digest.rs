//! A digest of the world that is the same on every platform.
//!
//! `std::hash::Hash` will not do: what it feeds a hasher depends on word size, byte order and the
//! version of Rust.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::{
    Activity, Cell, CharacterId, Direction, FoodId, Role, Skill, path::Route, vocabulary::Facts,
};

pub(crate) use ai_core::engine::mix;

/// A running digest. Each step is one-to-one, so a single changed number always changes it.
/// Numbers go to two lanes in turn, so that a processor can work on both at once.
#[derive(Default)]
pub(crate) struct Digest(u64, u64);

impl Digest {
    pub fn number(&mut self, number: u64) {
        let lane = (self.0.rotate_left(23) ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ 1;
        *self = Self(self.1, lane);
    }

    pub fn finish(&self) -> u64 {
        mix(mix(self.0) ^ self.1)
    }
}

pub(crate) trait Digested {
    fn feed(&self, digest: &mut Digest);

    /// The digest of this alone. Those of things that cannot be confused may be added up, in any
    /// order, and one may be taken out of the sum again.
    fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        self.feed(&mut digest);
        digest.finish()
    }
}

/// Digests a struct by its fields. A field that is in neither list fails to compile.
macro_rules! digest_fields {
    ($name:ident { $($field:ident),* } $(except { $($other:ident),* })?) => {
        impl $crate::digest::Digested for $name {
            #[inline]
            fn feed(&self, digest: &mut $crate::digest::Digest) {
                let Self { $($field,)* $($($other: _,)*)? } = self;
                $($crate::digest::Digested::feed($field, digest);)*
            }
        }
    };
}

pub(crate) use digest_fields;

macro_rules! digest_as_number {
    ($($name:ty: |$value:ident| $number:expr;)*) => {$(
        impl Digested for $name {
            #[inline]
            fn feed(&self, digest: &mut Digest) {
                let $value = self;
                digest.number($number as u64);
            }
        }
    )*};
}

// An enum counts by its order, so a new variant must go at the end.
digest_as_number! {
    bool: |value| *value;
    u32: |value| *value;
    u64: |value| *value;
    Activity: |value| *value;
    Direction: |value| *value;
    Role: |value| *value;
    Skill: |value| *value;
    CharacterId: |id| id.0;
    FoodId: |id| id.0;
    Facts: |facts| facts.0;
    Cell: |cell| (i64::from(cell.x) << 32 | i64::from(cell.y));
    Pcg32: |stream| stream.clone().next_u64();
}

impl Digested for Route {
    /// The steps beyond the next show when they are taken, so a long way costs no more.
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        let Self { purpose, goal, steps } = self;
        ((*purpose, *goal), (steps.len(), steps.next().unwrap_or_default())).feed(digest);
    }
}

impl<T: Digested> Digested for Option<T> {
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        digest.number(self.is_some().into());
        if let Some(value) = self {
            value.feed(digest);
        }
    }
}

impl<T: Digested, const N: usize> Digested for arrayvec::ArrayVec<T, N> {
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        digest.number(self.len() as u64);
        self.iter().for_each(|item| item.feed(digest));
    }
}

impl<A: Digested, B: Digested> Digested for (A, B) {
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        self.0.feed(digest);
        self.1.feed(digest);
    }
}
