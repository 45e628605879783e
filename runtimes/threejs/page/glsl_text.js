// The shaders that all engines share. runtimes/bundle.mjs puts them in.

export const GLSL = { core: `@@impostor.glsl@@`, effects: `@@effects.glsl@@`, hooks: `@@hooks.glsl@@` };
