#include "rows.h"

#include <string.h>

// With glibc on x86-64, each function is also compiled for AVX2 and for AVX-512, and the loader chooses.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

// INDEPENDENT promises that no turn of the next loop reads what another writes.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define INLINE static inline __attribute__((always_inline))

INLINE int32_t bits_of(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE float float_of(int32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }

INLINE int32_t clamp_int(int32_t x, int32_t low, int32_t high) {
    x = x < low ? low : x;
    return x > high ? high : x;
}

// These compare bits, which are in the same order as floats that are not negative. A compiler will not always
// vectorise a comparison of floats, because that may raise an exception.
INLINE float at_most(float x, float top) { return float_of(bits_of(x) > bits_of(top) ? bits_of(top) : bits_of(x)); }
INLINE float saturate(float x) { return float_of(clamp_int(bits_of(x), 0, bits_of(1.0f))); }

INLINE float sample_at(const void *samples, int i, bool deep) {
    return deep ? ((const uint16_t *)samples)[i] : ((const uint8_t *)samples)[i];
}

VECTORISED void weft_load_alpha(float *restrict to, const void *restrict samples, int count, bool deep, float scale) {
    for (int i = 0; i < count; i++) {
        to[i] = at_most(sample_at(samples, i, deep) * scale, 1.0f);
    }
}

// Writes the two pixels that lie about sample i, each with its own weights. If clamps is set, the samples at the ends
// are taken to repeat.
INLINE void widen_at(
    float *restrict to, const void *restrict samples, int i, int count, bool deep, bool clamps,
    const float *restrict l, const float *restrict r, float top) {
    float taps[5];
    for (int tap = 0; tap < 5; tap++) {
        int at = i + tap - 2;
        taps[tap] = sample_at(samples, clamps ? clamp_int(at, 0, count - 1) : at, deep);
    }
    to[2 * i] = at_most(l[0] * taps[2] + l[1] * taps[1] + l[2] * taps[3] + l[3] * taps[0], top);
    to[2 * i + 1] = at_most(r[0] * taps[2] + r[1] * taps[3] + r[2] * taps[1] + r[3] * taps[4], top);
}

INLINE void widen(
    float *restrict to, const void *restrict samples, int count, bool deep, const float *restrict w,
    const float *restrict edge, float top) {
    int i = 0;
    for (; i < 2 && i < count; i++) {
        widen_at(to, samples, i, count, deep, true, edge, w, top);
    }
    for (; i < count - 2; i++) {
        widen_at(to, samples, i, count, deep, false, w, w, top);
    }
    for (; i < count; i++) {
        widen_at(to, samples, i, count, deep, true, w, w, top);
    }
}

VECTORISED void weft_widen_chroma(
    float *restrict to, const void *restrict samples, int count, bool deep, bool doubles,
    const float *restrict weights, const float *restrict edge_weights, float top) {
    if (!doubles) {
        for (int i = 0; i < count; i++) {
            to[i] = sample_at(samples, i, deep);
        }
    } else if (deep) {
        widen(to, samples, count, true, weights, edge_weights, top);
    } else {
        widen(to, samples, count, false, weights, edge_weights, top);
    }
}

INLINE float chroma_at(const float *restrict rows, int i, int stride, bool blends, const float *restrict w) {
    if (!blends) {
        return rows[i];
    }
    return w[0] * rows[i] + w[1] * rows[stride + i] + w[2] * rows[2 * stride + i] + w[3] * rows[3 * stride + i];
}

INLINE void apply_matrix(
    float *restrict red, float *restrict green, float *restrict blue, const void *restrict luma,
    const float *restrict chroma, int width, bool deep, bool blends, const float *restrict w, const float *restrict m,
    float top) {
    INDEPENDENT
    for (int i = 0; i < width; i++) {
        float y = sample_at(luma, i, deep);
        float u = chroma_at(chroma, i, 2 * width, blends, w), v = chroma_at(chroma + width, i, 2 * width, blends, w);
        if (deep) {
            u = float_of(clamp_int(bits_of(u), 0, bits_of(top)));
            v = float_of(clamp_int(bits_of(v), 0, bits_of(top)));
        }
        red[i] = saturate(m[0] * y + m[1] * u + m[2] * v + m[3]);
        green[i] = saturate(m[4] * y + m[5] * u + m[6] * v + m[7]);
        blue[i] = saturate(m[8] * y + m[9] * u + m[10] * v + m[11]);
    }
}

VECTORISED void weft_apply_matrix(
    float *row, const void *luma, const float *chroma, int width, bool deep, const float *weights, const float *matrix,
    float top) {
    float *green = row + width, *blue = row + 2 * width;
    if (deep && weights) {
        apply_matrix(row, green, blue, luma, chroma, width, true, true, weights, matrix, top);
    } else if (deep) {
        apply_matrix(row, green, blue, luma, chroma, width, true, false, weights, matrix, top);
    } else if (weights) {
        apply_matrix(row, green, blue, luma, chroma, width, false, true, weights, matrix, top);
    } else {
        apply_matrix(row, green, blue, luma, chroma, width, false, false, weights, matrix, top);
    }
}

#define TABLE_LENGTH 65536
#define BATCH 256

INLINE int32_t entry_of(float x) { return clamp_int(x * (TABLE_LENGTH - 1) + 0.5f, 0, TABLE_LENGTH - 1); }

// This is left as a plain loop, because vector instructions for it are slower on many processors.
static __attribute__((noinline)) void look_up(float *to, const int32_t *entries, int count, const float *table) {
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        to[i] = table[entries[i]];
    }
}

INLINE void apply_curve(float *values, int count, const float *table) {
    int32_t entries[BATCH];
    for (int i = 0; i < count; i++) {
        entries[i] = entry_of(values[i]);
    }
    look_up(values, entries, count, table);
}

INLINE void apply_tables(
    float *restrict r, float *restrict g, float *restrict b, int count, const float *curves, const float *restrict m,
    const float *restrict luminance, float scale) {
    float gain[BATCH];
    int32_t entries[BATCH];
    apply_curve(r, count, curves);
    apply_curve(g, count, curves);
    apply_curve(b, count, curves);
    for (int i = 0; i < count; i++) {
        entries[i] = entry_of(luminance[0] * r[i] + luminance[1] * g[i] + luminance[2] * b[i]);
    }
    look_up(gain, entries, count, curves + TABLE_LENGTH);
    for (int i = 0; i < count; i++) {
        float x = gain[i] * r[i], y = gain[i] * g[i], z = gain[i] * b[i];
        r[i] = m[0] * x + m[1] * y + m[2] * z;
        g[i] = m[3] * x + m[4] * y + m[5] * z;
        b[i] = m[6] * x + m[7] * y + m[8] * z;
        entries[i] = clamp_int(larger(larger(r[i] * scale, g[i] * scale), b[i] * scale), 0, TABLE_LENGTH - 1);
    }
    look_up(gain, entries, count, curves + 2 * TABLE_LENGTH);
    for (int i = 0; i < count; i++) {
        r[i] *= gain[i];
        g[i] *= gain[i];
        b[i] *= gain[i];
    }
    apply_curve(r, count, curves + 3 * TABLE_LENGTH);
    apply_curve(g, count, curves + 3 * TABLE_LENGTH);
    apply_curve(b, count, curves + 3 * TABLE_LENGTH);
}

VECTORISED void weft_apply_tables(
    float *row, int width, const float *curves, const float *matrix, const float *luminance, float roll_off_scale) {
    for (int at = 0; at < width; at += BATCH) {
        float *red = row + at;
        int count = clamp_int(width - at, 0, BATCH);
        apply_tables(red, red + width, red + 2 * width, count, curves, matrix, luminance, roll_off_scale);
    }
}

// The channels of a block's colours are worked out together, each in 21 bits of a wide colour.
#define WIDE_BYTES 0x3fc001fe000ffull

// Turns a number of bits into a byte. This is nearly always the nearest, and always the one that ffmpeg gives.
INLINE uint64_t byte_from(uint32_t field, int bits) {
    uint32_t scaled = 255 * field + (1 << bits) / 2;
    return (scaled + (scaled >> bits)) >> bits;
}

INLINE uint64_t wide_colour(uint32_t c) {
    return byte_from(c >> 11, 5) | byte_from(c >> 5 & 63, 6) << 21 | byte_from(c & 31, 5) << 42;
}

INLINE uint64_t wide_third(uint64_t c) { return c * 683 >> 11 & WIDE_BYTES; }

INLINE uint32_t narrow_colour(uint64_t c) { return (c & 0xff) | (c >> 13 & 0xff00) | (c >> 26 & 0xff0000); }

// Fills the four colours of a block, with an alpha of 0. Only BC1 has the form with three colours and black.
INLINE void colour_palette(uint32_t *palette, uint32_t ends, bool is_bc1) {
    uint64_t a = wide_colour(ends & 0xffff), b = wide_colour(ends >> 16);
    bool has_four = !is_bc1 || (ends & 0xffff) > ends >> 16;
    palette[0] = narrow_colour(a);
    palette[1] = narrow_colour(b);
    palette[2] = narrow_colour(has_four ? wide_third(2 * a + b) : (a + b) >> 1 & WIDE_BYTES);
    palette[3] = has_four ? narrow_colour(wide_third(a + 2 * b)) : 0;
}

// Fills the eight alphas of a block, each in the top byte.
INLINE void alpha_palette(uint32_t *palette, uint32_t a, uint32_t b) {
    palette[0] = a << 24;
    palette[1] = b << 24;
    if (a > b) {
        for (uint32_t i = 1; i < 7; i++) {
            palette[i + 1] = ((7 - i) * a + i * b) / 7 << 24;
        }
        return;
    }
    for (uint32_t i = 1; i < 5; i++) {
        palette[i + 1] = ((5 - i) * a + i * b) / 5 << 24;
    }
    palette[6] = 0;
    palette[7] = 0xffu << 24;
}

INLINE void decode_blocks(uint32_t *restrict pixels, const uint8_t *restrict blocks, int count, bool has_alpha) {
    for (int i = 0; i < count; i++) {
        uint32_t colours[4], alphas[8];
        uint64_t colour, alpha = 0;
        if (has_alpha) {
            memcpy(&alpha, blocks, sizeof alpha);
            blocks += sizeof alpha;
            alpha_palette(alphas, alpha & 0xff, alpha >> 8 & 0xff);
        }
        memcpy(&colour, blocks, sizeof colour);
        blocks += sizeof colour;
        colour_palette(colours, (uint32_t)colour, !has_alpha);
#pragma GCC unroll 16
        for (int at = 0; at < 16; at++) {
            uint32_t top = has_alpha ? alphas[alpha >> (16 + 3 * at) & 7] : 0xffu << 24;
            pixels[4 * (at / 4 * count + i) + at % 4] = colours[colour >> (32 + 2 * at) & 3] | top;
        }
    }
}

void weft_decode_blocks(uint32_t *pixels, const uint8_t *blocks, int count, bool has_alpha) {
    if (has_alpha) {
        decode_blocks(pixels, blocks, count, true);
    } else {
        decode_blocks(pixels, blocks, count, false);
    }
}

INLINE int32_t byte_at(const void *pixels, int i, int channel) {
    return ((const uint32_t *)pixels)[i] >> 8 * channel & 0xff;
}

VECTORISED void weft_split_rgba(float *restrict row, const void *restrict pixels, int width, int channels) {
    for (int channel = 0; channel < channels; channel++) {
        for (int i = 0; i < width; i++) {
            row[channel * width + i] = byte_at(pixels, i, channel) * (1.0f / 255);
        }
    }
}

VECTORISED void weft_split_ycocg(float *restrict row, const void *restrict pixels, int width) {
    float *red = row, *green = row + width, *blue = row + 2 * width;
    for (int i = 0; i < width; i++) {
        float scale = (byte_at(pixels, i, 2) >> 3) + 1;
        int32_t co = (byte_at(pixels, i, 0) - 128) / scale, cg = (byte_at(pixels, i, 1) - 128) / scale;
        int32_t y = byte_at(pixels, i, 3);
        red[i] = clamp_int(y + co - cg, 0, 255) * (1.0f / 255);
        green[i] = clamp_int(y + cg, 0, 255) * (1.0f / 255);
        blue[i] = clamp_int(y - co - cg, 0, 255) * (1.0f / 255);
    }
}

VECTORISED void weft_premultiply(float *row, int width) {
    const float *alpha = row + 3 * width;
    for (int channel = 0; channel < 3; channel++) {
        for (int i = 0; i < width; i++) {
            row[channel * width + i] *= alpha[i];
        }
    }
}

INLINE float mix(float a, float b, float share) { return a + (b - a) * share; }

// Each texel is a linear sample at its own centre, as when a GPU draws the level.
INLINE void shrink(float *restrict to, const float *restrict a, const float *restrict b, float share, int width) {
    int half = width / 2;
    if (width == 1) {
        to[0] = mix(a[0], b[0], share);
    } else if (width % 2 == 0) {
        for (int i = 0; i < half; i++) {
            to[i] = 0.5f * mix(a[2 * i] + a[2 * i + 1], b[2 * i] + b[2 * i + 1], share);
        }
    } else {
        // From left to right, the centres drift from half a texel before 2i + 1 to half a texel after it.
        float step = 1.0f / half;
        for (int i = 0; i < half; i++) {
            float drift = (i + 0.5f) * step - 0.5f, left = saturate(-drift), right = saturate(drift);
            float middle = 1.0f - left - right;
            float upper = left * a[2 * i] + middle * a[2 * i + 1] + right * a[2 * i + 2];
            to[i] = mix(upper, left * b[2 * i] + middle * b[2 * i + 1] + right * b[2 * i + 2], share);
        }
    }
}

VECTORISED void weft_shrink(float *to, const float *first, const float *second, float share, int width, int channels) {
    int half = width > 1 ? width / 2 : 1;
    for (int channel = 0; channel < channels; channel++) {
        shrink(to + channel * half, first + channel * width, second + channel * width, share, width);
    }
}

INLINE uint32_t byte_of(float x) { return (int32_t)(x * 255 + 0.5f); }

VECTORISED void weft_pack_bytes(void *restrict texels, const float *restrict row, int width) {
    for (int i = 0; i < width; i++) {
        ((uint32_t *)texels)[i] = byte_of(row[i]) | byte_of(row[width + i]) << 8 | byte_of(row[2 * width + i]) << 16 |
            byte_of(row[3 * width + i]) << 24;
    }
}

// Returns the nearest half float. Below the least normal one, half floats count in steps of 2^-24.
INLINE uint32_t half_of(float x) {
    int32_t normal = (bits_of(x) - (112 << 23) + 0x1000) >> 13, subnormal = x * 0x1p24f + 0.5f;
    subnormal = subnormal > 0x400 ? 0x400 : subnormal;
    return normal > subnormal ? normal : subnormal;
}

VECTORISED void weft_pack_halves(void *restrict texels, const float *restrict row, int width) {
    for (int i = 0; i < width; i++) {
        ((uint32_t *)texels)[2 * i] = half_of(row[i]) | half_of(row[width + i]) << 16;
        ((uint32_t *)texels)[2 * i + 1] = half_of(row[2 * width + i]) | half_of(row[3 * width + i]) << 16;
    }
}
