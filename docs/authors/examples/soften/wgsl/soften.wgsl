struct Uniforms { targetSize: vec2f, resolution: vec2f, renderScale: f32, radius: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

// position counts the pixels of the target, so it is divided by targetSize and not by resolution.
fn read(position: vec4f, offset: vec2f) -> vec4f {
    return textureSampleLevel(source, smoothly, position.xy / u.targetSize + offset, 0.0);
}

fn blur(position: vec4f, direction: vec2f) -> vec4f {
    let reach = direction * u.radius * u.renderScale / u.resolution; // from pixels to texture coordinates
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var i = -8; i <= 8; i++) {
        let along = f32(i) / 8.0;
        let weight = exp(-4.0 * along * along);
        sum += weight * read(position, along * reach);
        total += weight;
    }
    return sum / total;
}

@fragment fn shrink(@builtin(position) p: vec4f) -> @location(0) vec4f { return read(p, vec2f(0.0)); }
@fragment fn across(@builtin(position) p: vec4f) -> @location(0) vec4f { return blur(p, vec2f(1.0, 0.0)); }
@fragment fn upward(@builtin(position) p: vec4f) -> @location(0) vec4f { return blur(p, vec2f(0.0, 1.0)); }
@fragment fn enlarge(@builtin(position) p: vec4f) -> @location(0) vec4f { return read(p, vec2f(0.0)); }
