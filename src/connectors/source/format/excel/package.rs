//! The zip file that a workbook is.

use std::io::{self, Read, Seek};

use crate::connectors::source::Problem;
use crate::connectors::source::format::job::Job;
use crate::connectors::source::signature::Signature;

/// More than the part that lists a workbook's sheets ever has.
const LIST_BYTES: u64 = 16 << 20;

/// Unpacks every part once: the sizes that a zip file states may be false, and calamine may stop short of a part's
/// checksum. Says whether the workbook asks to have its formulas calculated when it is opened.
pub fn check(file: &mut (impl Read + Seek), job: &Job<'_>) -> Result<bool, Problem> {
    let limit = job.options.file_limit();
    if file.seek(io::SeekFrom::End(0))? > limit {
        return Err(Problem::past_object_limit("the file", limit));
    }
    let mut archive = zip::ZipArchive::new(&mut *file).map_err(Problem::malformed("Excel"))?;
    let (mut total, mut is_office_file, mut list) = (0_u64, false, Vec::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(Problem::malformed("Excel"))?;
        let name = part.name_raw().to_ascii_lowercase();
        if name.ends_with(b"workbook.bin") {
            return Err(Problem::Foreign { found: "a binary .xlsb workbook", advice: "save it as .xlsx" });
        }
        is_office_file |= name.ends_with(b".rels");
        job.check_decoded("the unpacked workbook", total.saturating_add(part.size()))?;
        let mut part = part.take((job.options.decoded_limit() - total).saturating_add(1));
        if name.ends_with(b"workbook.xml") {
            total += part.by_ref().take(LIST_BYTES).read_to_end(&mut list).map_err(Problem::malformed("Excel"))? as u64;
        }
        total += io::copy(&mut part, &mut io::sink()).map_err(Problem::malformed("Excel"))?;
        job.check_decoded("the unpacked workbook", total)?;
    }
    if !is_office_file {
        return Err(Signature::Zip.problem());
    }
    file.rewind()?;
    Ok(memchr::memmem::find(&list, b"fullCalcOnLoad=\"1\"").is_some())
}
