import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Dots',
  namespace: 'synth',
  func: 'dots',
  description: 'A grid of dots that swell in waves',
  tags: ['pattern', 'geometric', 'tiling'],
  keywords: ['polka dots', 'circles'],

  globals: {
    arrangement: {
      type: 'int', default: 0, uniform: 'arrangement',
      choices: { staggered: 0, square: 1 },
      ui: {
        label: 'Arrangement', control: 'dropdown', category: 'pattern',
        hint: 'A honeycomb, or straight rows and columns',
      },
    },
    scale: {
      type: 'float', default: 10, min: 1, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Dots across the shorter side of the picture',
      },
    },
    size: {
      type: 'float', default: 0.8, min: 0, max: 1.5, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'pattern',
        hint: 'The width of a dot; at 1 they touch',
      },
    },
    hole: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'hole', limits: [0, 1],
      ui: {
        label: 'Hole', control: 'slider', category: 'pattern',
        hint: 'Opens each dot into a ring',
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'pattern',
        hint: 'Blurs the edges of the dots',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'pattern',
        hint: 'Turns the pattern anticlockwise, in degrees',
      },
    },
    swell: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'swell',
      ui: {
        label: 'Swell', control: 'slider', category: 'swell',
        hint: 'How much the dots shrink in the troughs of a wave from the centre',
      },
    },
    swellScale: {
      type: 'float', default: 1.5, min: 0.1, max: 8, step: 0.01, uniform: 'swellScale',
      ui: {
        label: 'Waves', control: 'slider', category: 'swell',
        hint: 'Waves across the shorter side of the picture',
        enabledBy: { param: 'swell', gt: 0 },
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'swell',
        hint: 'From the left edge at -1 to the right edge at 1',
        enabledBy: { param: 'swell', gt: 0 },
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'swell',
        hint: 'From the bottom edge at -1 to the top edge at 1',
        enabledBy: { param: 'swell', gt: 0 },
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'colours',
        hint: 'The colour of the dots',
      },
    },
    ...ground([0, 0, 0]),
    speed: {
      type: 'int', default: 1, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Waves that pass in each loop',
        enabledBy: { param: 'swell', gt: 0 },
      },
    },
  },

  handles: [
    { kind: 'point', at: ['centerX', 'centerY'] },
    { kind: 'angle', angle: 'angle' },
  ],

  passes: [
    {
      name: 'dots', program: 'dots',
      outputs: { color: 'outputTex' },
    },
  ],
})
