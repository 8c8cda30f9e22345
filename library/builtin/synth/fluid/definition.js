import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Fluid',
  namespace: 'synth',
  func: 'fluid',
  description: 'Coloured ink stirred into swirling water',
  tags: ['sim'],
  keywords: ['liquid', 'smoke', 'ink', 'navier stokes'],

  globals: {
    pace: {
      type: 'float', default: 1, min: 0, max: 3, step: 0.01, uniform: 'pace',
      ui: {
        label: 'Pace', control: 'slider', category: 'water',
        hint: 'How fast time passes; 0 pauses',
      },
    },
    swirl: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'swirl',
      ui: {
        label: 'Swirl', control: 'slider', category: 'water',
        hint: 'Keeps small eddies spinning',
      },
    },
    drag: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'drag', limits: [0, 1],
      ui: {
        label: 'Drag', control: 'slider', category: 'water',
        hint: 'How soon the water comes to rest',
      },
    },
    lift: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'lift',
      ui: {
        label: 'Lift', control: 'slider', category: 'water',
        hint: 'Makes the ink rise like smoke, or sink',
      },
    },
    detail: {
      type: 'int', default: 64, min: 16, max: 180, step: 1, uniform: 'detail',
      ui: {
        label: 'Detail', control: 'slider', category: 'water',
        hint: 'Cells of water across the shorter side; the ink has four times as many',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'water',
        hint: 'Picks another pattern of the same kind',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'water',
        hint: 'Starts again with fresh water',
      },
    },
    jets: {
      type: 'int', default: 3, min: 0, max: 6, step: 1, uniform: 'jets',
      ui: {
        label: 'Jets', control: 'slider', category: 'jets',
        hint: 'Wandering nozzles that pour ink and push the water',
      },
    },
    force: {
      type: 'float', default: 1, min: 0, max: 3, step: 0.01, uniform: 'force',
      ui: {
        label: 'Force', control: 'slider', category: 'jets',
        hint: 'How hard the jets push',
        enabledBy: { param: 'jets', gt: 0 },
      },
    },
    size: {
      type: 'float', default: 4, min: 1, max: 15, step: 0.1, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'jets',
        hint: 'The radius of a jet, in percent of the shorter side',
        enabledBy: { param: 'jets', gt: 0 },
      },
    },
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Ink', category: 'jets',
        hint: 'A picture that keeps seeping into the water',
      },
    },
    clouds: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'clouds', limits: [0, 1],
      ui: {
        label: 'Clouds', control: 'slider', resetOnChange: true, category: 'colours',
        hint: 'How much ink is in the water at the start',
      },
    },
    fade: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'fade', limits: [0, 1],
      ui: {
        label: 'Fade', control: 'slider', category: 'colours',
        hint: 'How soon the ink clears',
      },
    },
    firstColor: {
      type: 'color', default: [1, 0.25, 0.4], uniform: 'firstColor',
      ui: {
        label: 'First', control: 'color', category: 'colours',
        hint: 'The ink of the first and fourth jets',
      },
    },
    secondColor: {
      type: 'color', default: [0.1, 0.7, 1], uniform: 'secondColor',
      ui: {
        label: 'Second', control: 'color', category: 'colours',
        hint: 'The ink of the second and fifth jets',
      },
    },
    thirdColor: {
      type: 'color', default: [1, 0.8, 0.3], uniform: 'thirdColor',
      ui: {
        label: 'Third', control: 'color', category: 'colours',
        hint: 'The ink of the third and sixth jets',
      },
    },
    ...ground([0.02, 0.02, 0.06]),
  },

  textures: {
    nozzles: { width: 6, height: 1, format: 'rgba32f' },
    water: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' } },
    pushed: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' } },
    pressure: { width: { param: 'detail', multiply: 2 }, height: { param: 'detail' }, format: 'rg32float' },
    ink: { width: { param: 'detail', multiply: 8 }, height: { param: 'detail', multiply: 4 } },
  },

  passes: [
    {
      name: 'aim', program: 'flow', entryPoint: 'aim',
      outputs: { color: 'nozzles' },
    },
    {
      name: 'pour', program: 'flow', entryPoint: 'pour',
      inputs: { water: 'water', ink: 'ink', nozzles: 'nozzles', tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'ink' },
    },
    {
      name: 'push', program: 'flow', entryPoint: 'push',
      inputs: { water: 'water', ink: 'ink', nozzles: 'nozzles' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'pushed' },
    },
    {
      name: 'measure', program: 'flow', entryPoint: 'measure',
      inputs: { water: 'water', pushed: 'pushed', pressure: 'pressure' },
      outputs: { color: 'pressure' },
    },
    {
      name: 'relax', program: 'flow', entryPoint: 'relax', repeat: 14,
      inputs: { pressure: 'pressure' },
      outputs: { color: 'pressure' },
    },
    {
      name: 'settle', program: 'flow', entryPoint: 'settle',
      inputs: { pushed: 'pushed', pressure: 'pressure' },
      outputs: { color: 'water' },
    },
    {
      name: 'show', program: 'show',
      inputs: { ink: 'ink' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
