//! Messages through serde.

use std::convert::Infallible;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sudonet_grid::Reason;

use crate::{Address, Message, MessageId, Value};

/// A [`Note`](crate::Note) that can cross a wire.
///
/// A bound on serde's own traits would not do, because [`Infallible`], the note of groups that send
/// none, does not implement them. For a note that does, `Form` is `Self`.
pub trait WireNote: Sized {
    /// What is written in its place.
    type Form: Serialize + DeserializeOwned;

    /// The note in that form.
    fn to_wire(&self) -> Self::Form;

    /// The note that a form stands for, or `None` if it is not a valid one.
    fn from_wire(form: Self::Form) -> Option<Self>;
}

impl WireNote for Infallible {
    type Form = ();

    fn to_wire(&self) {}

    fn from_wire((): ()) -> Option<Self> {
        None
    }
}

#[derive(Serialize, Deserialize)]
struct WireMessage<F> {
    id: MessageId,
    from: Address,
    to: Address,
    value: WireValue<F>,
    reason: Reason,
}

#[derive(Serialize, Deserialize)]
enum WireValue<F> {
    Truth(bool),
    Start,
    Note(F),
}

impl<N: WireNote> Serialize for Message<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = match self.value() {
            Value::Truth(truth) => WireValue::Truth(*truth),
            Value::Start => WireValue::Start,
            Value::Note(note) => WireValue::Note(note.to_wire()),
        };
        let wire = WireMessage {
            id: self.id(),
            from: self.from(),
            to: self.to(),
            value,
            reason: self.reason(),
        };
        wire.serialize(serializer)
    }
}

impl<'de, N: WireNote> Deserialize<'de> for Message<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = WireMessage::<N::Form>::deserialize(deserializer)?;
        let value = match wire.value {
            WireValue::Truth(truth) => Value::Truth(truth),
            WireValue::Start => Value::Start,
            WireValue::Note(form) => match N::from_wire(form) {
                Some(note) => Value::Note(note),
                None => return Err(serde::de::Error::custom("these actors send no such note")),
            },
        };
        let mut message = Self::new(wire.from, wire.to, value, wire.reason);
        message.id = wire.id;
        Ok(message)
    }
}
