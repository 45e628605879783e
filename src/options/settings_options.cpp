#include "options/settings.h"

namespace impostor {

using enum Option::Type;

const OptionGroup& modelOptions() {
  static const OptionGroup group{
      "Model",
      {
          {"scene", Text, "NAME", "The scene, by name or index", "the file's default"},
          {"node", Text, "NAME", "Only this node and its descendants, by name or index"},
          {"include", Text, "GLOB", "Only these nodes and their descendants; repeatable", "", 0, true},
          {"exclude", Text, "GLOB", "Leave out these nodes and their descendants; repeatable", "", 0, true},
          {"all-nodes", Flag, "", "Also bake lower levels of detail and collision shapes"},
          {"node-space", Text, "scene|own|upright",
           "Leave --node where the scene puts it, use its own space, or only move it to the origin", "scene"},
          {"variant", Text, "NAME", "The material variant, by name or index"},
          {"animation", Text, "NAME", "Pose the model with this animation, by name or index"},
          {"time", Number, "SECONDS", "The moment of the animation", "0"},
          {"up", Text, "y|z", "The model's up axis; z is turned to y", "y"},
          {"scale", Number, "F", "Scale the model, after its file's own units", "1"},
          {"material", Text, "GLOB:KEY=VALUE",
           "Change materials; repeatable. Keys, joined by commas: alpha, cutoff, double-sided, tint, "
           "translucency, base-color, opacity, normal, normal-y",
           "", 0, true},
          {"texture-path", File, "DIR", "A further folder in which to find textures; repeatable", "", 0,
           true},
          {"vertex-colors", Text, "auto|multiply|ignore",
           "What vertex colours do; auto leaves out those that are not paint", "auto"},
          {"alpha-cutoff", Number, "ALPHA", "Treat every material as MASK, with this cut-off"},
          {"double-sided", Flag, "", "Draw the back of every face"},
          {"keep-back-normals", Flag, "", "Do not flip normals on back faces, for foliage with bent normals"},
          {"root", File, "DIR", "Read no part of the model from outside this folder"},
          {"strict", Flag, "", "Fail on a warning"},
      }};
  return group;
}

const OptionGroups& settingsOptions() {
  static const OptionGroups groups{
      {"Views",
       {
           {"layout", Text, choiceOf(kLayoutNames), "Where the views are taken from", "hemi-oct"},
           {"grid", Integer, "N", "Views per side; odd for azel", "12; azel: 5"},
           {"views", Integer, "K", "Ring: views round the model", "24"},
           {"elevation", Number, "DEG", "Ring: their elevation", "0"},
           {"no-top", Flag, "", "Ring: leave out the view from above"},
           {"columns", Integer, "C", "Ring: columns of the atlas", "as square as can be"},
       }},
      {"Atlas",
       {
           {"tile", Text, "PX", "Tile size, or WxH, padding included", "128"},
           {"padding", Integer, "PX", "Border of each tile that the model never covers", "2"},
           {"samples", Integer, "1|4|16|64", "Samples per texel", "16; --optimize: 64"},
           {"fit", Text, choiceOf(kFrameFitNames), "One frame for all views, or each view's tightest",
            "sphere"},
           {"frame-from", File, "MANIFEST", "Reuse another bake's layout, frames and pivot"},
           {"pivot", Text, "base|center|origin|X,Y,Z", "Where the impostor meets the ground", "base"},
           {"maps", Text, "LIST",
            fmt::format("Which of {} to write; auto is the first three and what else the model needs",
                        fmt::join(namesOfMaps(), ", ")),
            "auto"},
           {"ao", Flag, "", "Compute ambient occlusion from the geometry, into orm"},
           {"renderer", Text, choiceOf(kRendererNames), "What finds the visible triangles", "cpu"},
       }},
      bakeQualityOptions(),
      modelOptions(),
  };
  return groups;
}

}  // namespace impostor
