// Passes that several effects share, each with the textures that it needs.

const screen = { width: 'screen', height: 'screen' }

// Returns a pass for each entry point in `targets`, which maps the entry points of a program to the textures that they
// draw to. Each pass reads as `source` what the previous pass drew, and the first pass reads the texture `first`.
const sequence = (program, first, targets, fields = () => ({})) =>
  Object.entries(targets).map(([entryPoint, color], i) => ({
    name: entryPoint, program, entryPoint,
    inputs: { source: Object.values(targets)[i - 1] ?? first },
    outputs: { color },
    ...fields(i),
  }))

const blurTargets = { softenAcross: 'narrow', softenUpward: 'columns' }

// Blurs the input into the texture `soft`. The effect's program must include wgsl/soften.wgsl.
export const softening = {
  textures: { narrow: screen, columns: screen, soft: screen },
  passes: (program) => sequence(program, 'inputTex', { ...blurTargets, softenWiden: 'soft' }),
}

// This is `softening` without its last pass. The effect finishes the blur by calling `widenColumns` on `columns`.
export const softeningColumns = {
  textures: { narrow: screen, columns: screen },
  passes: (program) => sequence(program, 'inputTex', blurTargets),
}

// Blurs one texture into another, for an effect that has several blurs. It needs the textures of `softeningColumns`.
// The parameter `sigma` times the number `factor` is the standard deviation, in picture space.
export const softeningOf = (source, target, sigma, factor) => sequence(
  '../../common/softenOf', source, { ...blurTargets, softenWiden: target },
  (i) => ({ name: `${target}${i + 1}`, uniforms: { sigma, factor } }),
)

// Draws the input, blurred along a path. The effect's program must include wgsl/streaking.wgsl.
export const streaking = {
  textures: { light: screen, ghosts: screen, rough: screen, fine: screen },
  passes: (program) => sequence(
    program, 'inputTex', { toLight: 'light', widest: 'ghosts', wide: 'rough', close: 'fine', closest: 'outputTex' },
    (i) => (i > 0 ? { samplerTypes: { linearSampler: 'linear' } } : {}),
  ),
}

// Enough to halve the longest jump in wgsl/flood.wgsl down to 1.
const jumps = 11
const turns = ['even', 'odd']
const halved = { width: '50%', height: '50%', format: 'rgba32f' }

// Finds the nearest point of the outline of the input's shape. The shape is where `channel` is above `level`, and the
// search reaches `range`. Each of the three is a parameter, or is given in `uniforms`. The pass that reads `results`
// must include wgsl/flooded.wgsl.
export const flooding = {
  textures: { outline: { ...screen, format: 'rg32float' }, even: halved, odd: halved },
  passes: (uniforms = {}) => [
    ...sequence('../../common/flood', 'inputTex', { seed: 'outline', shrink: 'even' }, () => ({ uniforms })),
    ...Array.from({ length: jumps }, (_, i) => ({
      name: `jump${i + 1}`, program: '../../common/flood', entryPoint: 'jump', uniforms,
      inputs: { source: turns[i % 2] },
      outputs: { color: turns[(i + 1) % 2] },
    })),
  ],
  results: { outline: 'outline', nearest: turns[jumps % 2] },
}

const blocks = { width: 16, height: 256, format: 'r32float' }

// Records the empty space of the input volume in the texture `map`, so that <march> can skip that space.
export const clearance = {
  textures: { blocks, alongX: blocks, alongY: blocks, map: blocks },
  passes: sequence(
    '../../common/clearance', 'inputTex3d', { survey: 'blocks', spreadX: 'alongX', spreadY: 'alongY', spreadZ: 'map' },
  ),
}

// Keeps the trails of particles in the texture `light`. An effect runs `fade`, draws its particles to `light`, and then
// runs `show`, whose program is the effect's own. The parameters are `trailControls` in controls.js.
export const trails = {
  textures: { light: { ...screen, persistent: true } },
  fade: {
    name: 'fade', program: '../../common/fade', entryPoint: 'fade',
    blend: ['zero', 'src-alpha'],
    outputs: { color: 'light' },
  },
  show: {
    name: 'show', program: 'show', entryPoint: 'show',
    inputs: { inputTex: 'inputTex', light: 'light' },
    outputs: { color: 'outputTex' },
  },
}

// Copies the input picture to the output, for an effect that changes only the particles.
export const passThrough = {
  name: 'handOn', program: '../../common/passThrough',
  inputs: { inputTex: 'inputTex' },
  outputs: { color: 'outputTex' },
}
