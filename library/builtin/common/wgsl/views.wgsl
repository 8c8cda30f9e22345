// How a camera or a light sees a 3D scene. A view takes the first four texels in a row of a table.
// Depth is reversed: it is 1 at the nearest, and 0 where nothing has been drawn.
#include <objects>
#include <picture>

const NEAREST = 0.02;
const GOLDEN_ANGLE = 2.3999632;

struct View {
    eye: vec3f,
    axes: mat3x3f, // right, up and backward
    scale: vec2f,  // from what it sees to clip space
    reach: f32,    // how far a parallel view sees before and behind its eye; 0 for a view in perspective
}

fn viewAt(table: texture_2d<f32>, row: i32) -> View {
    let right = textureLoad(table, vec2i(0, row), 0);
    let up = textureLoad(table, vec2i(1, row), 0);
    let back = textureLoad(table, vec2i(2, row), 0);
    let eye = textureLoad(table, vec2i(3, row), 0);
    return View(eye.xyz, mat3x3f(right.xyz, up.xyz, back.xyz), vec2f(right.w, up.w), eye.w);
}

fn viewTexel(view: View, column: i32) -> vec4f {
    switch column {
        case 0: { return vec4f(view.axes[0], view.scale.x); }
        case 1: { return vec4f(view.axes[1], view.scale.y); }
        case 2: { return vec4f(view.axes[2], 0.0); }
        default: { return vec4f(view.eye, view.reach); }
    }
}

fn clipOf(view: View, point: vec3f) -> vec4f {
    let seen = (point - view.eye) * view.axes;
    let parallel = vec2f(0.5 + 0.5 * seen.z / max(view.reach, 1e-9), 1.0);
    let depth = select(vec2f(NEAREST, -seen.z), parallel, view.reach > 0.0);
    return vec4f(seen.xy * view.scale * vec2f(1.0, -1.0), depth);
}

fn clipToUV(clip: vec4f) -> vec2f {
    return 0.5 + vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-9);
}

// How far a point lies in front of the eye, along the view's axis.
fn aheadOf(view: View, point: vec3f) -> f32 {
    return dot(view.eye - point, view.axes[2]);
}

fn depthToAhead(view: View, depth: f32) -> f32 {
    return select(NEAREST / max(depth, 1e-12), (1.0 - 2.0 * depth) * view.reach, view.reach > 0.0);
}

// The point at texture coordinates that lies so far in front of the eye.
fn viewPoint(view: View, uv: vec2f, ahead: f32) -> vec3f {
    let across = (2.0 * uv - 1.0) / max(view.scale, vec2f(1e-9)) * select(ahead, 1.0, view.reach > 0.0);
    return view.eye + view.axes * vec3f(across, -ahead);
}

// The direction in which the view sees a point.
fn rayTo(view: View, point: vec3f) -> vec3f {
    return select(direction(point - view.eye), -view.axes[2], view.reach > 0.0);
}

// The turn about y that the view has, without its tilt.
fn levelAxes(view: View) -> mat3x3f {
    let flat = view.axes[2] - 0.01 * view.axes[1] * view.axes[2].y;
    return axesAround(direction(vec3f(flat.x, 0.0, flat.z + 1e-9)));
}
