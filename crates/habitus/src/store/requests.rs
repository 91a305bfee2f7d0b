//! Requests that were answered or declined.

use super::{Store, named};
use anyhow::Result;
use habitus_core::cycle::{Answer, Past, Path};
use habitus_core::{ContextId, MethodId, RequestId, TextId};

pub struct StoredRequest {
    pub past: Past,
    pub input: TextId,
    pub model_calls: u32,
}

impl Store {
    pub fn save_answer(&self, answer: &Answer) -> Result<()> {
        let Answer { id, request, path, text, result, method, model_calls } = answer;
        let context = method.map_or(request.contexts[0], |(_, context)| context);
        let (result, method) = (result.map(|result| result.0), method.map(|(method, _)| method.0));
        let row = (
            id.0,
            request.conversation.0,
            request.input.0,
            context.0,
            path.name(),
            text.0,
            result,
            method,
            model_calls,
        );
        self.insert("INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    pub fn request(&self, id: RequestId) -> Result<Option<StoredRequest>> {
        let read = |row: &rusqlite::Row| {
            let (conversation, input, context, path, text, result, method, model_calls): (
                _,
                _,
                _,
                _,
                _,
                Option<i64>,
                Option<i64>,
                _,
            ) = row.try_into()?;
            let (result, method) = (result.map(TextId), method.map(MethodId));
            let past = Past {
                conversation: TextId(conversation),
                context: ContextId(context),
                path: named(path)?,
                text: TextId(text),
                result,
                method,
            };
            Ok(StoredRequest { past, input: TextId(input), model_calls })
        };
        let columns = "conversation, input, context, path, text, result, method, model_calls";
        Ok(self.rows(&format!("SELECT {columns} FROM requests WHERE id = ?"), [id.0], read)?.pop())
    }

    pub fn requests_by_path(&self, path: Path) -> Result<usize> {
        self.count("SELECT count(*) FROM requests WHERE path = ?", [path.name()])
    }

    pub fn model_calls(&self) -> Result<usize> {
        self.count("SELECT sum(model_calls) FROM requests", [])
    }
}
