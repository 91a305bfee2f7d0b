//! What one key may do, and whose its requests are.

use crate::config::{Key, Scope};
use crate::services::Client;
use habitus_protocol::Failure;

#[derive(Clone, Copy, PartialEq)]
enum Callers {
    EndUsers,
    /// The owner's own key, which a program may also use for others.
    OwnerUnlessNamed,
    Owner,
}

pub struct Grant {
    /// Tells keys apart in the store, and is too short to stand for one.
    id: String,
    scopes: Vec<Scope>,
    callers: Callers,
}

fn short(digest: &[u8; 32]) -> String {
    digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Grant {
    pub fn of(key: &Key, digest: &[u8; 32]) -> Self {
        let callers = match (key.callers_are_owner, key.scopes.contains(&Scope::Owner)) {
            (true, _) => Callers::Owner,
            (false, true) => Callers::OwnerUnlessNamed,
            (false, false) => Callers::EndUsers,
        };
        Self { id: short(digest), scopes: key.scopes.clone(), callers }
    }

    /// Clients that bring their own keys to the backend are as far apart as those with keys of ours.
    pub fn with_a_clients_key(&self, digest: &[u8; 32]) -> Self {
        Self { id: format!("{}+{}", self.id, short(digest)), scopes: self.scopes.clone(), callers: self.callers }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whoever reaches a server with no key is on the owner's machine. Its chat clients may still speak for others.
    pub fn without_a_key(callers_are_owner: bool) -> Self {
        let callers = if callers_are_owner { Callers::Owner } else { Callers::EndUsers };
        Self { id: "-".to_owned(), scopes: vec![Scope::Owner], callers }
    }

    pub fn has(&self, scope: Scope) -> bool {
        self.scopes.contains(&scope) || self.scopes.contains(&Scope::Owner)
    }

    pub fn require(&self, scope: Scope) -> Result<(), Failure> {
        let why = || {
            let name = scope.name();
            format!(
                "this key lacks the scope “{name}”; use HABITUS_OWNER_KEY, or give one of [[keys]] scopes = [\"{name}\"]"
            )
        };
        if self.has(scope) { Ok(()) } else { Err(Failure::new(403, why()).coded("insufficient_scope")) }
    }

    /// `None` if a request with these names is the owner's.
    pub fn client(&self, user: Vec<String>) -> Option<Client> {
        let is_the_owner =
            self.callers == Callers::Owner || self.callers == Callers::OwnerUnlessNamed && user.is_empty();
        (!is_the_owner).then(|| Client { key: self.id.clone(), user })
    }

    /// `caller` is `None` for a request of the owner's.
    pub fn may_judge(&self, caller: Option<&Client>) -> bool {
        self.has(Scope::Owner) || caller.map_or(self.callers == Callers::Owner, |client| client.key == self.id)
    }
}

/// The scope that a route needs, if any. MCP's tools have their own.
pub fn scope_of(path: &str) -> Option<Scope> {
    match path {
        "/v1/teach" => Some(Scope::Teach),
        "/v1/observe" => Some(Scope::Observe),
        "/v1/remember" | "/v1/recall" => Some(Scope::Memory),
        "/v1/forget" => Some(Scope::Forget),
        "/v1/events" => Some(Scope::Owner),
        _ => path.starts_with("/v1/mind").then_some(Scope::Owner),
    }
}
