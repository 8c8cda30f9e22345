import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Threshold',
  namespace: 'filter',
  func: 'twoTone',
  description: 'Splits a picture into two colours at a level, with a smooth outline',
  tags: ['color'],
  keywords: ['black and white', 'binary', '1 bit', 'stencil'],

  globals: {
    level: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'level',
      ui: {
        label: 'Level', control: 'slider', category: 'split',
        hint: 'Values above this take the high colour',
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness', limits: [0, 1],
      ui: {
        label: 'Softness', control: 'slider', category: 'split',
        hint: 'The range of values over which the colours blend',
      },
    },
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4, each: 5 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'split',
        hint: 'What is measured; each splits red, green and blue apart',
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour below the level',
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour above the level',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'colours',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'twoTone', program: 'twoTone',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
