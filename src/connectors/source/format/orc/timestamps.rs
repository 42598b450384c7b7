//! ORC's timestamps, in any year.
//!
//! A file keeps seconds and nanoseconds apart. Before 1970, Arrow's writer makes the nanoseconds negative. The
//! library takes them as unsigned, which moves the time forward by a multiple of 2^61 nanoseconds, or 73 years.
//! So a file that may have such times is also decoded for its seconds alone, which show how far each has moved.

use std::io::Read;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal128Type, Int64Type};
use arrow_array::{Array, ArrayRef, Decimal128Array, RecordBatch, make_array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef};
use bytes::Bytes;
use orc_rust::compression::Decompressor;
use orc_rust::proto::r#type::Kind;
use orc_rust::proto::{Footer, PostScript};
use orc_rust::reader::ChunkReader;
use orc_rust::reader::metadata::{FileMetadata, read_metadata};
use orc_rust::schema::RootDataType;
use orc_rust::statistics::TypeStatistics;
use prost::Message;

use crate::connectors::source::Problem;
use crate::connectors::source::format::arrow::Meaning;
use crate::connectors::source::format::scalar::{NANOS_IN_SECOND, Zone};

/// As this type, the library gives nanoseconds since 1970 with no limit on the year.
const NANOSECONDS: DataType = DataType::Decimal128(38, 9);
/// A file counts its seconds from here.
const START_OF_2015: i128 = 1_420_070_400;

pub fn meaning(leaf: &Field) -> Meaning {
    match leaf.data_type() {
        DataType::Timestamp(_, Some(_)) => Meaning::Nanoseconds(Zone::Utc),
        DataType::Timestamp(_, None) => Meaning::Nanoseconds(Zone::Local),
        _ => Meaning::Plain,
    }
}

/// The field with [`NANOSECONDS`] for each timestamp in it.
pub fn as_decimals(field: &FieldRef) -> FieldRef {
    use DataType::*;

    let kind = match field.data_type() {
        Timestamp(..) => NANOSECONDS,
        List(item) => List(as_decimals(item)),
        Map(entry, is_sorted) => Map(as_decimals(entry), *is_sorted),
        Struct(fields) => Struct(fields.iter().map(as_decimals).collect()),
        Union(fields, mode) => Union(fields.iter().map(|(id, field)| (id, as_decimals(field))).collect(), *mode),
        _ => return Arc::clone(field),
    };
    Arc::new(Field::clone(field).with_data_type(kind))
}

/// The file's types with an integer for each timestamp, which decodes as its seconds. `None` if the statistics
/// rule out a time before 1970.
pub fn types_in_seconds(file: &impl ChunkReader, metadata: &FileMetadata) -> Result<Option<RootDataType>, Problem> {
    let (mut types, mut may_be_early) = (footer(file, metadata)?.types, false);
    for (index, kind) in types.iter_mut().enumerate() {
        if matches!(kind.kind(), Kind::Timestamp | Kind::TimestampInstant) {
            let statistics = metadata.column_file_statistics().get(index).and_then(|column| column.type_statistics());
            may_be_early |= !matches!(statistics, Some(TypeStatistics::Timestamp { min_utc: 1.., .. }));
            kind.set_kind(Kind::Long);
        }
    }
    if !may_be_early {
        return Ok(None);
    }
    // The library takes types only from a file, so this is one with no rows.
    let mut bytes = Footer { types, ..Footer::default() }.encode_to_vec();
    let end = PostScript { footer_length: Some(bytes.len() as u64), metadata_length: Some(0), ..PostScript::default() };
    bytes.extend(end.encode_to_vec());
    bytes.push(end.encoded_len() as u8);
    let empty = read_metadata(&mut Bytes::from(bytes)).map_err(Problem::malformed("ORC"))?;
    Ok(Some(empty.root_data_type().clone()))
}

/// The library has read these same bytes, so the lengths fit.
fn footer(file: &impl ChunkReader, metadata: &FileMetadata) -> Result<Footer, Problem> {
    let malformed = Problem::malformed("ORC");
    let end_length = u64::from(file.get_bytes(file.len() - 1, 1)?[0]);
    let end_start = file.len() - 1 - end_length;
    let length = PostScript::decode(file.get_bytes(end_start, end_length)?).map_err(&malformed)?.footer_length();
    let (packed, mut bytes) = (file.get_bytes(end_start - length, length)?, Vec::new());
    Decompressor::new(packed, metadata.compression(), Vec::new()).read_to_end(&mut bytes)?;
    Footer::decode(&*bytes).map_err(&malformed)
}

/// `in_seconds` has the same rows, decoded with [`types_in_seconds`].
pub fn mended(batch: &RecordBatch, in_seconds: &RecordBatch) -> Result<RecordBatch, ArrowError> {
    let columns = batch.columns().iter().zip(in_seconds.columns()).map(|(array, seconds)| mended_array(array, seconds));
    RecordBatch::try_new(batch.schema(), columns.collect::<Result<_, _>>()?)
}

fn mended_array(array: &ArrayRef, in_seconds: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    if array.data_type() == in_seconds.data_type() {
        return Ok(Arc::clone(array));
    }
    if let Some(times) = array.as_primitive_opt::<Decimal128Type>() {
        let pairs = times.iter().zip(in_seconds.as_primitive::<Int64Type>());
        let times: Decimal128Array = pairs.map(|(time, seconds)| Some(mended_time(time?, seconds?))).collect();
        return Ok(Arc::new(times.with_data_type(NANOSECONDS)));
    }
    let (data, mut children) = (array.to_data(), Vec::new());
    for (child, seconds) in data.child_data().iter().zip(in_seconds.to_data().child_data()) {
        children.push(mended_array(&make_array(child.clone()), &make_array(seconds.clone()))?.to_data());
    }
    Ok(make_array(data.into_builder().child_data(children).build()?))
}

fn mended_time(nanoseconds: i128, seconds_since_2015: i64) -> i128 {
    const STEP: i128 = 1 << 61;
    let (second, seconds) = (i128::from(NANOS_IN_SECOND), i128::from(seconds_since_2015) + START_OF_2015);
    match (nanoseconds - seconds * second + STEP / 2) / STEP {
        0 => nanoseconds,
        // The library also takes a second off, as is right for positive nanoseconds before 1970.
        steps if seconds < 0 => nanoseconds - steps * STEP + second,
        steps => nanoseconds - steps * STEP,
    }
}
