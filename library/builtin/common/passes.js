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

// Draws the input, blurred along a path. The effect's program must include wgsl/streaking.wgsl.
export const streaking = {
  textures: { light: screen, ghosts: screen, rough: screen, fine: screen },
  passes: (program) => sequence(
    program, 'inputTex', { toLight: 'light', widest: 'ghosts', wide: 'rough', close: 'fine', closest: 'outputTex' },
    (i) => (i > 0 ? { samplerTypes: { linearSampler: 'linear' } } : {}),
  ),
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
