import { get, post } from "../api.js";
import { mayApprove, wordingList } from "../approval.js";
import { badge, button, card, facts, faint, field, form, h, link, prose, table, tell, view } from "../dom.js";
import { live, liveList, region } from "../live.js";
import { jobLink, loadNames } from "../names.js";
import { fromAll, fromRoute, paged } from "../paging.js";
import { counted, sentence, when } from "../words.js";

/** @import { Json } from "../api.js" */
/** @typedef {(path: string, body: Json, done: string | ((reply: Json) => string)) => Promise<void>} Settle */

const PAGE = 10;

/** @param {Json} question @param {Settle} settle */
function questionFields(question, settle) {
  const path = `mind/questions/${question.id}`;
  const answer = h("input", { required: true });
  const others = [
    question.about !== "method" && !question.goal && button("Make it a goal", () => settle(path, { action: "pursue" }, "It is a goal now.")),
    button("Dismiss", () => settle(path, { action: "dismiss" }, "Dismissed.")),
  ];
  const send = () => settle(path, { action: "answer", text: answer.value }, "Answered.");
  return [h("p", "said", question.text), form("Answer", field(`Your answer: ${question.takes}`, answer), send, others)];
}

/** @type {Record<string, (item: Json, settle: Settle) => import("../dom.js").Child>} */
const BODIES = {
  question: questionFields,
  method(method, settle) {
    const steer = (/** @type {string} */ action) => settle(`mind/methods/${method.id}`, { action }, `${sentence(action)}d method ${method.id}.`);
    return [
      h("h2", {}, link(`methods/${method.id}`, method.name)),
      h("p", {}, prose(`${sentence(method.why)}.`)),
      wordingList(method),
      method.code && h("pre", {}, method.code),
      h("div", "row", button("Approve", async () => (await mayApprove(method.id)) && steer("approve"), "primary"), button("Disable", () => steer("disable"))),
      method.question && questionFields(method.question, settle),
    ];
  },
  action(action, settle) {
    const decide = (/** @type {string} */ choice, /** @type {string} */ done) => settle(`mind/actions/${action.id}`, { action: choice }, done);
    const [yes, no] = action.state === "failed" ? ["Try again", "Give it up"] : ["Approve", "Deny"];
    return [
      h("p", "said", action.text),
      facts([["because of", action.cause], [action.state === "failed" ? "it failed" : "result", action.result]]),
      action.state === "interrupted" && faint("It was cut off, and may have taken effect. Approving runs it again."),
      h("div", "row", button(yes, () => decide("approve", "It runs in a moment."), "primary"), button(no, () => decide("deny", "It will not run."))),
    ];
  },
  space(space, settle) {
    const [path, name] = [`mind/spaces/${space.id}`, h("input", { required: true, value: space.name })];
    const dismiss = button("Dismiss", () => settle(path, { action: "dismiss" }, "Dismissed."));
    const kept = (/** @type {Json} */ { like_archived: like }) => `The space is yours.${like ? ` “${like.name}” is like it, and stays archived.` : ""}`;
    return [
      h("p", {}, link(`spaces/${space.id}`, "A space"), ` has formed around ${counted(space.members, "request")}, such as:`),
      h("ul", {}, space.latest.map((/** @type {string} */ text) => h("li", {}, text))),
      form("Keep it", field("Its name", name), () => settle(path, { action: "promote", name: name.value }, kept), dismiss),
    ];
  },
};

/** @param {Element} element */
function hasTypedText(element) {
  return [...element.querySelectorAll("input")].some((own) => own.value !== own.defaultValue);
}

/** @returns {Promise<HTMLElement>} */
export async function inbox() {
  /** @type {Settle} */
  const settle = async (path, body, done) => {
    const reply = await post(path, body);
    tell(typeof done === "string" ? done : done(reply));
    await load();
  };
  const draw = (/** @type {Json} */ item) => {
    const kind = item.state === "failed" ? badge("Failed action", "warn") : badge(sentence(item.kind), "model");
    const head = h("div", "row", kind, item.context && h("span", "faint", "in ", jobLink(item.context)));
    return h("article", { class: "card", "aria-label": `${sentence(item.kind)} ${item.id}` }, head, BODIES[item.kind](item, settle));
  };
  // A space gains members all the time and a method checks, and a new card would lose what is being typed.
  const keyOf = (/** @type {Json} */ item) => JSON.stringify([item.kind, item.id, item.name, item.state, item.result, item.code, item.commands, item.question?.id, item.goal]);
  const withUpdates = (/** @type {Json} */ first) => {
    const own = region(draw);
    return Object.assign(own.show(first), { update: (/** @type {Json} */ item) => void (hasTypedText(own.element) || own.show(item)) });
  };
  const waiting = paged("items", PAGE, fromAll(() => get("mind/inbox")), liveList(withUpdates, faint("Nothing waits for you."), keyOf));
  const row = (/** @type {Json} */ own) => [when(own.at), badge(sentence(own.kind), own.kind === "alarm" ? "warn" : ""), prose(own.text)];
  const notices = region((/** @type {Json[]} */ all) => (all.length ? table(["When", "Kind", "Text"], all.map(row)) : faint("There are none.")));
  const news = paged("notifications", PAGE, fromRoute("mind/notifications"), notices);
  const load = () => loadNames().then(() => Promise.all([waiting.load(), news.load()]));
  await load();
  live(waiting.element, load);
  return h("div", "narrow", view("Inbox", waiting.element, card("Notifications", news.element)));
}
