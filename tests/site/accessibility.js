// Run every rule of axe on the page as it stands, and report the first fault against each.
async (repeats) => {
  if (!window.looksSeen) {
    axe.configure({ noHtml: true });
    const contrast = axe.utils.getRule("color-contrast");
    const { matches } = contrast;
    const look = (element) => {
      const { color, background, opacity, font } = getComputedStyle(element);
      return [element.className, color, background, opacity, font];
    };
    // In one block of code or one menu, words that look alike have the same contrast.
    const isNew = (node) => {
      const block = node.closest("pre > code, .md-sidebar .md-nav__list");
      if (!block) return true;
      const seen = looksSeen.get(block) ?? looksSeen.set(block, new Set()).get(block);
      let key = "";
      for (let each = node; each !== block; each = each.parentElement) key += look(each);
      return !seen.has(key) && seen.add(key);
    };
    // Axe gives no verdict on the contrast of a single character, but only after all the work.
    const isLong = (node) => [...node.textContent.trim()].length !== 1;
    contrast.matches = (node, ...more) => isLong(node) && matches(node, ...more) && isNew(node);
    // It also parses the same few colours thousands of times.
    const { Color } = axe.commons.color;
    const [{ parseString }, parsed] = [Color.prototype, new Map()];
    Color.prototype.parseString = function (text) {
      if (!parsed.has(text)) parsed.set(text, parseString.call(new Color(), text));
      const { r, g, b, alpha } = parsed.get(text);
      return Object.assign(this, { r, g, b, alpha });
    };
  }

  window.looksSeen = new Map();

  // No rule judges the strokes of a drawing. Worse, axe takes a line that is clipped by its frame
  // to cover the text round it, and then gives no verdict on that text's contrast.
  const speaks = (node) =>
    node.matches("a, title, foreignObject") ||
    node.getAttributeNames().some((name) => /^(role|tabindex|aria-)/.test(name)) ||
    [...node.children].some(speaks);
  const silent = (node) => [...node.children].flatMap((child) => (speaks(child) ? silent(child) : [child]));
  const strokes = [...document.querySelectorAll("article svg:not(svg *)")].flatMap(silent);
  const setAside = [...strokes, ...document.querySelectorAll(repeats)].map((node) => {
    const place = document.createComment("");
    node.replaceWith(place);
    return [place, node];
  });

  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  const { violations } = await axe.run({ resultTypes: ["violations"], elementRef: true });
  for (const [place, node] of setAside) place.replaceWith(node);
  return violations.map(({ id, nodes }) => [id, nodes[0].element.outerHTML.slice(0, 200), nodes[0].failureSummary]);
};
