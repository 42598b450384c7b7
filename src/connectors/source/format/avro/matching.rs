//! Which of a reader's types may take a writer's value, by Avro's rules of schema resolution.

use apache_avro::Schema;
use apache_avro::schema::{InnerDecimalSchema, RecordField, RecordSchema, SchemaKind, UuidSchema};

use super::schema::name_of;

/// The writer's field that the reader's `field` stands for, by its name or else by an alias.
pub fn field_index(writer: &RecordSchema, field: &RecordField) -> Option<usize> {
    let index_of = |name: &str| {
        writer.lookup.get(name).copied().or_else(|| writer.fields.iter().position(|field| name_of(field) == name))
    };
    index_of(name_of(field)).or_else(|| field.aliases.iter().find_map(|alias| index_of(alias)))
}

/// Of a union's `variants`, the one for the writer's own type, or else the first that [`fits`].
pub fn variant<'a>(writer: &Schema, variants: impl Iterator<Item = &'a Schema> + Clone) -> Option<&'a Schema> {
    let is_same =
        |reader: &&Schema| SchemaKind::from(writer) == SchemaKind::from(*reader) && is_namesake(writer, reader);
    let mut fitting = variants.filter(|reader| fits(writer, reader));
    fitting.clone().find(is_same).or_else(|| fitting.next())
}

/// Neither is a union or a reference. What they hold is not looked at.
pub fn fits(writer: &Schema, reader: &Schema) -> bool {
    use SchemaKind::*;

    if is_logical(writer) && is_logical(reader) {
        return family(writer) == family(reader);
    }
    match (stored_as(writer), stored_as(reader)) {
        (Int, Long | Float | Double) | (Long, Float | Double) | (Float, Double) => true,
        (String, Bytes) | (Bytes, String) => true,
        (writer, reader) => writer == reader,
    }
}

pub fn is_logical(schema: &Schema) -> bool {
    stored_as(schema) != SchemaKind::from(schema)
}

fn is_namesake(writer: &Schema, reader: &Schema) -> bool {
    let (Some(name), Some(own)) = (writer.name(), reader.name()) else { return true };
    own.name() == name.name() || reader.aliases().into_iter().flatten().any(|alias| alias.name() == name.name())
}

fn stored_as(schema: &Schema) -> SchemaKind {
    match schema {
        Schema::Date | Schema::TimeMillis => SchemaKind::Int,
        Schema::TimeMicros
        | Schema::TimestampMillis
        | Schema::TimestampMicros
        | Schema::TimestampNanos
        | Schema::LocalTimestampMillis
        | Schema::LocalTimestampMicros
        | Schema::LocalTimestampNanos => SchemaKind::Long,
        Schema::Decimal(decimal) if matches!(decimal.inner, InnerDecimalSchema::Bytes) => SchemaKind::Bytes,
        Schema::BigDecimal | Schema::Uuid(UuidSchema::Bytes) => SchemaKind::Bytes,
        Schema::Decimal(_) | Schema::Duration(_) | Schema::Uuid(UuidSchema::Fixed(_)) => SchemaKind::Fixed,
        plain => plain.into(),
    }
}

/// Logical types that differ only in their unit are one family.
fn family(schema: &Schema) -> SchemaKind {
    match schema {
        Schema::TimeMillis => SchemaKind::TimeMicros,
        Schema::TimestampMillis | Schema::TimestampNanos => SchemaKind::TimestampMicros,
        Schema::LocalTimestampMillis | Schema::LocalTimestampNanos => SchemaKind::LocalTimestampMicros,
        other => other.into(),
    }
}
