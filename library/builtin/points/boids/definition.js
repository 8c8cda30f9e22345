import { Effect } from '../../../runtime/effect.js'

// As in flock.wgsl.
const MOST = 1 << 17
const CELLS = 3 * 96 * 96

const slider = (value, min, max, step, label, category, hint, type = 'float') => ({
  type, default: value, min, max, step, ui: { label, control: 'slider', category, hint },
})
const limited = (parameter, least, most) => ({ ...parameter, limits: [least, most] })
const color = (value, label, hint, enabledBy) => ({
  type: 'color', default: value, ui: { label, control: 'color', category: 'look', hint, enabledBy },
})
const eachBoid = [{ param: 'count' }]

export default new Effect({
  name: 'Boids',
  namespace: 'points',
  func: 'boids',
  description: 'Three flocks of a hundred thousand birds that wheel, fold and scatter',
  tags: ['agents', 'sim'],
  keywords: ['flock', 'swarm', 'birds', 'fish'],

  globals: {
    count: slider(100000, 1000, MOST, 1000, 'Count', 'flock', 'How many birds fly', 'int'),
    pace: slider(1, 0.1, 3, 0.01, 'Pace', 'flock', 'How fast they fly'),
    sight: limited(
      slider(3, 2, 8, 0.1, 'Sight', 'flock', 'How far a bird looks for its neighbours, in percent of the shorter side'), 2, 8),
    alignment: slider(0.5, 0, 1, 0.01, 'Alignment', 'flock', 'How strongly a bird takes the heading of its neighbours'),
    cohesion: slider(0.5, 0, 1, 0.01, 'Cohesion', 'flock', 'How strongly it is drawn to the middle of its flock'),
    separation: slider(0.4, 0, 1, 0.01, 'Separation', 'flock', 'How strongly it avoids a crowd'),
    wind: slider(0.5, 0, 1, 0.01, 'Wind', 'sky', 'The strength of the eddies that bend the flocks'),
    hawks: slider(2, 0, 4, 1, 'Hawks', 'sky', 'How many unseen hunters tear holes in the flocks', 'int'),
    seed: {
      type: 'int', default: 1, min: 1, max: 100, limits: [0, 1000000],
      ui: { label: 'Seed', control: 'slider', category: 'sky', hint: 'Picks the start and the wind', resetOnChange: true },
    },
    resetState: {
      type: 'boolean', default: false,
      ui: { label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'sky', hint: 'Puts the birds back where they began' },
    },
    firstColor: color([1, 0.45, 0.16], 'First flock', 'The colour of a third of the birds'),
    secondColor: color([0.15, 0.62, 1], 'Second flock', 'The colour of another third'),
    thirdColor: color([0.9, 0.22, 0.62], 'Third flock', 'The colour of the rest'),
    brightness: limited(
      slider(1, 0.1, 4, 0.01, 'Brightness', 'look', 'The light of all the birds together, whatever their number'), 0, null),
    trail: limited(
      slider(0.6, 0, 1, 0.01, 'Trail', 'look', 'How long the light lingers behind a bird'), 0, 1),
    transparent: {
      type: 'boolean', default: false,
      ui: { label: 'Transparent', control: 'checkbox', category: 'look', hint: 'Leaves out the sky' },
    },
    skyColor: color([0.02, 0.025, 0.06], 'Sky', 'The colour behind the birds', { not: 'transparent' }),
  },

  textures: {
    light: { width: 'screen', height: 'screen', persistent: true },
  },

  buffers: {
    birds: { size: MOST * 16, usage: ['vertex', 'storage'], pool: 2 },
    tally: { size: CELLS * 12, usage: ['storage'], transient: true },
    advice: { size: CELLS * 16, usage: ['storage'], transient: true },
    inputs: { size: 16, usage: ['uniform', 'copy-dst'] },
  },

  inits: {
    hatch: { buffer: 'birds', program: 'flock', entryPoint: 'hatch', workgroups: [MOST / 64] },
  },

  queues: {
    writeInputs: [{ buffer: 'inputs', data: 'inputs' }],
  },

  passes: [
    {
      name: 'restart', program: 'flock', entryPoint: 'hatch', workgroups: [MOST / 64],
      buffers: { next: 'birds' }, conditions: { runIf: [{ uniform: 'resetState', equals: true }] },
    },
    { name: 'clear', program: 'flock', entryPoint: 'clear', threads: [CELLS * 3] },
    { name: 'bin', program: 'flock', entryPoint: 'bin', threads: eachBoid },
    { name: 'survey', program: 'flock', entryPoint: 'survey', threads: [CELLS], buffers: { totals: 'tally' } },
    {
      name: 'steer', program: 'flock', entryPoint: 'steer', threads: eachBoid,
      buffers: { next: { buffer: 'birds', poolOffset: 1 } },
    },
    { name: 'fade', program: 'draw', entryPoint: 'fade', blend: ['zero', 'src-alpha'], outputs: { color: 'light' } },
    {
      name: 'draw', program: 'bird', instances: 'count', vertexBuffers: [{ buffer: 'birds', poolOffset: 1 }],
      blend: true, outputs: { color: 'light' },
    },
    { name: 'show', program: 'draw', entryPoint: 'show', inputs: { light: 'light' }, outputs: { color: 'outputTex' } },
  ],

  frames: {
    main: {
      init: ['hatch'],
      before: ['writeInputs'],
      perform: ['restart', 'clear', 'bin', 'survey', 'steer', 'fade', 'draw', 'show'],
    },
  },
})
