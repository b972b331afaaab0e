// Functions that run inside a page, in either browser. Each is sent as text, so it stands alone.

/** The workbench's grid, with a dot for an empty cell. */
export const benchDigits = () =>
  [...document.querySelectorAll("#bench-grid input")]
    .map((input) => /** @type {HTMLInputElement} */ (input).value || ".")
    .join("");

/** Whether the workbench's grid shows these digits. @param {string} wanted */
export function benchShows(wanted) {
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("#bench-grid input")
  );
  return [...inputs].map((input) => input.value || ".").join("") === wanted;
}

/** Takes hints by the page's own buttons, and returns their words. @param {number} most */
export async function takeHints(most) {
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLButtonElement} */ (document.getElementById(id));
  let told = "";
  for (let taken = 0; taken < most; taken++) {
    byId("bench-hint").click();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (!byId("bench-hint-text").textContent && !byId("bench-error").textContent);
    told += `${byId("bench-error").textContent}${byId("bench-hint-text").textContent}\n`;
    if (byId("bench-take").disabled) break;
    if (!document.querySelector(".bench-marks .is-placed")) throw new Error("no hint is drawn");
    byId("bench-take").click();
  }
  return told;
}

/**
 * Plays the replay at full speed to its verdict, and returns the counter's words for each frame in
 * which the grid disagreed with it.
 */
export async function playAndCompare() {
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLSelectElement} */ (document.getElementById(id));
  const symbolsIn = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((part) => part.textContent).join("");
  const disagreements = [];
  byId("speed").value = "100";
  byId("speed").dispatchEvent(new Event("change"));
  byId("play").click();
  do {
    await new Promise(requestAnimationFrame);
    const counted = Number(symbolsIn("#position b:last-of-type"));
    const digits = symbolsIn("#cells .digit").length;
    const drawn = digits + symbolsIn("#cells .marks").length;
    // A digit covers the 8 other candidates of its cell, which take a few ticks to go.
    const agrees = drawn <= counted && counted <= drawn + 8 * digits;
    if (!agrees) disagreements.push(`${drawn} drawn at ${byId("position").textContent}`);
  } while (!byId("verdict").classList.contains("reached"));
  return disagreements;
}
