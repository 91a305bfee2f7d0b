import { get, post } from "../api.js";
import { button, card, facts, faint, field, fill, fold, form, h, liveList, poll, select, table, tell, view } from "../dom.js";
import { counted, sentence, spaced, when } from "../words.js";

/** @import { Json } from "../api.js" */

const ORDERS = [
  ["cycle", "Run a cycle", "Done."],
  ["reset_workspace", "Empty the workspace", "Done."],
  ["reset_motivation", "Rest drives and affect", "Done."],
  ["reload", "Reload the configuration", "Reloaded for this mind. Keys, [backend], [server] and the embedder need a restart."],
];

/** @param {Record<string, number>} levels */
function meters(levels) {
  return facts(Object.entries(levels).map(([name, value]) => [spaced(name), h("meter", { value: String(Math.abs(value)), title: value.toFixed(2), "aria-label": spaced(name) })]));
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
  const [status, inside, audit, dreams] = [h("p", { role: "status" }), h("div", "columns"), h("div", {}), h("div", {})];
  const workspace = liveList((/** @type {Json} */ own) => thoughtItem(own, state.weights), faint("It is empty."), (own) => JSON.stringify([own.subject, own.score]));
  const order = async (/** @type {Json} */ wanted, /** @type {string} */ done) => {
    await post("mind/control", wanted);
    await load();
    tell(done);
  };
  const pause = button("", () => (state.mode === "paused" ? order({ action: "resume" }, "Resumed.") : order({ action: "pause" }, "Paused.")), "primary");
  const unfocus = button("End the focus", () => order({ action: "resume" }, "The focus has ended."));
  async function load() {
    const [now, entries, dreamed] = await Promise.all([get("mind/state"), get("mind/audit?limit=30"), get("mind/dreams?limit=8")]);
    const seen = JSON.stringify([now, entries, dreamed]);
    if (seen === drawn) return;
    [state, drawn] = [now, seen];
    const detail = state.mode === "paused" ? " Requests go straight to the model, and observations and actions wait." : "";
    const words = `The mind is ${state.mode}${state.focus ? ` on “${state.focus}”` : ""}.${detail}`;
    if (status.textContent !== words) fill(status, words);
    [pause.textContent, unfocus.hidden] = [state.mode === "paused" ? "Resume" : "Pause", state.mode !== "focused"];
    workspace.show(state.workspace);
    fill(inside, card("Drives", meters(state.drives), h("h2", {}, "Self-model"), selfModel(state.self)), card("Affect", meters(state.affect)));
    fill(audit, entries.length ? table(["When", "Who", "What"], entries.map((/** @type {Json} */ own) => [when(own.at), own.actor, own.text])) : faint("Nothing has been changed yet."));
    fill(dreams, dreamed.length ? table(["When", "Kind", "Changed"], dreamed.map(dreamRow)) : faint("It has not dreamed yet."));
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
  poll(status, 1500, load);
  const dream = h("div", {}, button("Dream now", () => post("mind/dreams", {}).then(load)));
  const live = card("Workspace", faint("The thoughts that hold attention now. Open one to see how it was scored."), workspace.element);
  return view("Mind", h("div", "columns", controls, live), h("div", "columns", card("Audit log", audit), card("Dreams", dream, dreams)), inside);
}
