//! Parquet's types, where the library's own reading of them would change a value.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ProjectionMask, parquet_to_arrow_schema_by_columns};
use parquet::basic::{ConvertedType, LogicalType, Type as Physical};
use parquet::errors::Result;
use parquet::file::metadata::{FileMetaData, ParquetMetaData};
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor, Type, TypePtr};

use crate::connectors::source::format::arrow::{Meaning, leaves};
use crate::connectors::source::format::scalar::{Unreadable, Zone};

/// Refuses a VARIANT, of which the library gives only the encoded parts.
pub fn check_readable(kind: &Type) -> Result<(), Unreadable> {
    let result = match kind.get_basic_info().logical_type_ref() {
        Some(LogicalType::Variant { .. }) => {
            Err(Unreadable::new("the type VARIANT is not read; set `parquet.columns` to leave it out"))
        }
        _ if kind.is_group() => kind.get_fields().iter().try_for_each(|field| check_readable(field)),
        _ => Ok(()),
    };
    result.map_err(|cause| cause.inside(kind.name()))
}

/// Refuses Polars' integers of 128 bits. Only its Arrow schema tells them from bytes, and the library panics at that.
pub fn check_arrow_schema(file: &FileMetaData) -> Result<(), Unreadable> {
    let entry = file.key_value_metadata().into_iter().flatten().find(|entry| entry.key == ARROW_SCHEMA_META_KEY);
    let bytes = entry.and_then(|entry| BASE64_STANDARD.decode(entry.value.as_ref()?).ok()).unwrap_or_default();
    // A marker and a length stand before the message. The library reports a schema that is not sound.
    let message = bytes.get(8..).and_then(|message| arrow_ipc::root_as_message(message).ok());
    let fields = message.and_then(|message| message.header_as_schema()?.fields());
    fields.into_iter().flatten().try_for_each(check_width)
}

fn check_width(field: arrow_ipc::Field<'_>) -> Result<(), Unreadable> {
    let result = match field.type_as_int() {
        Some(integer) if integer.bitWidth() > 64 => {
            Err(Unreadable::new("integers of 128 bits are not read; write them as decimals or text"))
        }
        _ => field.children().into_iter().flatten().try_for_each(check_width),
    };
    result.map_err(|cause| cause.inside(field.name().unwrap_or_default()))
}

/// The footer with the row groups' own count of rows, and with INT96 and INTERVAL as plain bytes. The library
/// would read no row if the count is 0, wrap the year 9999 around, and drop an interval's months.
pub fn for_library(footer: ParquetMetaData) -> Result<ParquetMetaData> {
    let file = footer.file_metadata();
    let rows = footer.row_groups().iter().map(|group| group.num_rows()).fold(0, i64::saturating_add);
    let schema = SchemaDescriptor::new(with_plain_bytes(&file.schema_descr().root_schema_ptr())?);
    let (writer, keys) = (file.created_by().map(String::from), file.key_value_metadata().cloned());
    let file = FileMetaData::new(file.version(), rows, writer, keys, Arc::new(schema), None);
    Ok(ParquetMetaData::new(file, footer.into_builder().take_row_groups()))
}

fn with_plain_bytes(kind: &TypePtr) -> Result<TypePtr> {
    Ok(match &**kind {
        Type::GroupType { basic_info, fields } => {
            let fields = fields.iter().map(with_plain_bytes).collect::<Result<_>>()?;
            Arc::new(Type::GroupType { basic_info: basic_info.clone(), fields })
        }
        Type::PrimitiveType { basic_info, physical_type, type_length, .. }
            if *physical_type == Physical::INT96
                || basic_info.converted_type() == ConvertedType::INTERVAL && *type_length == 12 =>
        {
            let bytes = Type::primitive_type_builder(kind.name(), Physical::FIXED_LEN_BYTE_ARRAY).with_length(12);
            Arc::new(bytes.with_repetition(basic_info.repetition()).build()?)
        }
        Type::PrimitiveType { .. } => Arc::clone(kind),
    })
}

/// The fields that `mask` chooses of the `stated` schema, and the meaning of each of their leaves.
pub fn chosen_fields(
    stated: &SchemaDescriptor,
    file: &FileMetaData,
    mask: &ProjectionMask,
) -> Result<(Fields, Vec<Meaning>)> {
    let fields = parquet_to_arrow_schema_by_columns(stated, mask.clone(), file.key_value_metadata())?.fields;
    let columns = stated.columns().iter().enumerate().filter(|(index, _)| mask.leaf_included(*index));
    let meanings = columns.zip(fields.iter().flat_map(|field| leaves(field)));
    let meanings = meanings.map(|((_, column), field)| meaning(column, field)).collect();
    Ok((fields, meanings))
}

/// `field` has what the writer's Arrow schema adds, if the file has one.
fn meaning(column: &ColumnDescriptor, field: &Field) -> Meaning {
    if column.physical_type() == Physical::INT96 {
        let has_zone = matches!(field.data_type(), DataType::Timestamp(_, Some(_)));
        return Meaning::Int96(if has_zone { Zone::Utc } else { Zone::Local });
    }
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(LogicalType::Uuid), _) => Meaning::Uuid,
        (Some(LogicalType::Enum), _) | (_, ConvertedType::ENUM) => Meaning::Text,
        (_, ConvertedType::INTERVAL) => Meaning::Interval,
        _ if field.extension_type_name() == Some("arrow.uuid") => Meaning::Uuid,
        _ if field.extension_type_name() == Some("arrow.bool8") => Meaning::Flag,
        _ => Meaning::Plain,
    }
}
