// Wind, and a game's own effects, alike for an impostor and for its near mesh. GLSL ES 3.00 and GLSL 3.30.
// Declare the game's two hooks before it. It needs nothing of impostor.glsl but the values of three vectors.
//
// `frame`, `sway` and `rule` are impostorFrame, impostorSway and impostorFoliage. `weather` holds the wind's x and z in
// the world, the time in seconds, and the game's value for this instance. docs/effects.md explains the hooks.

// Where a plant's top goes, in its heights. All frequencies fit a whole number of times into an hour, after which
// engines' clocks start again.
vec3 impostorLean(vec3 root, vec4 weather) {
  vec3 wind = vec3(weather.x, 0.0, weather.y);
  // It has no jumps, so a card and a mesh agree even where they round the root differently, as at a height of 0.
  float phase = dot(sin(6.28318531 * fract(root * vec3(0.7549, 0.5698, 0.4301))), vec3(1.3, 0.9, 1.7));
  float downwind = dot(root, wind) / max(length(wind), 0.000001);
  vec4 turns = fract(vec4(0.11, 0.43, 0.71, 0.57) * weather.z + vec4(-0.01 * downwind, phase, 3.0 * phase, 5.0 * phase));
  vec4 waves = sin(6.28318531 * turns);
  return wind * (0.5 + 0.2 * waves.x + 0.2 * waves.y + 0.1 * waves.z) + vec3(wind.z, 0.0, -wind.x) * (0.15 * waves.w);
}

// The middle of the model's foot, in the model's space.
vec3 impostorFoot(vec4 frame, vec4 sway) {
  return vec3(frame.x, sway.x, frame.z);
}

// How far wind takes a point that is at this y in the model. `height` is the instance's, in the world.
vec3 impostorBlown(float y, vec3 root, float height, vec4 sway, vec4 weather) {
  float up = clamp((y - sway.x) / sway.y, 0.0, 1.0);
  return impostorLean(root, weather) * (sway.z * height * up * (0.5 + 0.5 * up));
}

// How far a point of the model moves, in the world. Add it to each vertex of a near mesh.
vec3 impostorOffset(vec3 inModel, mat4 toWorld, vec4 frame, vec4 sway, vec4 weather) {
  vec3 root = (toWorld * vec4(impostorFoot(frame, sway), 1.0)).xyz;
  float height = length(toWorld[1].xyz) * sway.y;
  vec3 position = (toWorld * vec4(inModel, 1.0)).xyz;
  return impostorBlown(inModel.y, root, height, sway, weather) + impostorDisplacement(position, root, height, weather.w, weather.z);
}

// A picture can only be moved, turned, scaled and sheared. It follows four points of the model exactly: its foot, the
// middle of its crown, and two beside that.
vec3 impostorProbe(float index, vec4 frame, vec4 sway) {
  vec3 side = vec3(index == 2.0 ? 1.0 : 0.0, 0.0, index == 3.0 ? 1.0 : 0.0) * (0.5 * frame.w);
  return impostorFoot(frame, sway) + side + vec3(0.0, index == 0.0 ? 0.0 : 0.75 * sway.y, 0.0);
}

// The four columns of the matrix that takes each of those points to its offset.
mat4 impostorThrough(vec3 foot, vec3 crown, vec3 besideX, vec3 besideZ, vec4 frame, vec4 sway) {
  vec3 x = (besideX - crown) / (0.5 * frame.w);
  vec3 y = (crown - foot) / (0.75 * sway.y);
  vec3 z = (besideZ - crown) / (0.5 * frame.w);
  return mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(z, 0.0), vec4(foot - x * frame.x - y * sway.x - z * frame.z, 0.0));
}

// Add these columns to a card's `toWorld`. Take its normals, its seed and its fade from the matrix as it was.
mat4 impostorBend(mat4 toWorld, vec4 frame, vec4 sway, vec4 weather) {
  return impostorThrough(impostorOffset(impostorProbe(0.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(1.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(2.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(3.0, frame, sway), toWorld, frame, sway, weather), frame, sway);
}

// From 0 to 1, for the model's own linear colour, before any tint.
float impostorFoliageOf(vec3 color, vec4 rule) {
  return clamp(dot(color, rule.xyz) / (color.r + color.g + color.b + 0.0001) + rule.w, 0.0, 1.0);
}

// One of six unit normals that have this mean. They lie on two cones, which are stretched the way that this plant's
// leaves mostly face.
vec3 impostorSpreadNormal(vec3 meanNormal, vec4 sway, float index) {
  vec3 axis = normalize(meanNormal);
  vec3 across = normalize(vec3(axis.z, 0.0, 0.000001 - axis.x));
  float along = max(1.0 - (1.0 - min(length(meanNormal), 1.0)) * (0.5 + 2.0 * fract(0.5 * index)), -1.0);
  float angle = 0.26179939 + 1.04719755 * index;
  vec3 even = axis * along + (cross(axis, across) * cos(angle) + across * sin(angle)) * sqrt(1.0 - along * along);
  return normalize(meanNormal + (even - meanNormal) * sqrt(vec3(1.001) + vec3(-0.5, 1.0, -0.5) * sway.w));
}

// How much a part of a pixel counts towards the normal that the pixel is lit by.
float impostorShareOfLight(vec3 color) {
  return max(dot(color, vec3(0.2126, 0.7152, 0.0722)), 0.0) + 0.0001;
}

// impostorSurface() for a card's pixel, which stands for many leaves that face many ways. Returns their mean colour and
// roughness. Light it with `litNormal`, in which those that became brighter count for more. All is in the world.
vec4 impostorMeanSurface(vec3 position, vec3 meanNormal, vec3 color, float roughness, float foliage, float value, vec4 sway, out vec3 litNormal) {
  vec4 plain = vec4(color, roughness);
  vec4 change = vec4(0.0);
  vec4 normals = vec4(0.0);
  for (int index = 0; index < 6; index++) {
    vec3 normal = impostorSpreadNormal(meanNormal, sway, float(index));
    vec4 surface = impostorSurface(position, normal, color, roughness, foliage, value);
    change += surface - plain;
    normals += vec4(normal, 1.0) * impostorShareOfLight(surface.rgb);
  }
  // Put like this, a compiler drops the whole loop if the hook changes nothing.
  litNormal = dot(change, change) > 0.0 ? normals.xyz / normals.w : meanNormal;
  return plain + change / 6.0;
}
