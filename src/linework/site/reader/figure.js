// Adds the buttons' behaviour to a page's figures. It follows viewer.js,
// and runs again after instant navigation.

function openFullScreen(figure) {
  const picture = figure.querySelector(".lw-picture > svg");
  const svg = picture.cloneNode(true);
  // The copy refers to the original's masks and clips, so no id occurs twice.
  svg.querySelector("defs")?.remove();
  const title = picture.getAttribute("aria-label");
  const dialog = make("dialog", { class: "lw-viewer", "aria-label": title });
  const header = make("div", { class: "lw-header" }, make("h2", {}, title));
  dialog.append(header, svg, figure.querySelector(".lw-outline").cloneNode(true));
  document.body.append(dialog);
  dialog.showModal();

  const downloads = [...figure.querySelectorAll(".lw-tools details a")];
  const viewer = mountViewer(dialog, { downloads: downloads.map((a) => a.cloneNode(true)) });
  header.append(iconButton("close", "Close", () => dialog.close()));
  const leaving = () => dialog.close();
  addEventListener("popstate", leaving);
  dialog.addEventListener("click", (event) => {
    if (event.target.closest("a:not([download])")) leaving();
  });
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", leaving);
    viewer.stop();
    dialog.remove();
  });
}

function showOverflow(picture) {
  const svg = picture.firstElementChild;
  const hidden = picture.scrollWidth - picture.clientWidth;
  const left = picture.scrollLeft + (getComputedStyle(picture).direction === "rtl" ? hidden : 0);
  const reduced = svg.clientWidth < 0.85 * svg.viewBox.baseVal.width;
  picture.classList.toggle("lw-reduced", hidden > 1 || reduced);
  picture.classList.toggle("lw-before", left > 1);
  picture.classList.toggle("lw-after", left < hidden - 1);
  if (hidden > 1) picture.tabIndex = 0;
  else picture.removeAttribute("tabindex");
}

function activate(figure) {
  const picture = figure.querySelector(".lw-picture");
  const update = () => showOverflow(picture);
  new ResizeObserver(update).observe(picture);
  picture.addEventListener("scroll", update, { passive: true });
  picture.addEventListener("click", (event) => {
    const meant = !event.target.closest("a") && getSelection().isCollapsed;
    if (meant && picture.matches(".lw-reduced")) openFullScreen(figure);
  });
  figure.querySelector(".lw-expand").addEventListener("click", () => openFullScreen(figure));
  // The viewer opens in the colour scheme that the reader has here.
  figure.querySelector(".lw-open")?.addEventListener("click", ({ target }) => {
    target.search = `scheme=${getComputedStyle(figure).colorScheme === "dark" ? "dark" : "light"}`;
  });
  const menu = figure.querySelector(".lw-tools details");
  if (menu) closeWhenLeft(menu);
}

function activateAll() {
  for (const figure of document.querySelectorAll("figure.linework")) {
    if (!figure.lineworkReady) activate(figure);
    figure.lineworkReady = true;
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", activateAll);
else activateAll();
// mkdocs-encryptcontent sends this once it has decrypted the page.
addEventListener("encryptcontent_event", activateAll);
