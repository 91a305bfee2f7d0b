// One request with its answer: how it was made, its trace, and the owner's verdict.

import { get, post } from "./api.js";
import { correctionForm } from "./correction.js";
import { badge, button, facts, faint, fill, fold, h, link, messageOf, prose } from "./dom.js";
import { isInUse } from "./live.js";
import { forThePage, percent, sentence, spaced, when } from "./words.js";

/** @import { Json } from "./api.js" */

const ATTENTION = ["thought_candidate", "thought_selected", "workspace_broadcast", "cycle_completed", "belief_retrieved"];

/** @param {Json} request */
function origin(request) {
  if (["declined", "failed"].includes(request.path)) return badge(sentence(request.path), "warn");
  if (request.path === "guided") return badge(request.method ? "Model, then a method" : "Model", "model");
  if (!request.method) return badge(request.confidence === null ? "From memory" : "Taught answer", "good");
  return badge(request.path === "compiled" ? "Compiled method" : "Method, no model", "good");
}

/** @param {Json} value @returns {string} */
function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join("\n");
  if (value?.input !== undefined) return `${value.input} → ${value.output}`;
  if (value?.belief !== undefined && value.text) return `${value.text} (${value.source})`;
  if (value && typeof value === "object") {
    return Object.entries(value).map(([name, own]) => `${spaced(name)}: ${shown(own)}`).join(", ");
  }
  return String(value ?? "");
}

/** @param {Json} step */
function stepItem({ step, ...fields }) {
  if (fields.should_run === false) return h("li", {}, `No further thought: ${spaced(fields.skipped_reason)}`);
  /** @type {[string, import("./dom.js").Child][]} */
  const pairs = Object.entries(fields)
    .filter(([name]) => !["cycle", "at", "read"].includes(name))
    .map(([name, value]) => [spaced(name), name === "why" ? forThePage(value) : shown(value)]);
  if (step === "recognition") {
    const space = (/** @type {Json} */ [id, membership]) => h("div", {}, link(`spaces/${id}`, `space ${id}`), `, membership ${membership}`);
    pairs.splice(0, pairs.length, ["result", fields.result], ["spaces", fields.spaces.length > 0 && fields.spaces.map(space)]);
  }
  return h("li", {}, h("strong", {}, sentence(spaced(step))), facts(pairs));
}

/** @param {string} id */
function trace(id) {
  const body = h("div", "stack", faint("Loading…"));
  const element = h("details", {}, h("summary", {}, "Trace"), body);
  element.ontoggle = async () => {
    if (!element.open) return;
    try {
      const { steps, messages } = await get(`mind/requests/${id}`);
      const list = (/** @type {boolean} */ isAttention) =>
        h("ol", {}, steps.filter((/** @type {Json} */ own) => ATTENTION.includes(own.step) === isAttention).map(stepItem));
      const turns = messages.map((/** @type {Json} */ turn) => [turn.role, turn.content]);
      fill(body, list(false), fold("The whole request", facts(turns)), fold("Attention and timing", list(true)));
    } catch (error) {
      fill(body, h("p", "error", messageOf(error)));
    }
  };
  return element;
}

/** What a verdict has done to the method that answered. @param {Json} request */
async function consequence({ method, right }) {
  const { stage } = method && right === false ? await get(`mind/methods/${method}?limit=1`).catch(() => ({})) : { stage: "" };
  return ["suspended", "disabled"].includes(stage) && h("p", { role: "status" }, prose(`Method ${method} is now ${stage}, and its requests go to the model. Undo takes your verdict back.`));
}

/** Says so if a correction could not be made to hold for its message alone. @param {Json} request */
async function reach({ input, messages }) {
  const { answer } = await post("mind/correction", { text: input, system: messages[0].role === "system" ? messages[0].content : null });
  return answer === null && faint("Without the earlier turns, this message keeps the answer that it has.");
}

/** @param {Json} first The request, as the API lists it. */
export function answerCard(first) {
  const element = h("article", { class: "card", "aria-label": `Request ${first.id}` });
  let drawn = "";
  const stateOf = (/** @type {Json} */ own) => JSON.stringify([own.right, own.can_undo, own.correction === null, own.context_name]);
  const judge = async (/** @type {Json} */ verdict) => {
    await post("mind/feedback", { id: first.id, ...verdict });
    const request = await get(`mind/requests/${first.id}`);
    draw(request, verdict.right === false && !verdict.answer, (await consequence(request)) || (verdict.alone && (await reach(request))));
  };
  /** @param {Json} request @param {HTMLElement | false} note */
  function draw(request, isCorrecting = false, note = false) {
    drawn = stateOf(request);
    const hasFailed = request.path === "failed";
    const correct = async () => draw(await get(`mind/requests/${request.id}`), true, note);
    const form = isCorrecting && correctionForm(request, (answer, alone) => judge({ right: false, answer, alone }), () => draw(request, false, note));
    const verdict = request.right !== null && badge(request.right ? "Marked right" : "Marked wrong", request.right ? "good" : "warn");
    const isJudgeable = request.confidence !== null || request.can_confirm;
    const users = request.user.map((/** @type {string} */ name) => link(`requests?${new URLSearchParams({ user: name })}`, name));
    const about = [link(`requests/${request.id}`, `#${request.id}`), when(request.at), request.context_name && link(`jobs/${request.context}`, request.context_name), request.model, ...users];
    fill(
      element,
      h("p", "said asked", request.input),
      request.answer !== null && h("p", "said", request.answer),
      hasFailed && h("p", "said", `No answer: ${request.reason}`),
      request.correction !== null && h("p", "said", h("span", "faint", "The right answer: "), request.correction),
      faint(prose(request.why)),
      h(
        "div",
        "row",
        origin(request),
        request.confidence !== null && h("span", "faint", `${percent(request.confidence)} likely to be right`),
        verdict,
        h(
          "div",
          "row push",
          request.can_confirm && request.right !== true && button("Right", () => judge({ right: true })),
          isJudgeable && request.right !== false && button("Wrong", () => judge({ right: false })),
          !hasFailed && !isCorrecting && (request.right === false || !isJudgeable) && request.right !== true && button("Give the answer", correct),
          request.can_undo && button("Undo", () => judge({ undo: true })),
        ),
      ),
      note,
      form,
      faint(about.filter(Boolean).flatMap((part, at) => (at > 0 ? [" · ", part] : [part]))),
      trace(request.id),
    );
    if (form) /** @type {HTMLElement | null} */ (form.querySelector("select, textarea"))?.focus();
  }
  draw(first);
  const update = (/** @type {Json} */ request) => {
    if (stateOf(request) !== drawn && !isInUse(element) && !element.querySelector("form, [aria-disabled]")) draw(request);
  };
  return Object.assign(element, { update });
}
