// Play, step and reset. Its value is the number of steps taken. Nothing plays unasked.

import { Control } from "./controls.js";
import { add, button, stillness, write } from "./dom.js";
import { fixed } from "./format.js";

/**
 * @typedef {object} PlayerOptions
 * @property {number} last
 * @property {number} [value]
 * @property {number} [perSecond]
 * @property {number} [stride] How many steps the Step button takes.
 */

/** @extends {Control<number>} */
export class Player extends Control {
  #frame = 0;

  /** @param {Element} parent @param {PlayerOptions} options @param {() => void} redraw */
  constructor(parent, { last, value = 0, perSecond = 3, stride = 1 }, redraw) {
    const box = add(parent, "div", { class: "player" });
    const play = button(box, "Play", () => (this.#frame ? this.set(this.value) : this.#play()));
    super(play, value, redraw);
    play.className = "primary";
    this.last = last;
    this.perSecond = perSecond;
    this.forward = button(box, "Step", () => this.set(Math.min(this.value + stride, this.last)));
    button(box, "Reset", () => this.set(0));
    this.count = add(box, "span", { class: "reading", role: "status" });
  }

  /** Stop playing, and go to a step. @param {number} value */
  set(value) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    super.set(value);
  }

  show() {
    const ended = this.value >= this.last;
    const idle = stillness.matches ? "Finish" : ended ? "Replay" : "Play";
    write(this.input, this.#frame ? "Pause" : idle);
    this.forward.setAttribute("aria-disabled", `${ended}`);
    this.count.setAttribute("aria-live", this.#frame ? "off" : "polite");
    write(this.count, `step ${fixed(this.value)}`);
  }

  #play() {
    if (stillness.matches) return this.set(this.last);
    let position = this.value >= this.last ? 0 : this.value;
    let before = performance.now();
    /** @param {number} now */
    const advance = (now) => {
      // A slow frame, or a spell in a hidden tab, must not become a leap.
      position += (this.perSecond * Math.min(Math.max(now - before, 0), 100)) / 1000;
      before = now;
      if (position >= this.last) return this.set(this.last);
      this.#frame = requestAnimationFrame(advance);
      if (Math.floor(position) !== this.value) super.set(Math.floor(position));
    };
    this.#frame = requestAnimationFrame(advance);
    super.set(position);
  }
}
