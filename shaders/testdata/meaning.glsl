#version 450
// Each column of the picture is one check of what GLSL means, and is green if that holds. A red column is the check
// that comes so many after the first. `one` is 1 in a form that is not a constant.

int checks = 0;
bool holds = true;
#define CHECK(test) { bool result = (test); if (checks++ == int(gl_FragCoord.x)) holds = result; }
#define NEAR(a, b) CHECK(distance(a, b) < 1e-4)

#define TWICE(x) (2 * (x))
#define JOIN(a, b) a ## b
#define APPLY(f, x) f(x)
#define EMPTY
#if defined(TWICE) && !defined NOTHING && (1 << 3) / 2 == 4 || 1 / 0
const int branch = 1;
#elif 1
const int branch = 2;
#else
not GLSL at all $
#endif

struct Ray { vec2 from; float lengths[2]; };

float one = step(0.0, gl_FragCoord.y);
int whole = int(one);
float seed = 1.0, __odd, loop = 2.0, fn = 3.0;
const int table[] = int[](5, 6, 7);

float next() { return seed += 1.0; }
float later(float x);
int kind(float x) { return 1; }
int kind(int x) { return 2; }
int kind(vec2 x) { return 3; }
float ceil(float x) { return 42.0; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
bool split(vec2 v, out float x, out int y) { x = v.x; y = int(v.y); if (x > 0.0) return true; x = 9.0; return false; }
float changed(float x) { x += 1.0; return x; }
void fill(out float values[2]) { values[0] = 1.0; values[1] = 2.0; }

int fall(int n) {
    int sum = 0;
    switch (n) {
    case 0: sum += 1;
    case 1: int step = 10; sum += step;
    default: step = 100; sum += step; if (n == 1) break;
    case 2: case 3: sum += 1000;
    }
    return sum;
}

void expressions() {
    NEAR(mod(-one, 3.0), 2.0)
    NEAR(mod(vec2(7, -7) * one, -4.0), vec2(-1, -3))
    NEAR(7 / (2 * whole) + 0.5, 3.5)
    CHECK(-7 * whole / 2 == -3 && 7 * whole % 4 == 3 && -8 * whole >> 1 == -4 && (0xffffffffu & uint(whole)) == 1u)
    CHECK(010 == 8 && 0x1F == 31 && 1.e1 == 10.0 && .5f == 0.5 && -uint(whole) == 4294967295u)
    CHECK(kind(one) == 1 && kind(whole) == 2 && kind(ivec2(whole)) == 3 && kind(1u) == 1)
    CHECK(ceil(0.5) == 42.0 && later(one) == 3.0 && __odd * 0.0 + loop * fn == 6.0)
    CHECK((one > 0.0 ^^ one > 2.0) && vec2(one) == vec2(1) && vec2(one, 2) != vec2(1))
    CHECK(Ray(vec2(one), float[](1.0, 2.0)) != Ray(vec2(1), float[2](1.0, 3.0)) && mat2(one) == mat2(1, 0, 0, 1))
    CHECK(table[whole] == 6 && table.length() == 3 && one.xxx == vec3(1))
    CHECK(vec3(vec2(one, 2), vec2(3, 4)) == vec3(1, 2, 3) && float(vec2(one, 5)) == 1.0 && bvec2(one, 0).x)
    CHECK(APPLY(TWICE, JOIN(1, 2) EMPTY) == 24 && branch == 1)
    NEAR(mix(vec2(1), vec2(2), bvec2(whole, 0)), vec2(2, 1))
    NEAR(vec3(smoothstep(0.0, 2.0, vec2(one)), normalize(-3.0 * one)), vec3(0.5, 0.5, -1))
    NEAR(atan(one, -one), radians(135.0))
    NEAR(vec2(dot(vec3(one, 2, 3), vec3(4, 5, 6)), length(vec3(2.0 * one, 3, 6))), vec2(32, 7))
    CHECK(bitCount(7 * whole) == 3 && findMSB(8u * uint(whole)) == 3 && findLSB(12 * whole) == 2)
    CHECK(bitfieldExtract(0xf0 * whole, 4, 4) == -1 && bitfieldInsert(uint(whole), 3u, 4, 2) == 49u)
    CHECK(bitfieldReverse(uint(whole)) == 0x80000000u && packUnorm4x8(vec4(one, 0, 1, 0)) == 0xff00ffu)
    CHECK(round(2.4 * one) == 2.0 && roundEven(2.5 * one) == 2.0 && trunc(-1.5 * one) == -1.0)
    CHECK(clamp(ivec2(-5, 5) * whole, -1, 2) == ivec2(-1, 2) && abs(-whole) == 1 && sign(-3 * whole) == -1)
    CHECK(isinf(uintBitsToFloat(0x7f800000u * uint(whole))) && isnan(intBitsToFloat(-whole)) && !isnan(one))
    float part;
    int exponent;
    CHECK(modf(-2.5 * one, part) == -0.5 && part == -2.0 && frexp(6.0 * one, exponent) == 0.75 && exponent == 3)
    uint high, low;
    umulExtended(0xfffffffeu, 0x80000001u * uint(whole), high, low);
    CHECK(high == 0x7fffffffu && low == 0xfffffffeu)
    NEAR(vec2(dFdx(gl_FragCoord.x), dFdy(gl_FragCoord.y)), vec2(1))
}

void matrices() {
    mat2 m = mat2(one, 2, 3, 4);
    NEAR(vec4(m * vec2(1, 10), vec2(1, 10) * m), vec4(31, 42, 21, 43))
    NEAR(vec4(m + 1.0), vec4(2, 3, 4, 5))
    NEAR(vec4(-m / m), vec4(-1))
    NEAR(vec4(matrixCompMult(m, m)), vec4(1, 4, 9, 16))
    NEAR(vec4(inverse(m) * m), vec4(1, 0, 0, 1))
    NEAR(mat3(m) * vec3(1, 10, 100), vec3(31, 42, 100))
    NEAR(vec3(1, 10, 100) * mat2x3(one, 2, 3, 4, 5, 6), vec2(321, 654))
    mat3 m3 = mat3(one, 2, 0, 0, 1, 3, 4, 0, 1);
    NEAR(inverse(m3) * m3 * vec3(1, 2, 3), vec3(1, 2, 3))
    mat4 m4 = mat4(m3) + outerProduct(vec4(0, 1, 0, 2), vec4(1, 0, 0, 1));
    NEAR(inverse(m4) * (m4 * vec4(1, 2, 3, 4)), vec4(1, 2, 3, 4))
    vec2 v = vec2(1, 10);
    v *= m;
    NEAR(v, vec2(21, 43))
}

void effects() {
    NEAR(vec2(next(), next()), vec2(2, 3))
    NEAR(next() - 2.0 * next(), -6.0)
    NEAR(seed + next(), 12.0)
    CHECK(one < 0.0 && next() > 0.0 || seed == 6.0)
    NEAR(one > 0.0 ? next() : next() + next(), 7.0)
    NEAR(seed, 7.0)
    int i = whole;
    int values[3] = {0, 0, 0};
    values[i++] += 5;
    CHECK(i == 2 && values[1] == 5 && i-- == 2 && --i == 0 && (i = 4, i + 1) == 5)
    vec4 v = vec4(1, 2, 3, 4);
    v.wx = v.xw;
    v.zyx.xy += vec2(10, 20);
    v.wz[whole] *= 2.0;
    NEAR(v, vec4(4, 22, 26, 1))
    swap(v.x, v[whole]);
    NEAR(v.xy, vec2(22, 4))
    float x, y;
    CHECK(split(vec2(one, 2.5), x, y) && x == 1.0 && y == 2.0 && changed(x) == 2.0 && x == 1.0)
    Ray ray;
    fill(ray.lengths);
    CHECK(ray.lengths[whole] == 2.0)
}

void statements() {
    CHECK(fall(0 * whole) == 1111 && fall(whole) == 110 && fall(3 * whole) == 1000 && fall(9 * whole) == 1100)
    int sum = 0;
    for (int i = 0, j = 10; i++ < 4; j += 10) {
        if (i == 2) continue;
        sum += j;
    }
    CHECK(sum == 80)
    do { if (++sum < 83) continue; sum *= 2; } while (sum < 100 * whole);
    CHECK(sum == 166)
    while (bool going = sum > 3) sum /= 3;
    int squares[4], n;
    for (n = 3; n >= 0; n--) {
        int square = n * n * whole;
        if (n < 3) square += squares[n + 1];
        squares[n] = square;
    }
    CHECK(n == -1 && squares[whole] == 14)
    for (n = 0; n < 4; n++) if (squares[n] < 14) break;
    CHECK(n == 2)
    { float sum = float(sum) + 0.5; NEAR(sum, 2.5) }
}

float later(float x) { return 3.0 * x; }

out vec4 colour;

void main() {
    expressions();
    matrices();
    effects();
    statements();
    colour = holds && checks <= 64 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
