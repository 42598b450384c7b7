//! ORC files.

mod timestamps;

use std::collections::HashMap;
use std::sync::Arc;

use arrow_schema::{Fields, Schema};
use orc_rust::array_decoder::NaiveStripeDecoder;
use orc_rust::projection::ProjectionMask;
use orc_rust::reader::ChunkReader;
use orc_rust::reader::metadata::{FileMetadata, read_metadata};
use orc_rust::schema::RootDataType;
use orc_rust::statistics::TypeStatistics;
use orc_rust::stripe::Stripe;

use super::arrow::{Column, Pages, leaves, projected};
use super::job::{Job, Seekable};
use crate::connectors::source::{Problem, weight};

pub fn read(file: Seekable, job: &mut Job<'_>) -> Result<(), Problem> {
    match file {
        Seekable::File(file) => read_from(file, job),
        Seekable::Memory(bytes) => read_from(bytes, job),
    }
}

fn read_from(mut file: impl ChunkReader, job: &mut Job<'_>) -> Result<(), Problem> {
    let malformed = Problem::malformed("ORC");
    let footer = read_metadata(&mut file).map_err(&malformed)?;
    let names: Vec<_> = footer.root_data_type().children().iter().map(|column| column.name()).collect();
    let chosen: Vec<_> = projected(&names, &job.options.orc)?.into_iter().map(|index| names[index]).collect();
    let mask = ProjectionMask::named_roots(footer.root_data_type(), &chosen);
    let types = footer.root_data_type().project(&mask);
    let types_in_seconds = timestamps::types_in_seconds(&file, &footer)?.map(|types| types.project(&mask));

    let fields = fields_of(&types);
    let mut meanings = fields.iter().flat_map(|field| leaves(field)).map(timestamps::meaning);
    let mut pages = Pages::new(Column::of_fields(&fields, &mut meanings, job.name)?, row_weight(&footer), job);
    let rows_at_once = pages.rows_at_once;
    for stripe in footer.stripe_metadatas() {
        let mut batches = |types: &RootDataType| {
            let schema = Schema::new(fields_of(types).iter().map(timestamps::as_decimals).collect::<Fields>());
            NaiveStripeDecoder::new(Stripe::new(&mut file, &footer, types, stripe)?, Arc::new(schema), rows_at_once)
        };
        let mut in_seconds = types_in_seconds.as_ref().map(&mut batches).transpose().map_err(&malformed)?;
        for batch in batches(&types).map_err(&malformed)? {
            let mut batch = batch.map_err(&malformed)?;
            if let Some(seconds) = in_seconds.as_mut().and_then(Iterator::next) {
                batch = timestamps::mended(&batch, &seconds.map_err(&malformed)?).map_err(Problem::malformed("ORC"))?;
            }
            pages.push(batch)?;
        }
    }
    pages.finish(footer.number_of_rows(), "ORC")
}

fn fields_of(types: &RootDataType) -> Fields {
    types.create_arrow_schema(&HashMap::new()).fields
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
