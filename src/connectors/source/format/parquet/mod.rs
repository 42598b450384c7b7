//! Parquet files.

mod schema;

use std::sync::Arc;

use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::file::metadata::{ParquetMetaDataReader, RowGroupMetaData};
use parquet::file::reader::ChunkReader;

use super::arrow::{Column, Pages, projected};
use super::job::{Job, Seekable};
use crate::connectors::source::{Problem, weight};

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), Problem> {
    match file {
        Seekable::File(file) => read_from(file, job),
        Seekable::Memory(bytes) => read_from(bytes, job),
    }
}

fn read_from(file: impl ChunkReader + 'static, job: &mut Job<'_>) -> Result<(), Problem> {
    let malformed = Problem::malformed("Parquet");
    let footer = ParquetMetaDataReader::new().parse_and_finish(&file).map_err(&malformed)?;
    let (stated_rows, stated_schema) = (footer.file_metadata().num_rows(), footer.file_metadata().schema_descr_ptr());
    let roots = stated_schema.root_schema().get_fields();
    let chosen = projected(&roots.iter().map(|root| root.name()).collect::<Vec<_>>(), &job.options.parquet)?;
    chosen.iter().try_for_each(|index| schema::check_readable(&roots[*index]))?;
    schema::check_arrow_schema(footer.file_metadata())?;
    let mask = ProjectionMask::roots(&stated_schema, chosen);

    let footer = Arc::new(schema::for_library(footer).map_err(&malformed)?);
    let heaviest = footer.row_groups().iter().map(|group| row_weight(group, &mask)).max().unwrap_or(0);
    let metadata = ArrowReaderMetadata::try_new(Arc::clone(&footer), ArrowReaderOptions::new()).map_err(&malformed)?;
    let (fields, meanings) =
        schema::chosen_fields(&stated_schema, footer.file_metadata(), &mask).map_err(&malformed)?;
    let mut pages = Pages::new(Column::of_fields(&fields, &mut meanings.into_iter(), job.name)?, heaviest, job);
    let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata);
    for batch in builder.with_projection(mask).with_batch_size(pages.rows_at_once).build().map_err(&malformed)? {
        pages.push(batch.map_err(Problem::malformed("Parquet"))?)?;
    }
    pages.finish(stated_rows.unsigned_abs(), "Parquet")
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
