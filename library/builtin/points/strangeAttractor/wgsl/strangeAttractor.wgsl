// The stream holds places as they are seen, so that any effect can draw them. Each frame undoes the last
// view, follows the equations, and applies the new one.
#include <particles>
#include <stage>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    pace: f32,
    vary: f32,
    settle: f32,
    angle: f32,
    tilt: f32,
    zoom: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;
@group(0) @binding(3) var lastView: texture_2d<f32>;

const LORENZ = 0;
const AIZAWA = 1;
const THOMAS = 2;

// The centre of each system's orbit, and its radius.
const BOUNDS = array(vec4f(0.0, 0.0, 25.0, 27.0), vec4f(0.0, 0.0, 0.7, 1.6), vec4f(0.0, 0.0, 0.0, 5.2), vec4f(-2.9, -2.9, -2.9, 12.5));
// The longest step of time that follows each well.
const STEPS = array(0.02, 0.07, 0.5, 0.03);

fn rate(p: vec3f) -> vec3f {
    switch SYSTEM {
        case LORENZ: {
            return vec3f(10.0 * (p.y - p.x), p.x * (28.0 + 6.0 * u.vary - p.z) - p.y, p.x * p.y - 8.0 / 3.0 * p.z);
        }
        case AIZAWA: {
            let rise = 0.6 + (0.95 + 0.2 * u.vary) * p.z - p.z * p.z * p.z / 3.0
                - dot(p.xy, p.xy) * (1.0 + 0.25 * p.z) + 0.1 * p.z * p.x * p.x * p.x;
            return vec3f(complexProduct(p.xy, vec2f(p.z - 0.7, 3.5)), rise);
        }
        case THOMAS: { return sin(p.yzx) - (0.19 - 0.04 * u.vary) * p; }
        default: { return -(1.45 - 0.15 * u.vary) * p - 4.0 * (p.yzx + p.zxy) - p.yzx * p.yzx; }
    }
}

// One step of the midpoint method. A particle that strays far is put back near the centre.
fn stepped(p: vec3f, share: f32) -> vec3f {
    let span = share * STEPS[SYSTEM];
    let next = p + span * rate(p + 0.5 * span * rate(p));
    let bounds = BOUNDS[SYSTEM];
    return select(bounds.xyz + 0.3 * bounds.w * sin(p), next, distance(next, bounds.xyz) < 2.5 * bounds.w);
}

// The angle, tilt and scale of this frame, and the system that they apply to.
fn view() -> vec4f {
    return vec4f(u.angle + 360.0 * u.speed * u.time, u.tilt, 0.46 * u.zoom, f32(SYSTEM));
}

// The equations have z upward.
fn orbitToSeen(p: vec3f) -> vec3f {
    return view().z * ((p - BOUNDS[SYSTEM].xyz).xzy / BOUNDS[SYSTEM].w * orbitAxes(view().x, view().y));
}

fn seenToOrbit(seen: vec3f, view: vec4f) -> vec3f {
    return BOUNDS[SYSTEM].xyz + BOUNDS[SYSTEM].w * (orbitAxes(view.x, view.y) * seen).xzy / view.z;
}

@fragment
fn advance(@builtin(position) position: vec4f) -> Motion {
    let particle = vec2i(position.xy);
    let xyz = textureLoad(xyzTex, particle, 0);
    let vel = textureLoad(velTex, particle, 0);
    let last = textureLoad(lastView, vec2i(0), 0);
    let known = last.z > 0.0 && last.w == view().w;
    var p = seenToOrbit(vec3f(particlePoint(xyz, u.resolution), xyz.z), select(view(), last, known));
    // A particle with no depth has just been born. Drawn in first, it is sure to fall into the orbit.
    let steps = select(0, i32(200.0 * u.settle * (0.5 + 0.5 * vel.z)), xyz.z == 0.0 || !known);
    if steps > 0 {
        p = BOUNDS[SYSTEM].xyz + 0.4 * (p - BOUNDS[SYSTEM].xyz) + 0.2 * BOUNDS[SYSTEM].w * vel.wzw;
    }
    for (var i = 0; i < steps; i++) {
        p = stepped(p, 1.0);
    }
    let seen = orbitToSeen(stepped(p, 0.2 * u.pace * (1.0 + 0.3 * vel.w)));
    let place = pointToUV(seen.xy, u.resolution);
    let movement = place - pointToUV(orbitToSeen(p).xy, u.resolution);
    return Motion(vec4f(place, select(seen.z, 1e-9, seen.z == 0.0), xyz.w), vec4f(movement, vel.zw));
}

@fragment
fn remember(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return view();
}
