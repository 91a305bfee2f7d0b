//! The HTTP client for the hub.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);

/// `stall_limit` is how long a transfer may go without a byte.
pub fn agent(stall_limit: Duration) -> Agent {
    // Deprecated for lacking post-quantum key exchange, but lighter to build than aws-lc.
    #[allow(deprecated)]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(crypto).build();
    Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("habitus/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        // The hub publishes a file's digest in the redirect to it.
        .max_redirects(0)
        .timeout_resolve(Some(CONNECT_LIMIT))
        .timeout_connect(Some(CONNECT_LIMIT))
        .timeout_per_read(Some(stall_limit))
        .timeout_per_write(Some(stall_limit))
        .build()
        .new_agent()
}
