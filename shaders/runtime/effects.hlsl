// Generated from effects.glsl by scripts/generate.
// Wind, and a game's own effects, alike for an impostor and for its near mesh.
// Declare the game's two hooks before it. It needs nothing of impostor.glsl but the values of three vectors.
//
// `frame`, `sway` and `rule` are impostorFrame, impostorSway and impostorFoliage. `weather` holds the wind's x and z in
// the world, the time in seconds, and the game's value for this instance. docs/effects.md explains the hooks.

// Where a plant's top goes, in its heights. All frequencies fit a whole number of times into an hour, after which
// engines' clocks start again.
float3 impostorLean(float3 root, float4 weather) {
  float3 wind = float3(weather.x, 0.0, weather.y);
  // It has no jumps, so a card and a mesh agree even where they round the root differently, as at a height of 0.
  float phase = dot(sin(6.28318531 * frac(root * float3(0.7549, 0.5698, 0.4301))), float3(1.3, 0.9, 1.7));
  float downwind = dot(root, wind) / max(length(wind), 0.000001);
  float4 turns = frac(float4(0.11, 0.43, 0.71, 0.57) * weather.z + float4(-0.01 * downwind, phase, 3.0 * phase, 5.0 * phase));
  float4 waves = sin(6.28318531 * turns);
  return wind * (0.5 + 0.2 * waves.x + 0.2 * waves.y + 0.1 * waves.z) + float3(wind.z, 0.0, -wind.x) * (0.15 * waves.w);
}

// The middle of the model's foot, in the model's space.
float3 impostorFoot(float4 frame, float4 sway) {
  return float3(frame.x, sway.x, frame.z);
}

// How far wind takes a point that is at this y in the model. `height` is the instance's, in the world.
float3 impostorBlown(float y, float3 root, float height, float4 sway, float4 weather) {
  float up = clamp((y - sway.x) / sway.y, 0.0, 1.0);
  return impostorLean(root, weather) * (sway.z * height * up * (0.5 + 0.5 * up));
}

// How far a point of the model moves, in the world. Add it to each vertex of a near mesh.
float3 impostorOffset(float3 inModel, float4x4 toWorld, float4 frame, float4 sway, float4 weather) {
  float3 root = (mul(toWorld, float4(impostorFoot(frame, sway), 1.0))).xyz;
  float height = length(transpose(toWorld)[1].xyz) * sway.y;
  float3 position = (mul(toWorld, float4(inModel, 1.0))).xyz;
  return impostorBlown(inModel.y, root, height, sway, weather) + impostorDisplacement(position, root, height, weather.w, weather.z);
}

// A picture can only be moved, turned, scaled and sheared. It follows four points of the model exactly: its foot, the
// middle of its crown, and two beside that.
float3 impostorProbe(float index, float4 frame, float4 sway) {
  float3 side = float3(index == 2.0 ? 1.0 : 0.0, 0.0, index == 3.0 ? 1.0 : 0.0) * (0.5 * frame.w);
  return impostorFoot(frame, sway) + side + float3(0.0, index == 0.0 ? 0.0 : 0.75 * sway.y, 0.0);
}

// The four columns of the matrix that takes each of those points to its offset.
float4x4 impostorThrough(float3 foot, float3 crown, float3 besideX, float3 besideZ, float4 frame, float4 sway) {
  float3 x = (besideX - crown) / (0.5 * frame.w);
  float3 y = (crown - foot) / (0.75 * sway.y);
  float3 z = (besideZ - crown) / (0.5 * frame.w);
  return float4x4(float4(x, 0.0), float4(y, 0.0), float4(z, 0.0), float4(foot - x * frame.x - y * sway.x - z * frame.z, 0.0));
}

// Add these columns to a card's `toWorld`. Take its normals, its seed and its fade from the matrix as it was.
float4x4 impostorBend(float4x4 toWorld, float4 frame, float4 sway, float4 weather) {
  return impostorThrough(impostorOffset(impostorProbe(0.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(1.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(2.0, frame, sway), toWorld, frame, sway, weather),
                         impostorOffset(impostorProbe(3.0, frame, sway), toWorld, frame, sway, weather), frame, sway);
}

// From 0 to 1, for the model's own linear colour, before any tint.
float impostorFoliageOf(float3 color, float4 rule) {
  return clamp(dot(color, rule.xyz) / (color.r + color.g + color.b + 0.0001) + rule.w, 0.0, 1.0);
}

// One of six unit normals that have this mean. They lie on two cones, which are stretched the way that this plant's
// leaves mostly face.
float3 impostorSpreadNormal(float3 meanNormal, float4 sway, float index) {
  float3 axis = normalize(meanNormal);
  float3 across = normalize(float3(axis.z, 0.0, 0.000001 - axis.x));
  float along = max(1.0 - (1.0 - min(length(meanNormal), 1.0)) * (0.5 + 2.0 * frac(0.5 * index)), -1.0);
  float angle = 0.26179939 + 1.04719755 * index;
  float3 even = axis * along + (cross(axis, across) * cos(angle) + across * sin(angle)) * sqrt(1.0 - along * along);
  return normalize(meanNormal + (even - meanNormal) * sqrt((float3)1.001 + float3(-0.5, 1.0, -0.5) * sway.w));
}

// How much a part of a pixel counts towards the normal that the pixel is lit by.
float impostorShareOfLight(float3 color) {
  return max(dot(color, float3(0.2126, 0.7152, 0.0722)), 0.0) + 0.0001;
}

// impostorSurface() for a card's pixel, which stands for many leaves that face many ways. Returns their mean colour and
// roughness. Light it with `litNormal`, in which those that became brighter count for more. All is in the world.
float4 impostorMeanSurface(float3 position, float3 meanNormal, float3 color, float roughness, float foliage, float value, float4 sway, out float3 litNormal) {
  float4 plain = float4(color, roughness);
  float4 change = (float4)0.0;
  float4 normals = (float4)0.0;
  for (int index = 0; index < 6; index++) {
    float3 normal = impostorSpreadNormal(meanNormal, sway, float(index));
    float4 surface = impostorSurface(position, normal, color, roughness, foliage, value);
    change += surface - plain;
    normals += float4(normal, 1.0) * impostorShareOfLight(surface.rgb);
  }
  // Put like this, a compiler drops the whole loop if the hook changes nothing.
  litNormal = dot(change, change) > 0.0 ? normals.xyz / normals.w : meanNormal;
  return plain + change / 6.0;
}
