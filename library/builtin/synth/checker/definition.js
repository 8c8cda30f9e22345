import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Checker',
  namespace: 'synth',
  func: 'checker',
  description: 'A chequerboard, flat or running to the horizon',
  tags: ['pattern', 'geometric', 'tiling'],
  keywords: ['checkerboard', 'chequerboard', 'chessboard'],

  globals: {
    scale: {
      type: 'float', default: 6, min: 1, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Squares across the shorter side of the picture',
      },
    },
    stretch: {
      type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'stretch', limits: [0.001, null],
      ui: {
        label: 'Stretch', control: 'slider', category: 'pattern',
        hint: 'The width of a square over its height',
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'pattern',
        hint: 'Blurs the edges of the squares',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'pattern',
        hint: 'Turns the pattern anticlockwise, in degrees',
      },
    },
    tilt: {
      type: 'float', default: 0, min: 0, max: 85, step: 1, uniform: 'tilt',
      ui: {
        label: 'Tilt', control: 'slider', category: 'pattern',
        hint: 'Lays the board back like a floor, in degrees',
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'colours',
        hint: 'The colour of the light squares',
      },
    },
    ...ground([0, 0, 0]),
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Pairs of rows that slide past in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'checker', program: 'checker',
      outputs: { color: 'outputTex' },
    },
  ],
})
