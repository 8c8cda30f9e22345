// Draws the sound as a texture. The rows below SPECTRUM_ROWS, a share of the height, show the spectrum, and the rest
// show the waveform.
struct Sound {
    audioWaveform: array<vec4f, 32>,
    audioSpectrum: array<vec4f, 32>,
}

@group(0) @binding(0) var<uniform> sound: Sound;

const COUNT = 128;

fn level(index: i32, isSpectrum: bool) -> f32 {
    let i = clamp(index, 0, COUNT - 1);
    return select(sound.audioWaveform[i / 4][i % 4], sound.audioSpectrum[i / 4][i % 4], isSpectrum);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let isSpectrum = 1.0 - uv.y < SPECTRUM_ROWS;
    let centre = uv.x * f32(COUNT);
    let covered = f32(COUNT) / f32(WIDTH);

    // A texel that covers several levels shows their mean. Otherwise it lies between two of them.
    var value = 0.0;
    if covered > 1.0 {
        let first = i32(round(centre - covered / 2.0));
        let end = max(i32(round(centre + covered / 2.0)), first + 1);
        for (var i = first; i < end; i++) {
            value += level(i, isSpectrum) / f32(end - first);
        }
    } else {
        let left = i32(floor(centre - 0.5));
        value = mix(level(left, isSpectrum), level(left + 1, isSpectrum), fract(centre - 0.5));
    }

    // With no source of sound the whole waveform is 0, but silence is 0.5.
    if !isSpectrum && all(sound.audioWaveform[0] + sound.audioWaveform[15] + sound.audioWaveform[31] == vec4f(0.0)) {
        value = 0.5;
    }
    return vec4f(vec3f(value), 1.0);
}
