import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'White Balance',
  namespace: 'filter',
  func: 'whiteBalance',
  description: 'Warms, cools or removes a colour cast',
  tags: ['color'],
  keywords: ['temperature', 'tint', 'warmth', 'kelvin'],

  globals: {
    temperature: {
      type: 'float', default: 0, min: -150, max: 150, step: 1, uniform: 'temperature',
      ui: {
        label: 'Temperature', control: 'pad', pair: 'tint', category: 'balance',
        hint: 'Above 0 warms and below 0 cools, in mireds, as a lens filter is rated',
      },
    },
    tint: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'tint',
      ui: {
        label: 'Tint', control: 'slider', category: 'balance',
        hint: 'From green at -1 to magenta at 1',
      },
    },
    neutral: {
      type: 'color', default: [0.5, 0.5, 0.5], uniform: 'neutral',
      ui: {
        label: 'Neutral', control: 'color', category: 'balance',
        hint: 'A colour of the input that should be grey',
      },
    },
  },

  passes: [
    {
      name: 'whiteBalance', program: 'whiteBalance',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
