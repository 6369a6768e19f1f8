// From numbers to places along an axis or a slider, and back.

import { short, tenToThe } from "./format.js";

/**
 * @typedef {object} Axis
 * @property {number[]} range
 * @property {string} [label]
 * @property {boolean} [log]
 * @property {number[]} [ticks]
 * @property {(value: number, largest: number) => string} [format]
 */

/** @param {number} value @param {number[]} range */
export function clamp(value, [a, b]) {
  return Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));
}

/** 0 at one end of the axis and 1 at the other. @param {Axis} axis @param {number} value */
export function fractionOf({ range: [low, high], log }, value) {
  if (!log) return (value - low) / (high - low);
  return Math.log(Math.max(value, 1e-200) / low) / Math.log(high / low);
}

/** @param {Axis} axis @param {number} fraction */
export function valueAt({ range: [low, high], log }, fraction) {
  return log ? low * (high / low) ** fraction : low + fraction * (high - low);
}

/** Evenly spaced along an axis, ends included. @param {Axis} axis @param {number} count */
export function spread(axis, count) {
  return Array.from({ length: count }, (_, i) => valueAt(axis, i / (count - 1)));
}

/** About `most` round numbers, or fewer, with their labels. @param {Axis} axis @param {number} most */
export function ticksOf(axis, most) {
  const powers = Boolean(axis.log) && Math.max(...axis.range) >= 10 * Math.min(...axis.range);
  const [low, high] = axis.range
    .map((end) => (powers ? Math.log10(end) : end))
    .sort((a, b) => a - b);
  const rough = Math.max((high - low) / most, powers ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const multiples = powers ? [1, 2, 3, 4, 5, 10] : [1, 2, 5, 10];
  const gap = unit * (multiples.find((each) => each * unit >= rough) ?? 10);
  const first = Math.ceil(low / gap - 1e-9);
  const length = Math.floor(high / gap + 1e-9) - first + 1;
  const round = Array.from({ length }, (_, i) => (first + i) * gap);
  const values = axis.ticks ?? round.map((each) => (powers ? 10 ** each : each));
  const largest = Math.max(...values.map(Math.abs));
  const inPowers = powers && !axis.ticks && (round[0] < -3 || largest > 1e4);
  return values.map((value, i) => {
    const raised = inPowers && value !== 1 && value !== 10;
    const text = raised ? tenToThe(round[i]) : short(value, powers ? value : largest);
    return { value, text: axis.format?.(value, largest) ?? text };
  });
}
