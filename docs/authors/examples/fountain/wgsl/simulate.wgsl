#include <chance>

// Places run from -1 at the bottom of the picture to 1 at the top, and ages are in seconds.
struct Drop { place: vec2f, velocity: vec2f, age: f32 }
struct Uniforms { elapsed: f32, gravity: f32, frame: i32 }

@group(0) @binding(0) var<storage, read_write> next: array<Drop>; // An init fills binding 0.
@group(0) @binding(1) var<storage, read> now: array<Drop>;
@group(0) @binding(2) var<uniform> u: Uniforms;

const LIFETIME = 3.0;

fn newDrop(index: u32, age: f32) -> Drop {
    let chance = chances(vec2f(f32(index), 0.0), u.frame);
    return Drop(vec2f(0.0, -0.9), vec2f(0.6 * chance.x - 0.3, 1.3 + 0.5 * chance.y), age);
}

@compute @workgroup_size(64)
fn launch(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&next) { return; } // The last workgroup may have threads to spare.
    // A drop with a negative age waits for its turn.
    next[id.x] = newDrop(id.x, -LIFETIME * f32(id.x) / f32(arrayLength(&next)));
}

@compute @workgroup_size(64)
fn fly(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&next) { return; }
    var drop = now[id.x];
    drop.age += u.elapsed;
    if drop.age > LIFETIME {
        drop = newDrop(id.x, drop.age - LIFETIME);
    } else if drop.age > 0.0 {
        // Moving at the mean velocity of the step gives the same arc at any frame rate.
        let change = vec2f(0.0, -u.gravity * u.elapsed);
        drop.place += (drop.velocity + 0.5 * change) * u.elapsed;
        drop.velocity += change;
    }
    next[id.x] = drop; // Write every element in every frame, because the two copies change places.
}
