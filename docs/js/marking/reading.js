// Find the number in a reply, as a teacher would: "J = 1/12", "about £1.26M", "400 per m²".

import { parse } from "../kit/format.js";

const HEDGE =
  /^(it is|it's|about|around|approximately|approx\.?|roughly|nearly|after|at|step|~)\s*/;
// Only words that leave the number alone: "3 squared" and "2 thirds" must not be read as 3 and 2.
const UNITS = [
  String.raw`m\^?2|m²|ft\^?2|ft²|sq\.?|sqm|square|met(re|er)s?|f(oo|ee)?t|(?<=sq\.? )m`,
  "bed(room)?s?|houses?|steps?|decimal|places?|digits?|pounds|dollars|euros|gbp|usd|eur",
  "times|×|x|-?fold|as|too|much|large|big|per|a|each|/|extra|more|dearer|short|ish",
];
const UNIT = new RegExp(`(?<![a-z])(${UNITS.join("|")})$`);
/** @type {Record<string, number>} */
const SCALES = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6, bn: 1e9, billion: 1e9 };
const SCALE = new RegExp(`(?<![a-z])(${Object.keys(SCALES).join("|")})$`);
const WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const MIXED = /^([-−]?)(\d+) (\d+\/\d+)$/;

/**
 * The number, or undefined if there is not exactly one.
 * @param {string} reply
 * @param {boolean} inPerCent Whether the question asks for per cent, so that "3%" means 3.
 */
export function read(reply, inPerCent = false) {
  let text = reply.toLowerCase().replace(/^.*[=≈]|[£$€]|\.\s*$/g, "");
  text = withoutAll(UNIT, withoutAll(HEDGE, text)).replace(/\s*per ?cent$/, "%");
  const scale = SCALES[text.match(SCALE)?.[0] ?? ""] ?? 1;
  text = text
    .replace(SCALE, "")
    .replace(/%$/, inPerCent ? "" : "%")
    .replace(/[¼-¾⅐-⅞]/, (fraction) => ` ${fraction.normalize("NFKC").replace("⁄", "/")}`)
    .replace(/\s*(\*\*|\^)\s*[({]?([^(){}]*)[)}]?$/, "^$2")
    .replace("·", "×")
    .replace(/\s+/g, " ")
    .trim();
  const value = WORDS.includes(text) ? WORDS.indexOf(text) : (mixed(text) ?? parse(text));
  return value === undefined ? undefined : value * scale;
}

/** @param {RegExp} pattern @param {string} text @returns {string} */
function withoutAll(pattern, text) {
  const shorter = text.trim().replace(pattern, "");
  return shorter === text ? text : withoutAll(pattern, shorter);
}

/** A whole number and a fraction, such as "1 1/2". @param {string} text */
function mixed(text) {
  const [, minus, whole, fraction] = text.match(MIXED) ?? [];
  const part = fraction === undefined ? undefined : parse(fraction);
  return part === undefined ? undefined : (minus ? -1 : 1) * (Number(whole) + part);
}
