import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Exposure',
  namespace: 'filter',
  func: 'exposure',
  description: 'Brightens or darkens in stops, as a camera does, and sets contrast',
  tags: ['color'],
  keywords: ['brightness', 'contrast', 'brighten', 'darken', 'gain'],

  globals: {
    stops: {
      type: 'float', default: 0, min: -6, max: 6, step: 0.01, uniform: 'stops',
      ui: {
        label: 'Exposure', control: 'slider', category: 'exposure',
        hint: 'Each stop doubles the light',
      },
    },
    contrast: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'contrast',
      ui: {
        label: 'Contrast', control: 'slider', category: 'exposure',
        hint: 'Spreads the tones away from mid grey, or draws them towards it',
      },
    },
    flare: {
      type: 'float', default: 0, min: -0.1, max: 0.1, step: 0.001, uniform: 'flare',
      ui: {
        label: 'Flare', control: 'slider', category: 'exposure',
        hint: 'Light added everywhere; below 0 it clears haze',
      },
    },
    highlights: {
      type: 'int', default: 0, uniform: 'highlights',
      choices: { compress: 0, clip: 1, keep: 2 },
      ui: {
        label: 'Highlights', control: 'dropdown', category: 'exposure',
        hint: 'What would pass white is eased into it, cut off, or kept for later effects',
      },
    },
  },

  passes: [
    {
      name: 'exposure', program: 'exposure',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
