// The turns of the chat. The tab keeps only their ids, so what the mind has forgotten is never sent again.

import { Refusal, get } from "./api.js";

/** @import { Json } from "./api.js" */
/** @typedef {{id: string | null, input: string, answer: string | null, request?: Json}} Turn One with no id is not on record. */

const STORED = "habitus-chat";

/** @type {Turn[]} */
let turns = JSON.parse(sessionStorage.getItem(STORED) ?? "[]").map((/** @type {string} */ id) => ({ id, input: "", answer: null }));

/** @param {Turn[]} all */
function keep(all) {
  turns = all;
  sessionStorage.setItem(STORED, JSON.stringify(all.flatMap((turn) => turn.id ?? [])));
}

/** Later turns build on an answer as the owner has left it. @param {Turn} turn @returns {Promise<Turn[]>} */
async function onRecord(turn) {
  if (!turn.id) return [turn];
  try {
    const request = await get(`mind/requests/${turn.id}`);
    return [{ id: turn.id, input: request.input, answer: request.correction ?? (request.right === false ? null : request.answer), request }];
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return [];
    throw error;
  }
}

export async function currentTurns() {
  return (await Promise.all(turns.map(onRecord))).flat();
}

/** @param {Turn} turn */
export async function addTurn(turn) {
  const [added = { ...turn, id: null }] = await onRecord(turn);
  keep([...turns, added]);
  return added;
}

export function endConversation() {
  keep([]);
}
