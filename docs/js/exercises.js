// Check the reader's answers against those that the experiments computed.

import { parse } from "./kit/format.js";

/** @typedef {number | string} Answer */
/** @typedef {{answer: Answer, wrong: Record<string, Answer>, tolerance: number}} Question */

/** The outcome, and what to say. @param {Question} question @param {string} text */
function mark({ answer, wrong, tolerance }, text) {
  const isChoice = typeof answer === "string";
  const reply = isChoice ? text || undefined : parse(text);
  if (reply === undefined) {
    return ["unread", isChoice ? "Choose one." : "Type a number, such as 1,200, −3e-5 or 7/300."];
  }
  /** @param {Answer} target */
  const matches = (target, within = tolerance + 1e-12) =>
    typeof target === "number" && typeof reply === "number"
      ? Math.abs(reply - target) <= (target ? within * Math.abs(target) : 1e-12)
      : reply === target;
  if (matches(answer)) return ["right", "That's right."];
  const named = Object.keys(wrong).find((reason) => matches(wrong[reason]));
  if (named) return ["wrong", `Not quite: ${named}.`];
  if (!isChoice && matches(-answer)) return ["wrong", "Not quite: the sign is flipped."];
  if (matches(answer, 10 * tolerance)) return ["wrong", "Close. Check it, and keep more digits."];
  return ["wrong", "Not quite. The hint may help."];
}

for (const form of document.querySelectorAll("form")) {
  const output = form.querySelector("output");
  if (!form.dataset.question || !output) continue;
  const question = JSON.parse(form.dataset.question);
  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    [form.dataset.outcome, output.value] = mark(
      question,
      `${new FormData(form).get("reply") ?? ""}`,
    );
  });
  form.addEventListener("input", () => {
    delete form.dataset.outcome;
    output.value = "";
  });
}

// The theme opens every fold for printing, so remember which ones the reader opened.
for (const fold of document.querySelectorAll("details.hint, details.answer")) {
  fold.querySelector("summary")?.addEventListener("click", () => {
    fold.classList.toggle("was-opened", !fold.hasAttribute("open"));
  });
}
