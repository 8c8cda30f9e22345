import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Levels',
  namespace: 'filter',
  func: 'levels',
  description: 'Sets the black point, white point and midtones',
  tags: ['color'],
  keywords: ['black point', 'white point', 'gamma', 'contrast'],

  globals: {
    inBlack: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'inBlack',
      ui: {
        label: 'Black point', control: 'slider', category: 'input',
        hint: 'This value and all below it become the output black',
      },
    },
    inWhite: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'inWhite',
      ui: {
        label: 'White point', control: 'slider', category: 'input',
        hint: 'This value becomes the output white',
      },
    },
    gamma: {
      type: 'float', default: 1, min: 0.2, max: 5, step: 0.01, uniform: 'gamma', limits: [0.001, null],
      ui: {
        label: 'Midtones', control: 'slider', category: 'input',
        hint: 'Above 1 lightens the midtones and below 1 darkens them',
      },
    },
    outBlack: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'outBlack',
      ui: {
        label: 'Output black', control: 'slider', category: 'output',
        hint: 'The value that the black point becomes',
      },
    },
    outWhite: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'outWhite',
      ui: {
        label: 'Output white', control: 'slider', category: 'output',
        hint: 'The value that the white point becomes',
      },
    },
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { rgb: 0, red: 1, green: 2, blue: 3, alpha: 4 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'output',
        hint: 'The channels that are changed',
      },
    },
    clip: {
      type: 'boolean', default: false, uniform: 'clip',
      ui: {
        label: 'Clip', control: 'checkbox', category: 'output',
        hint: 'Holds values above the white point at the output white',
        enabledBy: { param: 'channel', neq: 4 },
      },
    },
  },

  passes: [
    {
      name: 'levels', program: 'levels',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
