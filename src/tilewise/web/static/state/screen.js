// Drawing. Whatever changes the state calls `redraw`, and the whole page is drawn from that state.

/** @type {() => void} */
let draw = () => {};
let isDue = false;

/** @param {() => void} how */
export function drawWith(how) {
  draw = how;
  redraw();
}

/** Changes that are made together are drawn once. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
