// Numbers as a reader would write them, and back again.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Intl's formatters are slow to make. @type {Map<number, Intl.NumberFormat>} */
const formatters = new Map();

/** With a fixed number of decimals, unless it is huge. @param {number} value */
export function fixed(value, decimals = 0) {
  if (!(Math.abs(value) < 1e13)) return number(value);
  const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const formatter = formatters.get(decimals) ?? new Intl.NumberFormat("en-GB", options);
  formatters.set(decimals, formatter);
  return formatter
    .format(value)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

/**
 * To so many significant figures, with a power of ten if it is very large or small.
 * @param {number} value
 * @returns {string}
 */
export function number(value, figures = 3) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const [digits, power] = value
    .toExponential(figures - 1)
    .split("e")
    .map(Number);
  if (power >= -3 && power < 9) {
    const rounded = Number(value.toPrecision(figures));
    return fixed(rounded, String(rounded).split(".")[1]?.length ?? 0);
  }
  return `${digits}\u00a0×\u00a0${tenToThe(power)}`.replace(/^(-?)1\s×\s/, "$1").replace("-", "−");
}

/**
 * Short enough for an axis, in the style that suits its largest number, as in the static figures.
 * @param {number} value
 */
export function short(value, largest = Math.abs(value)) {
  if (value === 0 || largest < 1e4 || largest >= 1e9) return number(value, 6);
  return largest < 1e6 ? `${number(value / 1e3, 6)}k` : `${number(value / 1e6, 6)}M`;
}

/** @param {number} power */
export function tenToThe(power) {
  const digits = String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return `10${digits.replace("-", "⁻")}`;
}

/** @param {number} fraction */
export function percent(fraction) {
  return Math.abs(fraction) < 1e-5 ? "under 0.001%" : `${number(100 * fraction, 2)}%`;
}

/**
 * Read 1,200,000, 3e-5, −2.5, 7/300, 3 × 10⁻⁵ or 40%. Anything else gives undefined: 1,5 might
 * mean one and a half.
 * @param {string} text
 */
export function parse(text) {
  const parts = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, (raised) => `^${raised.normalize("NFKC")}`)
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)\s(?=\d{3})/g, ",")
    .replace(/\s*[×x*]\s*10\^/, "e")
    .replace(/^\s*(-?)10\^/, (_, sign) => `${sign}1e`)
    .replace(/\s*%\s*$/, "/100")
    .split("/")
    .map((part) => part.trim().replace(/^([-+])\s+/, "$1"));
  const plain = /^[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
  if (parts.length > 2 || !parts.every((part) => plain.test(part))) return undefined;
  const [top, bottom = 1] = parts.map((part) => Number(part.replaceAll(",", "")));
  return Number.isFinite(top / bottom) ? top / bottom : undefined;
}
