import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Simplex Noise',
  namespace: 'synth',
  func: 'simplexNoise',
  description: 'One smooth layer of noise: soft blobs, terraces or contour lines',
  tags: ['noise'],
  keywords: ['perlin', 'blobs', 'topographic'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style',
      choices: { soft: 0, terraces: 1, contours: 2, redGreen: 3 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'pattern',
        hint: 'Smooth hills, flat steps, lines of equal height, or two noises in red and green',
      },
    },
    scale: {
      type: 'float', default: 3, min: 0.2, max: 40, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Features across the shorter side of the picture',
      },
    },
    stretch: {
      type: 'float', default: 1, min: 1, max: 30, step: 0.01, uniform: 'stretch', limits: [0.001, null],
      ui: {
        label: 'Stretch', control: 'slider', category: 'pattern',
        hint: 'Draws the features out into streaks',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'pattern',
        hint: 'Turns the pattern anticlockwise, in degrees',
      },
    },
    bands: {
      type: 'int', default: 8, min: 2, max: 32, step: 1, uniform: 'bands', limits: [2, null],
      ui: {
        label: 'Bands', control: 'slider', category: 'pattern',
        hint: 'Steps or lines from the lowest ground to the highest',
        enabledBy: { param: 'style', in: [1, 2] },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'pattern',
        hint: 'Picks another pattern of the same kind',
      },
    },
    contrast: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'contrast',
      ui: {
        label: 'Contrast', control: 'slider', category: 'colours',
        hint: 'How far the noise reaches towards the two colours',
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the valleys',
        enabledBy: { param: 'style', neq: 3 },
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the peaks',
        enabledBy: { param: 'style', neq: 3 },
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
      name: 'simplexNoise', program: 'simplexNoise',
      outputs: { color: 'outputTex' },
    },
  ],
})
