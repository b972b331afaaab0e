// Starts an empty grid of any size, and shows the box that a size has unless another is given.

import { afterDrawing, board, isSetting } from "./board.js";
import { takePuzzle } from "./follow.js";
import { find, onClick } from "./parts.js";
import { inTurn } from "./rewrite.js";
import { field } from "./settings.js";

const sideMenu = find("#bench-new-size", HTMLSelectElement);

/** As square as can be, and no higher than wide. A prime side has none. @param {number} side */
function usualBox(side) {
  for (let height = Math.floor(Math.sqrt(side)); height >= 2; height--) {
    if (side % height === 0) return `${height}x${side / height}`;
  }
  return "";
}

function drawSizes() {
  find("#bench-fresh", HTMLElement).hidden = !isSetting();
  const side = Number(field("size").value) || board.side || 9;
  field("size").placeholder = String(board.side || 9);
  field("box").placeholder = side <= 25 ? usualBox(side) : "";
}

function startEmptyGrid() {
  const size = sideMenu.value;
  inTurn(() => takePuzzle({ text: "", flags: size === "9" ? [] : [["size", size]] }));
}

export function bindFresh() {
  for (let side = 4; side <= 25; side++) {
    if (usualBox(side)) sideMenu.append(new Option(`${side}×${side}`, String(side)));
  }
  sideMenu.value = "9";
  afterDrawing(drawSizes);
  onClick("bench-new", startEmptyGrid);
}
