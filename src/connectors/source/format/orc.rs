use orc_rust::ArrowReaderBuilder;
use orc_rust::projection::ProjectionMask;
use orc_rust::reader::ChunkReader;

use super::{Job, Seekable, arrow};
use crate::connectors::source::{Problem, SourceError};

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
    arrow::send_all(builder.with_projection(mask).with_batch_size(arrow::rows_at_once(job)).build(), "ORC", job)?;
    arrow::check_count(rows, "ORC", job)
}
