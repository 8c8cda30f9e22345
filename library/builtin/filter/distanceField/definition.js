import { Effect } from '../../../runtime/effect.js'
import { flooding } from '../../common/passes.js'

export default new Effect({
  name: 'Distance Field',
  namespace: 'filter',
  func: 'distanceField',
  description: 'Measures the distance to the edge of a shape: bevels, outlines, contours',
  tags: ['edges', 'geometric'],
  keywords: ['outline', 'sdf', 'contour'],

  globals: {
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'shape',
        hint: 'The channel that holds the shape',
      },
    },
    level: {
      type: 'float', default: 0.5, min: 0.01, max: 0.99, step: 0.01, uniform: 'level',
      ui: {
        label: 'Level', control: 'slider', category: 'shape',
        hint: 'Values above this are inside the shape',
      },
    },
    style: {
      type: 'int', default: 0, uniform: 'style',
      choices: { signed: 0, outside: 1, inside: 2, outline: 3, rings: 4 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'drawing',
        hint: 'How the distance is drawn',
      },
    },
    range: {
      type: 'float', default: 15, min: 0.2, max: 100, step: 0.1, uniform: 'range',
      ui: {
        label: 'Range', control: 'slider', category: 'drawing',
        hint: 'The greatest distance drawn, in percent of the shorter side',
      },
    },
    rings: {
      type: 'int', default: 6, min: 1, max: 40, step: 1, uniform: 'rings', limits: [1, null],
      ui: {
        label: 'Rings', control: 'slider', category: 'drawing',
        hint: 'How many rings lie within the range',
        enabledBy: { param: 'style', eq: 4 },
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'drawing',
        hint: 'The colour of 0',
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'drawing',
        hint: 'The colour of 1',
      },
    },
    transparent: {
      type: 'boolean', default: false, uniform: 'transparent',
      ui: {
        label: 'Transparent', control: 'checkbox', category: 'drawing',
        hint: 'Draws nothing in place of the low colour',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Rings that leave the edge in each loop',
        enabledBy: { param: 'style', eq: 4 },
      },
    },
  },

  textures: flooding.textures,

  passes: [
    ...flooding.passes(),
    {
      name: 'distanceField', program: 'distanceField',
      inputs: { inputTex: 'inputTex', ...flooding.results },
      outputs: { color: 'outputTex' },
    },
  ],
})
