//! Fills a type from JSON text, as serde_json does, but for files that people type.
//!
//! A mistake has a place, and an unknown name gets a suggestion. Where the type says what a value is, the way it
//! was typed does not matter: `"1"` is a number, `2024` is text, `True` is a boolean, and `Append` is `append`.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::error::suggestion;
use crate::common::json;

/// Its cause never quotes a value of the wrong type, which may be a secret.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    /// The keys and indexes that lead to it.
    pub place: Vec<String>,
    pub cause: String,
}

/// `text` must be valid JSON.
pub fn from_json<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, Mistake> {
    T::deserialize(Node(text.trim()))
}

impl Mistake {
    pub fn new(cause: impl ToString) -> Self {
        Self { place: Vec::new(), cause: cause.to_string() }
    }

    pub fn under(mut self, key: impl ToString) -> Self {
        self.place.insert(0, key.to_string());
        self
    }

    fn unknown(noun: &str, word: &str, names: &[&str]) -> Self {
        let hint = suggestion(word, names.iter().copied());
        if hint.is_empty() {
            Self::custom(format!("unknown {noun} `{word}`, expected one of: {}", names.join(", ")))
        } else {
            Self::custom(format!("unknown {noun} `{word}`{hint}"))
        }
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", key, known)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("name", name, known)
    }

    /// The value is not quoted, since it may be a secret.
    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        match found {
            de::Unexpected::Unit => Self::custom(format!("a value is missing: expected {expected}")),
            _ => Self::custom(format!("this value is of the wrong kind: expected {expected}")),
        }
    }
}

/// One value, as valid JSON text.
#[derive(Clone, Copy)]
struct Node<'de>(&'de str);

impl Node<'_> {
    /// The text of a string, a number or a boolean.
    fn word(self) -> Option<String> {
        match self.0.as_bytes().first()? {
            b'"' => json::string(self.0),
            b'[' | b'{' | b'n' => None,
            _ => Some(self.0.to_owned()),
        }
    }
}

macro_rules! numbers {
    ($($method:ident)* => $number:ty, $visit:ident) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            match self.word().and_then(|word| word.trim().parse::<$number>().ok()) {
                Some(number) => visitor.$visit(number),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let text = self.0;
        match text.as_bytes().first() {
            Some(b'{') => visitor.visit_map(Fields::of(text)?),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text).map_err(Mistake::custom)?;
                visitor.visit_seq(Items(items.into_iter().enumerate()))
            }
            Some(b'"') => visitor.visit_string(serde_json::from_str(text).map_err(Mistake::custom)?),
            Some(b't' | b'f') => visitor.visit_bool(text == "true"),
            Some(b'n') => visitor.visit_unit(),
            _ => match (text.parse(), text.parse()) {
                (Ok(unsigned), _) => visitor.visit_u64(unsigned),
                (_, Ok(signed)) => visitor.visit_i64(signed),
                _ => {
                    let number: serde_json::Number = text.parse().map_err(Mistake::custom)?;
                    number.deserialize_any(visitor).map_err(Mistake::custom)
                }
            },
        }
    }

    numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => u64, visit_u64);
    numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => i64, visit_i64);
    numbers!(deserialize_f32 deserialize_f64 => f64, visit_f64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.word().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "on" => visitor.visit_bool(true),
            "false" | "no" | "off" => visitor.visit_bool(false),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.word() {
            Some(word) => visitor.visit_string(word),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.0 == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if let Some(word) = self.word() {
            let name = variants.iter().find(|name| name.eq_ignore_ascii_case(word.trim())).copied();
            return visitor.visit_enum(StrDeserializer::new(name.unwrap_or(&word)));
        }
        if self.0.starts_with('{') {
            return visitor.visit_enum(MapAccessDeserializer::new(Fields::of(self.0)?));
        }
        Err(Mistake::custom(format!("a value is missing, or of the wrong kind: expected {}", variants.join(", "))))
    }

    /// This is how a `RawValue` asks for its text, which only serde_json can give it.
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        serde_json::Deserializer::from_str(self.0).deserialize_newtype_struct(name, visitor).map_err(Mistake::custom)
    }

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct Items<'de>(std::iter::Enumerate<std::vec::IntoIter<&'de RawValue>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Node(item.get())).map(Some).map_err(|mistake| mistake.under(index))
    }
}

struct Fields<'de> {
    rest: indexmap::map::IntoIter<String, &'de RawValue>,
    /// The field whose key has been read.
    current: Option<(String, &'de RawValue)>,
}

impl<'de> Fields<'de> {
    fn of(text: &'de str) -> Result<Self, Mistake> {
        let fields: json::Fields<'de> = serde_json::from_str(text).map_err(Mistake::custom)?;
        Ok(Self { rest: fields.into_iter(), current: None })
    }
}

impl<'de> MapAccess<'de> for Fields<'de> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.current = self.rest.next();
        let Some((key, _)) = &self.current else { return Ok(None) };
        seed.deserialize(StrDeserializer::<Mistake>::new(key)).map(Some).map_err(|mistake| mistake.under(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let (key, value) = self.current.take().ok_or_else(|| Mistake::custom("a value was read before its key"))?;
        seed.deserialize(Node(value.get())).map_err(|mistake| mistake.under(key))
    }
}
