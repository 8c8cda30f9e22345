import { Effect } from '../../../runtime/effect.js'

// As in measure.wgsl.
const LEVELS = 256
const GRID = 192

export default new Effect({
  name: 'Auto Levels',
  namespace: 'filter',
  func: 'autoLevels',
  description: 'Measures a picture and stretches it over the whole range of tones',
  tags: ['color'],
  keywords: ['normalize', 'auto contrast', 'equalize'],

  globals: {
    mode: {
      type: 'int', default: 0, choices: { contrast: 0, color: 1, equalize: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'levels',
        hint: 'Stretches all channels alike, stretches each to remove a cast, or makes all tones equally common',
      },
    },
    clip: {
      type: 'float', default: 0.5, min: 0, max: 20, step: 0.1,
      ui: {
        label: 'Clip', control: 'slider', category: 'levels', enabledBy: { param: 'mode', neq: 2 },
        hint: 'How much of the picture becomes pure black, and how much pure white, in percent',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, limits: [0, 1],
      ui: { label: 'Amount', control: 'slider', category: 'levels', hint: 'Fades between the input and the result' },
    },
  },

  buffers: {
    tally: { size: 3 * LEVELS * 4, usage: ['storage', 'copy-dst'], transient: true },
    curves: { size: 3 * LEVELS * 4, usage: ['storage'], transient: true },
  },

  queues: {
    empty: [{ buffer: 'tally', type: 'u32', data: new Uint32Array(3 * LEVELS) }],
  },

  passes: [
    { name: 'count', program: 'measure', entryPoint: 'count', threads: [GRID, GRID], inputs: { inputTex: 'inputTex' } },
    { name: 'fit', program: 'measure', entryPoint: 'fit', threads: [3], buffers: { counts: 'tally' } },
    { name: 'apply', program: 'apply', inputs: { inputTex: 'inputTex' }, outputs: { color: 'outputTex' } },
  ],

  frames: {
    main: { before: ['empty'], perform: ['count', 'fit', 'apply'] },
  },
})
