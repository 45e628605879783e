// The names of what the shader core reads. runtimes/bundle.mjs puts in those of its vectors.

export const VECTORS = '@@vectors@@'.split(' ');
export const TEXTURES = ['Diffuse', 'Normal', 'Depth', 'Frames', 'Orm', 'Emissive', 'Translucency'].map((map) => `impostor${map}`);
/** Of a pack's table. Each row goes on with the card's corners. */
export const COLUMNS = [...VECTORS, ...[...TEXTURES.filter((name) => name !== 'impostorFrames'), 'impostorFrames'].map((name) => `${name}Place`), 'impostorSwitch'];
