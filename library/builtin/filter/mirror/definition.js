import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Mirror',
  namespace: 'filter',
  func: 'mirror',
  description: 'Reflects one side of a picture onto the other',
  tags: ['transform', 'geometric'],
  keywords: ['reflect', 'symmetry'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { half: 0, quarter: 1, eighth: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'mirror',
        hint: 'One mirror, two at right angles, or those two and their diagonals',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'mirror',
        hint: 'Turns the mirror anticlockwise, in degrees',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'mirror',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'mirror',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
    swap: {
      type: 'boolean', default: false, uniform: 'swap',
      ui: {
        label: 'Swap sides', control: 'checkbox', category: 'mirror',
        hint: 'Keeps the opposite side',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'mirror',
        hint: 'What lies beyond the edges of the input',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Spin', control: 'slider', category: 'motion',
        hint: 'Turns of the mirror in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle', zero: 90, spin: 'speed' }],

  passes: [
    {
      name: 'mirror', program: 'mirror',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
