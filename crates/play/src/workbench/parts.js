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

let waiting = new AbortController();

/** Closes the request under way, which ends its work on the server. */
export function cancel() {
  waiting.abort();
  waiting = new AbortController();
  say("bench-busy", "");
}

/**
 * Asks the server, in place of any earlier question. A refusal's words go to the element `errorId`.
 * @type {(path: string, question: object, doing: string, errorId?: string) => Promise<string |
 *   undefined>}
 */
export async function ask(path, question, doing, errorId = "bench-error") {
  cancel();
  const { signal } = waiting;
  say("bench-busy", doing);
  say(errorId, "");
  let refusal;
  try {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify(question);
    if (new Blob([body]).size > 2e6) throw new RangeError("The text is over the limit of 2 MB.");
    const response = await fetch(path, { method: "POST", headers, body, signal });
    const answer = await response.text();
    say("bench-busy", "");
    if (response.ok) return answer;
    refusal = answer;
  } catch (error) {
    if (signal.aborted) return;
    refusal =
      error instanceof RangeError
        ? error.message
        : "The server does not answer. Is `sudonet play` running?";
  }
  say("bench-busy", "");
  say(errorId, refusal);
  if (doing) find(`#${errorId}`, HTMLElement).scrollIntoView({ block: "nearest" });
}
