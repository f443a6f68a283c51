// Links to concepts are followed in place. Those in a frame add to the graph.
function netLink(event, emit) {
  const link = event.target.closest("[data-concept]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  netLink.followed = true;
  emit({ name: link.dataset.concept, grow: Boolean(link.closest(".net-frame")) });
}

// The boxes of a drawing come in the order of its names.
function netBox(event, emit) {
  const box = event.target.closest("svg > g");
  if (box) emit([...box.parentNode.querySelectorAll("g")].indexOf(box));
}

function netArrived(concept) {
  requestAnimationFrame(() => {
    const title = document.querySelector(".net-title");
    const lost = document.activeElement === document.body && netArrived.before;
    if (netLink.followed || lost) title?.focus({ preventScroll: !netLink.followed });
    netLink.followed = false;
    netArrived.before = true;
    for (const link of document.querySelectorAll(".net-tree a")) {
      link.ariaCurrent = link.dataset.concept === concept ? "true" : null;
    }
    netFit();
  });
}

// A graph shrinks a little to fit. Past that it scrolls, with the open concept in the middle.
function netFit() {
  const drawing = document.querySelector(".net-graph svg");
  if (!drawing) return;
  drawing.style.minWidth = `${0.85 * drawing.getAttribute("width")}px`;
  const pane = drawing.closest(".net-graph");
  const [outer, inner] = [pane, drawing.querySelector("g")].map((e) => e.getBoundingClientRect());
  pane.scrollBy(
    inner.x - outer.x + (inner.width - outer.width) / 2,
    inner.y - outer.y + (inner.height - outer.height) / 2,
  );
}
