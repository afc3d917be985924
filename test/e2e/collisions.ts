/**
 * In the page: each control that is off the screen or is not what a tap on it hits, and each thing
 * that lies over another or is cut off. `thumbs` are boxes in which no button may be.
 */
export function collisions(thumbs = []) {
  const CONTROLS = "button, input, select, a[href], summary, .pad";
  const WHOLE = ".hud, .countdown, .first-play, .watching, .notice, .buddy-toast, .chat, .sheet";
  const OVERLAYS = `${WHOLE}, .pad, .scores, .standby, .ticker p, .room > .help, .bar > *, .tool`;

  const faults = [];
  const scope = document.querySelector(":modal") ?? document;
  const nameOf = (element) =>
    element?.ariaLabel ?? element?.dataset.control ?? (element?.className || element?.textContent);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter((element) => {
      const { width, height } = element.getBoundingClientRect();
      return element.checkVisibility({ visibilityProperty: true }) && width * height > 0;
    });
  /** What is left of it by the screen, and by all that it scrolls in. */
  const inSight = (element) => {
    let { left, top, right, bottom } = element.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const frames = [new DOMRect(0, 0, clientWidth, clientHeight)];
    for (let outer = element; outer !== scope && outer.parentElement; ) {
      outer = outer.parentElement;
      if (getComputedStyle(outer).overflow !== "visible")
        frames.push(outer.getBoundingClientRect());
    }
    for (const frame of frames) {
      [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
      [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
    }
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  };
  const isCutOff = (element) => {
    const [whole, part] = [element.getBoundingClientRect(), inSight(element)];
    return whole.width - part.width > 1 || whole.height - part.height > 1;
  };

  const overlays = shown(OVERLAYS);
  for (const [i, element] of overlays.entries()) {
    if (element.matches(WHOLE) && !element.closest(":modal") && isCutOff(element))
      faults.push(`${nameOf(element)} is cut off`);
    if (element.matches(WHOLE) && element.scrollWidth > element.clientWidth + 1)
      faults.push(`${nameOf(element)} is too narrow for what it holds`);
    for (const other of overlays.slice(0, i)) {
      if (!other.contains(element) && meet(inSight(element), inSight(other)))
        faults.push(`${nameOf(element)} overlaps ${nameOf(other)}`);
    }
  }

  for (const control of shown(CONTROLS)) {
    // A sheet's contents and the lobby may need scrolling to, but a sheet's last buttons never do.
    const last = control.closest(".sheet > .actions, .sheet form > .actions");
    const scrolls = control.closest(".sheet, .lobby") && !last;
    if (scrolls) control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect();
    const missed = [0.2, 0.5, 0.8]
      .map((share) => [box.x + box.width * share, box.y + box.height * (scrolls ? 0.5 : share)])
      .map((point) => document.elementFromPoint(...point))
      .filter((hit) => !control.contains(hit));
    const name = nameOf(control);
    if (scrolls ? inSight(control).width < box.width - 1 : isCutOff(control))
      faults.push(`${name} is not all on the screen`);
    else if (missed.length > 0) faults.push(`a tap on ${name} hits ${nameOf(missed[0])}`);
    if (!control.checkVisibility({ opacityProperty: true })) faults.push(`${name} cannot be seen`);
    if (control.matches("button") && Math.min(box.width, box.height) < 24)
      faults.push(`${name} is too small`);
    if (control.matches("button:not(.tool)") && control.scrollWidth > control.clientWidth + 1)
      faults.push(`${name} is too narrow for its label`);
    if (!control.matches(".pad") && thumbs.some((thumb) => meet(thumb, box)))
      faults.push(`${name} is under a thumb`);
  }
  for (const sheet of document.querySelectorAll(".sheet")) sheet.scrollTo(0, 0);
  return faults;
}
