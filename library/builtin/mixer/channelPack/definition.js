import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Channel Pack',
  namespace: 'mixer',
  func: 'channelPack',
  description: 'Builds a picture from channels of up to four others',
  tags: ['color', 'util'],
  keywords: ['shuffle', 'set channels', 'copy alpha', 'combine channels'],

  globals: {
    redTex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasRed',
      ui: {
        label: 'Picture', category: 'red',
        hint: 'Where red comes from; without it, the input',
      },
    },
    red: {
      type: 'int', default: 2, uniform: 'red',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4, zero: 5, one: 6 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'red',
        hint: 'The channel of that picture that becomes red',
      },
    },
    greenTex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasGreen',
      ui: {
        label: 'Picture', category: 'green',
        hint: 'Where green comes from; without it, the input',
      },
    },
    green: {
      type: 'int', default: 3, uniform: 'green',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4, zero: 5, one: 6 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'green',
        hint: 'The channel of that picture that becomes green',
      },
    },
    blueTex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasBlue',
      ui: {
        label: 'Picture', category: 'blue',
        hint: 'Where blue comes from; without it, the input',
      },
    },
    blue: {
      type: 'int', default: 4, uniform: 'blue',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4, zero: 5, one: 6 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'blue',
        hint: 'The channel of that picture that becomes blue',
      },
    },
    alphaTex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasAlpha',
      ui: {
        label: 'Picture', category: 'alpha',
        hint: 'Where alpha comes from; without it, the input',
      },
    },
    alpha: {
      type: 'int', default: 1, uniform: 'alpha',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4, zero: 5, one: 6 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'alpha',
        hint: 'The channel of that picture that becomes alpha',
      },
    },
  },

  passes: [
    {
      name: 'channelPack', program: 'channelPack',
      inputs: { inputTex: 'inputTex', redTex: 'redTex', greenTex: 'greenTex', blueTex: 'blueTex', alphaTex: 'alphaTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
