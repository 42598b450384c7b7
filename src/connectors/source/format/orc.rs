use orc_rust::ArrowReaderBuilder;
use orc_rust::projection::ProjectionMask;
use orc_rust::reader::ChunkReader;
use orc_rust::reader::metadata::FileMetadata;
use orc_rust::statistics::TypeStatistics;

use super::{Job, Seekable, arrow};
use crate::connectors::source::{Problem, SourceError, weight};

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), SourceError> {
    match file {
        Seekable::File(file) => read_from(file, job),
        Seekable::Memory(bytes) => read_from(bytes, job),
    }
}

fn read_from(file: impl ChunkReader, job: &mut Job<'_>) -> Result<(), SourceError> {
    let builder = ArrowReaderBuilder::try_new(file).map_err(Problem::malformed("ORC"))?;
    let (schema, rows) = (builder.schema(), builder.file_metadata().number_of_rows());
    let columns = arrow::projected(schema.fields(), &job.options.orc)?;
    let names: Vec<_> = columns.into_iter().map(|index| schema.field(index).name()).collect();
    let mask = ProjectionMask::named_roots(builder.file_metadata().root_data_type(), &names);
    let rows_at_once = arrow::rows_at_once(row_weight(builder.file_metadata()), job);
    arrow::send_all(builder.with_projection(mask).with_batch_size(rows_at_once).build(), rows_at_once, "ORC", job)?;
    arrow::check_count(rows, "ORC", job)
}

/// The weight of the file's average row.
fn row_weight(file: &FileMetadata) -> usize {
    let weights = file.column_file_statistics().iter().map(|column| {
        let text_bytes = match column.type_statistics() {
            Some(TypeStatistics::String { sum, .. } | TypeStatistics::Binary { sum }) => sum.unsigned_abs(),
            _ => 0,
        };
        weight::of(text_bytes as usize, column.number_of_values().max(file.number_of_rows()) as usize)
    });
    weights.fold(0, usize::saturating_add) / (file.number_of_rows() as usize).max(1)
}
