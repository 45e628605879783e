// All that decides the picture. It is kept in the address, so that a link shows the same.

// A default of 0 or '' is filled in from the asset. A number has its least and its most.
const DEFAULTS = {
  asset: '', sort: 'score', descending: false,
  azimuth: 30, elevation: 15, size: 0, magnified: 0, zoom: 0, panX: 0, panY: 0,
  compare: '', look: '', mode: '', multisampling: true, sunAzimuth: 60, sunElevation: 40, backdrop: 'sky',
  stand: '16', map: 'diffuse', mip: 0, atlasZoom: 1, atlasX: 0.5, atlasY: 0.5,
  lines: 1080, fov: 60,
};

/** @type {Record<string, number[]>} */
const RANGES = {
  // From straight below, no view of a hemisphere is nearer than another, and the picture would turn over.
  elevation: [-89, 90], size: [4, 1024], magnified: [0, 3], zoom: [1, 32], panX: [-0.5, 0.5], panY: [-0.5, 0.5],
  sunAzimuth: [0, 360], sunElevation: [-10, 90], mip: [0, 15],
  atlasZoom: [1, 256], atlasX: [0, 1], atlasY: [0, 1], lines: [100, 10000], fov: [5, 150],
};

/** @typedef {typeof DEFAULTS} State */

/** @type {State} */
export const state = { ...DEFAULTS };

/** @type {Record<string, string>} */
const TITLES = { fov: 'The field of view', lines: 'The number of screen lines' };

/** What the last change asked for and did not get, in sentences. */
export const refusals = /** @type {string[]} */ ([]);

/** @type {(() => void)[]} */
const listeners = [];
let pendingFrame = 0;
let pendingAddress = 0;

/** @param {() => void} listener Called once a frame at most. */
export const onChange = (listener) => void listeners.push(listener);

function address() {
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[/** @type {keyof State} */ (key)]);
  return `#${new URLSearchParams(changed.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {Partial<State>} changes */
function assign(changes) {
  refusals.length = 0;
  for (const [key, value] of Object.entries(changes)) {
    const [least, most] = RANGES[key] ?? [-Infinity, Infinity];
    const kept = typeof value === 'number' && value !== DEFAULTS[/** @type {keyof State} */ (key)]
      ? Number(Math.min(Math.max(value, least), most).toFixed(4)) : value;
    if (typeof kept !== 'number' || Number.isFinite(kept)) Object.assign(state, { [key]: kept });
  }
  state.azimuth = Number((((state.azimuth % 360) + 360) % 360 || 0).toFixed(2));
  state.elevation = Number(state.elevation.toFixed(2));
  cancelAnimationFrame(pendingFrame);
  pendingFrame = requestAnimationFrame(() => listeners.forEach((listener) => listener()));
}

/** @param {Partial<State>} changes Typed or linked, so that a value out of range must not pass unseen. */
function assignOrExplain(changes) {
  assign(changes);
  for (const [key, value] of Object.entries(changes)) {
    const [[least, most], used] = [RANGES[key] ?? [], state[/** @type {keyof State} */ (key)]];
    const title = TITLES[key] ?? `"${key}"`;
    if (typeof value !== 'number' || value === used) continue;
    if (value < least || value > most) refusals.push(`${title} goes from ${least} to ${most}, so ${used} is used for ${value}.`);
    else if (!Number.isFinite(value)) refusals.push(`${title} must be a number, so its default is used.`);
  }
}

/**
 * @param {Partial<State>} changes
 * @param {boolean} isTyped
 */
export function change(changes, isTyped = false) {
  (isTyped ? assignOrExplain : assign)(changes);
  // Browsers limit how often the address may change.
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => history.replaceState(null, '', address()), 100);
}

export function resetView() {
  const { azimuth, elevation, size, magnified, zoom, panX, panY, sunAzimuth, sunElevation } = DEFAULTS;
  change({ azimuth, elevation, size, magnified, zoom, panX, panY, sunAzimuth, sunElevation });
}

/** @param {string} asset Or '' for the overview. The Back button undoes it. */
export function openAsset(asset) {
  const { sort, descending, lines, fov } = state;
  clearTimeout(pendingAddress);
  history.replaceState(null, '', address());
  assign({ ...DEFAULTS, sort, descending, lines, fov, asset });
  history.pushState(null, '', address());
}

export function readAddress() {
  clearTimeout(pendingAddress);
  const given = new URLSearchParams(location.hash.slice(1));
  assign(DEFAULTS);
  assignOrExplain(Object.fromEntries(Object.entries(DEFAULTS).filter(([key]) => given.has(key)).map(([key, usual]) =>
    [key, typeof usual === 'number' ? Number(given.get(key)) : typeof usual === 'boolean' ? given.get(key) === 'true' : given.get(key)])));
}
