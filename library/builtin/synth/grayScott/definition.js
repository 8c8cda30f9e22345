import { Effect } from '../../../runtime/effect.js'
import { sowing } from '../../common/controls.js'

export default new Effect({
  name: 'Reaction-Diffusion',
  namespace: 'synth',
  func: 'grayScott',
  description: 'Two chemicals that grow into coral, mazes and dividing cells',
  tags: ['sim', 'pattern'],
  keywords: ['turing pattern', 'coral'],

  globals: {
    preset: {
      type: 'int', default: 0, uniform: 'preset',
      choices: { coral: 0, maze: 1, cells: 2, worms: 3, holes: 4, waves: 5, custom: 6 },
      ui: {
        label: 'Pattern', control: 'dropdown', category: 'chemistry',
        hint: 'Ready-made rates, or your own',
      },
    },
    feed: {
      type: 'float', default: 0.04, min: 0.005, max: 0.09, step: 0.0001, uniform: 'feed', limits: [0, 0.2],
      ui: {
        label: 'Feed', control: 'slider', category: 'chemistry',
        hint: 'How fast the food is replaced',
        enabledBy: { param: 'preset', eq: 6 },
      },
    },
    kill: {
      type: 'float', default: 0.06, min: 0.04, max: 0.07, step: 0.0001, uniform: 'kill', limits: [0, 0.2],
      ui: {
        label: 'Kill', control: 'slider', category: 'chemistry',
        hint: 'How fast the grower dies',
        enabledBy: { param: 'preset', eq: 6 },
      },
    },
    variation: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'variation',
      ui: {
        label: 'Variation', control: 'slider', category: 'chemistry',
        hint: 'Drifting patches of good and poor ground, which keep it changing',
      },
    },
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Guide', category: 'chemistry',
        hint: 'The pattern grows where this picture is light, and dies where it is dark',
      },
    },
    detail: {
      type: 'int', default: 144, min: 32, max: 360, step: 1, uniform: 'detail',
      ui: {
        label: 'Detail', control: 'slider', category: 'dish',
        hint: 'Cells across the shorter side; more makes a finer pattern, and costs more',
      },
    },
    steps: {
      type: 'int', default: 6, min: 1, max: 16, step: 1, uniform: 'steps',
      ui: {
        label: 'Steps', control: 'slider', category: 'dish',
        hint: 'Steps of the simulation in each frame',
      },
    },
    ...sowing,
    relief: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'relief',
      ui: {
        label: 'Relief', control: 'slider', category: 'colours',
        hint: 'Lights the pattern as a glossy raised surface',
      },
    },
    lowColor: {
      type: 'color', default: [0.03, 0.07, 0.16], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the bare ground',
      },
    },
    highColor: {
      type: 'color', default: [1, 0.55, 0.42], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the growth',
      },
    },
  },

  textures: {
    rates: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' } },
    chemicals: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' }, format: 'rg32float' },
    surface: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' } },
  },

  passes: [
    {
      name: 'rates', program: 'rates',
      inputs: { tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'rates' },
    },
    {
      name: 'sow', program: 'sow',
      inputs: { chemicals: 'chemicals' },
      outputs: { color: 'chemicals' },
    },
    {
      name: 'react', program: 'react', repeat: 'steps',
      inputs: { chemicals: 'chemicals', rates: 'rates' },
      outputs: { color: 'chemicals' },
    },
    {
      name: 'slopes', program: 'slopes',
      inputs: { chemicals: 'chemicals' },
      outputs: { color: 'surface' },
    },
    {
      name: 'show', program: 'show',
      inputs: { surface: 'surface' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
