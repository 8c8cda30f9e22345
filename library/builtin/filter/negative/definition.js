import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Invert',
  namespace: 'filter',
  func: 'negative',
  description: 'Makes a negative of the colours, the lightness, the hues or alpha',
  tags: ['color'],
  keywords: ['inverse', 'reverse colours'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { colors: 0, lightness: 1, hues: 2, solarize: 3, alpha: 4 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'invert',
        hint: 'What is turned to its opposite',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'invert',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'negative', program: 'negative',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
