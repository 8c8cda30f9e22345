import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Ordered Dither',
  namespace: 'filter',
  func: 'orderedDither',
  description: 'Few colours, mixed in a fine pattern as on an early computer',
  tags: ['pixel', 'color', 'pattern'],
  keywords: ['bayer', '1 bit', 'retro'],

  globals: {
    pattern: {
      type: 'int', default: 0, uniform: 'pattern',
      choices: { bayer: 0, scatter: 1, lines: 2, random: 3 },
      ui: {
        label: 'Pattern', control: 'dropdown', category: 'dither',
        hint: 'A crosshatch, an even spray, diagonal hatching, or plain noise',
      },
    },
    size: {
      type: 'float', default: 0.55, min: 0, max: 5, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'dither',
        hint: 'The width of a dot, in percent of the shorter side, rounded to whole pixels',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'dither',
        hint: '0 gives flat bands, and 1 mixes them fully',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { color: 0, duotone: 1 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'colours',
        hint: 'Steps each of red, green and blue, or steps the lightness between two colours',
      },
    },
    levels: {
      type: 'int', default: 3, min: 2, max: 16, step: 1, uniform: 'levels', limits: [2, null],
      ui: {
        label: 'Levels', control: 'slider', category: 'colours',
        hint: 'Steps from dark to light',
      },
    },
    lowColor: {
      type: 'color', default: [0.06, 0.13, 0.12], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the shadows',
        enabledBy: { param: 'mode', eq: 1 },
      },
    },
    highColor: {
      type: 'color', default: [0.78, 0.9, 0.6], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the highlights',
        enabledBy: { param: 'mode', eq: 1 },
      },
    },
  },

  passes: [
    {
      name: 'orderedDither', program: 'orderedDither',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
