// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// Pans and zooms an SVG by its viewBox, so that it stays sharp. `view` is its centre and scale.
// `covered` tells how many pixels at the stage's left, top and bottom lie under panels.

function mountCamera(stage, svg, { covered, onTap, onMove }) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const whole = { x, y, width, height };
  const pointers = new Map();
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let [view, goal, framed, animation, travelled] = [null, null, whole, 0, 0];

  function centred(box, scale) {
    const { left, top, bottom } = covered();
    return {
      x: box.x + (box.width - left / scale) / 2,
      y: box.y + (box.height + (bottom - top) / scale) / 2,
      scale,
    };
  }

  function fitting(box, most) {
    const { left, top, bottom } = covered();
    const across = Math.max(1, stage.clientWidth - left - 32) / box.width;
    const down = Math.max(1, stage.clientHeight - top - bottom - 24) / box.height;
    return centred(box, Math.min(most, across, down));
  }

  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  const allowed = (scale) => clamp(scale, fitting(whole, 1).scale / 2, 8);

  function draw(next) {
    view = next;
    const [across, down] = [stage.clientWidth / view.scale, stage.clientHeight / view.scale];
    svg.setAttribute("viewBox", [view.x - across / 2, view.y - down / 2, across, down].join(" "));
    onMove(view.scale);
  }

  function go(next, glide) {
    cancelAnimationFrame(animation);
    // Some of the picture always stays in sight.
    const reach = [stage.clientWidth, stage.clientHeight].map((side) => (0.4 * side) / next.scale);
    goal = {
      x: clamp(next.x, x - reach[0], x + width + reach[0]),
      y: clamp(next.y, y - reach[1], y + height + reach[1]),
      scale: next.scale,
    };
    const [from, started] = [view, performance.now()];
    const step = () => {
      const done = glide && !calm ? Math.min(1, (performance.now() - started) / 220) : 1;
      const mix = (key) => goal[key] + (from[key] - goal[key]) * (1 - done) ** 3;
      draw(done < 1 ? { x: mix("x"), y: mix("y"), scale: mix("scale") } : goal);
      if (done < 1) animation = requestAnimationFrame(step);
    };
    step();
  }

  function frame(box = whole, glide = true) {
    framed = box;
    go(fitting(box, 1.5), glide);
  }

  function pan(across, down, glide) {
    framed = null;
    go({ ...goal, x: goal.x + across / goal.scale, y: goal.y + down / goal.scale }, glide);
  }

  // The point of the picture under `at` stays where it is. Without one, the centre does.
  function zoom(factor, at) {
    const scale = allowed(goal.scale * factor);
    const place = stage.getBoundingClientRect();
    const [across, down] = at
      ? [at.x - place.x - place.width / 2, at.y - place.y - place.height / 2]
      : [0, 0];
    const shift = 1 / goal.scale - 1 / scale;
    framed = null;
    go({ x: goal.x + across * shift, y: goal.y + down * shift, scale }, !at);
  }

  // Brings a box into the clear part of the stage at a readable size, if it is not there already.
  // Only a box that `mustFit` makes it zoom out.
  function reveal(box, leastScale, mustFit) {
    const { left, top, bottom } = covered();
    const most = fitting(box, 8).scale;
    const wanted = Math.max(goal.scale, Math.min(leastScale, most));
    const scale = mustFit ? Math.min(wanted, most) : wanted;
    const clear = { width: stage.clientWidth - left, height: stage.clientHeight - top - bottom };
    const next = centred(box, scale);
    const fits = (axis, side) =>
      (2 * Math.abs(next[axis] - goal[axis]) + box[side]) * scale < clear[side];
    if (scale === goal.scale && fits("x", "width") && fits("y", "height")) return;
    // What is in sight moves no further than it must, so that its neighbours stay in sight too.
    const isNear = (axis, length) => 2 * Math.abs(next[axis] - goal[axis]) * scale < length + left;
    if (scale === goal.scale && isNear("x", stage.clientWidth) && isNear("y", stage.clientHeight)) {
      for (const [axis, side] of Object.entries({ x: "width", y: "height" })) {
        const slack = Math.max(0, (clear[side] - 16) / scale - box[side]) / 2;
        next[axis] = clamp(goal[axis], next[axis] - slack, next[axis] + slack);
      }
    }
    framed = null;
    go(next, true);
  }

  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) pointers.clear();
    travelled = pointers.size ? Number.POSITIVE_INFINITY : 0;
    pointers.set(event.pointerId, event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId) || !event.buttons) return;
    const before = grip();
    pointers.set(event.pointerId, event);
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < 5) return;
    stage.setPointerCapture(event.pointerId);
    stage.classList.add("lw-dragging");
    pan(before.x - after.x, before.y - after.y);
    if (before.span && after.span) zoom(after.span / before.span, after);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    stage.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      stage.classList.remove("lw-dragging");
    });
  }
  stage.addEventListener("dragstart", (event) => event.preventDefault());
  stage.addEventListener("click", (event) => {
    if (travelled < 5 || !event.detail) onTap(event);
  });
  stage.addEventListener("dblclick", (event) => zoom(2, event));
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as small steps with Ctrl held; some mice count in lines.
      const steps = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120);
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX, 0);
      else zoom(2 ** (-steps / (event.ctrlKey && Math.abs(steps) < 50 ? 70 : 350)), event);
    },
    { passive: false },
  );

  frame(whole, false);
  const observer = new ResizeObserver(() => (framed ? frame(framed, false) : draw(view)));
  observer.observe(stage);
  const actualSize = () => zoom(1 / goal.scale);
  return { frame, pan, zoom, actualSize, reveal, stop: () => observer.disconnect() };
}
