//! The nearest that other systems have to `unix.rs`. There, new files take their folder's permissions.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use same_file::Handle;

pub fn private() -> OpenOptions {
    OpenOptions::new()
}

pub fn refuse_links(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}

pub fn copy_owner(_: &Metadata, _: &File) {}

pub fn share_like(_: &Metadata, _: &File) {}

pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}

pub fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}
