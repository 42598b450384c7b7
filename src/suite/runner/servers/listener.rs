use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::suite::scenario::Break;

/// A free port on loopback, with a thread for each connection, until it is dropped.
pub struct Listener {
    pub address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

impl Listener {
    pub fn start(serve: impl Fn(TcpStream) -> io::Result<()> + Send + Sync + 'static) -> io::Result<Self> {
        let (socket, serve) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, Arc::new(serve));
        let listener = Self { address: socket.local_addr()?, is_closed: Arc::default() };
        let is_closed = Arc::clone(&listener.is_closed);
        thread::spawn(move || {
            for stream in socket.incoming().take_while(|_| !is_closed.load(Ordering::Relaxed)).flatten() {
                let serve = Arc::clone(&serve);
                // A connection that fails is the client's to report.
                thread::spawn(move || stream.set_nodelay(true).and_then(|()| serve(stream)));
            }
        });
        Ok(listener)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        let _wakes_its_thread = TcpStream::connect(self.address);
    }
}

/// Ends a connection. A stall lasts until the client gives up.
pub fn break_off(mut stream: &TcpStream, how: Option<Break>) -> io::Result<()> {
    if how == Some(Break::Stall) {
        io::copy(&mut stream, &mut io::sink())?;
    }
    stream.shutdown(std::net::Shutdown::Both)
}
