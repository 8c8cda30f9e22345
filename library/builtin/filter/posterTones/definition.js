import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Posterize',
  namespace: 'filter',
  func: 'posterTones',
  description: 'Cuts a picture down to a few flat tones, with smooth outlines',
  tags: ['color'],
  keywords: ['posterise', 'quantize', 'cartoon', 'toon'],

  globals: {
    tones: {
      type: 'int', default: 5, min: 2, max: 32, step: 1, uniform: 'tones', limits: [2, null],
      ui: {
        label: 'Tones', control: 'slider', category: 'tones',
        hint: 'How many values are left, black and white among them',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { channels: 0, brightness: 1 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'tones',
        hint: 'Steps red, green and blue apart, or steps brightness and keeps hues',
      },
    },
    gamma: {
      type: 'float', default: 1, min: 0.3, max: 3, step: 0.01, uniform: 'gamma', limits: [0.001, null],
      ui: {
        label: 'Bias', control: 'slider', category: 'tones',
        hint: 'Above 1 gives more of the tones to the shadows',
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'tones',
        hint: 'Blends each tone into the next',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'tones',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'posterTones', program: 'posterTones',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
