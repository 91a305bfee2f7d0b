import { get, post } from "../api.js";
import { faint, field, form, h, select, tell, view } from "../dom.js";
import { counted, duration, withoutCommands } from "../words.js";

/** @import { Json } from "../api.js" */

/** @type {[string, string][]} */
const MODES = [
  ["", "As configured"],
  ["auto", "Auto: proven methods answer"],
  ["approve", "Approve: only methods that you approved answer"],
  ["shadow", "Shadow: learn and report, change nothing"],
  ["off", "Off: pass through, and keep no text"],
];

/** @param {Json} context */
function contextCard({ id, label, mode, follows_default, savings, blockers }) {
  const choice = select(MODES, follows_default ? "" : mode);
  const current = h("span", "badge", mode);
  const save = async () => {
    current.textContent = (await post(`mind/contexts/${id}`, { mode: choice.value || null })).mode;
    tell(`Context ${id} is now in mode ${current.textContent}.`);
  };
  return h(
    "article",
    { class: "card", "aria-label": `Context ${id}` },
    h("div", "row", h("h2", "grow", label), current),
    faint(`Context ${id} · ${counted(savings.requests, "request")}, ${savings.without_model} without the model · ${duration(savings.seconds_saved)} saved`),
    blockers.length > 0 && h("ul", {}, blockers.slice(0, 6).map((/** @type {string} */ text) => h("li", {}, withoutCommands(text)))),
    form("Set the mode", field("Mode", choice), save),
  );
}

/** @returns {Promise<HTMLElement>} */
export async function contexts() {
  const all = await get("mind/contexts");
  const intro = faint("A context is the part of a request that stays the same from call to call: its instructions, tools and format. What is learned in one stays in it.");
  return h("div", "narrow", view("Contexts", intro, all.length ? all.map(contextCard) : faint("There are none yet.")));
}
