
// This part of strips.wgsl brings HLG and PQ to sRGB. It calculates the curves that package colour looks up, because
// the CPU driver takes far longer to load from a table.

const PQ = 16; // as in colour.Codes
const WHITE_NITS = 203.0;
const PEAK = 1000.0 / WHITE_NITS;
const BRIGHTEST = 10000.0 / WHITE_NITS;
const KNEE = 0.5;

const LUMINANCE = vec3f(LUMINANCE_0, LUMINANCE_1, LUMINANCE_2);
const TO_RED = vec3f(PRIMARIES_0, PRIMARIES_1, PRIMARIES_2);
const TO_GREEN = vec3f(PRIMARIES_3, PRIMARIES_4, PRIMARIES_5);
const TO_BLUE = vec3f(PRIMARIES_6, PRIMARIES_7, PRIMARIES_8);

fn power(x: vec4f, exponent: f32) -> vec4f {
    return exp2(log2(max(x, vec4f(1e-20))) * exponent);
}

fn toLight(x: vec4f) -> vec4f {
    if TRANSFER == PQ {
        let p = power(x, 32.0 / 2523.0);
        return BRIGHTEST * power((p - 3424.0 / 4096.0) / (2413.0 / 128.0 - 2392.0 / 128.0 * p), 16384.0 / 2610.0);
    }
    return select((exp((x - 0.55991073) / 0.17883277) + 0.28466892) / 12.0, x * x / 3.0, x <= vec4f(0.5));
}

fn encoded(light: vec4f) -> vec4f {
    let x = saturate(light);
    return select(1.055 * power(x, 1.0 / 2.4) - 0.055, 12.92 * x, x <= vec4f(0.0031308));
}

fn mixed(c: Colours, shares: vec3f) -> vec4f {
    return shares.r * c.r + shares.g * c.g + shares.b * c.b;
}

fn toneMapped(signal: Colours) -> Colours {
    let light = Colours(toLight(signal.r), toLight(signal.g), toLight(signal.b));
    var gain = vec4f(1.0);
    if TRANSFER != PQ {
        gain = PEAK * power(mixed(light, LUMINANCE), 0.2);
    }
    let c = Colours(mixed(light, TO_RED), mixed(light, TO_GREEN), mixed(light, TO_BLUE));
    let largest = clamp(gain * max(max(c.r, c.g), c.b), vec4f(KNEE), vec4f(BRIGHTEST));
    const HEADROOM = 1.0 - KNEE;
    const WHITE = (PEAK - KNEE) / HEADROOM;
    let x = (min(largest, vec4f(PEAK)) - KNEE) / HEADROOM;
    gain *= (KNEE * (1.0 + x) + HEADROOM * x * (1.0 + x / (WHITE * WHITE))) / ((1.0 + x) * largest);
    return Colours(encoded(gain * c.r), encoded(gain * c.g), encoded(gain * c.b));
}
