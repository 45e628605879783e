// Finding and making elements. Text always goes in as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Gives a canvas one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function sizeInScreenPixels(canvas, width, height) {
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${width / devicePixelRatio}px`, height: `${height / devicePixelRatio}px` });
}

/** @param {HTMLCanvasElement} canvas Its size on the page is set by its style. */
export function fillItsBox(canvas) {
  canvas.width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
  canvas.height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
  return Object.assign(contextOf(canvas), { imageSmoothingEnabled: false });
}

/** @param {number} bytes */
export const spellBytes = (bytes) => (bytes < 1e5 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`);

/**
 * @param {string} id
 * @param {string} text If it is empty, the element is hidden.
 */
export function showText(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: text === '' });
}

/** @param {string} message Empty when all is well again. */
export const showProblem = (message) => showText('problem', message);

/** For controls that change the picture from afar: on a narrow screen they lie well below it. */
export function revealPicture() {
  const { top, bottom } = byId('magnifier').getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) byId('magnifier').scrollIntoView({ block: 'center' });
}
