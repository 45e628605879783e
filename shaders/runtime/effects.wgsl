// Generated from effects.glsl by scripts/generate.
// Wind, and a game's own effects, alike for an impostor and for its near mesh.
// Declare the game's two hooks before it. It needs nothing of impostor.glsl but the values of three vectors.
//
// `frame`, `sway` and `rule` are impostorFrame, impostorSway and impostorFoliage. `weather` holds the wind's x and z in
// the world, the time in seconds, and the game's value for this instance. docs/effects.md explains the hooks.

// Where a plant's top goes, in its heights. All frequencies fit a whole number of times into an hour, after which
// engines' clocks start again.
fn impostorLean(root: vec3f, weather: vec4f) -> vec3f {
  let wind = vec3f(weather.x, 0.0, weather.y);
  // It has no jumps, so a card and a mesh agree even where they round the root differently, as at a height of 0.
  let phase = dot(sin(6.28318531 * fract(root * vec3f(0.7549, 0.5698, 0.4301))), vec3f(1.3, 0.9, 1.7));
  let downwind = dot(root, wind) / max(length(wind), 0.000001);
  let turns = fract(vec4f(0.11, 0.43, 0.71, 0.57) * weather.z + vec4f(-0.01 * downwind, phase, 3.0 * phase, 5.0 * phase));
  let waves = sin(6.28318531 * turns);
  return wind * (0.5 + 0.2 * waves.x + 0.2 * waves.y + 0.1 * waves.z) + vec3f(wind.z, 0.0, -wind.x) * (0.15 * waves.w);
}

// The middle of the model's foot, in the model's space.
fn impostorFoot(frame: vec4f, sway: vec4f) -> vec3f {
  return vec3f(frame.x, sway.x, frame.z);
}

// How far wind takes a point that is at this y in the model. `height` is the instance's, in the world.
fn impostorBlown(y: f32, root: vec3f, height: f32, sway: vec4f, weather: vec4f) -> vec3f {
  let up = clamp((y - sway.x) / sway.y, 0.0, 1.0);
  return impostorLean(root, weather) * (sway.z * height * up * (0.5 + 0.5 * up));
}

// How far a point of the model moves, in the world. Add it to each vertex of a near mesh.
fn impostorOffset(inModel: vec3f, toWorld: mat4x4f, frame: vec4f, sway: vec4f, weather: vec4f) -> vec3f {
  let root = (toWorld * vec4f(impostorFoot(frame, sway), 1.0)).xyz;
  let height = length(toWorld[1].xyz) * sway.y;
  let position = (toWorld * vec4f(inModel, 1.0)).xyz;
  return impostorBlown(inModel.y, root, height, sway, weather) + impostorDisplacement(position, root, height, weather.w, weather.z);
}

// A picture can only be moved, turned, scaled and sheared. It follows four points of the model exactly: its foot, the
// middle of its crown, and two beside that.
fn impostorProbe(index: f32, frame: vec4f, sway: vec4f) -> vec3f {
  let side = vec3f(select(0.0, 1.0, index == 2.0), 0.0, select(0.0, 1.0, index == 3.0)) * (0.5 * frame.w);
  return impostorFoot(frame, sway) + side + vec3f(0.0, select(0.75 * sway.y, 0.0, index == 0.0), 0.0);
}

// The four columns of the matrix that takes each of those points to its offset.
fn impostorThrough(foot: vec3f, crown: vec3f, besideX: vec3f, besideZ: vec3f, frame: vec4f, sway: vec4f) -> mat4x4f {
  let x = (besideX - crown) / (0.5 * frame.w);
  let y = (crown - foot) / (0.75 * sway.y);
  let z = (besideZ - crown) / (0.5 * frame.w);
  return mat4x4f(vec4f(x, 0.0), vec4f(y, 0.0), vec4f(z, 0.0), vec4f(foot - x * frame.x - y * sway.x - z * frame.z, 0.0));
}

// Add these columns to a card's `toWorld`. Take its normals, its seed and its fade from the matrix as it was.
fn impostorBend(toWorld: mat4x4f, frame: vec4f, sway: vec4f, weather: vec4f) -> mat4x4f {
  return impostorThrough(impostorOffset(impostorProbe(0.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(1.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(2.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(3.0, frame, sway), toWorld, frame, sway, weather), frame, sway);
}

// From 0 to 1, for the model's own linear colour, before any tint.
fn impostorFoliageOf(color: vec3f, rule: vec4f) -> f32 {
  return clamp(dot(color, rule.xyz) / (color.r + color.g + color.b + 0.0001) + rule.w, 0.0, 1.0);
}

// One of six unit normals that have this mean. They lie on two cones, which are stretched the way that this plant's
// leaves mostly face.
fn impostorSpreadNormal(meanNormal: vec3f, sway: vec4f, index: f32) -> vec3f {
  let axis = normalize(meanNormal);
  let across = normalize(vec3f(axis.z, 0.0, 0.000001 - axis.x));
  let along = max(1.0 - (1.0 - min(length(meanNormal), 1.0)) * (0.5 + 2.0 * fract(0.5 * index)), -1.0);
  let angle = 0.26179939 + 1.04719755 * index;
  let even = axis * along + (cross(axis, across) * cos(angle) + across * sin(angle)) * sqrt(1.0 - along * along);
  return normalize(meanNormal + (even - meanNormal) * sqrt(vec3f(1.001) + vec3f(-0.5, 1.0, -0.5) * sway.w));
}

// How much a part of a pixel counts towards the normal that the pixel is lit by.
fn impostorShareOfLight(color: vec3f) -> f32 {
  return max(dot(color, vec3f(0.2126, 0.7152, 0.0722)), 0.0) + 0.0001;
}

// impostorSurface() for a card's pixel, which stands for many leaves that face many ways. Returns their mean colour and
// roughness. Light it with `litNormal`, in which those that became brighter count for more. All is in the world.
fn impostorMeanSurface(position: vec3f, meanNormal: vec3f, color: vec3f, roughness: f32, foliage: f32, value: f32, sway: vec4f, litNormal: ptr<function, vec3f>) -> vec4f {
  let plain = vec4f(color, roughness);
  var change = vec4f(0.0);
  var normals = vec4f(0.0);
  for (var index = 0; index < 6; index++) {
    let normal = impostorSpreadNormal(meanNormal, sway, f32(index));
    let surface = impostorSurface(position, normal, color, roughness, foliage, value);
    change += surface - plain;
    normals += vec4f(normal, 1.0) * impostorShareOfLight(surface.rgb);
  }
  // Put like this, a compiler drops the whole loop if the hook changes nothing.
  (*litNormal) = select(meanNormal, normals.xyz / normals.w, dot(change, change) > 0.0);
  return plain + change / 6.0;
}
