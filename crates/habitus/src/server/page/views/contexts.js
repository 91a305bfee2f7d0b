import { get, post } from "../api.js";
import { badge, button, faint, field, fill, form, h, select, tell, view } from "../dom.js";
import { counted, duration, percent, sentence, withoutCommands } from "../words.js";

/** @import { Json } from "../api.js" */

/** @type {[string, string][]} */
const MODES = [
  ["", "As configured"],
  ["auto", "Auto: proven methods answer"],
  ["approve", "Approve: only methods that you approved answer"],
  ["shadow", "Shadow: learn and report, change nothing"],
  ["off", "Off: pass through, and keep no text"],
];

/** @param {Json} savings */
function saved({ requests, calls_saved, money_saved }) {
  return `${calls_saved} of ${counted(requests, "call")}${money_saved ? `, ${money_saved.toFixed(4)} in money` : ""}`;
}

/** @param {Json} context @param {() => Promise<void>} redraw */
function outlook({ state, cause, calls_needed, next_step, ceilings, waiver }, redraw) {
  const waive = async () => {
    await post(`mind/methods/${waiver.method}`, { action: "waive" });
    await redraw();
    tell(`Method ${waiver.method} now does without ${waiver.parts.join(" and ")}.`);
  };
  const shares = ceilings.map((/** @type {Json} */ own) => `${percent(own.share, 0)} at a ceiling of ${percent(own.max_error, 1)}`);
  return [
    h("p", {}, badge(state, state === "saving" ? "good" : "warn"), cause && ` ${sentence(withoutCommands(cause))}.`),
    calls_needed && faint(`It needs about ${counted(calls_needed, "more call")}.`),
    ceilings.some((/** @type {Json} */ own) => own.share > 0) && faint(`Once proven, it could answer ${shares.join(", ")}.`),
    next_step && !next_step.startsWith("`") && h("p", {}, `What would help: ${next_step.split(": `")[0].replaceAll("`", "")}.`),
    waiver && h("div", "row", button(`Do without ${waiver.parts.join(" and ")}`, waive, "primary")),
  ];
}

/** @param {Json} context @param {() => Promise<void>} redraw */
function contextCard(context, redraw) {
  const { id, label, mode, follows_default, max_error, savings, recent, blockers, cause } = context;
  const choice = select(MODES, follows_default ? "" : mode);
  const ceiling = h("input", { type: "number", min: 0.1, max: 50, step: 0.1, value: Number((100 * max_error).toFixed(1)) });
  const current = h("span", "badge", mode);
  const save = async () => {
    current.textContent = (await post(`mind/contexts/${id}`, { mode: choice.value || null })).mode;
    tell(`Context ${id} is now in mode ${current.textContent}.`);
  };
  const saveCeiling = async () => {
    const now = await post(`mind/contexts/${id}/max-error`, { max_error: ceiling.value ? Number(ceiling.value) / 100 : null });
    await redraw();
    tell(`Context ${id} now has a ceiling of ${percent(now.max_error, 1)}.`);
  };
  const others = blockers.filter((/** @type {string} */ text) => text !== cause).slice(0, 6);
  return h(
    "article",
    { class: "card", "aria-label": `Context ${id}` },
    h("div", "row", h("h2", "grow", label), current),
    faint(`Context ${id} · ${counted(savings.requests, "request")}, ${savings.without_model} without the model · ${duration(savings.seconds_saved)} saved`),
    recent.month.calls_saved > 0 && faint(`Saved in 24 hours: ${saved(recent.day)}. In 7 days: ${saved(recent.week)}. In 30 days: ${saved(recent.month)}.`),
    outlook(context, redraw),
    others.length > 0 && h("ul", {}, others.map((/** @type {string} */ text) => h("li", {}, withoutCommands(text)))),
    form("Set the mode", field("Mode", choice), save),
    form("Set the ceiling", field("Wrong answers allowed, in percent. Empty for the configured share", ceiling), saveCeiling),
  );
}

/** @returns {Promise<HTMLElement>} */
export async function contexts() {
  const element = h("div", "narrow");
  const intro = faint("A context is the part of a request that stays the same from call to call: its instructions, tools and format. What is learned in one stays in it.");
  const draw = async () => {
    const all = await get("mind/contexts");
    fill(element, view("Contexts", intro, all.length ? all.map((/** @type {Json} */ own) => contextCard(own, draw)) : faint("There are none yet.")));
  };
  await draw();
  return element;
}
