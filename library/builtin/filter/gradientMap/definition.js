import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Gradient Map',
  namespace: 'filter',
  func: 'gradientMap',
  description: 'Colours a picture by its lightness, from a gradient of your own',
  tags: ['color', 'palette'],
  keywords: ['duotone', 'tritone', 'tint', 'colourize', 'colorama'],

  globals: {
    stops: {
      type: 'int', default: 5, min: 2, max: 5, step: 1, uniform: 'stops',
      requires: { not: 'gradient' },
      ui: {
        label: 'Colours', control: 'slider', category: 'colours',
        hint: 'How many colours lie between black and white; 2 makes a duotone',
      },
    },
    color1: {
      type: 'color', default: [0.04, 0.03, 0.16], uniform: 'color1',
      requires: { not: 'gradient' },
      ui: {
        label: 'Darkest', control: 'color', category: 'colours',
        hint: 'What black becomes',
      },
    },
    color2: {
      type: 'color', default: [0.33, 0.11, 0.45], uniform: 'color2',
      requires: { not: 'gradient' },
      ui: {
        label: 'Dark', control: 'color', category: 'colours',
        hint: 'The colour after the darkest',
        enabledBy: { param: 'stops', gte: 4 },
      },
    },
    color3: {
      type: 'color', default: [0.86, 0.27, 0.36], uniform: 'color3',
      requires: { not: 'gradient' },
      ui: {
        label: 'Middle', control: 'color', category: 'colours',
        hint: 'The colour at the midpoint',
        enabledBy: { param: 'stops', in: [3, 5] },
      },
    },
    color4: {
      type: 'color', default: [1, 0.68, 0.32], uniform: 'color4',
      requires: { not: 'gradient' },
      ui: {
        label: 'Light', control: 'color', category: 'colours',
        hint: 'The colour before the lightest',
        enabledBy: { param: 'stops', gte: 4 },
      },
    },
    color5: {
      type: 'color', default: [1, 0.97, 0.84], uniform: 'color5',
      requires: { not: 'gradient' },
      ui: {
        label: 'Lightest', control: 'color', category: 'colours',
        hint: 'What white becomes',
      },
    },
    midpoint: {
      type: 'float', default: 0.5, min: 0.05, max: 0.95, step: 0.01, uniform: 'midpoint', limits: [0.001, 0.999],
      requires: { not: 'gradient' },
      ui: {
        label: 'Midpoint', control: 'slider', category: 'mapping',
        hint: 'The lightness that lands halfway through the colours',
      },
    },
    reverse: {
      type: 'boolean', default: false, uniform: 'reverse',
      ui: {
        label: 'Reverse', control: 'checkbox', category: 'mapping',
        hint: 'Runs the colours from white to black',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'mapping',
        hint: '0 leaves the input as it is',
      },
    },
    gradient: {
      type: 'gradient', default: [],
      initial: [[0, '#0a0829'], [0.25, '#541c73'], [0.5, '#db455c'], [0.75, '#ffad52'], [1, '#fff7d6']],
      ui: {
        label: 'Gradient', control: 'gradient', category: 'colours',
        hint: 'What each lightness becomes, from black on the left to white on the right',
      },
    },
  },

  textures: {
    table: { width: 2048, height: 1 },
  },

  passes: [
    {
      name: 'tabulate', program: 'tabulate',
      inputs: { gradient: 'gradient' },
      outputs: { color: 'table' },
    },
    {
      name: 'gradientMap', program: 'gradientMap',
      inputs: { inputTex: 'inputTex', table: 'table' },
      outputs: { color: 'outputTex' },
    },
  ],
})
