import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Flat Colour',
  namespace: 'synth',
  func: 'flatColor',
  description: 'Fills the picture with one colour',
  tags: ['color', 'util'],
  keywords: ['solid', 'constant', 'fill', 'background'],

  globals: {
    color: {
      type: 'color', default: [0.18, 0.36, 0.85], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'fill',
        hint: 'The colour of every pixel',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'fill',
        hint: '0 is transparent and 1 is solid',
      },
    },
  },

  passes: [
    {
      name: 'flatColor', program: 'flatColor',
      outputs: { color: 'outputTex' },
    },
  ],
})
