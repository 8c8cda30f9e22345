// Gives a flat outline its depth and its bevel. docs/authors/object-sources.md describes its two lists.
#include <objects>
#include <picture>

struct Uniforms { object_outlineBox: vec4f, solidSize: f32, depth: f32, bevel: f32, rounding: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_outline: texture_2d<f32>;
@group(0) @binding(2) var object_profile: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> MeshVertex {
    let outline = listItem(object_outline, listIndex(position.xy));
    let profile = listItem(object_profile, listIndex(position.xy));
    let side = profile.z;
    let along = saturate(profile.w);

    // The bevel's cross-section, outward in x and towards the face in y.
    let span = vec2f(u.bevel, min(u.bevel, 0.5 * u.depth));
    let arc = heading(0.25 * TAU * along).yx;
    let section = span * mix(vec2f(along, 1.0 - along), arc, u.rounding);
    var facing = span.yx * mix(vec2f(1.0), 0.25 * TAU * arc, u.rounding);
    if along != profile.w {
        facing = vec2f(along, 1.0 - along); // It is on a face or on the wall.
    }

    let point = vec3f(outline.xy + section.x * outline.zw, side * (0.5 * u.depth - span.y + section.y));
    let uv = (outline.xy - u.object_outlineBox.xy) / (u.object_outlineBox.zw - u.object_outlineBox.xy);
    let normal = vec3f(facing.x * profile.xy, side * facing.y);
    // The walls keep off the very edge of a map, where it repeats.
    return meshVertex(u.solidSize * point, normal, clamp(uv, vec2f(0.002), vec2f(0.998)));
}
