use std::sync::Arc;

use arrow_schema::{DataType, Schema, TimeUnit};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::Type;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::ChunkReader;

use super::{Job, Seekable, arrow};
use crate::connectors::source::{Problem, SourceError, weight};

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), SourceError> {
    match file {
        Seekable::File(file) => read_from(file, job),
        Seekable::Memory(bytes) => read_from(bytes, job),
    }
}

fn read_from(file: impl ChunkReader + 'static, job: &mut Job<'_>) -> Result<(), SourceError> {
    let malformed = Problem::malformed("Parquet");
    let metadata = ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()).and_then(with_int96_in_microseconds);
    let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata.map_err(&malformed)?);
    let columns = arrow::projected(builder.schema().fields(), &job.options.parquet)?;
    let (mask, rows) =
        (ProjectionMask::roots(builder.parquet_schema(), columns), builder.metadata().file_metadata().num_rows());
    let heaviest = builder.metadata().row_groups().iter().map(|group| row_weight(group, &mask)).max();
    let rows_at_once = arrow::rows_at_once(heaviest.unwrap_or(0), job);
    let batches = builder.with_projection(mask).with_batch_size(rows_at_once).build().map_err(&malformed)?;
    arrow::send_all(batches, rows_at_once, "Parquet", job)?;
    arrow::check_count(rows.unsigned_abs(), "Parquet", job)
}

/// The weight of the group's average row.
fn row_weight(group: &RowGroupMetaData, mask: &ProjectionMask) -> usize {
    let size = |number: i64| usize::try_from(number).unwrap_or(0);
    let columns = group.columns().iter().enumerate().filter(|(index, _)| mask.leaf_included(*index));
    let weights = columns.map(|(_, column)| {
        let text_bytes = column.unencoded_byte_array_data_bytes().unwrap_or(column.uncompressed_size());
        weight::of(size(text_bytes), size(column.num_values()))
    });
    weights.fold(0, usize::saturating_add) / size(group.num_rows()).max(1)
}

/// Spark's timestamps are read as nanoseconds by default, which wrap around outside the years 1677 to 2262.
fn with_int96_in_microseconds(found: ArrowReaderMetadata) -> parquet::errors::Result<ArrowReaderMetadata> {
    let roots = found.parquet_schema().root_schema().get_fields();
    let is_int96 = |index: usize| roots[index].is_primitive() && roots[index].get_physical_type() == Type::INT96;
    let keys = found.metadata().file_metadata().key_value_metadata().into_iter().flatten();
    let states_units = keys.into_iter().any(|entry| entry.key == parquet::arrow::ARROW_SCHEMA_META_KEY);
    if states_units || !(0..roots.len()).any(is_int96) {
        return Ok(found);
    }
    let fields = found.schema().fields().iter().enumerate().map(|(index, field)| match (**field).clone() {
        field if is_int96(index) => field.with_data_type(DataType::Timestamp(TimeUnit::Microsecond, None)),
        field => field,
    });
    let options = ArrowReaderOptions::new().with_schema(Arc::new(Schema::new(fields.collect::<Vec<_>>())));
    ArrowReaderMetadata::try_new(Arc::clone(found.metadata()), options)
}
