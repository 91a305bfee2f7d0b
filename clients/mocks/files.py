"""Files and batches. habitus knows none of these routes, so the replies only have to satisfy the clients."""

from mocks.wire import Reply, whole

# Not UTF-8, so that a proxy which reads it as text is found out.
CONTENT = bytes(range(256)) * 1024
FILE = {"id": "file-1", "object": "file", "filename": "rows.bin", "bytes": len(CONTENT)}
BATCH = {"id": "batch-1", "results_url": "/v1/messages/batches/batch-1/results"}
RESULTS = b'{"custom_id": "first", "result": {"type": "canceled"}}\n'

ROUTES = {
    "POST /files": lambda request: whole(FILE | {"bytes": len(CONTENT) if CONTENT in request.body else 0}),
    "GET /files": lambda _: whole({"object": "list", "data": [FILE], "has_more": False}),
    "GET /files/file-1/content": lambda _: Reply([CONTENT], "application/octet-stream"),
    "DELETE /files/file-1": lambda _: whole({"id": "file-1", "deleted": True}),
    "POST (?:/messages)?/batches": lambda _: whole(BATCH),
    "GET (?:/messages)?/batches/batch-1": lambda _: whole(BATCH),
    "POST (?:/messages)?/batches/batch-1/cancel": lambda _: whole(BATCH | {"status": "cancelling"}),
    "GET /messages/batches/batch-1/results": lambda _: Reply([RESULTS], "application/binary"),
}
