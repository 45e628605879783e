// A pack's or a batch's assets, as a table that sorts.

import { PAGE } from './page_data.js';
import { byId, make, showText, spellBytes } from './page_elements.js';
import { change, openAsset, state } from './page_state.js';

/** @import { Row } from './page_data.js' */

/** @type {Record<string, { title: string, key: (row: Row) => number | string, text: (row: Row) => string }>} */
const TABLE_COLUMNS = {
  name: { title: 'Asset', key: (row) => row.name, text: (row) => row.name },
  score: { title: 'Mean score', key: (row) => row.screen?.psnr ?? 0, text: (row) => (row.screen ? `${row.screen.psnr.toFixed(2)} dB` : '') },
  bytes: { title: PAGE.packBytes ? 'Share of memory' : 'GPU memory', key: (row) => row.bytes, text: (row) => spellBytes(row.bytes) },
  tiling: { title: 'Tiling', key: (row) => row.tiling, text: (row) => row.tiling },
  warnings: { title: 'Warnings', key: (row) => row.warnings.length, text: (row) => String(row.warnings.length || '') },
};

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Row} row */
function tableRow(row) {
  const picture = make('img', { src: `data:image/png;base64,${row.thumbnail}`, alt: '' });
  const cells = Object.entries(TABLE_COLUMNS).map(([name, { text }]) =>
    make('td', { className: name }, name === 'name' ? make('button', {}, picture, make('span', {}, row.name)) : text(row)));
  return make('tr', { onclick: () => openAsset(row.name) }, ...cells);
}

export function setUpOverview() {
  byId('columns').append(...Object.entries(TABLE_COLUMNS).map(([sort, { title }]) =>
    make('th', { className: sort }, make('button', { onclick: () => change({ sort, descending: state.sort === sort && !state.descending }) }, title))));
  const shares = PAGE.rows.reduce((sum, { bytes }) => sum + bytes, 0);
  const total = PAGE.packBytes || shares;
  byId('total').textContent = `${PAGE.rows.length} ${PAGE.rows.length === 1 ? 'asset' : 'assets'}, in ${spellBytes(total)}`;
  showText('total-parts', total > shares
    ? `Their shares add up to ${spellBytes(shares)}. The other ${spellBytes(total - shares)} are the gaps between their atlases, and mip levels that only some of them use.` : '');
}

/** @param {string} [focused] The asset whose row gets the keyboard. */
export function showOverview(focused) {
  const { key } = TABLE_COLUMNS[Object.hasOwn(TABLE_COLUMNS, state.sort) ? state.sort : 'score'];
  const order = (/** @type {Row} */ first, /** @type {Row} */ second) => {
    const [a, b] = [key(first), key(second)];
    return (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b)) * (state.descending ? -1 : 1);
  };
  const rows = PAGE.rows.toSorted(order);
  byId('rows').replaceChildren(...rows.map(tableRow));
  byId('rows').children[rows.findIndex(({ name }) => name === focused)]?.querySelector('button')?.focus({ preventScroll: true });
  for (const heading of byId('columns').children) heading.ariaSort = heading.className !== state.sort ? null : state.descending ? 'descending' : 'ascending';
}
