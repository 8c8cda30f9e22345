import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Luma Key',
  namespace: 'filter',
  func: 'lumaKey',
  description: 'Makes the dark or the light parts of a picture transparent',
  tags: ['color', 'video'],
  keywords: ['luminance key', 'keyer', 'unmult', 'remove black'],

  globals: {
    remove: {
      type: 'int', default: 0, uniform: 'remove',
      choices: { dark: 0, light: 1 },
      ui: {
        label: 'Remove', control: 'dropdown', category: 'key',
        hint: 'The end of the range that becomes transparent',
      },
    },
    level: {
      type: 'float', default: 0.15, min: 0, max: 1, step: 0.01, uniform: 'level',
      ui: {
        label: 'Level', control: 'slider', category: 'key',
        hint: 'How far from black, or from white, the picture is wholly removed',
      },
    },
    softness: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'key',
        hint: 'The range beyond the level over which the picture comes back',
      },
    },
    unmix: {
      type: 'boolean', default: false, uniform: 'unmix',
      ui: {
        label: 'Unmix', control: 'checkbox', category: 'key',
        hint: 'Takes the black or white out of what is partly transparent, so that no rim is left',
      },
    },
  },

  passes: [
    {
      name: 'lumaKey', program: 'lumaKey',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
