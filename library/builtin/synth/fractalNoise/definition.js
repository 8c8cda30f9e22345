import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Fractal Noise',
  namespace: 'synth',
  func: 'fractalNoise',
  description: 'Layers of evolving noise: clouds, smoke, marble',
  tags: ['noise', 'fractal'],
  keywords: ['noise', 'perlin', 'fbm', 'clouds'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', define: 'STYLE',
      choices: { clouds: 0, billows: 1, ridges: 2 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'pattern',
        hint: 'Soft clouds, puffs with dark creases, or bright veins',
      },
    },
    scale: {
      type: 'float', default: 2, min: 0.2, max: 20, step: 0.01, uniform: 'scale', limits: [0.001, null],
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Features across the shorter side of the picture',
      },
    },
    octaves: {
      type: 'int', default: 5, min: 1, max: 8, step: 1, uniform: 'octaves',
      ui: {
        label: 'Octaves', control: 'slider', category: 'pattern',
        hint: 'Layers of ever finer detail; each adds to the cost',
      },
    },
    roughness: {
      type: 'float', default: 0.45, min: 0, max: 1, step: 0.01, uniform: 'roughness',
      ui: {
        label: 'Roughness', control: 'slider', category: 'pattern',
        hint: 'The strength of each layer against the one before',
        enabledBy: { param: 'octaves', gt: 1 },
      },
    },
    warp: {
      type: 'float', default: 0.3, min: 0, max: 2, step: 0.01, uniform: 'warp',
      ui: {
        label: 'Warp', control: 'slider', category: 'pattern',
        hint: 'Drags the noise into folds, as in marble',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'pattern',
        hint: 'Picks another pattern of the same kind',
      },
    },
    contrast: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'contrast',
      ui: {
        label: 'Contrast', control: 'slider', category: 'colours',
        hint: 'How far the noise reaches towards the two colours',
      },
    },
    lowColor: {
      type: 'color', default: [0, 0, 0], uniform: 'lowColor',
      ui: {
        label: 'Low', control: 'color', category: 'colours',
        hint: 'The colour of the valleys',
      },
    },
    highColor: {
      type: 'color', default: [1, 1, 1], uniform: 'highColor',
      ui: {
        label: 'High', control: 'color', category: 'colours',
        hint: 'The colour of the peaks',
      },
    },
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Cycles of change in each loop; 0 holds still',
      },
    },
  },

  passes: [
    {
      name: 'fractalNoise', program: 'fractalNoise',
      outputs: { color: 'outputTex' },
    },
  ],
})
