// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// Takes the reader to what the address names: `#figure`, `#figure/node=api` or `#figure/full/…`.

function readAddress() {
  const [, anchor, full, place] = location.hash.match(/^#?([^/]*)(\/full\b)?\/?(.*)/);
  const target = document.getElementById(new URLSearchParams(`id=${anchor}`).get("id"));
  return { target, figure: target?.matches("figure.linework") ? target : null, full, place };
}

// Opens the notes and tabs that hide a figure.
function uncover(figure) {
  for (let element = figure; element; element = element.parentElement) {
    if (element.matches("details")) element.open = true;
    if (
      !element.matches(".tabbed-block, .tabbed-set > .tabbed-content:not(:has(> .tabbed-block))")
    ) {
      continue;
    }
    const tabs = element.closest(".tabbed-set").querySelectorAll(":scope > input");
    const blocks = element.parentElement.querySelectorAll(`:scope > .${element.classList[0]}`);
    tabs[[...blocks].indexOf(element)]?.click();
  }
}

function itemsOf(figure) {
  return readItems(figure, figure.querySelector(".lw-picture > svg"));
}

// Rings the items, and scrolls to the first. The whole figure is shown if it fits.
function showItems(figure, items) {
  const picture = figure.querySelector(".lw-picture");
  const svg = picture.firstElementChild;
  uncover(figure);
  const rings = items.map((item) => ringAround(item, svg));
  svg.append(...rings);
  const fits = figure.offsetHeight < innerHeight - 160;
  const block = fits || rings.length ? "center" : "start";
  (fits ? figure : (rings[0] ?? figure)).scrollIntoView({ block, behavior: "instant" });
  if (!rings.length) return;
  const [ring, frame] = [rings[0], picture].map((each) => each.getBoundingClientRect());
  picture.scrollLeft += ring.x - frame.x + Math.min(0, ring.width - frame.width) / 2;
}

// Some searches know only a page's sections, but pass on the words. Prose that has them wins.
function showSearchedWords(heading) {
  const query = new URLSearchParams(location.search).get("h");
  if (!query) return;
  const isAfter = (element, other) => !other || other.compareDocumentPosition(element) & 4;
  const headings = [...document.querySelectorAll(":is(h1, h2, h3, h4, h5, h6)[id]")];
  const end = heading && headings.find((each) => isAfter(each, heading));
  const inSection = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (each) => isAfter(each, heading) && !(end && isAfter(each, end)),
    );
  const prose = [heading, ...inSection("article :is(p, li, td, pre):not(figure *, :has(figure))")];
  const isInProse = prose.some((each) => folded(each?.textContent ?? "").includes(folded(query)));
  for (const figure of isInProse ? [] : inSection("figure.linework")) {
    const items = matching(itemsOf(figure), query);
    if (items.length) return showItems(figure, items);
  }
}

function followAddress() {
  const { target, figure, full, place } = readAddress();
  if (full && fullScreen?.figure === figure) return fullScreen.goTo(place);
  fullScreen?.remove();
  for (const ring of document.querySelectorAll(".lw-picture .lw-ring")) ring.remove();
  if (!figure) return showSearchedWords(target);
  const items = full ? [] : itemsOf(figure);
  const named = itemAt(place, items);
  const query = new URLSearchParams(location.search).get("h") ?? "";
  showItems(figure, named ? [named] : matching(items, query));
  if (full) openFullScreen(figure, place);
}

// `getPath` gives the path of the page that is shown, which instant navigation changes later.
function watchAddress(getPath) {
  let traversedTo = "";
  const follow = () => location.pathname === getPath() && followAddress();
  // Back and Forward put the reader where they were, so only full screen is left to do.
  addEventListener("popstate", () => {
    const isAboutFullScreen = fullScreen || isGoingBack || readAddress().full;
    traversedTo = isAboutFullScreen ? location.href : "";
    isGoingBack = false;
    if (readAddress().full && location.pathname === getPath()) follow();
    else fullScreen?.remove();
  });
  addEventListener("hashchange", () => traversedTo !== location.href && follow());
  addEventListener("pageshow", ({ persisted }) => persisted && readAddress().full && follow());
  // Instant navigation within a page sends no event.
  addEventListener("click", ({ target }) => {
    const href = target.closest?.("a")?.href;
    if (href) setTimeout(() => href === location.href && follow(), 50);
  });
}

// Material's instant navigation answers a page's first Back by replacing its content. If that Back
// closed full screen, the figure is put where it was. Returns whether it did.
function restorePlace() {
  const { href, id, top } = placeBeforeFullScreen ?? {};
  const figure = href === location.href && document.getElementById(id);
  placeBeforeFullScreen = null;
  if (!figure) return false;
  uncover(figure);
  scrollBy({ top: figure.getBoundingClientRect().top - top, behavior: "instant" });
  figure.querySelector(".lw-expand").focus({ preventScroll: true });
  return true;
}
