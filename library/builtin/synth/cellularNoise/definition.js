import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Cellular Noise',
  namespace: 'synth',
  func: 'cellularNoise',
  description: 'Drifting Voronoi cells: pebbles, cracks, mosaic',
  tags: ['noise', 'pattern', 'geometric'],
  keywords: ['voronoi', 'worley', 'cells'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', define: 'STYLE',
      choices: { pebbles: 0, mosaic: 1, borders: 2, spots: 3 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'pattern',
        hint: 'Domed cells, flat cells, the lines between them, or a glow around each centre',
      },
    },
    scale: {
      type: 'float', default: 6, min: 1, max: 40, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Cells across the shorter side of the picture',
      },
    },
    jitter: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'jitter',
      ui: {
        label: 'Jitter', control: 'slider', category: 'pattern',
        hint: '0 is a honeycomb and 1 is irregular',
      },
    },
    gap: {
      type: 'float', default: 0.03, min: 0, max: 0.5, step: 0.01, uniform: 'gap',
      ui: {
        label: 'Gap', control: 'slider', category: 'pattern',
        hint: 'The space between cells, as a fraction of a cell',
        enabledBy: { param: 'style', neq: 3 },
      },
    },
    rounding: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'pattern',
        hint: 'Wears down the corners of the cells',
        enabledBy: { param: 'style', neq: 3 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'pattern',
        hint: 'Picks another pattern of the same kind',
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the ground',
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the cells, or of the borders',
      },
    },
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Orbits of each cell in each loop; 0 holds still',
        enabledBy: { param: 'jitter', gt: 0 },
      },
    },
  },

  passes: [
    {
      name: 'cellularNoise', program: 'cellularNoise',
      outputs: { color: 'outputTex' },
    },
  ],
})
