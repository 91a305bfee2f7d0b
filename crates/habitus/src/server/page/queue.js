// The disagreements that wait, the one that is on the screen, and the verdicts that are on their way.

import { get, post } from "./api.js";

/** @import { Json } from "./api.js" */

const PAGE = 50;

const idOf = (/** @type {Json} */ item) => Number(item.request.id);

/** A verdict is on the answer that the client got. @param {Json} item @param {string} answer The right one. */
function verdict(item, answer) {
  const given = item.comparison === "spot_check" ? item.method_answer : item.model_answer;
  return answer === given ? { id: item.request.id, right: true } : { id: item.request.id, right: false, answer };
}

export class Queue {
  /** The latest first. @type {Json[]} */
  items = [];
  /** Only the owner moves it, so that no key judges a request that was not read. @type {Json | undefined} */
  current;
  /** The verdicts of this tab, which Undo goes back through. @type {Json[]} */
  judged = [];
  hasMore = false;
  unsaved = 0;
  onChange = () => {};
  /** @type {(item: Json, error: unknown) => void} */
  onFailure = () => {};
  #pages = 1;
  #sending = Promise.resolve();

  /** @param {string} job Empty for all. */
  constructor(job) {
    this.job = job;
  }

  get position() {
    return this.items.indexOf(this.current);
  }

  async load() {
    const page = (/** @type {number} */ at) => get(`mind/disagreements?offset=${at * PAGE}&limit=${PAGE + 1}${this.job && `&context=${this.job}`}`);
    /** @type {Json[][]} */
    const pages = await Promise.all(Array.from({ length: this.#pages }, (_, at) => page(at)));
    const all = new Map([...pages.flatMap((own) => own.slice(0, PAGE)), ...(this.current ? [this.current] : [])].map((own) => [idOf(own), own]));
    this.judged.forEach((own) => all.delete(idOf(own)));
    this.items = [...all.values()].sort((one, other) => idOf(other) - idOf(one));
    this.hasMore = pages[pages.length - 1].length > PAGE;
    this.current ??= this.items[0];
    this.onChange();
  }

  /** @param {1 | -1} step */
  async move(step) {
    if (this.position + step >= this.items.length && this.hasMore) {
      this.#pages++;
      await this.load();
    }
    this.current = this.items[this.position + step] ?? this.current;
    this.onChange();
  }

  /** @param {Json} item @param {string} answer */
  judge(item, answer) {
    if (item !== this.current) return;
    const at = this.position;
    this.judged.push(...this.items.splice(at, 1));
    this.current = this.items[at] ?? this.items.at(-1);
    this.#send(item, verdict(item, answer));
  }

  undo() {
    const item = this.judged.pop();
    if (!item) return;
    this.items = [...this.items, (this.current = item)].sort((one, other) => idOf(other) - idOf(one));
    this.#send(item, { id: item.request.id, undo: true });
  }

  /** Learning from a verdict takes a while, and the owner need not wait for it. @param {Json} item @param {Json} body */
  #send(item, body) {
    this.unsaved++;
    this.onChange();
    this.#sending = this.#sending.then(async () => {
      try {
        await post("mind/feedback", body);
      } catch (error) {
        this.judged = this.judged.filter((own) => own !== item);
        this.onFailure(item, error);
      }
      if (--this.unsaved === 0) await this.load().catch(() => {});
      this.onChange();
    });
  }
}
