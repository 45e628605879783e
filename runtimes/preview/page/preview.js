// The preview page: an overview if there are many assets, and an inspector for one.

import { GlTarget } from './gl_target.js';
import { openInspector } from './inspector.js';
import { openLevel } from './level_pane.js';
import { setUpOverview, showOverview } from './overview_table.js';
import { levelData, PAGE } from './page_data.js';
import { byId, canvasById, showProblem, showText } from './page_elements.js';
import { change, onChange, openAsset, readAddress, refusals, state } from './page_state.js';
import { setUpStage } from './stage_pane.js';

/** @type {GlTarget | undefined} */
let glTarget;
/** @type {{ index: number, draw: Promise<() => string[]> } | undefined} */
let opened;
/** @type {Promise<() => void> | undefined} */
let flight;
let shownIndex = -1; // Of the asset, or -1 for the overview.
let placeInOverview = 0;

async function showPage() {
  const index = PAGE.hasOverview ? PAGE.rows.findIndex(({ name }) => name === state.asset) : 0;
  const before = shownIndex;
  shownIndex = index;
  if (before < 0) placeInOverview = scrollY;
  const isMissing = state.asset !== '' && state.asset !== PAGE.rows[index]?.name;
  const notices = [...(isMissing ? [`This page has no asset "${state.asset}", so it shows what it has.`] : []), ...refusals];
  showText('notice', notices.join(' '));
  document.title = byId('title').textContent = PAGE.rows[index]?.name ?? PAGE.title;
  byId('overview').hidden = index >= 0;
  byId('inspector').hidden = index < 0;
  byId('back').hidden = index < 0 || !PAGE.hasOverview;
  byId('level').hidden = index >= 0 || !PAGE.hasLevel;
  if (index !== before) {
    byId('figures').replaceChildren(); // That hides the last asset until this one is drawn.
    byId('loading').hidden = index < 0;
    showText('other-model', '');
    scrollTo(0, 0);
  }
  if (index < 0) {
    showOverview(PAGE.rows[before]?.name);
    scrollTo(0, placeInOverview);
    return PAGE.hasLevel ? (await (flight ??= openLevel(levelData())))() : undefined;
  }
  const target = (glTarget ??= new GlTarget(canvasById('gl')));
  if (target.gl.isContextLost()) return;
  // One opens after another, since each frees the textures of the last.
  if (opened?.index !== index) opened = { index, draw: Promise.allSettled([opened?.draw]).then(() => openInspector(target, index)) };
  const current = opened;
  const draw = await current.draw;
  if (current !== opened || index !== shownIndex || target.gl.isContextLost()) return;
  byId('loading').hidden = true;
  showText('notice', [...notices, ...draw()].join(' '));
  showProblem('');
}

canvasById('gl').addEventListener('webglcontextlost', (event) => {
  event.preventDefault(); // So that it may come back.
  showProblem('The browser took the GPU away from this page. If it does not come back, reload the page.');
});
canvasById('gl').addEventListener('webglcontextrestored', () => {
  glTarget = opened = undefined;
  change({});
});

setUpStage();
setUpOverview();
byId('back').onclick = () => openAsset('');
history.scrollRestoration = 'manual';
onChange(() => showPage().catch((error) => {
  byId('loading').hidden = true;
  showProblem(error.message);
}));
addEventListener('popstate', readAddress);
addEventListener('resize', () => change({}));
readAddress();
