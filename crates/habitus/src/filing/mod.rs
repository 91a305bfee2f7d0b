//! Files requests under their contexts, and answers among the examples.

mod contexts;
mod examples;
mod gathering;
mod replies;
mod verdicts;

pub use contexts::ContextFinder;
pub use examples::{ExampleFiler, NewExample, Taken};
pub use gathering::{FILED_AT_ONCE, ReplyGatherer};
pub use replies::ReplyFiler;
pub use verdicts::VerdictFiler;

use anyhow::Result;
use habitus_method::conversation::Conversation;
use habitus_method::tools::{Call, Scene, Scenes, history};
use habitus_method::{Limits, Request, TextId};
use habitus_store::Store;
use std::cell::RefCell;
use std::collections::HashMap;

const SCENES_MAX: usize = 30_000;

/// Reads each list of devices only once.
#[derive(Default)]
pub struct SceneCache {
    reader: RefCell<Scenes>,
    by_conversation: RefCell<HashMap<TextId, Scene>>,
}

impl SceneCache {
    pub fn request(&self, conversation: Conversation, limits: Limits) -> Request {
        Request::new(conversation, limits, &mut self.reader.borrow_mut())
    }

    pub fn of_stored(&self, store: &Store, conversation: TextId) -> Result<Scene> {
        let mut held = self.by_conversation.borrow_mut();
        if let Some(scene) = held.get(&conversation) {
            return Ok(scene.clone());
        }
        if held.len() >= SCENES_MAX {
            held.clear();
        }
        let scene = self.reader.borrow_mut().of(&store.texts().conversation(conversation)?);
        held.insert(conversation, scene.clone());
        Ok(scene)
    }

    /// Whether the reply is a call that can be learned without the turns before the last.
    fn is_complete_command(&self, request: &Conversation, reply: &str) -> bool {
        request.has_history()
            && reply.starts_with('{')
            && history::is_complete_command(request, reply, &self.reader.borrow_mut().of(request))
    }

    /// What makes the same words and the same reply a new example. See [`history::setting_of`].
    fn setting_of(&self, request: &Conversation, reply: &str) -> String {
        let setting = |call| history::setting_of(request, &call, &self.reader.borrow_mut().of(request));
        Call::only_in(reply).map(setting).unwrap_or_default()
    }

    pub fn clear(&self) {
        self.reader.take();
        self.by_conversation.take();
    }
}
