// Random numbers from integers. They use no floating point, so every GPU gives the same ones.

// 32 random bits for a cell of a grid. Odd multipliers carry each bit upward, and shifts carry it down.
fn hashCell(cell: vec2i, seed: i32) -> u32 {
    var bits = u32(cell.x) * 0x8f2d6a35u + u32(cell.y) * 0x5c47b9e3u + u32(seed) * 0xd3a1748bu;
    bits = (bits ^ (bits >> 15u)) * 0xa96c35d7u;
    bits = (bits ^ (bits >> 14u)) * 0x6b53e2adu;
    return bits ^ (bits >> 16u);
}

// Four numbers from -1 to 1, one from each byte.
fn signedBytes(bits: u32) -> vec4f {
    let bytes = vec4i((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
    return vec4f(bytes) * (2.0 / 255.0) - 1.0;
}
