// One request with its answer: how it was made, its trace, and the owner's verdict.

import { get, post } from "./api.js";
import { correctionForm } from "./correction.js";
import { badge, button, facts, faint, fill, fold, h, messageOf, tell } from "./dom.js";
import { percent, sentence, spaced, when, withoutCommands } from "./words.js";

/** @import { Json } from "./api.js" */

const ATTENTION = ["thought_candidate", "thought_selected", "workspace_broadcast", "cycle_completed", "belief_retrieved"];

/** @param {Json} request */
function origin(request) {
  if (request.path === "declined") return badge("Declined", "warn");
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
    .map(([name, value]) => [spaced(name), shown(value)]);
  if (step === "recognition") {
    const link = (/** @type {Json} */ [id, membership]) => h("div", {}, h("a", { href: `#/spaces/${id}` }, `space ${id}`), `, membership ${membership}`);
    pairs.splice(0, pairs.length, ["result", fields.result], ["spaces", fields.spaces.length > 0 && fields.spaces.map(link)]);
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

/** @param {Json} first The request, as the API lists it. */
export function answerCard(first) {
  const element = h("article", { class: "card", "aria-label": `Request ${first.id}` });
  const judge = async (/** @type {boolean} */ right, /** @type {string} [answer] */ answer = "") => {
    await post("mind/feedback", { id: first.id, right, answer: answer || undefined });
    draw(await get(`mind/requests/${first.id}`), !right && !answer);
    const method = !right && first.method && (await get("mind/methods")).find((/** @type {Json} */ own) => own.id === first.method);
    if (method?.stage === "suspended") tell(`Method ${method.id} is now suspended. Undo takes that back.`);
  };
  const undo = async () => {
    await post("mind/feedback", { id: first.id, undo: true });
    draw(await get(`mind/requests/${first.id}`));
  };
  /** @param {Json} request */
  function draw(request, isCorrecting = false) {
    const isDeclined = request.path === "declined";
    const correct = async () => draw(await get(`mind/requests/${request.id}`), true);
    const form = isCorrecting && correctionForm(request, (answer) => judge(false, answer), () => draw(request));
    const verdict = request.right !== null && badge(request.right ? "Marked right" : "Marked wrong", request.right ? "good" : "warn");
    const isJudgeable = request.confidence !== null || request.can_confirm;
    fill(
      element,
      h("p", "said asked", request.input),
      isDeclined ? faint(`No answer: ${withoutCommands(request.reason)}.`) : h("p", "said", request.answer),
      request.correction !== null && h("p", "said", h("span", "faint", "The right answer: "), request.correction),
      h(
        "div",
        "row",
        origin(request),
        request.method && h("a", { href: `#/methods/${request.method}` }, `method ${request.method}`),
        request.confidence !== null && h("span", "faint", `${percent(request.confidence)} likely to be right`),
        verdict,
        h(
          "div",
          "row push",
          request.can_confirm && request.right !== true && button("Right", () => judge(true)),
          isJudgeable && request.right !== false && button("Wrong", () => judge(false)),
          !isCorrecting && (request.right === false || !isJudgeable) && request.right !== true && button("Give the answer", correct),
          request.can_undo && button("Undo", undo),
        ),
      ),
      form,
      h("div", "row faint", [`#${request.id}`, when(request.at), request.instructions, request.model].filter(Boolean).join(" · ")),
      trace(request.id),
    );
    if (form) /** @type {HTMLElement | null} */ (form.querySelector("select, textarea"))?.focus();
  }
  draw(first);
  return element;
}
