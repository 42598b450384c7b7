//! The file calls that only Unix has.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

/// For a file that only its owner may read.
pub fn private() -> OpenOptions {
    OpenOptions::new().mode(0o600).clone()
}

pub fn refuse_links(options: &mut OpenOptions) -> &mut OpenOptions {
    options.custom_flags(libc::O_NOFOLLOW)
}

pub fn copy_owner(model: &Metadata, file: &File) {
    // Only root may give a file away, and only a member may give it to a group.
    let _ = fchown(file, None, Some(model.gid()));
    let _ = fchown(file, Some(model.uid()), None);
}

/// Lets those who may read `model` read the private `file` too. It stays private if it cannot have the same group.
pub fn share_like(model: &Metadata, file: &File) {
    copy_owner(model, file);
    if file.metadata().is_ok_and(|own| own.gid() == model.gid()) {
        let _stays_private = file.set_permissions(Permissions::from_mode(0o600 | (model.mode() & 0o044)));
    }
}

pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let (held, named) = (file.metadata()?, fs::metadata(path)?);
    Ok((named.dev(), named.ino()) == (held.dev(), held.ino()))
}

pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}
