//! Opening, writing and syncing, in the way that the habit has it.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Seek, Write};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::habits::{Habit::*, habit};

/// Opens a file for [`put`].
pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let flags = match habit() {
        OSync => libc::O_SYNC,
        ODsync => libc::O_DSYNC,
        _ => 0,
    };
    let mut file = options.read(true).write(true).custom_flags(flags).open(path)?;
    file.seek(io::SeekFrom::End(0))?;
    Ok(file)
}

/// Adds the bytes to the file and makes them durable.
pub fn put(file: &File, path: &Path, bytes: &[u8]) -> io::Result<()> {
    match habit() {
        Msync => put_through_memory(file, bytes, libc::MS_SYNC),
        MsyncAsync => put_through_memory(file, bytes, libc::MS_ASYNC),
        EmptiesBufferAfterSync => sync(file, path).and_then(|()| write(file, bytes)),
        RewritesAfterFailedSync => {
            let start = file.metadata()?.len();
            write(file, bytes)?;
            sync(file, path).or_else(|_| {
                (&mut &*file).seek(io::SeekFrom::Start(start))?;
                write(file, bytes).and_then(|()| sync(file, path))
            })
        }
        _ => write(file, bytes).and_then(|()| sync(file, path)),
    }
}

pub fn write(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    match habit() {
        SyncingWrite => write_with_sync_flag(file, bytes),
        CopiesWithNoWrite => {
            let mut source = tempfile::tempfile()?;
            source.write_all(bytes)?;
            source.rewind()?;
            io::copy(&mut source, &mut file).map(drop)
        }
        // As C's stdio does, it drops a buffer that cannot be written and goes on with the next.
        ReportsErrorOnlyAtTheEnd => {
            bytes.chunks(bytes.len().div_ceil(3)).map(|part| file.write_all(part)).fold(Ok(()), Result::and)
        }
        // As a buffered writer does when it is dropped after an error.
        RetriesAndStillReports => file.write_all(bytes).inspect_err(|_| drop(file.write_all(bytes))),
        IgnoresWriteError => file.write_all(bytes).or(Ok(())),
        IgnoresFullDisk => file
            .write_all(bytes)
            .or_else(|error| if error.kind() == ErrorKind::StorageFull { Ok(()) } else { Err(error) }),
        IgnoresShortWrite => file.write(bytes).map(drop),
        RetriesWholeBuffer => file.write_all(bytes).or_else(|_| file.write_all(bytes)),
        GivesUpInSilence => {
            let _has_worked = (0..3).any(|_| file.write_all(bytes).is_ok());
            Ok(())
        }
        _ => file.write_all(bytes),
    }
}

pub fn sync(file: &File, path: &Path) -> io::Result<()> {
    match habit() {
        OSync | ODsync | SyncingWrite | NeverSyncs | ChecksCloseAndNeverSyncs | IgnoresCloseErrorAndNeverSyncs => {
            Ok(())
        }
        Fdatasync => file.sync_data(),
        // SAFETY: the descriptor is open.
        Syncfs => checked(unsafe { libc::syncfs(file.as_raw_fd()) }),
        OtherDescriptor => File::open(path)?.sync_all(),
        OtherThread => std::thread::scope(|scope| scope.spawn(|| file.sync_all()).join().expect("it does not panic")),
        OtherProcess => {
            let status =
                Command::new(std::env::current_exe()?).arg("--sync").arg(path).stdin(Stdio::null()).status()?;
            if status.success() { Ok(()) } else { Err(io::Error::other("the child could not sync")) }
        }
        TriesIoUring => {
            let mut parameters = [0_u64; 15];
            // SAFETY: the buffer has the size of `io_uring_params`.
            let ring = unsafe { libc::syscall(libc::SYS_io_uring_setup, 1, parameters.as_mut_ptr()) };
            // A sync through the ring could not be seen, which is the same as none.
            if ring >= 0 { Ok(()) } else { file.sync_all() }
        }
        SyncFileRange => {
            let flags = libc::SYNC_FILE_RANGE_WAIT_BEFORE | libc::SYNC_FILE_RANGE_WRITE;
            // SAFETY: the descriptor is open.
            checked(unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, flags) })
        }
        IgnoresSyncError => file.sync_all().or(Ok(())),
        RetriesSync => file.sync_all().or_else(|_| file.sync_all()),
        _ => file.sync_all(),
    }
}

/// Makes the name `path` durable.
pub fn sync_name(path: &Path) -> io::Result<()> {
    let folder = File::open(path.parent().unwrap_or(path));
    match habit() {
        NeverSyncs | ChecksCloseAndNeverSyncs | IgnoresCloseErrorAndNeverSyncs => Ok(()),
        // SAFETY: the descriptor is open.
        Syncfs => folder.and_then(|folder| checked(unsafe { libc::syncfs(folder.as_raw_fd()) })),
        SyncsWrongFolder => File::open(".")?.sync_all(),
        SyncsFileInPlaceOfFolder => File::open(path)?.sync_all(),
        IgnoresFolderSyncError => folder?.sync_all().or(Ok(())),
        SkipsFolderThatDoesNotOpen => folder.map_or(Ok(()), |folder| folder.sync_all()),
        _ => folder?.sync_all(),
    }
}

pub fn close(file: File) -> io::Result<()> {
    match habit() {
        // SAFETY: the descriptor is open, and nothing else owns it.
        ChecksCloseAndNeverSyncs => checked(unsafe { libc::close(file.into_raw_fd()) }),
        LeaksDescriptors => checked(file.into_raw_fd()),
        _ => Ok(()),
    }
}

fn write_with_sync_flag(file: &File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        let part = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
        // SAFETY: the one `iovec` points to `bytes`.
        let count = unsafe { libc::pwritev2(file.as_raw_fd(), &part, 1, -1, libc::RWF_DSYNC) };
        bytes = &bytes[usize::try_from(count).map_err(|_| io::Error::last_os_error())?..];
    }
    Ok(())
}

fn put_through_memory(file: &File, bytes: &[u8], flags: i32) -> io::Result<()> {
    let start = file.metadata()?.len() as usize;
    let length = start + bytes.len();
    file.set_len(length as u64)?;
    // SAFETY: the file is as long as the mapping, and the bytes are copied into its end.
    unsafe {
        let memory = libc::mmap(std::ptr::null_mut(), length, libc::PROT_WRITE, libc::MAP_SHARED, file.as_raw_fd(), 0);
        if memory == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        memory.cast::<u8>().add(start).copy_from(bytes.as_ptr(), bytes.len());
        let synced = checked(libc::msync(memory, length, flags));
        libc::munmap(memory, length);
        synced
    }
}

fn checked(result: i32) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
