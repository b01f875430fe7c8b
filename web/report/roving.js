// Makes a long table or list one stop for the Tab key. The arrow keys, Home and End move within it.

const CONTROLS = "button:enabled, a[href], summary";

/** @type {Record<string, (place: number, count: number) => number>} */
const MOVES = {
  ArrowDown: (place) => place + 1,
  ArrowRight: (place) => place + 1,
  ArrowUp: (place) => place - 1,
  ArrowLeft: (place) => place - 1,
  Home: () => 0,
  End: (_place, count) => count - 1,
};

/**
 * A group within the group keeps its own controls.
 * @param {HTMLElement} container
 */
function controlsOf(container) {
  return /** @type {HTMLElement[]} */ ([...container.querySelectorAll(CONTROLS)]).filter(
    (control) => control.closest("[data-roving]") === container && !isHidden(control, container),
  );
}

/**
 * Only what is hidden within the container counts, since all of it may be on another tab.
 * @param {HTMLElement} control
 * @param {HTMLElement} container
 */
function isHidden(control, container) {
  const hider = control.closest("[hidden], details:not([open]) > :not(summary)");
  return hider !== null && hider !== container && container.contains(hider);
}

/**
 * Call it once. It follows the container as controls come and go.
 * @param {HTMLElement} container
 */
export function oneTabStop(container) {
  /** @type {HTMLElement | undefined} */
  let stop;
  const settle = (wanted = stop) => {
    const controls = controlsOf(container);
    stop = controls.find((control) => control === wanted) ?? controls[0];
    for (const control of controls) {
      control.tabIndex = control === stop ? 0 : -1;
    }
    // Firefox makes a stop of whatever scrolls, even if it holds controls.
    if (stop && !container.hasAttribute("tabindex")) {
      container.tabIndex = -1;
    }
  };

  container.dataset.roving = "";
  container.addEventListener("focusin", ({ target }) => {
    settle(controlsOf(container).find((control) => control === target));
  });
  container.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (move && event.target === stop && !event.altKey && !event.metaKey) {
      const controls = controlsOf(container);
      controls[move(controls.indexOf(stop), controls.length)]?.focus();
      event.preventDefault();
    }
  });
  new MutationObserver(() => settle()).observe(container, {
    childList: true,
    subtree: true,
    attributeFilter: ["hidden", "open", "disabled"],
  });
  settle();
}
