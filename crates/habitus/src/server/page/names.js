// What the jobs are called, for the sections that have only their ids.

import { get } from "./api.js";
import { link, select } from "./dom.js";

/** @type {Map<string, string>} */
let names = new Map();

export async function loadNames() {
  names = new Map((await get("mind/context-names")).map((/** @type {{id: string, name: string}} */ own) => [own.id, own.name]));
}

/** @param {string} id */
export function jobLink(id) {
  return link(`jobs/${id}`, names.get(id) ?? `Job ${id}`);
}

/** @param {string} none The label of choosing no job. @param {string} chosen */
export function jobChoice(none, chosen = "") {
  const all = new Map([...names, ...(chosen && !names.has(chosen) ? [/** @type {const} */ ([chosen, `Job ${chosen}`])] : [])]);
  return select([["", none], ...[...all].sort(([, one], [, other]) => one.localeCompare(other))], chosen);
}
