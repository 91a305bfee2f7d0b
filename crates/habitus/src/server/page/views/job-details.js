import { get, post } from "../api.js";
import { card, facts, faint, field, form, h, link, prose, select, tell, view } from "../dom.js";
import { jobCard } from "../job.js";
import { live, region } from "../live.js";
import { fromAll, paged } from "../paging.js";
import { teachingZone } from "../teaching.js";
import { counted, money, sentence } from "../words.js";
import { methodTable } from "./methods.js";

/** @import { Json } from "../api.js" */

const PAGE = 10;
/** @type {[string, string][]} */
const MODES = [
  ["", "As configured"],
  ["auto", "Auto: proven methods answer"],
  ["approve", "Approve: only methods that you approved answer"],
  ["shadow", "Shadow: learn and report, change nothing"],
  ["off", "Off: pass through, and keep no text"],
];

/** @param {Json} job @param {() => Promise<unknown>} reload */
function settings({ id, name, mode, follows_default, max_error }, reload) {
  const [title, choice] = [h("input", { value: name, maxlength: 80 }), select(MODES, follows_default ? "" : mode)];
  const share = h("input", { type: "number", min: 0.1, max: 50, step: "any", value: Number((100 * max_error).toFixed(2)) });
  const save = (/** @type {string} */ part, /** @type {() => Json} */ body) => async () => {
    await post(`mind/contexts/${id}${part}`, body());
    await reload();
    tell("Saved.");
  };
  return [
    form("Rename", field("Name. Leave it empty for one from the instructions", title), save("/name", () => ({ name: title.value.trim() || null }))),
    form("Set the mode", field("Mode", choice), save("", () => ({ mode: choice.value || null }))),
    form("Set the ceiling", field("Ceiling in percent. Leave it empty for the configured one", share), save("/max-error", () => ({ max_error: share.value ? Number(share.value) / 100 : null }))),
  ];
}

/** @param {Json} recent */
function lately(recent) {
  const saved = (/** @type {Json} */ { requests, calls_saved, money_saved }) =>
    `${calls_saved.toLocaleString()} of ${counted(requests, "call")}${money_saved ? `, worth ${money(money_saved)}` : ""}`;
  return facts([["24 hours", saved(recent.day)], ["7 days", saved(recent.week)], ["30 days", saved(recent.month)]]);
}

/** @param {string} id @returns {Promise<HTMLElement>} */
export async function jobDetails(id) {
  const read = async () => {
    const [found] = (await get(`mind/jobs?context=${id}`)).jobs;
    if (!found) throw new Error(`There is no job ${id} with requests or examples.`);
    return found;
  };
  let [job, text] = await Promise.all([read(), get(`mind/contexts/${id}/text`)]);
  const summary = jobCard(job, () => load(true), false);
  const [controls, recent] = [region((/** @type {Json} */ own) => settings(own, () => load(true))), region(lately)];
  const reasons = region((/** @type {string[]} */ all) => (all.length ? h("ul", {}, all.map((own) => h("li", {}, prose(`${sentence(own)}.`)))) : faint("Nothing.")));
  const blockers = paged("blockers", PAGE, fromAll(() => job.blockers), reasons);
  const ownMethods = async () => (await get("mind/methods")).filter((/** @type {Json} */ own) => own.context === id);
  const methods = paged("methods", PAGE, fromAll(ownMethods), region((/** @type {Json[]} */ all) => methodTable(all, false)));
  const show = (isForced = false) => {
    const { name, mode, follows_default, max_error } = job;
    controls.show({ id, name, mode, follows_default, max_error }, isForced);
    return Promise.all([blockers.load(), methods.load()]);
  };
  const loadRecent = async () => recent.show((await get(`mind/contexts?context=${id}`))[0].recent);
  async function load(isForced = false) {
    summary.update((job = await read()));
    element.querySelector("h1")?.replaceChildren(job.name);
    await show(isForced);
  }
  await show();
  // It is slow in a large mind, and the rest need not wait.
  loadRecent().catch(() => {});
  const fixed = text.map((/** @type {Json} */ own) => [faint(sentence(own.role)), h("pre", { class: "long", tabindex: 0 }, own.content)]);
  const [first] = text;
  const isPlain = text.length === 0 || (text.length === 1 && first.role === "system" && !/\{(…|clock|devices|room)\}/.test(first.content));
  const element = view(
    job.name,
    h("div", "row", h("span", "faint", `Job ${id}`), link(`requests?context=${id}`, "Its requests"), link(`disagreements?context=${id}`, "Its disagreements")),
    summary,
    h("div", "columns", card("Settings", controls.element), h("div", "stack view", card("Saved lately", recent.element), card("What keeps it from saving more", blockers.element))),
    card("Methods", methods.element),
    card("What its requests have in common", fixed.length ? fixed : faint("They have no instructions.")),
    teachingZone(load, isPlain ? first?.content : ""),
    !isPlain && faint("Its requests have more than plain instructions, so teach it with whole requests, in JSON Lines."),
  );
  live(element, () => Promise.all([load(), loadRecent()]));
  return element;
}
