// The passes of one step. Lengths are in widths of the dish and along its axes, and the unit of time is
// a tenth of the loop. The water has its velocity in red and green, and its spin in blue.
#include <dish>
#include <noise>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    deltaTime: f32,
    frame: i32,
    pace: f32,
    swirl: f32,
    drag: f32,
    lift: f32,
    detail: f32,
    seed: i32,
    resetState: i32,
    jets: f32,
    force: f32,
    size: f32,
    clouds: f32,
    fade: f32,
    firstColor: vec3f,
    secondColor: vec3f,
    thirdColor: vec3f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var water: texture_2d<f32>;
@group(0) @binding(2) var ink: texture_2d<f32>;
@group(0) @binding(3) var nozzles: texture_2d<f32>;
@group(0) @binding(4) var tex: texture_2d<f32>;
@group(0) @binding(5) var pushed: texture_2d<f32>;
@group(0) @binding(6) var pressure: texture_2d<f32>;
@group(0) @binding(7) var linearSampler: sampler;

struct Jet {
    share: f32, // 1 in the nozzle, and 0 far from it
    way: vec2f,
}

// Capped, so that a stall does not throw the water out of the tank. Where deltaTime is 0, it is a usual frame.
fn timeStep() -> f32 {
    return u.pace * select(1.0 / 60.0, min(10.0 * u.deltaTime, 0.05), u.deltaTime > 0.0);
}

fn dishSize() -> vec2f {
    return vec2f(2.0, 1.0) * u.detail;
}

// The part of the dish that the picture shows, from its centre.
fn visibleReach() -> vec2f {
    return dishAxes(placeToPoint(vec2f(1.0), u.resolution), u.resolution) / dishExtent(u.resolution).y;
}

fn jetAt(uv: vec2f, index: i32) -> Jet {
    let nozzle = textureLoad(nozzles, vec2i(index, 0), 0);
    let offset = ((uv - 0.5) * vec2f(2.0, 1.0) - nozzle.xy) * (100.0 / u.size);
    let near = saturate(1.0 - 0.33 * dot(offset, offset));
    return Jet(near * near * near, nozzle.zw);
}

fn inkOf(index: i32) -> vec4f {
    return vec4f(select(select(u.thirdColor, u.secondColor, index % 3 == 1), u.firstColor, index % 3 == 0), 1.0);
}

// Where the water that is now at uv was a step ago.
fn upstream(uv: vec2f) -> vec2f {
    return uv - timeStep() * vec2f(0.5, 1.0) * textureSampleLevel(water, linearSampler, uv, 0.0).xy;
}

// A texel that has never been written is 0, and these passes never write that to the water's alpha.
fn isFresh() -> bool {
    return u.resetState != 0 || u.frame == 0 || textureLoad(water, vec2i(0), 0).a == 0.0;
}

fn firstNoise(uv: vec2f) -> vec2f {
    return simplexNoise(uv * vec2f(3.6, 1.8) + 0.3, u.seed, vec2f(1.0, 0.0));
}

// The four cells beside one: right, left, above and below.
fn beside(dish: texture_2d<f32>, position: vec2f) -> mat4x4f {
    let cell = vec2i(position);
    return mat4x4f(walledCell(dish, cell + vec2i(1, 0)), walledCell(dish, cell - vec2i(1, 0)),
        walledCell(dish, cell + vec2i(0, 1)), walledCell(dish, cell - vec2i(0, 1)));
}

// Finds where each jet is on its Lissajous figure, and which way it is going.
@fragment
fn aim(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let index = i32(position.x);
    let laps = vec2f(f32(1 + index % 2), f32(2 + index % 2)) * select(1.0, -1.0, index % 3 == 1);
    let phase = TAU * (laps * u.time + 0.5 * signedBytes(hashCell(vec2i(index, 0), u.seed)).xy);
    let way = laps * cos(phase);
    return vec4f(0.65 * visibleReach() * sin(phase), way * inverseSqrt(dot(way, way) + 0.1));
}

// Carries the ink along, and adds more.
@fragment
fn pour(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / vec2f(textureDimensions(ink));
    let dt = timeStep();
    var color = textureSampleLevel(ink, linearSampler, upstream(uv), 0.0) * exp(-3.0 * u.fade * u.fade * dt);
    for (var i = 0; i < i32(u.jets); i++) {
        color = mix(color, inkOf(i), saturate(40.0 * dt * jetAt(uv, i).share));
    }
    let seep = textureSampleLevel(tex, linearSampler, pointToUV(dishToPoint(uv, u.resolution), u.resolution), 0.0);
    color += saturate(3.0 * dt) * (saturate(seep) - color * saturate(seep.a));

    // Fresh water has three clouds of ink in it, so that the first frame is not empty.
    let thirds = saturate(firstNoise(uv) * mat3x2f(1.0, 0.0, -0.5, 0.87, -0.5, -0.87) - 0.25);
    let clouds = mat3x4f(inkOf(0), inkOf(1), inkOf(2)) * thirds;
    return select(color, u.clouds * clouds / max(clouds.a, 1.0), isFresh());
}

// Carries the water along by its own flow, and applies the forces.
@fragment
fn push(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / dishSize();
    let dt = timeStep();
    var velocity = textureSampleLevel(water, linearSampler, upstream(uv), 0.0).xy * exp(-4.0 * u.drag * u.drag * dt);

    // Pushing around each peak of spin gives back what the grid smooths away.
    let near = beside(water, position.xy);
    let uphill = vec2f(abs(near[0].z) - abs(near[1].z), abs(near[2].z) - abs(near[3].z));
    let spin = textureLoad(water, vec2i(position.xy), 0).z;
    velocity += 14.0 * u.swirl * dt * spin * vec2f(uphill.y, -uphill.x) / (length(uphill) + 1e-4);

    velocity += dt * u.lift * textureSampleLevel(ink, linearSampler, uv, 0.0).a * dishAxes(vec2f(0.0, 1.2), u.resolution);
    for (var i = 0; i < i32(u.jets); i++) {
        let jet = jetAt(uv, i);
        velocity = mix(velocity, 1.4 * u.force * jet.way, saturate(20.0 * dt * jet.share));
    }
    velocity = select(clamp(velocity, vec2f(-4.0), vec2f(4.0)), 0.35 * firstNoise(uv.yx * vec2f(0.5, 2.0)), isFresh());
    return vec4f(velocity, 0.0, 1.0);
}

// Notes beside each cell's pressure how much water is leaving it. The last step's pressure is the first guess.
@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let near = beside(pushed, position.xy);
    // No water crosses a wall: the cell beyond it mirrors the one within.
    let open = sign(vec4f(dishSize() - position.xy, position.xy).xzyw - 1.0);
    let outflow = 0.5 * dot(open, vec4f(near[0].x, -near[1].x, near[2].y, -near[3].y));
    return vec4f(select(0.97 * textureLoad(pressure, vec2i(position.xy), 0).x, 0.0, isFresh()), outflow, 0.0, 0.0);
}

// One Jacobi step towards the pressure that stops all outflow.
@fragment
fn relax(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let outflow = textureLoad(pressure, vec2i(position.xy), 0).y;
    return vec4f(0.25 * ((beside(pressure, position.xy) * vec4f(1.0)).x - outflow), outflow, 0.0, 0.0);
}

// Lets the pressure act. That changes no spin, so the spin is measured before it.
@fragment
fn settle(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let near = beside(pushed, position.xy);
    let load = beside(pressure, position.xy);
    let velocity = textureLoad(pushed, vec2i(position.xy), 0).xy - 0.5 * vec2f(load[0].x - load[1].x, load[2].x - load[3].x);
    return vec4f(velocity, 0.5 * (near[0].y - near[1].y - near[2].x + near[3].x), 1.0);
}
