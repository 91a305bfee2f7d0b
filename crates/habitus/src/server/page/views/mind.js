import { get, post } from "../api.js";
import { button, card, facts, faint, field, fill, fold, form, h, poll, prose, select, table, tell, view } from "../dom.js";
import { live, liveList, region } from "../live.js";
import { fromRoute, paged } from "../paging.js";
import { counted, sentence, spaced, when } from "../words.js";

/** @import { Json } from "../api.js" */

const PAGE = 10;
const ORDERS = [
  ["cycle", "Run a cycle", "Done."],
  ["reset_workspace", "Empty the workspace", "Done."],
  ["reset_motivation", "Rest drives and affect", "Done."],
  ["reload", "Reload the configuration", "Reloaded for this mind. Keys, [backend], [server] and the embedder need a restart."],
];

/** Valence runs from -1 to 1, so a level below zero has another colour, and every level its number. @param {Record<string, number>} levels */
function meters(levels) {
  const meter = (/** @type {string} */ name, /** @type {number} */ value) =>
    h("div", "level", h("meter", { class: value < 0 && "negative", value: String(Math.abs(value)), "aria-label": spaced(name) }), h("span", "faint", value.toFixed(2).replace("-", "−")));
  return facts(Object.entries(levels).map(([name, value]) => [spaced(name), meter(name, value)]));
}

/** @param {Json} thought @param {Record<string, number>} weights */
function thoughtItem({ kind, summary, score, features }, weights) {
  const total = Object.values(weights).reduce((sum, weight) => sum + weight, 0);
  const rows = Object.entries(features ?? {}).map(([name, value]) => [spaced(name), value.toFixed(2), weights[name].toFixed(2), ((value * weights[name]) / total).toFixed(3)]);
  const breakdown = [table(["Feature", "Value", "Weight", "Adds"], rows), faint("The weights are those in force now.")];
  return fold(`${(score ?? 0).toFixed(2)} · ${kind}${summary ? `: ${summary}` : ""}`, breakdown);
}

/** @param {Json} dream */
function dreamRow({ at, kind, finished, phases }) {
  const changes = phases.flatMap((/** @type {Json} */ phase) => Object.entries(phase.changes)).filter((/** @type {Json} */ [, count]) => count > 0);
  const words = changes.map((/** @type {Json} */ [name, count]) => `${spaced(name)}: ${count}`).join(", ") || "nothing";
  return [when(at), finished ? kind : `${kind}, unfinished`, words];
}

/** @param {Json} own */
function selfModel(own) {
  return facts([
    ["knows", `${counted(own.facts, "fact")} and ${counted(own.methods, "active method")}`],
    ["needed no model", `${own.without_the_model} of ${own.requests} requests`],
    ["model calls that failed", `${own.failed_of_latest_10_calls} of the latest 10`],
    ["predictions that came true", `${own.came_true} of ${own.predictions_scored}`],
  ]);
}

/** @returns {Promise<HTMLElement>} */
export async function mind() {
  let [state, drawn] = [await get("mind/state"), ""];
  const [status, inside] = [h("p", { role: "status" }), h("div", "columns")];
  const listOf = (/** @type {string} */ name, /** @type {string[]} */ header, /** @type {(own: Json) => import("../dom.js").Child[]} */ row, /** @type {string} */ ifNone) =>
    paged(name, PAGE, fromRoute(`mind/${name}`), region((/** @type {Json[]} */ all) => (all.length ? table(header, all.map(row)) : faint(ifNone))));
  const audit = listOf("audit", ["When", "Who", "What"], (own) => [when(own.at), own.actor, prose(own.text)], "Nothing has been changed yet.");
  const dreams = listOf("dreams", ["When", "Kind", "Changed"], dreamRow, "It has not dreamed yet.");
  const load = () => Promise.all([loadState(), audit.load(), dreams.load()]);
  const workspace = liveList((/** @type {Json} */ own) => thoughtItem(own, state.weights), faint("It is empty."), (own) => JSON.stringify([own.subject, own.score]));
  const order = async (/** @type {Json} */ wanted, /** @type {string} */ done) => {
    await post("mind/control", wanted);
    await load();
    tell(done);
  };
  const pause = button("", () => (state.mode === "paused" ? order({ action: "resume" }, "Resumed.") : order({ action: "pause" }, "Paused.")), "primary");
  const unfocus = button("End the focus", () => order({ action: "resume" }, "The focus has ended."));
  async function loadState() {
    const now = await get("mind/state");
    const seen = JSON.stringify(now);
    if (seen === drawn) return;
    [state, drawn] = [now, seen];
    const detail = state.mode === "paused" ? " Requests go straight to the model, and observations and actions wait." : "";
    const words = `The mind is ${state.mode}${state.focus ? ` on “${state.focus}”` : ""}.${detail}`;
    if (status.textContent !== words) fill(status, words);
    [pause.textContent, unfocus.hidden] = [state.mode === "paused" ? "Resume" : "Pause", state.mode !== "focused"];
    workspace.show(state.workspace);
    fill(inside, card("Drives", meters(state.drives), h("h2", {}, "Self-model"), selfModel(state.self)), card("Affect", meters(state.affect)));
  }
  const [focus, weight] = [h("input", { required: true }), h("input", { type: "number", min: 0, max: 10, step: "any", required: true })];
  const feature = select(Object.keys(state.weights).map((name) => [name, sentence(spaced(name))]));
  const controls = card(
    "Controls",
    status,
    h("div", "row", pause, unfocus, ORDERS.map(([action, label, done]) => button(label, () => order({ action }, done)))),
    fold(
      "Focus and weights",
      form("Focus", field("For an hour, attend only to", focus), () => order({ action: "focus", text: focus.value }, "Focused.")),
      form("Set the weight", [field("Feature", feature), field("Weight, from 0 to 10", weight)], () => order({ action: "weight", feature: feature.value, weight: Number(weight.value) }, "Set.")),
    ),
  );
  await load();
  live(status, load);
  // Drives and affect fade with time alone.
  poll(status, 5000, loadState);
  const dream = h("div", {}, button("Dream now", () => post("mind/dreams", {}).then(load)));
  const thoughts = card("Workspace", faint("The thoughts that hold attention now. Open one to see how it was scored."), workspace.element);
  return view("Mind", h("div", "columns", controls, thoughts), h("div", "columns", card("Audit log", audit.element), card("Dreams", faint("A dream is upkeep in the background: it sorts, prunes and rechecks."), dream, dreams.element)), inside);
}
