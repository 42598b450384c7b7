//! Arrow batches, which the ORC and Parquet libraries give, as records.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type, Int64Type, UInt64Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_cast::cast;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{ArrowError, DataType, Fields};
use serde_json::{Map, Value};

use super::{Job, Projection, scalar};
use crate::connectors::source::batch::{Batch, Shape};
use crate::connectors::source::{Problem, SourceError, weight};

/// A library's batches are at most this large, whatever the page size.
const MAX_ROWS: usize = 1 << 16;

impl Batch for Vec<RecordBatch> {
    fn count(&self) -> usize {
        self.iter().map(RecordBatch::num_rows).sum()
    }

    fn weight(&self) -> usize {
        self.iter().flat_map(RecordBatch::columns).map(weight_of).sum()
    }

    fn into_values(self: Box<Self>) -> Result<Vec<Value>, SourceError> {
        let mut records = Vec::with_capacity(self.count());
        for batch in *self {
            records.extend(objects(batch.schema_ref().fields(), batch.columns(), batch.num_rows())?);
        }
        Ok(records)
    }
}

fn weight_of(column: &ArrayRef) -> usize {
    let (mut unvisited, mut total) = (vec![column.to_data()], 0);
    while let Some(data) = unvisited.pop() {
        total += weight::of(data.buffers().iter().map(|buffer| buffer.len()).sum(), data.len());
        unvisited.extend_from_slice(data.child_data());
    }
    total
}

/// How many rows to ask the library for, given the weight of a row by the file's own statistics.
pub fn rows_at_once(row_weight: usize, job: &Job<'_>) -> usize {
    job.batch_size().min(MAX_ROWS).min(weight::FULL_PAGE / row_weight.max(1)).max(1)
}

pub fn send_all(
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>>,
    rows_at_once: usize,
    format: &'static str,
    job: &mut Job<'_>,
) -> Result<(), SourceError> {
    let (mut page, mut page_weight) = (Vec::new(), 0);
    for batch in batches {
        let batch = batch.map_err(Problem::malformed(format))?;
        let batch_weight: usize = batch.columns().iter().map(weight_of).sum();
        page.push(batch);
        page_weight += batch_weight;
        // The page ends unless another batch would fit.
        if page.count() + rows_at_once > job.batch_size() || job.is_page_full(page.count(), page_weight + batch_weight)
        {
            page_weight = 0;
            job.send(std::mem::take(&mut page))?;
        }
    }
    Ok(job.send(page)?)
}

/// Holds what was read against the count in the file's footer. Some writers leave that at 0.
pub fn check_count(rows: u64, format: &'static str, job: &Job<'_>) -> Result<(), SourceError> {
    if rows == 0 || rows == job.sent {
        return Ok(());
    }
    Err(Problem::malformed(format)(format!("it should have {rows} rows, and has {}", job.sent)).into())
}

/// The indexes of the columns to read.
pub fn projected(fields: &Fields, projection: &Projection) -> Result<Vec<usize>, Problem> {
    let Some(wanted) = &projection.columns else { return Ok((0..fields.len()).collect()) };
    let known = || fields.iter().map(|field| field.name().clone()).collect();
    let missing = |name: &String| Problem::NoSuch { kind: "column", name: name.clone(), known: known() };
    wanted.iter().map(|name| Ok(fields.find(name).ok_or_else(|| missing(name))?.0)).collect()
}

impl From<ArrowError> for Problem {
    fn from(error: ArrowError) -> Self {
        Self::malformed("data")(error)
    }
}

fn objects(fields: &Fields, columns: &[ArrayRef], count: usize) -> Result<Vec<Value>, Problem> {
    let shape = Shape::new(fields.iter().map(|field| field.name().as_str()))?;
    let mut columns =
        columns.iter().map(|column| Ok(values(column)?.into_iter())).collect::<Result<Vec<_>, Problem>>()?;
    Ok((0..count).map(|_| shape.record(columns.iter_mut().map(|column| column.next().unwrap_or_default()))).collect())
}

fn values(array: &dyn Array) -> Result<Vec<Value>, Problem> {
    use DataType::*;

    fn each<T>(items: impl IntoIterator<Item = Option<T>>, value: impl Fn(T) -> Value) -> Vec<Value> {
        items.into_iter().map(|item| item.map_or(Value::Null, &value)).collect()
    }
    let via = |kind: &DataType| values(&cast(array, kind)?);
    let with_nulls = |all: Vec<Value>| {
        all.into_iter().enumerate().map(|(row, value)| if array.is_null(row) { Value::Null } else { value }).collect()
    };
    Ok(match array.data_type() {
        Null => vec![Value::Null; array.len()],
        Boolean => each(array.as_boolean(), Value::from),
        Int64 => each(array.as_primitive::<Int64Type>(), Value::from),
        UInt64 => each(array.as_primitive::<UInt64Type>(), Value::from),
        Float64 => each(array.as_primitive::<Float64Type>(), scalar::double),
        Float32 => each(array.as_primitive::<Float32Type>(), scalar::single),
        Utf8 => each(array.as_string::<i32>(), Value::from),
        LargeBinary => each(array.as_binary::<i64>(), scalar::binary),
        Int8 | Int16 | Int32 | UInt8 | UInt16 | UInt32 => via(&Int64)?,
        Float16 => via(&Float32)?,
        Binary | BinaryView | FixedSizeBinary(_) => via(&LargeBinary)?,
        Date64 => via(&Date32)?,
        Dictionary(_, kind) => via(kind)?,
        // The same instant, with no need of a time zone database.
        Timestamp(unit, Some(zone)) if &**zone != "+00:00" => via(&Timestamp(*unit, Some("+00:00".into())))?,
        LargeList(item) | FixedSizeList(item, _) | ListView(item) | LargeListView(item) => via(&List(item.clone()))?,
        List(_) => {
            let lists = array.as_list::<i32>();
            with_nulls(groups(lists.value_offsets(), values(lists.values())?).map(Value::from).collect())
        }
        Struct(fields) => with_nulls(objects(fields, array.as_struct().columns(), array.len())?),
        Map(..) => {
            let maps = array.as_map();
            let entries = values(maps.keys())?.into_iter().zip(values(maps.values())?).collect();
            with_nulls(groups(maps.value_offsets(), entries).map(object).collect::<Result<_, _>>()?)
        }
        // Decimals keep their scale, and times are ISO 8601.
        _ => {
            let texts = ArrayFormatter::try_new(array, &FormatOptions::new().with_display_error(false))?;
            let text = |row| Ok::<_, ArrowError>(texts.value(row).try_to_string()?.into());
            with_nulls((0..array.len()).map(text).collect::<Result<_, _>>()?)
        }
    })
}

fn groups<T>(offsets: &[i32], items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter().skip(offsets[0] as usize);
    offsets.windows(2).map(move |ends| items.by_ref().take((ends[1] - ends[0]) as usize).collect())
}

fn object(entries: Vec<(Value, Value)>) -> Result<Value, Problem> {
    let mut fields = Map::new();
    for (key, value) in entries {
        let key = key.as_str().map_or_else(|| key.to_string(), String::from);
        if fields.insert(key.clone(), value).is_some() {
            return Err(Problem::RepeatedName(key));
        }
    }
    Ok(fields.into())
}
