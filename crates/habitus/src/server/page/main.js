// The frame of the page: its sections, the key, the theme, and files that are dropped on it.

import { address, restorePlace } from "./address.js";
import { Refusal, dropKey, get, hasKey, useKey } from "./api.js";
import { changeSettings, endConversation } from "./conversation.js";
import { button, card, faint, field, fill, form, guardClicks, h, link, messageOf, poll, view } from "./dom.js";
import { noteRevision, noteVisit } from "./live.js";
import { chat } from "./views/chat.js";
import { disagreements, dropQueue } from "./views/disagreements.js";
import { inbox } from "./views/inbox.js";
import { jobs } from "./views/jobs.js";
import { memory } from "./views/memory.js";
import { methods } from "./views/methods.js";
import { mind } from "./views/mind.js";
import { requests } from "./views/requests.js";
import { spaces } from "./views/spaces.js";
import { sentence } from "./words.js";

/** @type {Map<string, (id?: string) => Promise<HTMLElement>>} */
const VIEWS = new Map(Object.entries({ jobs, disagreements, requests, inbox, methods, chat, memory, spaces, mind }));
const THEMES = ["auto", "light", "dark"];
const PULSE_MILLIS = 1500;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [main, mode, signOut] = [find("main"), find("#mode"), find("#sign-out")];
const links = new Map([...VIEWS.keys()].map((name) => [name, link(name, sentence(name))]));
let visits = 0;

const isLocked = (/** @type {unknown} */ error) => error instanceof Refusal && [401, 403].includes(error.status);

/** The chat's ids would mean other requests in another mind, and its instructions are not for the next person. */
function leaveTheMind() {
  dropQueue();
  endConversation();
  changeSettings({ instructions: "", model: "" });
}

function keyForm() {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password", pattern: "[ -~]+" });
  const open = () => {
    useKey(key.value.trim());
    leaveTheMind();
    return show();
  };
  const hint = faint("It is HABITUS_OWNER_KEY, or a key with the scope “owner” in the server's configuration. Only this tab keeps it.");
  const refusal = hasKey() && h("p", { class: "error", role: "alert" }, "That key opens no mind for its owner.");
  return h("div", "narrow", view("Open a mind", card("This server needs a key", hint, refusal, form("Open", field("API key", key), open))));
}

/** @param {string} section @param {number} count */
function showCount(section, count) {
  const own = /** @type {HTMLElement} */ (links.get(section));
  if (own.dataset.count === String(count)) return;
  own.dataset.count = String(count);
  fill(own, sentence(section), count > 0 && [" ", h("span", "badge warn", count)]);
}

/** Says whether the server asks for a key that this tab lacks. */
async function updateHeader() {
  try {
    const pulse = await get("mind/pulse");
    noteRevision(pulse.revision);
    Object.assign(mode, { textContent: `${pulse.mind}: ${pulse.mode}`, className: pulse.mode === "paused" ? "badge warn" : "badge", hidden: false });
    ["inbox", "disagreements"].forEach((section) => showCount(section, pulse[section]));
    signOut.hidden = !hasKey();
    return false;
  } catch (error) {
    Object.assign(mode, { textContent: "offline", className: "badge warn", hidden: isLocked(error) });
    if (isLocked(error)) ["inbox", "disagreements"].forEach((section) => showCount(section, 0));
    signOut.hidden ||= isLocked(error);
    return isLocked(error);
  }
}

async function show() {
  const { section, id } = address();
  const [name, visit] = [VIEWS.has(section) ? section : "jobs", ++visits];
  if (name !== section) history.replaceState(null, "", `#/${name}`);
  links.forEach((link, own) => (link.ariaCurrent = own === name ? "page" : null));
  document.title = `${sentence(name)} · habitus`;
  const draw = (await updateHeader()) ? async () => keyForm() : VIEWS.get(name);
  noteVisit();
  const content = await draw?.(name === section ? id : undefined).catch((error) => {
    if (isLocked(error)) return keyForm();
    return view(sentence(name), h("p", { class: "error", role: "alert" }, sentence(messageOf(error))), h("div", {}, button("Try again", show)));
  });
  if (visit !== visits) return;
  fill(main, content);
  if (visit > 1) main.focus({ preventScroll: true });
  restorePlace();
}

/** @param {string} theme */
function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem("habitus-theme", theme);
  find("#theme").textContent = `Theme: ${theme}`;
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") teach([...event.dataTransfer.files]);
}

/** @param {File[]} files */
async function teach(files) {
  if (!document.querySelector(".drop")) {
    history.pushState(null, "", "#/methods");
    await show();
  }
  document.querySelector(".drop")?.dispatchEvent(new CustomEvent("files", { detail: files }));
}

fill(find("nav"), [...links.values()]);
find("#skip").onclick = () => main.focus();
find("#theme").onclick = () => useTheme(THEMES[(THEMES.indexOf(document.documentElement.dataset.theme ?? "") + 1) % THEMES.length]);
signOut.onclick = () => {
  dropKey();
  leaveTheMind();
  show();
};
useTheme(localStorage.getItem("habitus-theme") ?? "auto");
guardClicks(find("#theme"));
addEventListener("hashchange", show);
addEventListener("changed", updateHeader);
addEventListener("dragover", onDrag);
addEventListener("dragleave", onDrag);
addEventListener("drop", onDrag);
poll(main, PULSE_MILLIS, updateHeader);
show();
