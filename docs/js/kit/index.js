// All that a figure needs to import. docs/guide/live-figures.md describes it.

export { bowl } from "./contours.js";
export { live } from "./figure.js";
export { fixed, number, percent, short } from "./format.js";
export { fateOf, Run } from "./run.js";
export { clamp, spread } from "./scale.js";
