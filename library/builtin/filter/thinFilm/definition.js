import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Thin Film',
  namespace: 'filter',
  func: 'thinFilm',
  description: 'The colours of a soap film whose thickness follows the lightness of a picture',
  tags: ['color'],
  keywords: ['iridescent', 'interference', 'oil', 'bubble', 'holographic'],

  globals: {
    thinnest: {
      type: 'float', default: 80, min: 0, max: 1500, step: 1, uniform: 'thinnest',
      ui: {
        label: 'Thinnest', control: 'slider', category: 'film',
        hint: 'The thickness where the input is black, in nanometres',
      },
    },
    thickest: {
      type: 'float', default: 700, min: 0, max: 1500, step: 1, uniform: 'thickest',
      ui: {
        label: 'Thickest', control: 'slider', category: 'film',
        hint: 'The thickness where the input is white, in nanometres',
      },
    },
    brightness: {
      type: 'float', default: 0.8, min: 0, max: 1, step: 0.01, uniform: 'brightness', limits: [0, null],
      ui: {
        label: 'Brightness', control: 'slider', category: 'film',
        hint: 'The strength of the white light that the film reflects',
      },
    },
  },

  passes: [
    {
      name: 'thinFilm', program: 'thinFilm',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
