// All that decides the picture. It is kept in the address, so that a link shows the same.

// A default of 0 or '' is filled in from the asset. A number has its least and its most.
const DEFAULTS = {
  asset: '', sort: 'score', descending: false,
  azimuth: 30, elevation: 15, size: 0, magnified: 0, zoom: 0,
  compare: '', look: '', mode: '', multisampling: true, sunAzimuth: 60, sunElevation: 40, backdrop: 'sky',
  stand: '16', map: 'diffuse', mip: 0, atlasZoom: 1, atlasX: 0.5, atlasY: 0.5,
  lines: 1080, fov: 60,
};

/** @type {Record<string, number[]>} */
const RANGES = {
  size: [4, 1024], magnified: [0, 3], zoom: [1, 32], sunAzimuth: [0, 360], sunElevation: [-10, 90], mip: [0, 15],
  atlasZoom: [1, 256], atlasX: [0, 1], atlasY: [0, 1], lines: [100, 10000], fov: [5, 150],
};

/** @typedef {typeof DEFAULTS} State */

/** @type {State} */
export const state = { ...DEFAULTS };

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
  for (const [key, value] of Object.entries(changes)) {
    const [least, most] = RANGES[key] ?? [-Infinity, Infinity];
    const kept = typeof value === 'number' && value !== DEFAULTS[/** @type {keyof State} */ (key)]
      ? Number(Math.min(Math.max(value, least), most).toFixed(4)) : value;
    if (!Number.isNaN(kept)) Object.assign(state, { [key]: kept });
  }
  // The camera goes on over the poles, and is then upside down.
  state.azimuth = Number((((state.azimuth % 360) + 360) % 360 || 0).toFixed(2));
  state.elevation = Number((state.elevation - 360 * Math.round(state.elevation / 360) || 0).toFixed(2));
  cancelAnimationFrame(pendingFrame);
  pendingFrame = requestAnimationFrame(() => listeners.forEach((listener) => listener()));
}

/** @param {Partial<State>} changes */
export function change(changes) {
  assign(changes);
  // Browsers limit how often the address may change.
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => history.replaceState(null, '', address()), 100);
}

/** @param {string} asset Or '' for the overview. The Back button undoes it. */
export function openAsset(asset) {
  const { sort, descending, lines, fov } = state;
  assign({ ...DEFAULTS, sort, descending, lines, fov, asset });
  history.pushState(null, '', address());
}

export function readAddress() {
  clearTimeout(pendingAddress);
  const given = new URLSearchParams(location.hash.slice(1));
  assign(DEFAULTS);
  assign(Object.fromEntries(Object.entries(DEFAULTS).filter(([key]) => given.has(key)).map(([key, usual]) =>
    [key, typeof usual === 'number' ? Number(given.get(key)) : typeof usual === 'boolean' ? given.get(key) === 'true' : given.get(key)])));
}
