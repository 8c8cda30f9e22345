import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Crop',
  namespace: 'filter',
  func: 'crop',
  description: 'Cuts away the sides of a picture, with round or soft corners',
  tags: ['transform', 'util'],
  keywords: ['trim', 'letterbox', 'garbage matte', 'rounded corners'],

  globals: {
    left: {
      type: 'float', default: 10, min: 0, max: 100, step: 0.1, uniform: 'left',
      ui: {
        label: 'Left', control: 'slider', category: 'sides',
        hint: 'How much is cut from the left, in percent of the width',
      },
    },
    right: {
      type: 'float', default: 10, min: 0, max: 100, step: 0.1, uniform: 'right',
      ui: {
        label: 'Right', control: 'slider', category: 'sides',
        hint: 'How much is cut from the right, in percent of the width',
      },
    },
    top: {
      type: 'float', default: 10, min: 0, max: 100, step: 0.1, uniform: 'top',
      ui: {
        label: 'Top', control: 'slider', category: 'sides',
        hint: 'How much is cut from the top, in percent of the height',
      },
    },
    bottom: {
      type: 'float', default: 10, min: 0, max: 100, step: 0.1, uniform: 'bottom',
      ui: {
        label: 'Bottom', control: 'slider', category: 'sides',
        hint: 'How much is cut from the bottom, in percent of the height',
      },
    },
    fit: {
      type: 'int', default: 0, uniform: 'fit',
      choices: { inPlace: 0, contain: 1, cover: 2 },
      ui: {
        label: 'Fit', control: 'dropdown', category: 'sides',
        hint: 'Leaves what is kept where it is, enlarges it to fit the frame, or enlarges it to fill the frame',
      },
    },
    rounding: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'edge',
        hint: 'Rounds the corners; 1 makes a capsule',
      },
    },
    feather: {
      type: 'float', default: 0, min: 0, max: 50, step: 0.1, uniform: 'feather',
      ui: {
        label: 'Feather', control: 'slider', category: 'edge',
        hint: 'The width of the soft edge, in percent of the shorter side',
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Invert', control: 'checkbox', category: 'edge',
        hint: 'Keeps the outside and cuts a hole',
      },
    },
  },

  handles: [{ kind: 'crop', left: 'left', bottom: 'bottom', right: 'right', top: 'top', fit: 'fit', warps: true }],

  passes: [
    {
      name: 'crop', program: 'crop',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
