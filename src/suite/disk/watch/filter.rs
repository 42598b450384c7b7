//! Puts a seccomp filter on a child just before its `exec`, and brings the filter's listener back to the runner.

use std::io;
use std::mem::offset_of;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{c_long, sock_filter};

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`. Programs for other architectures number their calls differently.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

/// The child will stop at each of these calls. Give the socket to [`receive_listener`] on another thread before the
/// child is started, since it may stop before its `exec`.
pub fn install_on(command: &mut Command, calls: &[c_long]) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    let program = program(calls);
    // SAFETY: the closure allocates nothing and makes only system calls, so it may run between `fork` and `exec`.
    unsafe { command.pre_exec(move || send(&theirs, install(&program)?)) };
    Ok(ours)
}

fn program(calls: &[c_long]) -> Vec<sock_filter> {
    let instruction = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset: usize| instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32, 0, 0);
    let answer = |action: u32| instruction(libc::BPF_RET | libc::BPF_K, action, 0, 0);
    let next_if = |value: u32| instruction(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, value, 0, 1);
    let next_unless = |value: u32| instruction(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, value, 1, 0);
    let mut program = vec![
        load(offset_of!(libc::seccomp_data, arch)),
        next_unless(ARCHITECTURE),
        answer(libc::SECCOMP_RET_ALLOW),
        load(offset_of!(libc::seccomp_data, nr)),
        // Work that is queued through io_uring cannot be seen. Libraries fall back to plain calls where it is missing.
        next_if(libc::SYS_io_uring_setup as u32),
        answer(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    program.extend(calls.iter().flat_map(|call| [next_if(*call as u32), answer(libc::SECCOMP_RET_USER_NOTIF)]));
    program.push(answer(libc::SECCOMP_RET_ALLOW));
    program
}

/// Returns the listener, which closes at `exec`.
fn install(program: &[sock_filter]) -> io::Result<RawFd> {
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    // SAFETY: `prctl` takes only numbers here. Giving up new privileges is what lets any user install a filter.
    unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64) };
    // The first flag keeps signals from interrupting a stopped call. Linux has it from 5.19 on.
    for flag in [libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, 0] {
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | flag;
        // SAFETY: `program` points to its instructions, and outlives the call.
        let listener = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
        if listener >= 0 {
            return Ok(listener as RawFd);
        }
    }
    Err(io::Error::last_os_error())
}

/// A control message that carries one descriptor.
#[repr(C)]
struct Parcel {
    header: libc::cmsghdr,
    descriptor: RawFd,
}

impl Parcel {
    fn new(descriptor: RawFd) -> Self {
        // SAFETY: zeros are a valid `cmsghdr`, and `CMSG_LEN` only does arithmetic.
        let (mut header, length): (libc::cmsghdr, _) =
            unsafe { (std::mem::zeroed(), libc::CMSG_LEN(size_of::<RawFd>() as u32)) };
        header.cmsg_len = length as _;
        header.cmsg_level = libc::SOL_SOCKET;
        header.cmsg_type = libc::SCM_RIGHTS;
        Self { header, descriptor }
    }

    /// Gives `transfer` a message of one byte that has this parcel attached.
    fn in_message(&mut self, transfer: impl FnOnce(&mut libc::msghdr) -> isize) -> io::Result<()> {
        let mut byte = 0_u8;
        let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
        // SAFETY: zeros are a valid `msghdr`.
        let mut message: libc::msghdr = unsafe { std::mem::zeroed() };
        message.msg_iov = &raw mut data;
        message.msg_iovlen = 1;
        message.msg_control = std::ptr::from_mut(self).cast();
        message.msg_controllen = size_of::<Self>() as _;
        if transfer(&mut message) == 1 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

fn send(socket: &UnixStream, listener: RawFd) -> io::Result<()> {
    // SAFETY: the message points to buffers that outlive the call.
    Parcel::new(listener).in_message(|message| unsafe { libc::sendmsg(socket.as_raw_fd(), message, 0) })
}

/// `None` if no child was started, or it could not install the filter.
pub fn receive_listener(socket: &UnixStream) -> Option<OwnedFd> {
    let mut parcel = Parcel::new(-1);
    // SAFETY: the message points to buffers that outlive the call.
    parcel.in_message(|message| unsafe { libc::recvmsg(socket.as_raw_fd(), message, libc::MSG_CMSG_CLOEXEC) }).ok()?;
    // SAFETY: the kernel has just made this descriptor, so nothing else owns it.
    (parcel.descriptor >= 0).then(|| unsafe { OwnedFd::from_raw_fd(parcel.descriptor) })
}
