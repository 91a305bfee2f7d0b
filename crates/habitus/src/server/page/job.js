// One job at a glance: its state, its saving and error over time, the next step, and what another ceiling would save.

import { post } from "./api.js";
import { errorChart, savingChart } from "./charts.js";
import { badge, button, faint, field, figure, h, link, prose, tell } from "./dom.js";
import { region } from "./live.js";
import { ceiling, counted, forThePage, money, percent, sentence } from "./words.js";

/** @import { Json } from "./api.js" */
/** @typedef {(path: string, body: Json, done: string) => Promise<void>} Change */

/** @param {Json} job @param {boolean} isLinked */
function heading({ id, name, state, mode, cause }, isLinked) {
  const style = new Map([["saving", "good"], ["learning", "model"], ["waiting", "warn"]]).get(state);
  return [
    h("div", "row", h("h2", "grow", isLinked ? link(`jobs/${id}`, name) : "How it is doing"), ["shadow", "approve"].includes(mode) && badge(`${sentence(mode)} mode`), badge(sentence(state), style)),
    cause && h("p", {}, prose(`${sentence(cause)}.`)),
  ];
}

/** @param {Json} job */
function measures({ savings, error, periods, max_error }) {
  const { requests, calls_saved, money_saved } = savings;
  if (requests === 0) return faint("It has had no request yet.");
  const worth = money_saved ? `, worth ${money(money_saved)}` : "";
  const saved = figure(percent(calls_saved / requests).replace("-0%", "0%"), `of calls saved: ${calls_saved.toLocaleString()} of ${requests.toLocaleString()}${worth}`);
  const measured = error.checked
    ? figure(percent(error.wrong / error.checked, 1), `measured error: the model differed in ${error.wrong} of ${counted(error.checked, "check")}`)
    : savings.without_model > 0 && faint("No answer has been checked against the model yet.");
  const isDrawn = periods.length > 1 && (savings.without_model > 0 || error.checked > 0);
  return [h("div", "stack", saved, measured), isDrawn && savingChart(periods), isDrawn && error.checked > 0 && errorChart(periods, max_error)];
}

/** @param {Json} job @param {Change} change */
function control({ id, remedy }, change) {
  switch (remedy.action) {
    case "raise_ceiling":
      return button(`Raise the ceiling to ${ceiling(remedy.max_error)}`, () => setCeiling(id, remedy.max_error, change), "primary");
    case "waive":
      return button("Do without that", () => change(`methods/${remedy.method}`, { action: "waive" }, "Those parts now get stand-ins."), "primary");
    case "automate":
      return button("Switch to auto", () => change(`contexts/${id}`, { mode: "auto" }, "Proven methods now answer."), "primary");
    case "approve":
      return link(`methods/${remedy.method}`, "Look at the method");
    default:
      return remedy.action === "teach" && link(`jobs/${id}`, "Teach this job");
  }
}

/** @param {Json} job @param {Change} change */
function nextStep(job, change) {
  const { id, state, next_step, calls_needed, disagreements } = job;
  const queue = disagreements > 0 && link(`disagreements?context=${id}`, `Judge ${counted(disagreements, "disagreement")}`);
  const step = (/** @type {string} */ text, /** @type {import("./dom.js").Leaf} */ action = false) =>
    [h("p", "grow", h("strong", {}, "Next step: "), text), action];
  if (next_step) return step(`${forThePage(next_step).replaceAll("`", "")}.`, control(job, change));
  if (state === "learning") return step(`keep sending requests.${calls_needed ? ` It needs about ${calls_needed.toLocaleString()} more.` : ""}`, queue);
  if (queue) return step("say who was right where a method and the model differed.", queue);
  return step("none. It needs nothing from you.");
}

/** @param {string} id @param {number} share @param {Change} change */
function setCeiling(id, share, change) {
  return change(`contexts/${id}/max-error`, { max_error: share }, `The ceiling is now ${ceiling(share)}.`);
}

/** It keeps its place while the figures change. @param {Change} change */
function slider(change) {
  const [range, words] = [h("input", { type: "range", min: 0, step: 1 }), h("p", "grow")];
  /** @type {{job: Json, tried?: number}} */
  const state = { job: null };
  const use = button("", () => setCeiling(state.job.id, state.job.forecasts[range.valueAsNumber].max_error, change));
  const element = h("div", "row ceiling", field("Error ceiling", range, ""), words, use);
  const show = (/** @type {Json} */ job) => {
    if (job.max_error !== state.job?.max_error) state.tried = undefined;
    state.job = job;
    element.hidden = !job.forecasts.some((/** @type {Json} */ own) => own.calls > 0);
    if (element.hidden) return;
    const at = job.forecasts.findIndex((/** @type {Json} */ own) => own.max_error === (state.tried ?? job.max_error));
    const { max_error, share, calls, money: amount } = job.forecasts[at];
    const isPresent = max_error === job.max_error;
    const saving = `${percent(share)} of these requests: ${counted(calls, "call")}${amount ? `, worth ${money(amount)}` : ""}`;
    const text = `At ${ceiling(max_error)}${isPresent ? ", as now" : ""}, it could answer about ${saving}, once proven. Up to ${Math.ceil(calls * max_error).toLocaleString()} of those could be wrong.`;
    Object.assign(range, { max: job.forecasts.length - 1, value: at, ariaValueText: text });
    Object.assign(use, { textContent: `Use ${ceiling(max_error)}`, hidden: isPresent });
    words.textContent = text;
  };
  range.oninput = () => {
    state.tried = state.job.forecasts[range.valueAsNumber].max_error;
    show(state.job);
  };
  return { element, show };
}

/** @param {Json} first @param {() => Promise<unknown>} reload @param {boolean} isLinked */
export function jobCard(first, reload, isLinked) {
  let isChanging = false;
  /** @type {Change} */
  const change = async (path, body, done) => {
    await post(`mind/${path}`, body);
    isChanging = true;
    await reload().finally(() => (isChanging = false));
    tell(done);
  };
  const parts = [region((job) => heading(job, isLinked)), region(measures, "measures"), slider(change), region((job) => nextStep(job, change), "row next")];
  const element = h("article", "card job", parts.map((part) => part.element));
  const update = (/** @type {Json} */ job) => {
    const { id, name, state, mode, cause, next_step, remedy, calls_needed, disagreements } = job;
    // Each part gets only its own data, so that a link is not replaced whenever a count moves.
    const data = [{ id, name, state, mode, cause }, job, job, { id, state, next_step, remedy, calls_needed, disagreements }];
    element.ariaLabel = name;
    parts.forEach((part, at) => part.show(data[at], isChanging));
  };
  update(first);
  return Object.assign(element, { update });
}
