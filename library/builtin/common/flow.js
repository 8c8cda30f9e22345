// Optical flow: how far each part of the input has moved since `pastTex1`. See wgsl/flow.wgsl.

const program = '../../common/flow'

// The shorter side of the finest level, so that the result and the cost do not depend on the size of the picture.
const FINEST = 270
const COARSEST = 10
const LEVELS = [0, 1, 2, 3, 4, 5]

const shorter = 'min($WIDTH, $HEIGHT)'

// The size of a level of the pyramid. Each is half as large as the one before, and none is larger than the picture.
export const flowLevel = (level) => {
  const scale = `max(min(${shorter}, ${FINEST}) / ${2 ** level}, min(${shorter}, ${COARSEST})) / ${shorter}`
  return { width: `round($WIDTH * ${scale})`, height: `round($HEIGHT * ${scale})` }
}

// The fields of a pass that reads smoothly and draws to a level.
export const onLevel = { samplerTypes: { linearSampler: 'linear' }, uniforms: { targetSize: '@targetSize' } }

// A pass of wgsl/flow.wgsl.
export const flowStep = (entryPoint, inputs, color, uniforms = {}) => ({
  name: color, program, entryPoint, inputs, outputs: { color },
  ...onLevel, uniforms: { ...onLevel.uniforms, ...uniforms },
})

const solve = (level) => {
  const frames = `frames${level}`
  const coarsest = level === LEVELS.length - 1
  const coarser = coarsest ? frames : `flow${level + 1}`
  const rough = `rough${level}`
  return [
    flowStep('search', { frames, coarser }, rough, { inherited: coarsest ? 0 : 1 }),
    level > 0
      ? flowStep('settle', { frames, rough }, `flow${level}`)
      : flowStep('finish', { frames, rough, sameShot: 'sameShot' }, 'flow0'),
  ]
}

// Draws the texture `flow0`. Its xy is the movement in percent of the shorter side, and its z says how sure that is,
// from 0 to 1. All are 0 in the first frame, and at a cut.
export const flow = {
  textures: {
    pair: flowLevel(0),
    sameShot: { width: 1, height: 1 },
    ...Object.fromEntries(
      LEVELS.flatMap((level) => ['frames', 'rough', 'flow'].map((name) => [name + level, flowLevel(level)])),
    ),
  },
  passes: [
    flowStep('gather', { inputTex: 'inputTex', past: 'pastTex1' }, 'pair'),
    ...LEVELS.map((level) => flowStep('shrink', { frames: level ? `frames${level - 1}` : 'pair' }, `frames${level}`)),
    ...LEVELS.slice(1).reverse().flatMap(solve),
    flowStep('findCut', { rough: 'rough2' }, 'sameShot'),
    ...solve(0),
  ],
}

// Footage with a lower frame rate than the project repeats its frames, and nothing moves in a repeat. These passes
// follow those of `flow`, and keep the last movement while a frame is repeated. `levels` maps each level that is wanted
// to the texture that gets its movement. See wgsl/repeats.wgsl.
export const heldFlow = (levels) => {
  const step = (entryPoint, inputs, color) => ({
    name: color, program: '../../common/repeats', entryPoint, inputs, outputs: { color },
    uniforms: { targetSize: '@targetSize', elapsed: '@deltaSeconds' },
  })
  const held = Object.entries(levels)
  return {
    textures: {
      changes: { width: 16, height: 16 },
      cadence: { width: 1, height: 1, format: 'rgba32f' },
      ...Object.fromEntries(held.map(([level, name]) => [name, flowLevel(Number(level))])),
    },
    passes: [
      step('findChanges', { source: 'pair' }, 'changes'),
      step('countRepeats', { source: 'changes', cadence: 'cadence' }, 'cadence'),
      ...held.map(([level, name]) => step('hold', { source: `flow${level}`, held: name, cadence: 'cadence' }, name)),
    ],
  }
}
