// A run too long for one frame is worked out a little in each.

import { stillness } from "./dom.js";

const BUDGET = 6; // milliseconds of each frame

/**
 * Make a function to call while drawing. It carries a run on towards `steps`, asks for another
 * drawing if there is more to do, and gives the latest step that may be shown.
 * @param {() => void} redraw
 */
export function pacer(redraw) {
  let frame = 0;
  /** @template Point @param {import("./run.js").Run<Point>} run @param {number} steps */
  return (run, steps) => {
    const deadline = performance.now() + BUDGET;
    const finished = () => run.blewUp || run.steps >= steps;
    while (!finished() && performance.now() < deadline) run.to(run.steps + 1);
    cancelAnimationFrame(frame);
    if (!finished()) frame = requestAnimationFrame(redraw);
    return { finished: finished(), ready: finished() || !stillness.matches ? run.steps : 0 };
  };
}
