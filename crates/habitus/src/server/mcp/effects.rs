//! What each tool does to the mind, so that a client knows when to ask its user first.

use rmcp::model::ToolAnnotations;

pub fn annotations_of(tool: &str) -> ToolAnnotations {
    let adding = ToolAnnotations::new().read_only(false).destructive(false).idempotent(false).open_world(false);
    match tool {
        // One may go to the model, and the other may set off a reaction.
        "ask" | "observe" => adding.open_world(true),
        "feedback" | "remember" | "restore_method" => adding,
        // Teaching replaces an earlier answer to the same request.
        "forget" | "teach" => adding.destructive(true).idempotent(true),
        // Recall, the list of versions, and the methods.
        _ => adding.read_only(true).idempotent(true),
    }
}
