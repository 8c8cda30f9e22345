import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Cube LUT',
  namespace: 'filter',
  func: 'cubeLut',
  description: 'Grades colours by a .cube look-up table',
  tags: ['color'],
  keywords: ['lookup table', 'colour grade', 'grading', 'film emulation'],

  globals: {
    file: {
      type: 'file', accept: 'lut',
      ui: {
        label: 'File', control: 'file', category: 'source',
        hint: 'A .cube file, 3D or 1D',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'source',
        hint: 'How much of the grade is applied',
      },
    },
  },

  passes: [
    {
      name: 'cubeLut', program: 'cubeLut',
      inputs: { inputTex: 'inputTex', table: 'file' },
      outputs: { color: 'outputTex' },
    },
  ],
})
