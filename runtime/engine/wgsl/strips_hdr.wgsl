
// This part of strips.wgsl brings HLG and PQ to sRGB, in the steps of colour.Tables. It takes the curves from
// colour.Polynomials, because the CPU driver takes far longer to load from a table.

const PQ = 16; // as in colour.Codes

const LUMINANCE = vec3f(LUMINANCE_0, LUMINANCE_1, LUMINANCE_2);
const TO_RED = vec3f(PRIMARIES_0, PRIMARIES_1, PRIMARIES_2);
const TO_GREEN = vec3f(PRIMARIES_3, PRIMARIES_4, PRIMARIES_5);
const TO_BLUE = vec3f(PRIMARIES_6, PRIMARIES_7, PRIMARIES_8);

fn cubic(x: vec4f, k: vec4f) -> vec4f {
    return k.x + x * (k.y + x * (k.z + x * k.w));
}

fn squared(x: vec4f) -> vec4f {
    return x * x;
}

fn toLight(x: vec4f) -> vec4f {
    if TRANSFER == PQ {
        let t = sqrt(x) - PQ_CENTRE;
        let fourth = squared(squared(t));
        let high = cubic(t, vec4f(PQ_4, PQ_5, PQ_6, PQ_7)) + fourth * (PQ_8 + t * PQ_9);
        return squared(squared(squared(cubic(t, vec4f(PQ_0, PQ_1, PQ_2, PQ_3)) + fourth * high)));
    }
    let above = max(x - 0.5, vec4f(0.0));
    return squared(x * inverseSqrt(3.0) + squared(above) * cubic(above, vec4f(HLG_0, HLG_1, HLG_2, HLG_3)));
}

fn encoded(light: vec4f) -> vec4f {
    let x = saturate(light);
    let curved = cubic(sqrt(sqrt(x)), vec4f(TO_SRGB_0, TO_SRGB_1, TO_SRGB_2, TO_SRGB_3));
    return select(curved, 12.92 * x, x <= vec4f(0.0031308));
}

fn mixed(c: Colours, shares: vec3f) -> vec4f {
    return shares.r * c.r + shares.g * c.g + shares.b * c.b;
}

// This is rollOffGain of package colour, over one divisor.
fn rollOffGain(largest: vec4f) -> vec4f {
    const HEADROOM = 1.0 - KNEE;
    const WHITE = (PEAK - KNEE) / HEADROOM;
    let light = clamp(largest, vec4f(KNEE), vec4f(BRIGHTEST));
    let x = (min(light, vec4f(PEAK)) - KNEE) * (1.0 / HEADROOM);
    return (KNEE + x * (1.0 + x * (HEADROOM / (WHITE * WHITE)))) / ((1.0 + x) * light);
}

fn toneMapped(signal: Colours) -> Colours {
    let light = Colours(toLight(signal.r), toLight(signal.g), toLight(signal.b));
    var gain = vec4f(1.0);
    if TRANSFER != PQ {
        gain = cubic(sqrt(sqrt(mixed(light, LUMINANCE))), vec4f(GAIN_0, GAIN_1, GAIN_2, GAIN_3));
    }
    let c = Colours(mixed(light, TO_RED), mixed(light, TO_GREEN), mixed(light, TO_BLUE));
    gain *= rollOffGain(gain * max(max(c.r, c.g), c.b));
    return Colours(encoded(gain * c.r), encoded(gain * c.g), encoded(gain * c.b));
}
