import { answerCard } from "../answer.js";
import { get, pieces, send } from "../api.js";
import { addTurn, currentTurns, endConversation } from "../conversation.js";
import { badge, button, card, faint, field, fill, fold, form, h, select, view } from "../dom.js";
import { teachingZone } from "../teaching.js";

/** @import { Json } from "../api.js" */

const instructions = h("textarea", { rows: 2 });
let chosenModel = "";

function firstSteps() {
  const step = (/** @type {string} */ title, /** @type {import("../dom.js").Child[]} */ ...rest) => h("li", {}, h("strong", {}, title), " ", ...rest);
  const base = new URL(".", location.href).href;
  return card(
    "This mind is empty. Start with any of these",
    h(
      "ol",
      "stack",
      step("Teach it.", "Drop a file on this page with ten or more examples of one job, such as:", h("pre", {}, "input,output\nWhat do 3 tickets cost?,$54\nWhat do 7 tickets cost?,$122")),
      step("Ask it.", "Mark each answer right or wrong, and it learns from that. Tell it a fact with “Remember that …”."),
      step("Put it in front of your model.", "Give a client ", h("code", {}, `${base}v1`), " as its OpenAI base, or ", h("code", {}, base), " as its Ollama root."),
    ),
  );
}

/** An answer that the mind has no record of, because it is paused or its context is off. @param {string} input @param {string | null} answer */
function passedCard(input, answer) {
  const body = answer === null ? faint("No answer: there is no model to pass it to.") : h("p", "said", answer);
  return h("article", "card", h("p", "said asked", input), body, h("div", "row", badge("Passed straight on; nothing is kept", "warn")));
}

/** @param {import("../conversation.js").Turn} turn */
function turnCard(turn) {
  return turn.request ? answerCard(turn.request) : passedCard(turn.input, turn.answer);
}

/** @param {string} input @param {HTMLElement} log */
async function ask(input, log) {
  const earlier = (await currentTurns()).filter((turn) => turn.answer !== null).flatMap((turn) => [{ role: "user", content: turn.input }, { role: "assistant", content: turn.answer }]);
  const system = instructions.value.trim() ? [{ role: "system", content: instructions.value }] : [];
  const body = { model: chosenModel, stream: true, messages: [...system, ...earlier, { role: "user", content: input }] };
  const [stopper, reply] = [new AbortController(), h("p", "said faint", "Working on it. The first use of the embedded model can take minutes.")];
  const pending = h("article", "card", h("p", "said asked", input), reply, h("div", {}, button("Stop", () => stopper.abort())));
  log.appendChild(pending).scrollIntoView({ block: "nearest" });
  try {
    const response = await send("mind/chat", JSON.stringify(body), stopper.signal);
    let answer = "";
    for await (const piece of pieces(response)) if (piece) fill(reply, (answer += piece)).className = "said";
    pending.replaceWith(turnCard(await addTurn({ id: response.headers.get("x-habitus-id"), input, answer: response.ok ? answer : null })));
  } catch (error) {
    pending.remove();
    throw stopper.signal.aborted ? new Error("Stopped.") : error;
  }
}

/** @returns {Promise<HTMLElement>} */
export async function chat() {
  const [figures, turns] = await Promise.all([get("mind/overview"), currentTurns()]);
  const welcome = figures.requests + figures.examples + figures.facts + figures.methods === 0 && firstSteps();
  const dismissWelcome = () => welcome && welcome.remove();
  const log = h("div", { class: "stack", role: "log" }, turns.map(turnCard));
  const note = h("p", "faint later", "Your next message is read with these turns. Taught answers and labels apply to a message alone: start a new chat for those.");
  const message = h("textarea", { rows: 2, required: true });
  const model = h("div", {});
  const models = get("models").then(({ data }) => {
    const choice = select(data.map((/** @type {Json} */ own) => [own.id, own.id]), chosenModel);
    (choice.onchange = () => (chosenModel = choice.value))();
    fill(model, field("Model", choice));
  });
  const restart = () => {
    endConversation();
    fill(log);
    message.focus();
  };
  const submit = async () => {
    const input = message.value.trim();
    if (!input) return;
    message.value = "";
    dismissWelcome();
    try {
      await models;
      await ask(input, log);
    } catch (error) {
      message.value ||= input;
      throw error;
    }
    message.scrollIntoView({ block: "nearest" });
  };
  const composer = form("Send", field("Message", message), submit, button("New chat", restart));
  message.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  };
  const settings = fold("Instructions and model", field("Instructions", instructions, ""), model);
  return h("div", "narrow", view("Chat", welcome, log, note, composer, settings, teachingZone(dismissWelcome)));
}
