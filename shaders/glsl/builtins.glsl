// GLSL's built-in variables, and those of its built-in functions that are not one operation of the IR.

const int gl_MaxDrawBuffers = 8, gl_MaxTextureCoords = 8, gl_MaxTextureImageUnits = 16, gl_MaxVertexAttribs = 16;
const int gl_MaxVaryingVectors = 15, gl_MaxFragmentUniformVectors = 4096, gl_MaxVertexUniformVectors = 4096;

// The state of OpenGL's fixed pipeline, as it is when nothing has set it.
const mat4 gl_ModelViewMatrix = mat4(1), gl_ProjectionMatrix = mat4(1), gl_ModelViewProjectionMatrix = mat4(1);
const mat4 gl_TextureMatrix[2] = {mat4(1), mat4(1)};
const mat3 gl_NormalMatrix = mat3(1);
const vec4 gl_Color = vec4(1);

#ifdef WEFT_VERTEX

int gl_VertexID, gl_InstanceID;
vec4 gl_Position, gl_FrontColor;
float gl_PointSize;
const vec3 gl_Normal = vec3(0, 0, 1);

// Six vertices make a quad, which is split from its bottom left corner to its top right one.
// Bit n of each number is a coordinate of vertex n.
vec4 gl_MultiTexCoord0 = vec4(ivec2(0x16, 0x34) >> gl_VertexID % 6 & 1, 0, 1);
vec4 gl_Vertex = vec4(gl_MultiTexCoord0.xy * 2.0 - 1.0, 0, 1);

vec4 ftransform() { return gl_Vertex; }

// In OpenGL, a clip position with y = -1 is in row 0, and depth runs from -1 to 1.
vec4 weft_clipPosition(vec4 p) { return vec4(p.x, -p.y, 0.5 * (p.z + p.w), p.w); }

#else

vec4 gl_FragCoord;
bool gl_FrontFacing = true;
float gl_FragDepth;
const vec2 gl_PointCoord = vec2(0.5); // A point covers one pixel.

#endif

vec4 weft_straighten(vec4 c, bool needed) { return needed && c.a > 0.0 ? vec4(c.rgb * (1.0 / c.a), c.a) : c; }

// The place in an equirectangular picture that a direction points at.
vec2 weft_panorama(vec3 d) { return 0.5 + vec2(atan(d.x, -d.z), 2.0 * atan(d.y, length(d.xz))) / radians(360.0); }

float reflect(float i, float n) { return reflect(vec2(i, 0), vec2(n, 0)).x; }
float refract(float i, float n, float eta) { return refract(vec2(i, 0), vec2(n, 0), eta).x; }
float faceforward(float n, float i, float reference) { return reference * i < 0.0 ? n : -n; }

mat2 inverse(mat2 m) { return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m); }

mat3 inverse(mat3 m) {
    return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);
}

// The vector whose dot product with any x is the determinant of the columns x, a, b and c.
vec4 weft_cofactors(vec4 a, vec4 b, vec4 c) {
    return vec4(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
        dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

mat4 inverse(mat4 m) {
    return transpose(mat4(weft_cofactors(m[1], m[2], m[3]), -weft_cofactors(m[0], m[2], m[3]),
        weft_cofactors(m[0], m[1], m[3]), -weft_cofactors(m[0], m[1], m[2]))) / determinant(m);
}

#define OUTER_PRODUCTS(N) \
    mat2x##N outerProduct(vec##N c, vec2 r) { return mat2x##N(c * r.x, c * r.y); } \
    mat3x##N outerProduct(vec##N c, vec3 r) { return mat3x##N(c * r.x, c * r.y, c * r.z); } \
    mat4x##N outerProduct(vec##N c, vec4 r) { return mat4x##N(c * r.x, c * r.y, c * r.z, c * r.w); }

OUTER_PRODUCTS(2) OUTER_PRODUCTS(3) OUTER_PRODUCTS(4)

bool weft_less(uint a, uint b) { return a < b; }
bvec2 weft_less(uvec2 a, uvec2 b) { return lessThan(a, b); }
bvec3 weft_less(uvec3 a, uvec3 b) { return lessThan(a, b); }
bvec4 weft_less(uvec4 a, uvec4 b) { return lessThan(a, b); }

// The functions for each width. A driver may assume that no float is NaN, so isnan and isinf look at the bits.
// Since version 4.40, the noise functions give 0.
#define FUNCTIONS(F, I, U, B) \
    U weft_magnitude(F x) { return floatBitsToUint(x) & 0x7fffffffu; } \
    B isnan(F x) { return weft_less(U(0x7f800000u), weft_magnitude(x)); } \
    B isinf(F x) { return weft_less(weft_magnitude(x) ^ 0x7f800000u, U(1)); } \
    F modf(F x, out F whole) { whole = trunc(x); return x - whole; } \
    F frexp(F x, out I exponent) { \
        U bits = floatBitsToUint(x), normal = min(weft_magnitude(x) >> 23, 1u); \
        exponent = (I(weft_magnitude(x) >> 23) - 126) * I(normal); \
        return uintBitsToFloat(bits & 0x80000000u | (bits & 0x7fffffu | 0x3f000000u) * normal); \
    } \
    U uaddCarry(U x, U y, out U carry) { carry = U(weft_less(x + y, x)); return x + y; } \
    U usubBorrow(U x, U y, out U borrow) { borrow = U(weft_less(x, y)); return x - y; } \
    void umulExtended(U x, U y, out U high, out U low) { \
        U first = (x >> 16) * (y & 0xffffu) + ((x & 0xffffu) * (y & 0xffffu) >> 16); \
        U second = (x & 0xffffu) * (y >> 16) + (first & 0xffffu); \
        high = (x >> 16) * (y >> 16) + (first >> 16) + (second >> 16); \
        low = x * y; \
    } \
    void imulExtended(I x, I y, out I high, out I low) { \
        U upper, lower; \
        umulExtended(U(x), U(y), upper, lower); \
        high = I(upper) - (x >> 31 & y) - (y >> 31 & x); \
        low = I(lower); \
    } \
    F interpolateAtCentroid(F x) { return x; } \
    F interpolateAtSample(F x, int index) { return x; } \
    float noise1(F x) { return 0.0; } \
    vec2 noise2(F x) { return vec2(0); } \
    vec3 noise3(F x) { return vec3(0); } \
    vec4 noise4(F x) { return vec4(0); }

FUNCTIONS(float, int, uint, bool)
FUNCTIONS(vec2, ivec2, uvec2, bvec2)
FUNCTIONS(vec3, ivec3, uvec3, bvec3)
FUNCTIONS(vec4, ivec4, uvec4, bvec4)
