import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'

export default new Effect({
  name: 'Twirl',
  namespace: 'filter',
  func: 'twirl',
  description: 'Winds the middle of a picture into a whirlpool',
  tags: ['distort'],
  keywords: ['swirl', 'twist', 'vortex', 'spiral'],

  globals: {
    amount: {
      type: 'float', default: 240, min: -1080, max: 1080, step: 1, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'twirl',
        hint: 'How far the centre turns anticlockwise, in degrees',
      },
    },
    size: {
      type: 'float', default: 1, min: 0.05, max: 3, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'twirl',
        hint: 'The width of the whirlpool; 1 spans the shorter side of the picture',
      },
    },
    focus: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'focus',
      ui: {
        label: 'Focus', control: 'slider', category: 'twirl',
        hint: 'Gathers the winding towards the centre',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'twirl',
        hint: 'What lies beyond the edges of the input',
      },
    },
    ...center,
    speed: {
      type: 'int', default: 0, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Times that it winds one way and back the other in each loop',
      },
    },
  },

  handles: [
    { kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5 },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'amount' },
  ],

  passes: [
    {
      name: 'twirl', program: 'twirl',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
