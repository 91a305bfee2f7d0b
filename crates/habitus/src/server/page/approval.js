// Approving a method. For a suspended one that overrules evidence, so the owner is asked first.

import { get } from "./api.js";
import { confirmed } from "./dom.js";
import { counted } from "./words.js";

/** @param {string} id */
export async function mayApprove(id) {
  const { stage, suspects = [] } = await get(`mind/methods/${id}?limit=1`);
  if (stage !== "suspended") return true;
  const [first] = suspects;
  const detail = first
    ? `It contradicts ${counted(suspects.length, "example")}, such as “${first.input}” → “${first.output}”. They will no longer count, even if you teach them again.`
    : "Feedback or examples contradict it. It will answer all the same.";
  return confirmed("Overrule the evidence?", detail, "Approve it anyway");
}
