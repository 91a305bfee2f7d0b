// The frame of the page: its sections, the key, the theme, and files that are dropped on it.

import { Refusal, get, hasKey, useKey } from "./api.js";
import { endConversation } from "./conversation.js";
import { button, card, faint, field, fill, form, guardClicks, h, messageOf, poll, view } from "./dom.js";
import { chat } from "./views/chat.js";
import { contexts } from "./views/contexts.js";
import { inbox } from "./views/inbox.js";
import { memory } from "./views/memory.js";
import { methods } from "./views/methods.js";
import { mind } from "./views/mind.js";
import { overview } from "./views/overview.js";
import { requests } from "./views/requests.js";
import { spaces } from "./views/spaces.js";
import { sentence } from "./words.js";

/** @type {Map<string, (id?: string) => Promise<HTMLElement>>} */
const VIEWS = new Map(Object.entries({ chat, requests, inbox, overview, methods, spaces, contexts, memory, mind }));
const THEMES = ["auto", "light", "dark"];

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [main, mode] = [find("main"), find("#mode")];
const links = new Map([...VIEWS.keys()].map((name) => [name, h("a", { href: `#/${name}` }, sentence(name))]));
let visits = 0;

function keyForm() {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password", pattern: "[ -~]+" });
  const open = () => {
    useKey(key.value.trim());
    // Its ids would mean other requests in another mind.
    endConversation();
    return show();
  };
  const hint = faint("It is HABITUS_OWNER_KEY, or a key with the scope “owner” in the server's configuration. Only this tab keeps it.");
  const refusal = hasKey() && h("p", { class: "error", role: "alert" }, "That key opens no mind for its owner.");
  return h("div", "narrow", view("Open a mind", card("This server needs a key", hint, refusal, form("Open", field("API key", key), open))));
}

async function updateHeader() {
  try {
    const [state, waiting] = await Promise.all([get("mind/state"), get("mind/inbox")]);
    Object.assign(mode, { textContent: state.mode, className: state.mode === "paused" ? "badge warn" : "badge", hidden: false });
    fill(/** @type {HTMLElement} */ (links.get("inbox")), "Inbox", waiting.length > 0 && [" ", h("span", "badge warn", waiting.length)]);
  } catch (error) {
    Object.assign(mode, { textContent: "offline", className: "badge warn", hidden: error instanceof Refusal && [401, 403].includes(error.status) });
  }
}

async function show() {
  const [, wanted, id] = /^#\/(\w+)(?:\/(\d+))?$/.exec(location.hash) ?? [];
  const [name, visit] = [VIEWS.has(wanted) ? wanted : "chat", ++visits];
  links.forEach((link, own) => (link.ariaCurrent = own === name ? "page" : null));
  document.title = `${sentence(name)} · habitus`;
  updateHeader();
  const content = await VIEWS.get(name)?.(id).catch((error) => {
    if (error instanceof Refusal && [401, 403].includes(error.status)) return keyForm();
    return view(sentence(name), h("p", { class: "error", role: "alert" }, messageOf(error)), h("div", {}, button("Try again", show)));
  });
  if (visit !== visits) return;
  fill(main, content);
  if (visit > 1) main.focus({ preventScroll: true });
  scrollTo(0, 0);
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
useTheme(localStorage.getItem("habitus-theme") ?? "auto");
guardClicks(find("#theme"));
addEventListener("hashchange", show);
addEventListener("changed", updateHeader);
addEventListener("dragover", onDrag);
addEventListener("dragleave", onDrag);
addEventListener("drop", onDrag);
poll(main, 5000, updateHeader);
show();
