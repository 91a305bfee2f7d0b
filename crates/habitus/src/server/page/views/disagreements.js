import { address, setQuery } from "../address.js";
import { get, post } from "../api.js";
import { correctionForm } from "../correction.js";
import { button, faint, field, fill, h, link, messageOf, tell, view } from "../dom.js";
import { live } from "../live.js";
import { jobChoice, loadNames } from "../names.js";
import { when } from "../words.js";

/** @import { Json } from "../api.js" */

const PAGE = 50;
const HOW = new Map([
  ["audit", "This was an audit, so the client got the model's answer."],
  ["spot_check", "The client got the method's answer, and the model was asked afterwards. Siding with the model may suspend the method."],
  ["shadow", "The job is in shadow, so the client got the model's answer."],
  ["trial", "The method was being tested, and the client got the model's answer."],
]);

/** @param {string} key @param {string} label @param {() => unknown} work */
function shortcut(key, label, work, style = "") {
  const element = button(label, work, style);
  element.ariaKeyShortcuts = key;
  element.prepend(h("kbd", { "aria-hidden": "true" }, key));
  return element;
}

/** A verdict is on the answer that the client got. @param {Json} item @param {string} answer The right one. */
function verdict(item, answer) {
  const given = item.comparison === "spot_check" ? item.method_answer : item.model_answer;
  return answer === given ? { id: item.request.id, right: true } : { id: item.request.id, right: false, answer };
}

/** @returns {Promise<HTMLElement>} */
export async function disagreements() {
  await loadNames();
  const job = jobChoice("All jobs", address().query.get("context") ?? "");
  const [body, place, saving] = [h("div", { class: "stack", tabindex: -1 }), h("p", { class: "faint grow", role: "status" }), h("span", "faint")];
  /** The verdicts of this visit, which may not be stored yet. @type {Json[]} */
  const judged = [];
  /** @type {Json[]} */
  let items = [];
  let [offset, at, hasMore, drawn, unsaved, storing] = [0, 0, false, "", 0, Promise.resolve()];

  /** @param {string} [wanted] The id of the request to show. */
  async function load(wanted) {
    const found = await get(`mind/disagreements?${new URLSearchParams({ offset: String(offset), limit: String(PAGE + 1), ...(job.value && { context: job.value }) })}`);
    // What the owner is looking at stays, whatever has come since.
    const current = items[at];
    hasMore = found.length > PAGE;
    items = found.slice(0, PAGE).filter((/** @type {Json} */ own) => !judged.some((other) => other.request.id === own.request.id));
    const index = items.findIndex((own) => own.request.id === (wanted ?? current?.request.id));
    if (index < 0 && !wanted && hasMore && Number(current?.request.id) < Number(items.at(-1)?.request.id)) at = items.push(current) - 1;
    else at = index < 0 ? Math.max(0, Math.min(at, items.length - 1)) : index;
    if (items.length === 0 && offset > 0) return restart(0, 0);
    draw();
  }

  /** @param {number} from @param {number} index @returns {Promise<void>} */
  function restart(from, index) {
    [offset, at, items] = [from, index, []];
    return load();
  }

  /** Learning from a verdict takes a while, and the next one need not wait for it. @param {Json} sent @param {() => unknown} then */
  function store(sent, then) {
    saving.textContent = `Learning from ${++unsaved}…`;
    const failed = (/** @type {unknown} */ error) => {
      judged.splice(0, judged.length, ...judged.filter((own) => own.request.id !== sent.id));
      tell(`Request ${sent.id}: ${messageOf(error)}`, true);
    };
    storing = storing.then(async () => {
      await post("mind/feedback", sent).catch(failed);
      saving.textContent = --unsaved ? `Learning from ${unsaved}…` : "";
      await Promise.resolve(then()).catch(failed);
    });
  }

  const judge = (/** @type {string} */ answer) => {
    const [item] = items.splice(at, 1);
    judged.push(item);
    at = Math.max(0, Math.min(at, items.length - 1));
    store(verdict(item, answer), () => unsaved === 0 && load());
    draw();
  };
  const undo = shortcut("U", "Undo", () => {
    const item = judged.pop();
    if (item) store({ id: item.request.id, undo: true }, () => load(item.request.id));
    draw();
  });
  const back = shortcut("K", "Previous", () => (at > 0 ? (at--, draw()) : restart(Math.max(0, offset - PAGE), PAGE - 1)));
  const next = shortcut("J", "Skip", () => (at + 1 < items.length ? (at++, draw()) : restart(offset + PAGE, 0)));

  /** @param {Json} item */
  function itemCard({ request, comparison, method, method_answer, model_answer }) {
    const side = (/** @type {import("../dom.js").Child} */ title, /** @type {string} */ answer, /** @type {HTMLElement} */ choice) =>
      h("div", "stack side", h("h2", {}, title), h("p", "said grow", answer), h("div", {}, choice));
    const other = h("div", {});
    const offer = () => fill(other, shortcut("3", "Neither is right", correct));
    const correct = async () => {
      fill(other, correctionForm({ ...(await get(`mind/requests/${request.id}`)), stands_alone: null }, async (answer) => judge(answer), offer));
      /** @type {HTMLElement | null} */ (other.querySelector("select, textarea"))?.focus();
    };
    return h(
      "article",
      { class: "card", "aria-label": `Request ${request.id}` },
      h("p", { class: "said asked long", tabindex: 0 }, request.input),
      h(
        "div",
        "sides",
        side(method ? link(`methods/${method}`, "The method") : "The method", method_answer, shortcut("1", "The method is right", () => judge(method_answer))),
        side("The model", model_answer, shortcut("2", "The model is right", () => judge(model_answer))),
      ),
      offer(),
      faint(HOW.get(comparison), " ", link(`requests/${request.id}`, `Request ${request.id}`), ` · ${when(request.at)} · `, link(`jobs/${request.context}`, request.context_name)),
    );
  }

  function draw() {
    const item = items[at];
    place.textContent = item ? `${offset + at + 1} of ${offset + items.length}${hasMore ? " or more" : ""}` : "";
    [undo.hidden, back.hidden, next.hidden] = [judged.length === 0, offset + at === 0, at + 1 >= items.length && !hasMore];
    if (drawn === (item?.request.id ?? "none")) return;
    drawn = item?.request.id ?? "none";
    fill(body, item ? itemCard(item) : h("div", "card", faint("No disagreement waits for you.")));
  }

  job.onchange = () => {
    setQuery({ context: job.value });
    restart(0, 0).catch((error) => tell(messageOf(error), true));
  };
  await load();
  const intro = faint("Here a method and the model gave different answers. Your verdict becomes a verified example: methods learn from it, and the model may be shown it with anyone's request in that job.");
  const element = h("div", "narrow", view("Disagreements", intro, field("Job", job, ""), body, h("div", "row", place, saving, undo, back, next)));
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!element.isConnected) return removeEventListener("keydown", onKey);
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, form");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = [...element.querySelectorAll("button")].find((own) => !own.hidden && own.ariaKeyShortcuts === event.key.toUpperCase());
    if (control) event.preventDefault();
    control?.click();
  };
  addEventListener("keydown", onKey);
  live(element, load, () => unsaved > 0);
  return element;
}
