// The GLSL of wind and hooks, for cards and near meshes under WebGLRenderer.

import { ORDER_WIDTH } from '../../common/page/card_list.js';
import { GLSL } from './glsl_text.js';

/** @import { Effects } from './effects.js' */

/**
 * @param {Effects} effects
 * @returns {string} Nothing while there are none. It needs <common> before it.
 */
export function effectsGlsl(effects) {
  if (!effects.moves && !effects.colors) return '';
  const missing = GLSL.hooks.replace(/^\w+ (\w+)\([^}]*}/gm, (hook, name) => (effects.defines(name) ? '' : hook));
  return `
${effects.moves ? '#define IMPOSTOR_MOVES' : ''}
${effects.colors ? '#define IMPOSTOR_COLORS' : ''}
${effects.hooks.glsl ?? ''}
${missing}
${GLSL.effects}
uniform vec3 impostorWeather;
uniform highp sampler2D impostorValues;
float impostorValueOf(int index) {
  return ${effects.hooks.glsl ? `texelFetch(impostorValues, ivec2(index % ${ORDER_WIDTH}, index / ${ORDER_WIDTH}), 0).r` : '0.0'};
}
`;
}
