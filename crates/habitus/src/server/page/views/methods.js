import { get, post, send } from "../api.js";
import { mayApprove } from "../approval.js";
import { badge, button, card, facts, faint, field, fill, fold, form, h, link, prose, table, tell, view } from "../dom.js";
import { live, region } from "../live.js";
import { jobLink, loadNames } from "../names.js";
import { fromAll, paged } from "../paging.js";
import { teachingZone } from "../teaching.js";
import { counted, forThePage, percent, sentence, when } from "../words.js";

/** @import { Json } from "../api.js" */

const [PAGE, EXAMPLES_PAGE, EXAMPLES_MAX] = [25, 10, 500];

/** @param {Json} method */
function stage(method) {
  return badge(method.stage, method.needs ? "warn" : "good");
}

/** @param {Json[]} all @param {boolean} hasJobs */
export function methodTable(all, hasJobs) {
  const row = (/** @type {Json} */ method) => [
    [link(`methods/${method.id}`, method.name), faint(method.wordings.slice(0, method.kind === "label" ? 6 : 1).join(", ")), hasJobs && faint("in ", jobLink(method.context))],
    [stage(method), " ", method.kind, faint(method.evidence)],
  ];
  return all.length ? table(["Method", "Stage and evidence"], all.map(row)) : faint("There are no methods yet. They are learned from the model's replies, or from ten examples of one job.");
}

/** @param {string} id */
function trial(id) {
  const [text, result] = [h("input", { required: true }), h("p", { class: "said", role: "status" })];
  const run = async () => {
    const { answer, reason } = await post(`mind/methods/${id}/try`, { text: text.value });
    fill(result, answer ?? `It declines: ${forThePage(reason)}.`);
  };
  return card("Try it", form("Try", field("A request. Nothing is recorded", text), run), result);
}

/** A plain link could not carry the key. @param {string} id @param {string} format */
async function download(id, format) {
  const href = URL.createObjectURL(await (await send(`mind/methods/${id}/export?format=${format}`)).blob());
  h("a", { href, download: `method-${id}.${format}` }).click();
  URL.revokeObjectURL(href);
}

/** @param {Json} method @param {(change: Json) => Promise<void>} steer */
function codeCard(method, steer) {
  const body = h("div", "stack");
  const edit = () => {
    const code = h("textarea", { class: "code", rows: Math.min(24, method.code.split("\n").length + 2), spellcheck: "false" }, method.code);
    const save = () => steer({ action: "edit", code: code.value });
    fill(body, faint("The examples check your code. If they contradict it, the method is suspended. The present code is kept as a version."), form("Save the code", h("div", "stack grow", field("Code", code, "")), save, button("Cancel", read)));
    code.focus();
  };
  const exports = [["json", "Export"], ["py", "As Python"], ["wasm", "As WebAssembly"]].map(([format, label]) => button(label, () => download(method.id, format)));
  const read = () => fill(body, h("pre", {}, method.code), h("div", "row", button("Edit", edit), exports));
  return card("Code", read());
}

/** @param {Json[]} earlier @param {(change: Json) => Promise<void>} steer */
function versionsCard(earlier, steer) {
  const item = (/** @type {Json} */ own) => {
    const body = h("div", "stack");
    const element = fold(`Version ${own.version}: ${own.summary}`, body);
    const restore = button(`Restore version ${own.version}`, () => steer({ action: "restore", version: own.version }));
    element.ontoggle = () => fill(body, faint(`It was ${own.stage} until ${when(own.replaced_at)}.`), own.code && h("pre", {}, own.code), h("div", {}, restore));
    return element;
  };
  return earlier.length > 0 && card("Earlier versions", earlier.map(item).reverse());
}

/** @param {Json} method */
function evidence(method) {
  const { agreed, dissents } = method.spot_checks;
  const links = dissents.slice(-20).map((/** @type {number} */ id) => [link(`requests/${id}`, `#${id}`), " "]);
  return card(
    "Evidence",
    facts([
      ["origin", method.origin],
      ["learned from", method.imitates ? `the replies of ${method.imitates}` : counted(method.verified, "verified example")],
      ["checks", method.evidence],
      ["error bound", method.error_bound < 1 && `${percent(method.error_bound, 1)}, with 95% confidence`],
      ["chance of a lucky fit", method.surplus_bits !== undefined && (method.surplus_bits >= 10 ? `under 1 in 10^${Math.floor(method.surplus_bits * Math.LOG10E * Math.LN2)}` : "over 1 in 1,000")],
      ["in use", method.answers_given !== undefined && `${counted(method.answers_given, "answer")}, ${method.marked_wrong} marked wrong`],
      ["audits", agreed + dissents.length > 0 && `the model agreed on ${agreed}, and differs on ${dissents.length} that nobody has judged`],
      ["to settle", links.length > 0 && links],
      ["last failure", method.last_failure],
    ]),
  );
}

/** @param {string} name @param {string} title @param {() => Json[]} rows */
function exampleCard(name, title, rows) {
  const draw = (/** @type {Json[]} */ all) => table(["Request", "Answer", "Source"], all.map((own) => [own.input, own.output, own.source]));
  const list = paged(name, EXAMPLES_PAGE, fromAll(rows), region(draw));
  const element = card(title, list.element);
  return { element, load: () => list.load().then(() => (element.hidden = rows().length === 0)) };
}

/** @param {Json} method */
function wordingCard({ kind, wordings, answers }) {
  const heading = new Map([["label", "Labels"], ["transformation", "Rule"], ["rewording", "Methods"], ["step", "Rules"], ["report", "Replies"]]).get(kind) ?? "Wordings";
  return card(heading, h("ul", {}, wordings.map((/** @type {string} */ text, /** @type {number} */ at) => h("li", {}, text, answers && faint(`answers ${answers[at]}`)))));
}

/** @param {Json} method @param {Json | undefined} last Its version before this one. @param {(change: Json) => Promise<void>} steer */
function header(method, last, steer) {
  const controls = [
    method.needs && button("Approve", async () => (await mayApprove(method.id)) && steer({ action: "approve" }), "primary"),
    method.prose?.length > 0 && button(method.waived ? "Ask for all parts again" : `Do without ${method.prose.join(" and ")}`, () => steer({ action: method.waived ? "unwaive" : "waive" })),
    last?.replaced_by === "edit" && button("Undo the edit", () => steer({ action: "restore", version: last.version })),
    method.stage !== "disabled" && button("Disable", () => steer({ action: "disable" })),
  ];
  return [
    h("h1", {}, method.name),
    h("div", "row", stage(method), h("span", "faint", `Method ${method.id} · ${method.kind} · in `, jobLink(method.context)), h("div", "row push", controls)),
    method.needs && h("p", {}, prose(`${sentence(method.needs)}.`)),
  ];
}

/** @param {string} id */
async function details(id) {
  /** @type {Json} */
  let method;
  const steer = async (/** @type {Json} */ change) => {
    await post(`mind/methods/${id}?limit=1`, change);
    await load(true);
    tell(`Method ${id} is ${method.stage}.`);
  };
  const [top, code] = [region((/** @type {Json} */ [own, last]) => header(own, last, steer), "stack view"), region((/** @type {Json} */ own) => own.code && codeCard(own, steer))];
  const [wordings, proof, versions] = [region(wordingCard), region(evidence), region((/** @type {Json[]} */ earlier) => versionsCard(earlier, steer))];
  const lists = [exampleCard("suspects", "Suspect rows, left out of the rule", () => method.suspects ?? []), exampleCard("examples", "Latest examples", () => method.examples?.toReversed() ?? [])];
  async function load(isForced = false) {
    const [latest, all] = await Promise.all([get(`mind/methods/${id}?limit=${EXAMPLES_MAX}`), get(`mind/methods/${id}/versions`)]);
    const { name, kind, stage, context, needs, prose, waived } = (method = latest);
    top.show([{ id, name, kind, stage, context, needs, prose, waived }, all.at(-2)], isForced);
    // Code that is being edited stays.
    if (isForced || !code.element.querySelector("form")) code.show({ id, code: method.code, round: isForced && Math.random() }, isForced);
    wordings.show(method);
    proof.show(method, isForced);
    versions.show(all.slice(0, -1), isForced);
    await Promise.all(lists.map((own) => own.load()));
  }
  await loadNames().then(() => load());
  const columns = h("div", "columns", h("div", "stack view", code.element, wordings.element), h("div", "stack view", trial(id), proof.element, versions.element));
  const element = h("div", "stack view", top.element, columns, lists.map((own) => own.element));
  live(element, load);
  return element;
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function methods(id) {
  if (id) return details(id);
  const list = paged("methods", PAGE, fromAll(() => get("mind/methods")), region((/** @type {Json[]} */ all) => methodTable(all, true)));
  const load = () => loadNames().then(() => list.load());
  await load();
  live(list.element, load);
  return view("Methods", faint("A method answers one kind of request without the model."), teachingZone(load), h("section", "card", list.element));
}
