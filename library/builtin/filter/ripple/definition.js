import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'

export default new Effect({
  name: 'Ripple',
  namespace: 'filter',
  func: 'ripple',
  description: 'Sends rings or straight waves across a picture',
  tags: ['distort'],
  keywords: ['water', 'wave', 'shockwave'],

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape',
      choices: { rings: 0, swell: 1, flag: 2 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'waves',
        hint: 'Rings from a centre, straight waves that squeeze, or straight waves that sway',
      },
    },
    amount: {
      type: 'float', default: 1.2, min: 0, max: 15, step: 0.05, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'waves',
        hint: 'How far pixels move, in percent of the shorter side',
      },
    },
    scale: {
      type: 'float', default: 8, min: 0.5, max: 40, step: 0.01, uniform: 'scale', limits: [0.001, null],
      ui: {
        label: 'Scale', control: 'slider', category: 'waves',
        hint: 'Waves across the shorter side of the picture',
      },
    },
    damping: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'damping', limits: [0, null],
      ui: {
        label: 'Damping', control: 'slider', category: 'waves',
        hint: 'How quickly the waves die away from the centre',
      },
    },
    shading: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'shading', limits: [0, 1],
      ui: {
        label: 'Shading', control: 'slider', category: 'waves',
        hint: 'Lights one slope of each wave and darkens the other',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'waves',
        hint: 'What lies beyond the edges of the input',
      },
    },
    ...center,
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the direction of travel anticlockwise, in degrees',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
    speed: {
      type: 'int', default: 3, min: -16, max: 16, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Waves that pass in each loop',
      },
    },
  },

  handles: [
    { kind: 'point', at: ['centerX', 'centerY'] },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle' },
  ],

  passes: [
    {
      name: 'ripple', program: 'ripple',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
