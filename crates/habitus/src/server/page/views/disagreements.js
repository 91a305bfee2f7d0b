import { address, setQuery } from "../address.js";
import { get } from "../api.js";
import { correctionForm } from "../correction.js";
import { button, faint, field, fill, h, link, messageOf, tell, view } from "../dom.js";
import { live } from "../live.js";
import { jobChoice, loadNames } from "../names.js";
import { Queue } from "../queue.js";
import { when } from "../words.js";

/** @import { Json } from "../api.js" */

const HOW = new Map([
  ["audit", "This was an audit, so the client got the model's answer."],
  ["spot_check", "The client got the method's answer, and the model was asked afterwards. Siding with the model may suspend the method."],
  ["shadow", "The job is in shadow, so the client got the model's answer."],
  ["trial", "The method was being tested, and the client got the model's answer."],
]);

/** The latest one that was shown, with its entry of the history, so that Back finds the same request. @type {{queue: Queue, entry: unknown} | undefined} */
let latest;
/** @type {Set<Queue>} */
const opened = new Set();

addEventListener("beforeunload", (event) => [...opened].some((own) => own.unsaved > 0) && event.preventDefault());

/** For when another key, and so perhaps another mind, is taken. */
export function dropQueue() {
  latest = undefined;
}

/** @param {string} key @param {string} label @param {() => unknown} work */
function shortcut(key, label, work) {
  const element = button(label, work);
  element.ariaKeyShortcuts = key;
  element.prepend(h("kbd", { "aria-hidden": "true" }, key));
  return element;
}

/** @param {Json} item @param {Queue} queue */
function itemCard(item, queue) {
  const { request, comparison, method, method_answer, model_answer, has_stand_ins } = item;
  const side = (/** @type {import("../dom.js").Child} */ title, /** @type {string} */ answer, /** @type {HTMLElement} */ choice) =>
    h("div", "stack side", h("h2", {}, title), h("p", "said grow", answer), h("div", {}, choice));
  const other = h("div", {});
  const offer = () => fill(other, shortcut("3", "Neither is right", correct));
  const correct = async (draft = "") => {
    const details = { ...(await get(`mind/requests/${request.id}`)), stands_alone: null };
    fill(other, correctionForm(details, async (answer) => queue.judge(item, answer), offer, draft));
    /** @type {HTMLElement | null} */ (other.querySelector("select, textarea"))?.focus();
  };
  // A stand-in must not become part of an example, so the owner writes that part first.
  const sideWithTheMethod = () => (has_stand_ins ? correct(method_answer) : queue.judge(item, method_answer));
  return h(
    "article",
    { class: "card", "aria-label": `Request ${request.id}` },
    h("p", { class: "said asked long", tabindex: 0 }, request.input),
    h(
      "div",
      "sides",
      side(method ? link(`methods/${method}`, "The method") : "The method", method_answer, shortcut("1", has_stand_ins ? "Complete the method's answer" : "The method is right", sideWithTheMethod)),
      side("The model", model_answer, shortcut("2", "The model is right", () => queue.judge(item, model_answer))),
    ),
    offer(),
    faint(HOW.get(comparison), " ", link(`requests/${request.id}`, `Request ${request.id}`), ` · ${when(request.at)} · `, link(`jobs/${request.context}`, request.context_name)),
  );
}

/** A key presses the button that names it. @param {HTMLElement} element */
function listenToKeys(element) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!element.isConnected) return removeEventListener("keydown", onKey);
    // While a form is open or on its way, keys are its text.
    const isTyping = element.querySelector("form, article [aria-disabled]") || (event.target instanceof Element && event.target.closest("input, textarea, select"));
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = [...element.querySelectorAll("button")].find((own) => !own.hidden && own.ariaKeyShortcuts === event.key.toUpperCase());
    if (control) event.preventDefault();
    control?.click();
  };
  addEventListener("keydown", onKey);
}

/** @returns {Promise<HTMLElement>} */
export async function disagreements() {
  const wanted = /^\d+$/.exec(address().query.get("context") ?? "")?.[0] ?? "";
  const queue = latest && history.state !== null && latest.entry === history.state ? latest.queue : new Queue(wanted);
  await Promise.all([loadNames(), queue.load()]);
  const [job, body, place, saving] = [jobChoice("All jobs", wanted), h("div", { class: "stack", tabindex: -1 }), h("p", { class: "faint grow", role: "status" }), h("span", "faint")];
  const [undo, back, next] = [shortcut("U", "Undo", () => queue.undo()), shortcut("K", "Previous", () => queue.move(-1)), shortcut("J", "Skip", () => queue.move(1))];
  /** @type {unknown} */
  let drawn;
  queue.onFailure = (item, error) => tell(`Request ${item.request.id}: ${messageOf(error)}`, true);
  (queue.onChange = () => {
    const { current, position, items, hasMore, judged, unsaved } = queue;
    place.textContent = current ? `${position + 1} of ${items.length}${hasMore ? " or more" : ""}` : "";
    saving.textContent = unsaved ? `Learning from ${unsaved}…` : "";
    [undo.hidden, back.hidden, next.hidden] = [judged.length === 0, position <= 0, position + 1 >= items.length && !hasMore];
    if (drawn === (current ?? hasMore)) return;
    drawn = current ?? hasMore;
    fill(body, current ? itemCard(current, queue) : h("div", "card", faint(hasMore ? "More come once these are learned." : "No disagreement waits for you.")));
  })();
  job.onchange = () => {
    setQuery({ context: job.value });
    dispatchEvent(new Event("hashchange"));
  };
  const intro = faint("Here a method and the model gave different answers. Your verdict becomes a verified example: methods learn from it, and the model may be shown it with anyone's request in that job.");
  const element = h("div", "narrow", view("Disagreements", intro, field("Job", job, ""), body, h("div", "row", place, saving, undo, back, next)));
  body.onclick = () => void (latest = { queue, entry: history.state });
  opened.add(queue);
  listenToKeys(element);
  live(element, () => queue.load(), () => queue.unsaved > 0);
  return element;
}
