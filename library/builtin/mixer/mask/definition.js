import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Mask',
  namespace: 'mixer',
  func: 'mask',
  description: 'Shows the input only where a second picture is light or opaque',
  tags: ['blend'],
  keywords: ['matte', 'track matte', 'stencil', 'cut out', 'alpha'],

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasMask',
      ui: {
        label: 'Mask', category: 'mask',
        hint: 'The picture that says where the input shows',
      },
    },
    background: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Background', category: 'mask',
        hint: 'What shows everywhere else',
      },
    },
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'mask',
        hint: 'The channel of the mask that is read',
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Invert', control: 'checkbox', category: 'mask',
        hint: 'Shows the input where the mask is low instead',
      },
    },
    low: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'low',
      ui: {
        label: 'Low', control: 'slider', category: 'mask',
        hint: 'This value of the mask and all below it hide the input',
      },
    },
    high: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'high',
      ui: {
        label: 'High', control: 'slider', category: 'mask',
        hint: 'This value and all above it show the input in full',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'mask',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'mask', program: 'mask',
      inputs: { inputTex: 'inputTex', tex: 'tex', background: 'background' },
      outputs: { color: 'outputTex' },
    },
  ],
})
