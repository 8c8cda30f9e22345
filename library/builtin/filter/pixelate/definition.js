import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Pixelate',
  namespace: 'filter',
  func: 'pixelate',
  description: 'Large pixels: squares, lamps, bricks or hexagons',
  tags: ['pixel', 'geometric'],
  keywords: ['mosaic', 'censor', '8 bit', 'blocks'],

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape',
      choices: { squares: 0, bricks: 1, hexagons: 2 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'cells',
        hint: 'Straight rows, every other row moved by half, or a honeycomb',
      },
    },
    scale: {
      type: 'float', default: 24, min: 2, max: 240, step: 0.01, uniform: 'scale', limits: [0.001, null],
      ui: {
        label: 'Scale', control: 'slider', category: 'cells',
        hint: 'Cells across the shorter side of the picture',
      },
    },
    stretch: {
      type: 'float', default: 1, min: 0.25, max: 8, step: 0.01, uniform: 'stretch',
      ui: {
        label: 'Stretch', control: 'slider', category: 'cells',
        hint: 'The width of a cell over its height',
      },
    },
    gap: {
      type: 'float', default: 0, min: 0, max: 0.8, step: 0.01, uniform: 'gap',
      ui: {
        label: 'Gap', control: 'slider', category: 'cells',
        hint: 'The space between cells, as a fraction of a cell',
      },
    },
    rounding: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'cells',
        hint: 'Rounds the cells; 1 makes them circles',
      },
    },
    groundColor: {
      type: 'color', default: [0, 0, 0], uniform: 'groundColor',
      ui: {
        label: 'Ground', control: 'color', category: 'colours',
        hint: 'The colour between the cells',
        enabledBy: { and: [{ param: 'groundOpacity', gt: 0 }, { or: [{ param: 'gap', gt: 0 }, { param: 'rounding', gt: 0 }] }] },
      },
    },
    groundOpacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'groundOpacity', limits: [0, 1],
      ui: {
        label: 'Ground opacity', control: 'slider', category: 'colours',
        hint: '0 leaves the gaps transparent',
        enabledBy: { or: [{ param: 'gap', gt: 0 }, { param: 'rounding', gt: 0 }] },
      },
    },
  },

  textures: {
    means: { width: { scale: 0.6, clamp: { min: 136 } }, height: { scale: 0.6, clamp: { min: 136 } } },
  },

  passes: [
    {
      name: 'average', program: 'pixelate', entryPoint: 'average',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'means' },
    },
    {
      name: 'draw', program: 'pixelate', entryPoint: 'draw',
      inputs: { means: 'means' },
      outputs: { color: 'outputTex' },
    },
  ],
})
