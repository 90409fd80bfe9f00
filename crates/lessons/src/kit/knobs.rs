//! The numbers of a lesson, which its scenario sets and the inspector edits.

use std::ops::RangeInclusive;

use lab::{Parameter, Term};
use serde::Serialize;

/// A tunable number, with one decimal.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tenths(pub i32);

impl Tenths {
    /// `number`, unless it has more decimals, or is far beyond every limit.
    pub fn exactly(number: f64) -> Option<Self> {
        let tenths = (number * 10.0).round();
        (tenths / 10.0 == number && tenths.abs() < 1e6).then_some(Self(tenths as i32))
    }

    /// Seconds as milliseconds, or cells as a length.
    pub fn thousandths(self) -> i32 {
        self.0 * 100
    }

    /// What this rate, given per second, comes to in `millis`, in thousandths.
    pub fn over(self, millis: i32) -> i32 {
        self.0 * millis / 10
    }

    /// For drawing. Rules count in whole numbers.
    pub fn to_f32(self) -> f32 {
        self.0 as f32 / 10.0
    }
}

/// What one number is called, and the values that it may take.
pub struct Knob {
    pub term: Term,
    pub range: RangeInclusive<f64>,
}

impl Knob {
    pub fn parameter(&self, value: Tenths) -> Parameter {
        let [least, most] = [self.range.start(), self.range.end()].map(|end| (end * 10.0).round());
        Parameter::number(self.term, value.0, least as i32..=most as i32).with_decimals(1)
    }
}

/// Declares `Knobs`, with a field for each number. Its name is also its key in the scenario.
macro_rules! knobs {
    ($($name:ident = $en:literal $zh:literal, $range:expr;)*) => {
        /// The numbers that the scenario sets and the inspector edits.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Knobs {
            $(pub $name: $crate::kit::Tenths),*
        }

        impl Knobs {
            pub const ALL: &[$crate::kit::Knob] = &[$($crate::kit::Knob {
                term: lab::Term::new(stringify!($name), $en, $zh),
                range: $range,
            }),*];

            pub fn read(sheet: &$crate::kit::Sheet<'_>) -> Result<Self, ai_core::text::Problem> {
                Ok(Self { $($name: sheet.number(stringify!($name), $range)?),* })
            }

            pub fn parameters(&self) -> impl Iterator<Item = lab::Parameter> {
                Self::ALL.iter().zip([$(self.$name),*]).map(|(knob, value)| knob.parameter(value))
            }

            pub fn set(&mut self, parameter: usize, tenths: i32) {
                [$(&mut self.$name),*][parameter].0 = tenths;
            }
        }

        impl serde::Serialize for Knobs {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq([$(self.$name),*])
            }
        }
    };
}

pub(crate) use knobs;
