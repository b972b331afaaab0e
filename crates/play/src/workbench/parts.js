/**
 * @typedef {{text: string, flags: [string, string][]}} Settings A puzzle as it was typed, and the
 *   command line's flags.
 * @typedef {{id: string, settings: Settings, warnings: string[]}} Run
 */

/** @type {<E extends Element>(selector: string, kind: new () => E) => E} */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Strings become text nodes, so nothing that a visitor typed is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) =>
  find(`#${id}`, HTMLElement).addEventListener("click", action);

/** @type {(id: string, words: string) => void} */
export const say = (id, words) => find(`#${id}`, HTMLElement).replaceChildren(words);

/** @type {{run: Run, samples: Record<string, Settings>}} */
export const { run, samples } = JSON.parse(find("#bench-data", HTMLScriptElement).text);

/**
 * `isTemporary` if the server was busy or away, so that the same question may yet be answered.
 * @typedef {{ok: boolean, words: string, isTemporary?: boolean}} Reply
 */

const SERVICE_UNAVAILABLE = 503;

/** One kind of question to the server. A newer one closes the older, which ends its job. */
export class Line {
  /** @type {AbortController | null} */
  #waiting = null;
  #busyId;

  /** @param {string} busyId The element that says what is being waited for. */
  constructor(busyId) {
    this.#busyId = busyId;
  }

  /** Says `why`, if a question was still open. */
  cancel(why = "") {
    if (!this.#waiting) return;
    this.#waiting.abort();
    this.#waiting = null;
    say(this.#busyId, why);
  }

  /**
   * Has no reply if it is cancelled.
   * @type {(path: string, question: object, doing?: string) => Promise<Reply | undefined>}
   */
  async send(path, question, doing = "") {
    this.cancel();
    this.#waiting = new AbortController();
    const { signal } = this.#waiting;
    say(this.#busyId, doing);
    const reply = await post(path, question, signal);
    if (signal.aborted) return;
    this.#waiting = null;
    say(this.#busyId, "");
    return reply;
  }

  /**
   * Has no answer if it is cancelled or refused. A refusal's words go to the element `errorId`.
   * @type {(path: string, question: object, doing: string, errorId?: string) => Promise<string |
   *   undefined>}
   */
  async ask(path, question, doing, errorId = "bench-error") {
    say(errorId, "");
    const reply = await this.send(path, question, doing);
    if (!reply || reply.ok) return reply?.words;
    say(errorId, reply.words);
    if (doing) find(`#${errorId}`, HTMLElement).scrollIntoView({ block: "nearest" });
  }
}

/** @type {(path: string, question: object, signal: AbortSignal) => Promise<Reply>} */
async function post(path, question, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(question);
  if (new Blob([body]).size > 2e6)
    return { ok: false, words: "The text is over the limit of 2 MB." };
  try {
    const response = await fetch(path, { method: "POST", headers, body, signal });
    const isTemporary = response.status === SERVICE_UNAVAILABLE;
    return { ok: response.ok, words: await response.text(), isTemporary };
  } catch {
    const words = "The server does not answer. Is `sudonet play` running?";
    return { ok: false, words, isTemporary: true };
  }
}

/** What the page asks by itself after a change: a reading, and then an analysis. */
export const watching = new Line("bench-watching");
/** A hint, which any new digit makes stale. */
export const hinting = new Line("bench-watching");
/** The check of a changed clue, which nothing cancels. */
export const checking = new Line("bench-watching");
/** A run, a new puzzle or an experiment, which only another puzzle makes stale. */
export const task = new Line("bench-busy");
