import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Tile Grid',
  namespace: 'filter',
  func: 'tileGrid',
  description: 'Repeats a picture in a grid, as bricks, or mirrored',
  tags: ['tiling', 'pattern', 'transform'],
  keywords: ['repeat', 'repeater', 'motion tile', 'wallpaper'],

  globals: {
    arrangement: {
      type: 'int', default: 0, uniform: 'arrangement',
      choices: { grid: 0, bricks: 1, mirrored: 2 },
      ui: {
        label: 'Arrangement', control: 'dropdown', category: 'grid',
        hint: 'Straight rows, every other row moved by half, or copies reflected so that they join',
      },
    },
    scale: {
      type: 'float', default: 3, min: 1, max: 16, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'grid',
        hint: 'Copies across the picture',
      },
    },
    gap: {
      type: 'float', default: 0, min: 0, max: 0.5, step: 0.01, uniform: 'gap',
      ui: {
        label: 'Gap', control: 'slider', category: 'grid',
        hint: 'The space between copies, as a fraction of the shorter side of one',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'grid',
        hint: 'Turns the grid anticlockwise, in degrees',
      },
    },
    square: {
      type: 'boolean', default: false, uniform: 'square',
      ui: {
        label: 'Square', control: 'checkbox', category: 'source',
        hint: 'Repeats only the square in the middle of the input',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 1, max: 5, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'source',
        hint: 'Magnifies the input within each copy',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Pairs of copies that slide past in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'tileGrid', program: 'tileGrid',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
