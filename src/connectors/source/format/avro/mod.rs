//! Avro object container files.

mod container;
mod matching;
mod schema;
mod text;

use apache_avro::Schema;
use apache_avro::reader::datum::GenericDatumReader;
use apache_avro::schema::ResolvedSchema;

use self::container::Container;
use self::text::Resolver;
use super::job::Job;
use super::json::Lines;
use crate::connectors::source::Problem;
use crate::connectors::source::input::Bytes;

pub fn read(bytes: Bytes, job: &mut Job<'_>) -> Result<(), Problem> {
    let malformed = Problem::malformed("Avro");
    let mut file = Container::open(bytes)?;
    let writer = schema::of_file(&file.schema)?;
    let given = job.options.avro.schema.as_ref().map(schema::given).transpose()?;
    let reader = given.as_ref().unwrap_or(&writer);
    let of_writer = ResolvedSchema::new(&writer).map_err(&malformed)?;
    let of_reader = ResolvedSchema::new(reader).map_err(&malformed)?;
    let resolver = Resolver { writer_names: of_writer.get_names(), reader_names: of_reader.get_names() };
    // The library's own use of a reader schema would narrow a number, or misplace a decimal point.
    let decoder = GenericDatumReader::builder(&writer).build().map_err(&malformed)?;
    let mut lines = Lines::default();
    while let Some(block) = file.next_block()? {
        let mut rest = block.bytes.as_slice();
        for _ in 0..block.count {
            let record = decoder.read_value(&mut rest).map_err(&malformed)?;
            resolver.write(&mut lines.text, record, &writer, reader)?;
            job.check_decoded("a page of its records", lines.text.len() as u64)?;
            lines.end_record(None, job)?;
        }
        if !rest.is_empty() {
            return Err(Problem::malformed("Avro")("a block holds more than its count of records"));
        }
    }
    job.send(lines)?;
    let Schema::Record(record) = reader else { return Ok(()) };
    job.end_table(record.fields.iter().map(|field| schema::name_of(field).to_owned()).collect())
}
