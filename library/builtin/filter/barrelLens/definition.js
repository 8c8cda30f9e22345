import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'

export default new Effect({
  name: 'Barrel Lens',
  namespace: 'filter',
  func: 'barrelLens',
  description: 'Lens distortion: bulges like a fisheye, or pinches like a pincushion',
  tags: ['lens', 'distort'],
  keywords: ['fisheye', 'bulge', 'pinch', 'lens distortion', 'undistort'],

  globals: {
    amount: {
      type: 'float', default: 0.4, min: -1, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'lens',
        hint: 'Above 0 straight lines bow outward, and below 0 inward',
      },
    },
    fit: {
      type: 'boolean', default: true, uniform: 'fit',
      ui: {
        label: 'Fit', control: 'checkbox', category: 'lens',
        hint: 'Zooms so that the picture just fills the frame',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 0.25, max: 4, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'lens',
        hint: 'Magnifies the result',
      },
    },
    edges: {
      type: 'int', default: 3, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'lens',
        hint: 'What lies beyond the edges of the input',
      },
    },
    ...center,
  },

  handles: [{ kind: 'point', at: ['centerX', 'centerY'] }],

  passes: [
    {
      name: 'barrelLens', program: 'barrelLens',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
