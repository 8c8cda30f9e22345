// Runs of passes that several effects have, each with the textures that it needs.

const screen = { width: 'screen', height: 'screen' }

// A pass for each entry point of a program, in which each reads as `source` what the one before it drew.
const relay = (program, first, targets, fields = () => ({})) =>
  Object.entries(targets).map(([entryPoint, color], i) => ({
    name: entryPoint, program, entryPoint,
    inputs: { source: Object.values(targets)[i - 1] ?? first },
    outputs: { color },
    ...fields(i),
  }))

// Leaves the input, blurred, in `soft`. The program includes wgsl/soften.wgsl.
export const softening = {
  textures: { narrow: screen, columns: screen, soft: screen },
  passes: (program) => relay(program, 'inputTex', { softenAcross: 'narrow', softenUpward: 'columns', softenWiden: 'soft' }),
}

// Draws the input, blurred along a path. The program includes wgsl/streaking.wgsl.
export const streaking = {
  textures: { light: screen, ghosts: screen, rough: screen, fine: screen },
  passes: (program) => relay(
    program, 'inputTex', { toLight: 'light', widest: 'ghosts', wide: 'rough', close: 'fine', closest: 'outputTex' },
    (i) => (i > 0 ? { samplerTypes: { linearSampler: 'linear' } } : {}),
  ),
}

const blocks = { width: 16, height: 256, format: 'r32float' }

// Leaves in `map` the empty space of the input volume, which <march> leaps over.
export const clearance = {
  textures: { blocks, alongX: blocks, alongY: blocks, map: blocks },
  passes: relay('../../common/clearance', 'inputTex3d', { survey: 'blocks', spreadX: 'alongX', spreadY: 'alongY', spreadZ: 'map' }),
}
