// Calls to the server. Paths are relative, so that the page works behind a proxy's prefix.

/** @typedef {any} Json Its shapes are described in openapi.json. */

const KEY = "habitus-key";

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** The key is kept for this tab only. @param {string} key */
export function useKey(key) {
  sessionStorage.setItem(KEY, key);
}

export function dropKey() {
  sessionStorage.removeItem(KEY);
}

export function hasKey() {
  return sessionStorage.getItem(KEY) !== null;
}

/** @param {string} path @param {BodyInit} [body] @param {AbortSignal} [signal] */
export async function send(path, body, signal) {
  const headers = new Headers(hasKey() ? { authorization: `Bearer ${sessionStorage.getItem(KEY)}` } : {});
  const sent = fetch(`v1/${path}`, { method: body === undefined ? "GET" : "POST", headers, body, signal });
  const response = await sent.catch((error) => {
    throw signal?.aborted ? error : new Refusal(0, "The server does not answer. Is habitus still running?");
  });
  if (response.ok || response.status === 422) return response;
  const reply = await response.json().catch(() => null);
  throw new Refusal(response.status, reply?.error?.message ?? `The server answered ${response.status}.`);
}

/** @param {string} path @returns {Promise<Json>} */
export async function get(path) {
  return (await send(path)).json();
}

/** @param {string} path @param {Json} body @returns {Promise<Json>} */
export async function post(path, body) {
  const response = await send(path, body instanceof Blob ? body : JSON.stringify(body));
  const reply = await response.json();
  // Only a chat shows a decline as an answer.
  if (!response.ok) throw new Refusal(response.status, reply.error.message);
  dispatchEvent(new Event("changed"));
  return reply;
}

/** The text of a streamed chat completion, piece by piece. @param {Response} response */
export async function* pieces(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; (read = await reader?.read()) && !read.done; ) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter((line) => /^data: ?\{/.test(line))) {
      const event = JSON.parse(line.slice("data:".length));
      if (event.error) throw new Refusal(502, event.error.message);
      yield /** @type {string} */ (event.choices?.[0]?.delta?.content ?? "");
    }
  }
}
