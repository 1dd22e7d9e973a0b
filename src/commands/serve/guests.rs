//! Who is let in over HTTP.
//!
//! Any page in the user's browser can reach loopback. Its `Origin` gives it away, or its `Host` if
//! it has pointed a name of its own at this machine.

use hyper::header::{self, HeaderMap, HeaderName};

const OWN_HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// Who is let in, beside programs on this machine.
#[derive(Default, clap::Args)]
pub(crate) struct Guests {
    /// Let the pages of this origin call it, such as http://localhost:5173, or * for all; may be repeated
    #[arg(long = "allow-origin", value_name = "ORIGIN", requires = "http")]
    origins: Vec<String>,
    /// Answer to this host name too, as behind a proxy, or * for all; may be repeated
    #[arg(long = "allow-host", value_name = "HOST", requires = "http")]
    hosts: Vec<String>,
}

impl Guests {
    /// Says why a request with these `headers` is refused, if it is.
    pub(super) fn admit(&self, headers: &HeaderMap) -> Result<(), String> {
        let text = |name: HeaderName| {
            let value = headers.get(name)?;
            Some(String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase())
        };
        let lists = |allowed: &[String], name: &str| {
            allowed.iter().any(|a| a == "*" || a.trim_end_matches('/').eq_ignore_ascii_case(name))
        };
        let host = text(header::HOST).unwrap_or_default();
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = with_port.map_or(host.as_str(), |(name, _)| name);
        let is_own = OWN_HOSTS.contains(&name);
        if !is_own && !lists(&self.hosts, name) && !lists(&self.hosts, &host) {
            return Err(format!("the host \"{host}\" is foreign; --allow-host lets it in"));
        }
        let is_same_page = |origin: &str| is_own && origin.strip_prefix("http://") == Some(&host);
        match text(header::ORIGIN) {
            Some(origin) if !is_same_page(&origin) && !lists(&self.origins, &origin) => {
                Err(format!("the origin \"{origin}\" is foreign; --allow-origin lets it in"))
            }
            _ => Ok(()),
        }
    }
}
