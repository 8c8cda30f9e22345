// The queue fills this buffer. An ordinary uniform called aspect would do as well.
struct View { time: f32, width: f32, height: f32, aspect: f32 }

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> tint: vec3f;

// It lists every member of Drop, in the same order, even those that it does not use.
struct Instance { @location(0) place: vec2f, @location(1) velocity: vec2f, @location(2) age: f32 }
struct Corner { @builtin(position) position: vec4f, @location(0) offset: vec2f }

const CORNERS = array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1), vec2f(-1, 1), vec2f(1, -1), vec2f(1, 1));

@vertex
fn corner(@builtin(vertex_index) index: u32, drop: Instance) -> Corner {
    let radius = select(0.0, 0.02, drop.age > 0.0);
    let point = drop.place + radius * CORNERS[index];
    // The clip position has y = 1 at the bottom of the picture, so y is negated.
    return Corner(vec4f(point.x / view.aspect, -point.y, 0.0, 1.0), CORNERS[index]);
}

@fragment
fn main(in: Corner) -> @location(0) vec4f {
    let alpha = 1.0 - smoothstep(0.3, 1.0, length(in.offset));
    return vec4f(tint * alpha, alpha);
}
