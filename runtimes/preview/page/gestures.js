// Mouse, touch and keyboard, as the same few gestures.

/**
 * @typedef {object} Gestures
 * @property {(right: number, down: number) => void} drag In CSS pixels. An arrow key drags that way.
 * @property {(factor: number, x: number, y: number) => void} zoom About a place, from the element's middle.
 * @property {(right: number, down: number) => void} [pan] A drag with Shift, another button or two fingers.
 * @property {(x: number, y: number) => void} [tap] Enter taps the middle.
 */

const KEY_DRAG = 12.5;
const TAP_SLOP = 5;

/**
 * @param {HTMLElement} element
 * @param {Gestures} gestures
 */
export function listenForGestures(element, { drag, zoom, pan, tap }) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let travel = 0;
  const placeOf = (/** @type {MouseEvent} */ event) => {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  };

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, placeOf(event));
  };
  element.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    const other = [...pointers.values()].find((place) => place !== to);
    if (!other) return (event.shiftKey || event.buttons > 1 ? pan ?? drag : drag)(to.x - from.x, to.y - from.y);
    const [before, after] = [from, to].map(({ x, y }) => Math.max(Math.hypot(x - other.x, y - other.y), 1));
    if (!pan) return zoom(after / before, other.x, other.y);
    zoom(after / before, (from.x + other.x) / 2, (from.y + other.y) / 2);
    pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    const { x, y } = placeOf(event);
    if (pointers.delete(event.pointerId) && event.type === 'pointerup' && travel < TAP_SLOP) tap?.(x, y);
  };
  element.onwheel = (event) => {
    event.preventDefault();
    const { x, y } = placeOf(event);
    zoom(Math.exp(-0.002 * event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30)), x, y);
  };

  if (pan) element.oncontextmenu = (event) => event.preventDefault();
  element.onkeydown = (event) => {
    const move = event.shiftKey ? pan ?? drag : drag;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => move(-KEY_DRAG, 0), ArrowRight: () => move(KEY_DRAG, 0), ArrowUp: () => move(0, -KEY_DRAG), ArrowDown: () => move(0, KEY_DRAG),
      '+': () => zoom(2, 0, 0), '=': () => zoom(2, 0, 0), '-': () => zoom(0.5, 0, 0), Enter: tap && (() => tap(0, 0)),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  };
}
