import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Channel Mix',
  namespace: 'filter',
  func: 'channelMix',
  description: 'Makes each colour channel from shares of all three',
  tags: ['color'],
  keywords: ['channel mixer', 'colour matrix', 'sepia', 'swap channels'],

  globals: {
    red: {
      type: 'vec3', default: [1, 0, 0], min: -2, max: 2, step: 0.01, uniform: 'red',
      ui: {
        label: 'Red', control: 'vector3', category: 'mix',
        hint: 'The shares of red, green and blue that make red',
        enabledBy: { not: 'monochrome' },
      },
    },
    green: {
      type: 'vec3', default: [0, 1, 0], min: -2, max: 2, step: 0.01, uniform: 'green',
      ui: {
        label: 'Green', control: 'vector3', category: 'mix',
        hint: 'The shares of red, green and blue that make green',
        enabledBy: { not: 'monochrome' },
      },
    },
    blue: {
      type: 'vec3', default: [0, 0, 1], min: -2, max: 2, step: 0.01, uniform: 'blue',
      ui: {
        label: 'Blue', control: 'vector3', category: 'mix',
        hint: 'The shares of red, green and blue that make blue',
        enabledBy: { not: 'monochrome' },
      },
    },
    monochrome: {
      type: 'boolean', default: false, uniform: 'monochrome',
      ui: {
        label: 'Monochrome', control: 'checkbox', category: 'mix',
        hint: 'Makes one grey for all three channels',
      },
    },
    grey: {
      type: 'vec3', default: [0.21, 0.72, 0.07], min: -2, max: 2, step: 0.01, uniform: 'grey',
      ui: {
        label: 'Grey', control: 'vector3', category: 'mix',
        hint: 'The shares of red, green and blue that make the grey',
        enabledBy: 'monochrome',
      },
    },
    offset: {
      type: 'vec3', default: [0, 0, 0], min: -1, max: 1, step: 0.01, uniform: 'offset',
      ui: {
        label: 'Offset', control: 'vector3', category: 'mix',
        hint: 'Added to red, green and blue afterwards',
      },
    },
    keepGreys: {
      type: 'boolean', default: false, uniform: 'keepGreys',
      ui: {
        label: 'Keep greys', control: 'checkbox', category: 'mix',
        hint: 'Evens out the shares of each channel so that they sum to 1',
      },
    },
  },

  passes: [
    {
      name: 'channelMix', program: 'channelMix',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
