import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Antialias',
  namespace: 'filter',
  func: 'antialias',
  description: 'Smooths the stair steps of hard edges',
  tags: ['antialiasing'],
  keywords: ['fxaa', 'smooth edges', 'jaggies'],

  globals: {
    threshold: {
      type: 'float', default: 0.06, min: 0.01, max: 0.5, step: 0.01, uniform: 'threshold',
      ui: {
        label: 'Threshold', control: 'slider', category: 'edges',
        hint: 'Edges with less contrast than this are left alone',
      },
    },
    specks: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'specks', limits: [0, 1],
      ui: {
        label: 'Soften specks', control: 'slider', category: 'edges',
        hint: 'Also blurs lone pixels and thin lines, which calms their flicker',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'edges',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'antialias', program: 'antialias',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
