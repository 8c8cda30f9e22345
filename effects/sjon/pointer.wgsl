// Turns Weft's pointer into PNGine's, whose positions run from 0 to 1 from the top left.

struct Viewer {
  at: vec2f,    // from 0 to 1, from the bottom left
  click: vec4f, // in pixels; z and w are where the button went down, and z is negative once it is up again
  size: vec2f,
}

struct Pointer {
  at: vec2f,
  click: vec2f, // negative once the button is up again
  moved: vec2f, // since the last frame
  buttons: f32,
  pressure: f32,
  keysAndWheel: vec4f,
}

@group(0) @binding(0) var<uniform> viewer: Viewer;
@group(0) @binding(1) var<storage, read_write> pointer: Pointer;

// Both hosts use zero for a pointer that has never been seen.
fn fromTop(at: vec2f) -> vec2f {
  return select(vec2f(at.x, 1.0 - at.y), vec2f(0.0), all(at == vec2f(0.0)));
}

@compute @workgroup_size(1)
fn main() {
  let at = fromTop(viewer.at);
  let down = f32(viewer.click.z > 0.0);
  let click = fromTop(abs(viewer.click.zw) / viewer.size) * (2.0 * down - 1.0);
  let moved = select(at - pointer.at, vec2f(0.0), all(pointer.at == vec2f(0.0)));
  pointer = Pointer(at, click, moved, down, 0.5 * down, vec4f(0.0));
}
