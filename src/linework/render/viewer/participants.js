// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// A strip that names a sequence's participants once their heads have scrolled out of sight.

// Returns null for a diagram without lifelines. Call `update` whenever the picture has moved.
function participantStrip(root, svg) {
  const lifelines = [...root.querySelectorAll("li[data-lw-lifeline]")].map((entry) => {
    const [x, top, bottom] = entry.dataset.lwLifeline.split(" ").map(Number);
    return { x, top, bottom, name: make("span", { hidden: "" }, entry.firstChild.textContent) };
  });
  if (!lifelines.length) return null;
  lifelines.sort((a, b) => a.x - b.x);
  const band = make("div", { hidden: "" }, ...lifelines.map(({ name }) => name));
  const element = make("div", { class: "lw-participants", "aria-hidden": true }, band);

  function update() {
    const edge = element.getBoundingClientRect();
    const { a: scale, e: left, f: up } = svg.getScreenCTM() ?? {};
    const below = (y) => up + y * scale - edge.top;
    lifelines.forEach(({ x, top, bottom, name }, index) => {
      const gaps = [-1, 1].map((side) => Math.abs((lifelines[index + side]?.x ?? x + 400) - x));
      name.hidden = !(below(top) < 24 && below(bottom) > 96);
      // While its lifeline is in sight, a name slides along the strip so as to stay whole.
      const at = left + x * scale - edge.left;
      const shift =
        at < 0 || at > edge.width
          ? "-50%"
          : `clamp(${2 - at}px, -50%, ${edge.width - at - 2}px - 100%)`;
      Object.assign(name.style, { left: `${at}px`, translate: shift });
      name.style.maxWidth = `${Math.min(...gaps) * scale - 4}px`;
    });
    band.hidden = lifelines.every(({ name }) => name.hidden);
  }

  return { element, update };
}
