// The inputs, which mirror the state. Each has its key as its name.

import { spellDistance } from './figures_pane.js';
import { byId, showText } from './page_elements.js';
import { change, state } from './page_state.js';

/** @import { Manifest } from './page_data.js' */
/** @import { State } from './page_state.js' */

// The distance slider runs over so many halvings of the size, from this far inside the switch.
const [HALVINGS_NEARER, HALVINGS_FARTHER] = [2, 4];

const COVERAGE_ALPHA = 1;
const DEGREES_PAST_VIEWS = 5; // Nearer than this, the last views still serve.

const inputs = () => /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('#inspector [name]'));

/**
 * @param {Manifest} manifest
 * @param {Record<string, string[]>} choices For each list, by name.
 */
export function setUpControls({ runtime }, choices) {
  for (const input of inputs()) {
    input.replaceChildren(...(choices[input.name] ?? []).map((choice) => new Option(choice)));
    input.oninput = () => {
      const isNumber = typeof state[/** @type {keyof State} */ (input.name)] === 'number';
      if (input.value !== '') change({ [input.name]: input.type === 'checkbox' ? input.checked : isNumber ? Number(input.value) : input.value }, true);
    };
  }
  const slider = Object.assign(/** @type {HTMLInputElement} */ (byId('distance')), { min: -HALVINGS_NEARER, max: HALVINGS_FARTHER });
  slider.oninput = () => change({ size: Math.round(runtime.switchPixels / 2 ** slider.valueAsNumber), zoom: 0 });
  byId('switch-mark').style.left = `${(100 * HALVINGS_NEARER) / (HALVINGS_NEARER + HALVINGS_FARTHER)}%`;
  byId('switch-mark').onclick = () => change({ size: 0, zoom: 0 });
}

/**
 * The controls that would change nothing now, each with the reason.
 * @param {Manifest} manifest
 * @param {State} shown
 * @returns {Record<string, string | false>}
 */
function idleControls({ runtime }, { look }) {
  const sun = look !== 'lit' && 'The sun applies only to lit.';
  return {
    compare: !['lit', 'diffuse'].includes(look) && 'Compare applies only to lit and diffuse.',
    sunAzimuth: sun,
    sunElevation: sun,
    multisampling: runtime.uniforms.impostorStyle[3] !== COVERAGE_ALPHA && 'This impostor looks the same with and without multisampling.',
  };
}

/**
 * @param {Manifest} manifest
 * @param {number} elevation
 */
function explainMissingViews({ layout, views }, elevation) {
  const elevations = views.map((view) => Math.round(view.elevation));
  const [lowest, highest] = [Math.min(...elevations), layout.type === 'ring' ? Math.max(...elevations) : 90];
  const side = elevation < lowest - DEGREES_PAST_VIEWS ? `below ${lowest}°` : elevation > highest + DEGREES_PAST_VIEWS && `above ${highest}°`;
  return side ? `This atlas has no views from ${side}, so the impostor shows its nearest ones, and stops following the camera. If players will see it from here, bake with --layout oct.` : '';
}

/**
 * @param {Manifest} manifest
 * @param {State} shown The state, with the asset's defaults filled in.
 */
export function showControls(manifest, shown) {
  const idle = idleControls(manifest, shown);
  const reasons = new Set();
  for (const input of inputs()) {
    input.disabled = Boolean(idle[input.name]);
    if (input.disabled && !input.parentElement?.hidden) reasons.add(idle[input.name]);
    const value = shown[/** @type {keyof State} */ (input.name)];
    if (input.type === 'checkbox') input.checked = Boolean(value);
    else if (input.type !== 'number' || input !== document.activeElement) input.value = String(value);
    const output = input.parentElement?.querySelector('output');
    if (output) output.value = `${Math.round(Number(value))}°`;
  }
  showText('idle-controls', [...reasons].join(' '));
  showText('beyond-views', explainMissingViews(manifest, shown.elevation));
  const { switchPixels } = manifest.runtime;
  const slider = /** @type {HTMLInputElement} */ (byId('distance'));
  // At small sizes many steps give one size, and the slider must not spring back.
  if (Math.round(switchPixels / 2 ** slider.valueAsNumber) !== shown.size) slider.valueAsNumber = Math.log2(switchPixels / shown.size);
  const text = `${spellDistance(manifest, shown.size)}, ${shown.size} px${shown.size > switchPixels ? ': nearer than the switch' : ''}`;
  byId('distance-value').textContent = slider.ariaValueText = text;
  byId('status').textContent = `Azimuth ${Math.round(shown.azimuth)}°, elevation ${Math.round(shown.elevation)}°`;
}
