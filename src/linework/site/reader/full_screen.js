// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// Full screen: the viewer in a dialog. It has an entry in the history, so Back closes it.

const canChangeAddress = location.protocol !== "about:"; // not in a sandboxed frame
let fullScreen = null;
let isGoingBack = false;
let placeBeforeFullScreen = null;

function setHash(hash, method = "replaceState") {
  if (canChangeAddress)
    history[method](history.state, "", `${location.href.split("#")[0]}#${hash}`);
}

// With a `place`, the address already asks for it. Without one, the reader just did.
function openFullScreen(figure, place) {
  const anchor = encodeURIComponent(figure.id);
  const hasOwnEntry = place === undefined && canChangeAddress;
  if (hasOwnEntry) {
    const { top } = figure.getBoundingClientRect();
    placeBeforeFullScreen = { href: location.href, id: figure.id, top };
    // Material scrolls to the offset in an entry's state.
    history.replaceState({ ...history.state, x: scrollX, y: scrollY }, "");
    setHash(`${anchor}/full`, "pushState");
  }
  const picture = figure.querySelector(".lw-picture > svg");
  const svg = picture.cloneNode(true);
  // The copy refers to the original's masks and clips, so no id occurs twice.
  for (const part of svg.querySelectorAll("defs, .lw-ring")) part.remove();
  const title = picture.getAttribute("aria-label");
  const dialog = make("dialog", { class: "lw-viewer", "aria-label": title });
  const header = make("div", { class: "lw-header" }, make("h2", {}, title));
  dialog.append(header, svg, figure.querySelector(".lw-outline").cloneNode(true));
  document.body.append(dialog);
  dialog.showModal();

  const viewer = mountViewer(dialog, {
    downloads: [...figure.querySelectorAll(".lw-tools details a")].map((a) => a.cloneNode(true)),
    onPlace: (to) => setHash(`${anchor}/full${to && `/${to}`}`),
  });

  function remove() {
    fullScreen = null;
    viewer.stop();
    dialog.close();
    dialog.remove();
    figure.querySelector(".lw-expand").focus({ preventScroll: true });
  }

  function close() {
    if (fullScreen?.dialog !== dialog) return;
    remove();
    isGoingBack = hasOwnEntry;
    if (hasOwnEntry) history.back();
    else setHash(anchor);
  }

  header.append(iconButton("close", "Close", close));
  dialog.addEventListener("close", close);
  // The entry stays, so that Back returns from a link to the same selection.
  dialog.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    if (target.closest("a[href]:not([download])") && !(ctrlKey || metaKey || shiftKey)) remove();
  });
  fullScreen = { figure, dialog, remove, goTo: viewer.goTo };
  if (place) viewer.goTo(place);
}
