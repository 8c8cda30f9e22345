import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Edge Fade',
  namespace: 'filter',
  func: 'edgeFade',
  description: 'A vignette: fades the edges to a colour or to nothing',
  tags: ['lens'],
  keywords: ['vignette', 'darken corners'],

  globals: {
    amount: {
      type: 'float', default: 0.8, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'fade',
        hint: 'The strength at the outside; 0 leaves the input as it is',
      },
    },
    transparent: {
      type: 'boolean', default: false, uniform: 'transparent',
      ui: {
        label: 'To transparent', control: 'checkbox', category: 'fade',
        hint: 'Fades the picture out in place of colouring it',
      },
    },
    color: {
      type: 'color', default: [0, 0, 0], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'fade',
        hint: 'The colour that the edges take',
        enabledBy: { not: { param: 'transparent', eq: true } },
      },
    },
    size: {
      type: 'float', default: 1.1, min: 0, max: 2, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'form',
        hint: 'Where the fade is half done; 1 is at the edges of the picture',
      },
    },
    softness: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'form',
        hint: 'The width of the fade; 0 is a crisp edge',
      },
    },
    roundness: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'roundness',
      ui: {
        label: 'Roundness', control: 'slider', category: 'form',
        hint: '-1 is nearly a rectangle, 0 an ellipse that fits the picture, and 1 a circle',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'form',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'form',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
  },

  handles: [{ kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5 }],

  passes: [
    {
      name: 'edgeFade', program: 'edgeFade',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
