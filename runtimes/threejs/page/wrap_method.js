// Lets the glue and a game both use one callback of a material, in whatever order they set it.

/** @typedef {(...given: any[]) => any} Method */

/**
 * From now on `around` is called in the method's place, whatever is assigned to it. A game that chains its own to the
 * one that it found reaches only what was assigned before, so `around` runs once.
 * @param {object} target
 * @param {string} name
 * @param {(assigned: Method, ...given: any[]) => any} around
 * @returns {Method} Calls what is assigned by then, alone.
 */
export function wrapMethod(target, name, around) {
  let isInside = false;
  const alone = (/** @type {Method} */ method) => (/** @type {any[]} */ ...given) => {
    const wasInside = isInside;
    isInside = true;
    try {
      return method.apply(target, given);
    } finally {
      isInside = wasInside;
    }
  };
  // three.js tells programs apart by a callback's text.
  const wrapped = (/** @type {Method} */ method) => Object.assign(
    (/** @type {any[]} */ ...given) => (isInside ? method.apply(target, given) : around(alone(method), ...given)), { toString: () => String(method) });

  let current = wrapped(Reflect.get(target, name));
  Reflect.deleteProperty(target, name);
  // On a prototype, since the add-on for cascaded shadows deletes the property when it is disposed of.
  const accessor = { get: () => current, set: (/** @type {Method} */ method) => void (current = wrapped(method)) };
  Object.setPrototypeOf(target, Object.create(Object.getPrototypeOf(target), { [name]: accessor }));
  return (...given) => alone(current)(...given);
}
