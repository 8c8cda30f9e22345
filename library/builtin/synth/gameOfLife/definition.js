import { Effect } from '../../../runtime/effect.js'
import { ground, sowing } from '../../common/controls.js'

export default new Effect({
  name: 'Game of Life',
  namespace: 'synth',
  func: 'gameOfLife',
  description: "Conway's cellular automaton and its kin, with glowing trails",
  tags: ['sim', 'pattern', 'pixel'],
  keywords: ['cellular automata', 'conway'],

  globals: {
    rule: {
      type: 'int', default: 0, uniform: 'rule',
      choices: { conway: 0, highLife: 1, dayAndNight: 2, maze: 3, coral: 4, brain: 5 },
      ui: {
        label: 'Rule', control: 'dropdown', category: 'rules',
        hint: 'Which counts of neighbours give birth to a cell, and which keep it alive',
      },
    },
    rate: {
      type: 'int', default: 150, min: 0, max: 600, step: 1, uniform: 'rate', rateOf: 'time', limits: [0, null],
      ui: {
        label: 'Rate', control: 'slider', category: 'rules',
        hint: 'Generations in each loop, at most one a frame; 0 pauses',
      },
    },
    sparks: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'sparks',
      ui: {
        label: 'Sparks', control: 'slider', category: 'rules',
        hint: 'How often a patch is sown again, so that it never settles',
      },
    },
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Guide', category: 'rules',
        hint: 'Cells are born at random where this picture is light',
      },
    },
    detail: {
      type: 'int', default: 54, min: 8, max: 270, step: 1, uniform: 'detail',
      ui: {
        label: 'Detail', control: 'slider', category: 'dish',
        hint: 'Cells across the shorter side of the picture',
      },
    },
    density: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'density',
      ui: {
        label: 'Density', control: 'slider', resetOnChange: true, category: 'dish',
        hint: 'The share of cells that are alive when sown',
      },
    },
    ...sowing,
    gap: {
      type: 'float', default: 0.14, min: 0, max: 0.8, step: 0.01, uniform: 'gap',
      ui: {
        label: 'Gap', control: 'slider', category: 'cells',
        hint: 'The space between cells, as a fraction of a cell',
      },
    },
    rounding: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'cells',
        hint: 'Rounds the cells; 1 makes them circles',
      },
    },
    trail: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'trail', limits: [0, 1],
      ui: {
        label: 'Trail', control: 'slider', category: 'cells',
        hint: 'How long a dead cell glows',
      },
    },
    color: {
      type: 'color', default: [1, 0.93, 0.7], uniform: 'color',
      ui: {
        label: 'Alive', control: 'color', category: 'colours',
        hint: 'The colour of living cells',
      },
    },
    trailColor: {
      type: 'color', default: [0.85, 0.2, 0.45], uniform: 'trailColor',
      ui: {
        label: 'Dead', control: 'color', category: 'colours',
        hint: 'The colour of cells that have just died',
        enabledBy: { param: 'trail', gt: 0 },
      },
    },
    ...ground([0.04, 0.03, 0.1]),
  },

  textures: {
    cells: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' } },
  },

  passes: [
    {
      name: 'live', program: 'live',
      inputs: { cells: 'cells', tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'cells' },
    },
    {
      name: 'show', program: 'show',
      inputs: { cells: 'cells' },
      outputs: { color: 'outputTex' },
    },
  ],
})
