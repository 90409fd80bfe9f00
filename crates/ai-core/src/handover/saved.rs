//! How a handover is stored. Format 2 adds the context of each place, and format 3 the variables
//! and payloads, packed as in a run state. Each is written only where it says more than the one before.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
    ser::SerializeStruct,
};

use super::{Context, Handover, Kept, Place, lenient::Lenient};
use crate::{
    RunState,
    data::{
        Value,
        saved::{pack, unpack},
    },
    engine::Carried,
    state::saved::{pack_list, pack_message, unpack_list, unpack_message},
    version::Version,
};

const FIELDS: &[&str] = &["format", "places", "luggage", "exact", "contexts", "data"];

impl Kept {
    fn pack(&self) -> Vec<u32> {
        let mut words = Vec::new();
        pack_list(&self.variables, &mut words, |(name, value), out| {
            [&Value::text(name), value].into_iter().for_each(|own| pack(own, out));
        });
        pack_list(&self.messages, &mut words, pack_message);
        words
    }

    fn unpack(mut words: &[u32]) -> Option<Self> {
        if words.is_empty() {
            return Some(Self::default());
        }
        let variable = |rest: &mut &[u32]| Some((unpack(rest)?.as_text()?.into(), unpack(rest)?));
        let variables = unpack_list(&mut words, variable)?;
        Some(Self { variables, messages: unpack_list(&mut words, unpack_message)? })
    }
}

impl<A: Serialize> Serialize for Handover<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_implied = self.places.iter().all(|own| own.context == Context::implied(own.nth));
        let format: u32 = if self.kept != Kept::default() {
            3
        } else if is_implied {
            1
        } else {
            2
        };
        let mut fields = serializer.serialize_struct("Handover", 3 + format as usize)?;
        fields.serialize_field(FIELDS[0], &format)?;
        fields.serialize_field(FIELDS[1], &self.places)?;
        fields.serialize_field(FIELDS[2], &self.carried)?;
        fields.serialize_field(FIELDS[3], &self.exact)?;
        if format >= 2 {
            let contexts: Vec<_> = self.places.iter().map(|place| &place.context).collect();
            fields.serialize_field(FIELDS[4], &contexts)?;
        }
        if format >= 3 {
            fields.serialize_field(FIELDS[5], &self.kept.pack())?;
        }
        fields.end()
    }
}

#[derive(Deserialize)]
struct Saved<A> {
    #[serde(rename = "format")]
    _format: Version<3>,
    places: Vec<Place<Lenient<A>>>,
    luggage: Carried<Lenient<A>>,
    exact: RunState,
    #[serde(default)]
    contexts: Vec<Context>,
    #[serde(default)]
    data: Vec<u32>,
}

struct Fields<A>(PhantomData<A>);

impl<'de, A: Deserialize<'de>> Visitor<'de> for Fields<A> {
    type Value = Saved<A>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a handover")
    }

    fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Saved<A>, M::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }

    /// A binary encoding does not say where a struct ends, so the format has to.
    fn visit_seq<Q: SeqAccess<'de>>(self, mut fields: Q) -> Result<Saved<A>, Q::Error> {
        fn next<'de, T: Deserialize<'de>, Q: SeqAccess<'de>>(all: &mut Q) -> Result<T, Q::Error> {
            all.next_element()?.ok_or_else(|| Error::custom("this handover is cut short"))
        }
        let format: Version<3> = next(&mut fields)?;
        Ok(Saved {
            _format: format,
            places: next(&mut fields)?,
            luggage: next(&mut fields)?,
            exact: next(&mut fields)?,
            contexts: if format.0 >= 2 { next(&mut fields)? } else { Vec::new() },
            data: if format.0 >= 3 { next(&mut fields)? } else { Vec::new() },
        })
    }
}

impl<'de, A: Deserialize<'de>> Deserialize<'de> for Handover<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { places, luggage, exact, contexts, data, .. } =
            deserializer.deserialize_struct("Handover", FIELDS, Fields(PhantomData))?;
        let (mut lost, mut contexts) = (Vec::new(), contexts.into_iter());
        let mut known = |Lenient(action)| action.map_err(|name| lost.push(name)).ok();
        let places = places.into_iter().filter_map(|mut place| {
            place.context = contexts.next().unwrap_or_else(|| Context::implied(place.nth));
            let action = place.action.take().map(&mut known);
            (!matches!(action, Some(None))).then(|| place.with(action.flatten()))
        });
        let places = places.collect();
        let Carried { clean_ups, events, random } = luggage;
        let clean_ups = clean_ups.into_iter().filter_map(known).collect();
        let kept =
            Kept::unpack(&data).ok_or_else(|| Error::custom("this handover's data is damaged"))?;
        Ok(Self { places, carried: Carried { clean_ups, events, random }, kept, exact, lost })
    }
}
