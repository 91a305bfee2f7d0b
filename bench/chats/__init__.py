"""Long model-written chats between two friends, with questions about what they said."""
