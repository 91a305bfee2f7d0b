// Approving a method. The owner is asked first if that overrules evidence, or lets it work a guarded device.

import { get } from "./api.js";
import { confirmed, faint, h } from "./dom.js";
import { counted } from "./words.js";

/** @import { Json } from "./api.js" */

/** A wording, and then a line each for its call and its devices. @param {Json} command @returns {string[]} */
function linesOf({ wording, example, call, devices, only_in }) {
  const named = devices.map((/** @type {Json} */ { name, room, guarded }) => `${name}${room ? ` in ${room}` : ""}${guarded ? ` (${guarded})` : ""}`);
  const lines = [only_in ? `${wording}, only when said in ${only_in}` : wording, `“${example}” calls ${call}`];
  return named.length > 0 ? [...lines, `on ${named.join(", ")}`] : lines;
}

/** Every wording of a method in the inbox. @param {Json} method */
export function wordingList({ wordings, commands }) {
  /** @type {string[][]} */
  const all = commands.length > 0 ? commands.map(linesOf) : wordings.map((/** @type {string} */ wording) => [wording]);
  return h("ul", {}, all.map(([wording, ...rest]) => h("li", {}, wording, rest.map((line) => faint(line)))));
}

/** @param {string} id */
async function mayWorkItsDevices(id) {
  const waiting = (await get("mind/inbox")).find((/** @type {Json} */ item) => item.kind === "method" && item.id === id);
  /** @type {Json[]} */
  const commands = waiting?.commands ?? [];
  if (!commands.some(({ devices }) => devices.some((/** @type {Json} */ device) => device.guarded))) return true;
  return confirmed("Answer these without the model?", commands.map((command) => linesOf(command).join("\n")).join("\n\n"), "Approve them");
}

/** @param {string} id */
export async function mayApprove(id) {
  const { stage, suspects = [] } = await get(`mind/methods/${id}?limit=1`);
  if (stage !== "suspended") return mayWorkItsDevices(id);
  const [first] = suspects;
  const detail = first
    ? `It contradicts ${counted(suspects.length, "example")}, such as “${first.input}” → “${first.output}”. They will no longer count, even if you teach them again.`
    : "Feedback or examples contradict it. It will answer all the same.";
  return confirmed("Overrule the evidence?", detail, "Approve it anyway");
}
