"""What the scripted backend says to each request."""

from collections import defaultdict
from collections.abc import Mapping

from harness.chat import Conversation


class Script:
    def __init__(self, answers: Mapping[Conversation, str]) -> None:
        self.answers = answers
        self._by_last_message: dict[str, list[Conversation]] = defaultdict(list)
        for messages in answers:
            self._by_last_message[messages[-1].content].append(messages)

    def original(self, sent: Conversation) -> Conversation | None:
        """The client's request, though habitus may have added guidance to it on the way."""
        if sent in self.answers:
            return sent
        last = sent[-1].content
        # Guidance in the last message comes before the request, so try its longest ending first.
        for start in range(len(last)):
            known = self._by_last_message.get(last[start:], [])
            if fitting := [messages for messages in known if _keeps_prefix(sent, messages)]:
                return max(fitting, key=lambda messages: sum(len(m.content) for m in messages))
        return None


def _keeps_prefix(sent: Conversation, original: Conversation) -> bool:
    """Recalled examples follow the client's own turns, and must not be taken for them."""
    return len(sent) >= len(original) and all(
        theirs.content.startswith(ours.content)
        for ours, theirs in zip(original[:-1], sent, strict=False)
    )
