// The turns of the chat. The tab keeps only their ids, so what the mind has forgotten is never sent again.

import { Refusal, get } from "./api.js";

/** @import { Json } from "./api.js" */
/** @typedef {{id: string | null, input: string, answer: string | null, request?: Json}} Turn One with no id is not on record. */

const [STORED, SETTINGS] = ["habitus-chat", "habitus-chat-settings"];

/** @type {Turn[]} */
let turns = JSON.parse(sessionStorage.getItem(STORED) ?? "[]").map((/** @type {string} */ id) => ({ id, input: "", answer: null }));

let ending = new AbortController();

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

/** It is aborted when the chat ends, so that a reply which comes late joins no other. */
export function chatSignal() {
  return ending.signal;
}

/** @param {Turn} turn @param {AbortSignal} signal */
export async function addTurn(turn, signal) {
  const [added = { ...turn, id: null }] = await onRecord(turn);
  signal.throwIfAborted();
  keep([...turns, added]);
  return added;
}

export function endConversation() {
  ending.abort();
  ending = new AbortController();
  keep([]);
}

/** The instructions and the model outlast a reload, as the turns do. @returns {{instructions: string, model: string}} */
export function settings() {
  return { instructions: "", model: "", ...JSON.parse(sessionStorage.getItem(SETTINGS) ?? "{}") };
}

/** @param {Partial<ReturnType<typeof settings>>} changes */
export function changeSettings(changes) {
  sessionStorage.setItem(SETTINGS, JSON.stringify({ ...settings(), ...changes }));
}
