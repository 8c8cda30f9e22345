import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Curl Noise',
  namespace: 'synth',
  func: 'curlNoise',
  description: 'A swirling flow, drawn as threads or given as a map of directions',
  tags: ['noise', 'pattern'],
  keywords: ['flow', 'vector field'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', define: 'STYLE',
      choices: { threads: 0, redGreen: 1 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'flow',
        hint: 'Draws the lines of the flow, or puts its X in red and its Y in green',
      },
    },
    scale: {
      type: 'float', default: 1.3, min: 0.2, max: 10, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'flow',
        hint: 'Eddies across the shorter side of the picture',
      },
    },
    octaves: {
      type: 'int', default: 2, min: 1, max: 5, step: 1, uniform: 'octaves',
      ui: {
        label: 'Octaves', control: 'slider', category: 'flow',
        hint: 'Layers of ever finer eddies; each adds to the cost',
      },
    },
    roughness: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'roughness',
      ui: {
        label: 'Roughness', control: 'slider', category: 'flow',
        hint: 'The strength of each layer against the one before',
        enabledBy: { param: 'octaves', gt: 1 },
      },
    },
    current: {
      type: 'float', default: 0.6, min: 0, max: 2, step: 0.01, uniform: 'current',
      ui: {
        label: 'Current', control: 'slider', category: 'flow',
        hint: 'A steady stream through the eddies',
      },
    },
    angle: {
      type: 'float', default: 20, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'flow',
        hint: 'Turns the stream anticlockwise, in degrees',
        enabledBy: { param: 'current', gt: 0 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'flow',
        hint: 'Picks another pattern of the same kind',
      },
    },
    density: {
      type: 'float', default: 48, min: 4, max: 150, step: 1, uniform: 'density',
      ui: {
        label: 'Density', control: 'slider', category: 'threads',
        hint: 'About how many threads cross the shorter side',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    thickness: {
      type: 'float', default: 0.7, min: 0.05, max: 1, step: 0.01, uniform: 'thickness', limits: [0, null],
      ui: {
        label: 'Thickness', control: 'slider', category: 'threads',
        hint: 'The share of its lane that a thread fills',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    breakup: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'breakup', limits: [0, 1],
      ui: {
        label: 'Breakup', control: 'slider', category: 'threads',
        hint: 'Tapers the threads into separate strokes',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the ground',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the brightest threads',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Cycles of change in each loop; 0 holds still',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'curlNoise', program: 'curlNoise',
      outputs: { color: 'outputTex' },
    },
  ],
})
