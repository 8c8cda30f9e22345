// The controls with which flat pictures and scenes are copied. wgsl/copies.wgsl gives them their meaning.

export const GRID = 0
export const RING = 1
export const PATH = 2
export const PIXELS = 3
export const PARTICLES = 4

const drivers = { index: 0, random: 1, noise: 2, falloff: 3, source: 4 }

const number = (type, step) => (category) => (label, value, [min, max], hint, more) => ({
  type, default: value, min, max, step, ...more,
  ui: { label, control: 'slider', category, hint },
})

// Each of these takes a category, and returns a function that declares controls in it.
export const slider = number('float', 0.01)
export const counter = number('int', 1)
export const dropdown = (category) => (label, value, choices, hint, more) => ({
  type: 'int', default: value, choices, ...more,
  ui: { label, control: 'dropdown', category, hint },
})

const layoutIs = (...layouts) => ({ param: 'layout', in: layouts })
const someDriverIs = (driver) => ({ or: ['sizeBy', 'turnBy', 'colorBy'].map((param) => ({ param, eq: driver })) })

const onGrid = { requires: layoutIs(GRID) }
const onRing = { requires: layoutIs(RING) }
const onLine = { requires: layoutIs(RING, PATH) }
const noisy = { requires: someDriverIs(drivers.noise) }
const fallingOff = { requires: someDriverIs(drivers.falloff) }

const measure = slider('layout')
const tally = counter('layout')
const vary = slider('variation')
const varyBy = dropdown('variation')

// The number of copies, where there is no grid.
export const copyCount = (count, more) => tally('Count', count, [1, 1000], 'How many copies there are', {
  limits: [1, 1000000], ...more,
})

// Where the copies stand. `layouts` names the layouts that the effect has apart from the usual four, and `deep` adds
// the third axis. A pass that places copies needs `copyInputs`, and `copyUniforms` as its uniforms.
export const copyLayout = ({ layout, count, layouts = {}, deep = false }) => ({
  layout: dropdown('layout')(
    'Layout', layout, { grid: GRID, ring: RING, path: PATH, brightPixels: PIXELS, ...layouts },
    'Where the copies stand', { define: 'LAYOUT' },
  ),
  count: copyCount(count, { requires: { not: layoutIs(GRID) } }),
  columns: tally('Columns', 12, [1, 100], 'How many copies stand side by side', { limits: [1, 1000], ...onGrid }),
  rows: tally('Rows', 7, [1, 100], 'How many copies stand above each other', { limits: [1, 1000], ...onGrid }),
  ...(deep && {
    layers: tally('Layers', 1, [1, 100], 'How many copies stand behind each other', { limits: [1, 1000], ...onGrid }),
  }),
  gridWidth: measure('Width', 0.8, [0, 2], 'From the first column to the last', onGrid),
  gridHeight: measure('Height', 0.8, [0, 2], 'From the first row to the last', onGrid),
  ...(deep && { gridDepth: measure('Depth', 0.8, [0, 2], 'From the first layer to the last', onGrid) }),
  stagger: measure('Stagger', 0, [0, 1], 'Shifts every other row; 0.5 lays the copies like bricks', onGrid),
  radius: measure('Radius', 0.35, [0, 1], 'The radius of the ring', onRing),
  arc: measure('Arc', 360, [0, 1440], 'How far round the copies reach, in degrees', { step: 1, ...onRing }),
  spiral: measure('Spiral', 0, [0, 1], 'How far the ring winds in towards its middle', onRing),
  path: {
    type: 'path', default: 'M -70 -10 C -45 45 -15 45 0 0 C 15 -45 45 -45 70 10', requires: layoutIs(PATH),
    ui: { label: 'Path', control: 'path', category: 'layout', hint: 'The copies stand evenly along it' },
  },
  slide: measure('Slide', 0, [0, 1], 'Moves the copies along, as a share of the whole way', onLine),
  speed: tally('Speed', 0, [-8, 8], 'How many times the copies go the whole way in each loop', {
    rateOf: 'travel', limits: [null, null], ...onLine,
  }),
  guide: {
    type: 'surface', default: 'none',
    ui: {
      label: 'Guide', category: 'layout',
      hint: 'A picture whose bright pixels place the copies, or which is the source that varies them',
    },
  },
  threshold: measure('Threshold', 0.5, [0, 1], 'How bright a pixel must be to get a copy', {
    requires: layoutIs(PIXELS),
  }),
})

// How the copies differ from each other.
export const copyVariation = ({ colors, deep = false }) => ({
  align: {
    type: 'boolean', default: true,
    ui: {
      label: 'Align', control: 'checkbox', category: 'variation',
      hint: 'Turns each copy the way that its ring, its path or its particle goes',
    },
  },
  scatter: vary('Scatter', 0, [0, 0.5], 'How far each copy may stray from its place', { step: 0.001 }),
  sizeBy: varyBy('Size by', drivers.index, drivers, 'What makes some copies smaller'),
  sizeVariation: vary('Size variation', 0, [-1, 1], 'How much smaller the smallest are; below 0, the ends swap', {
    limits: [-1, 1],
  }),
  turnBy: varyBy('Turn by', drivers.index, drivers, 'What turns some copies further'),
  turnVariation: vary('Turn variation', 0, [-360, 360], 'How much further they turn, in degrees', { step: 1 }),
  colorBy: varyBy('Colour by', drivers.index, drivers, 'What picks the colour of each copy. A source gives its own'),
  colors: {
    type: 'gradient', default: colors, requires: { param: 'colorBy', neq: drivers.source },
    ui: { label: 'Colours', control: 'gradient', category: 'variation', hint: 'The colours that the copies take' },
  },
  noiseScale: vary('Noise scale', 2, [0.1, 20], 'How many times the noise changes across the layout', noisy),
  noiseSpeed: counter('variation')('Noise speed', 0, [-8, 8], 'Cycles of the noise in each loop', {
    rateOf: 'drift', limits: [null, null], ...noisy,
  }),
  falloffX: vary('Falloff X', 0, [-1, 1], 'The middle of the falloff, from the left to the right', fallingOff),
  falloffY: vary('Falloff Y', 0, [-1, 1], 'The middle of the falloff, from the bottom to the top', fallingOff),
  ...(deep && {
    falloffZ: vary('Falloff Z', 0, [-1, 1], 'The middle of the falloff, from the back to the front', fallingOff),
  }),
  falloffRadius: vary('Falloff radius', 0.6, [0, 2], 'How far the falloff reaches', {
    limits: [0, null], ...fallingOff,
  }),
  seed: counter('variation')('Seed', 1, [1, 100], 'Gives other random numbers and another noise'),
})

// In any other layout the marks are one texel. A condition on their pass would make them state.
const brightSide = { formula: `max(512 * (1 - abs($layout - ${PIXELS})), 1)` }

// Finds the bright pixels of the guide. An effect that has `copyLayout` declares the texture and runs the pass first.
export const brightPixels = {
  textures: { bright: { width: brightSide, height: brightSide, format: 'r16f', mipmaps: true } },
  pass: {
    name: 'markBright', program: '../../common/copies', entryPoint: 'markBright',
    inputs: { copyGuide: 'guide' }, outputs: { color: 'bright' },
  },
}

export const copyInputs = { copyPath: 'path', copyGuide: 'guide', copyBright: 'bright', copyColors: 'colors' }
export const particleCopyInputs = {
  copyXyz: 'global_xyz', copyVel: 'global_vel', copyRgba: 'global_rgba', copyColors: 'colors',
}
export const copyUniforms = { travel: 'time', drift: 'time' }

// These stand for the controls that an effect lacks if it is flat, and if it has no `copyLayout`.
export const noDepth = { layers: 1, gridDepth: 0, falloffZ: 0 }
export const noLayout = { columns: 1, rows: 1, layers: 1 }

// The handle of the falloff, on a flat picture.
export const falloffHandle = {
  kind: 'radius', at: ['falloffX', 'falloffY'], size: 'falloffRadius', enabledBy: fallingOff.requires,
}
