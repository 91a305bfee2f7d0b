//! The server's socket, made ready for thousands of clients.

use socket2::{Domain, Socket, TcpKeepalive, Type};
use std::net::SocketAddr;
use std::time::Duration;

/// So many may connect at once before one has to try again.
const BACKLOG: i32 = 4_096;
/// A client that has vanished or stopped reading is dropped after this, and its call to the model with it.
const STALL_LIMIT: Duration = Duration::from_secs(120);

pub fn bind(address: SocketAddr) -> std::io::Result<tokio::net::TcpListener> {
    // Each stream takes two files, and most systems start a process with room for 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(1 << 20) {
        tracing::warn!("the limit on open files could not be raised: {error}");
    }
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    // Its connections inherit these.
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(STALL_LIMIT / 2))?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(STALL_LIMIT))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    tokio::net::TcpListener::from_std(socket.into())
}
