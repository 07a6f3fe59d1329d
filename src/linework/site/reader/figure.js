// Adds the behaviour to a page's figures. It comes last, and runs again after instant navigation.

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

// For the pointer only: the arrow keys scroll the picture itself.
function scrollButton(picture, icon, sign) {
  const element = make("span", { class: `lw-icon lw-more lw-${icon}`, "aria-hidden": true });
  element.addEventListener("click", () => {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    picture.scrollBy({
      left: sign * 0.7 * picture.clientWidth,
      behavior: calm ? "auto" : "smooth",
    });
  });
  return element;
}

// The strip sticks under the theme's header. Returns the function that brings it up to date.
function keepParticipantsInView(figure, picture) {
  const strip = participantStrip(figure, picture.firstElementChild);
  if (!strip) return null;
  picture.before(strip.element);
  const update = () => {
    if (!figure.isConnected) return removeEventListener("scroll", update);
    const header = document.querySelector(".md-header, .fixed-top")?.getBoundingClientRect();
    strip.element.style.top = `${Math.max(0, header?.bottom ?? 0)}px`;
    strip.update();
  };
  addEventListener("scroll", update, { passive: true });
  return update;
}

function activate(figure) {
  const picture = figure.querySelector(".lw-picture");
  const updateParticipants = keepParticipantsInView(figure, picture);
  const update = () => {
    showOverflow(picture);
    updateParticipants?.();
  };
  picture.after(scrollButton(picture, "previous", -1), scrollButton(picture, "next", 1));
  new ResizeObserver(update).observe(picture);
  picture.addEventListener("scroll", update, { passive: true });
  picture.addEventListener("click", (event) => {
    // Material's instant navigation fails on a link in an SVG.
    if (event.target.closest("a")) event.stopPropagation();
    else if (getSelection().isCollapsed && picture.matches(".lw-reduced")) openFullScreen(figure);
  });
  figure.querySelector(".lw-expand").addEventListener("click", () => openFullScreen(figure));
  // The viewer opens in the colour scheme that the reader has here.
  figure.querySelector(".lw-open")?.addEventListener("click", ({ target }) => {
    target.search = `scheme=${getComputedStyle(figure).colorScheme === "dark" ? "dark" : "light"}`;
  });
  const menu = figure.querySelector(".lw-tools details");
  if (menu) closeWhenLeft(menu);
}

let pagePath = "";

async function activateAll() {
  const figures = [...document.querySelectorAll("figure.linework")];
  // After instant navigation the style sheet may still be on its way.
  const isStyled = (figure) => getComputedStyle(figure).getPropertyValue("--lw-button");
  for (let tries = 200; tries && figures[0] && !isStyled(figures[0]); tries--) {
    await new Promise((done) => setTimeout(done, 25));
  }
  const added = figures.filter((figure) => !figure.lineworkReady);
  for (const figure of added) {
    activate(figure);
    figure.lineworkReady = true;
  }
  // A reader who reloads the page, or comes back to it, keeps their place.
  const isFirstVisit =
    pagePath || performance.getEntriesByType("navigation")[0]?.type === "navigate";
  pagePath = location.pathname;
  // After the theme has scrolled to its own idea of the address.
  if (added.length && (isFirstVisit || readAddress().full)) {
    setTimeout(() => restorePlace() || followAddress());
  }
}

// The first copy of this script serves every later page, so that nothing is listened to twice.
if (!document.lineworkActivate) {
  document.lineworkActivate = activateAll;
  watchAddress(() => pagePath);
  // mkdocs-encryptcontent sends this once it has decrypted the page.
  addEventListener("encryptcontent_event", activateAll);
}
if (document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", document.lineworkActivate);
} else document.lineworkActivate();
