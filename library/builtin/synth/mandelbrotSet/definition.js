import { Effect } from '../../../runtime/effect.js'
import { colorCycle, escapeLook } from '../../common/controls.js'

export default new Effect({
  name: 'Mandelbrot Set',
  namespace: 'synth',
  func: 'mandelbrotSet',
  description: 'The Mandelbrot set, smoothly coloured and lit',
  tags: ['fractal'],
  keywords: ['fractal zoom', 'escape time'],

  globals: {
    ...escapeLook({ zoom: 0, viewX: -0.65 }),
    ...colorCycle({
      dark: [0.02, 0.03, 0.14],
      rising: [0.1, 0.45, 0.75],
      light: [1, 0.97, 0.88],
      falling: [0.95, 0.5, 0.1],
    }),
    innerColor: {
      type: 'color', default: [0.01, 0.01, 0.04], uniform: 'innerColor',
      ui: {
        label: 'Inside', control: 'color', category: 'colours',
        hint: 'The colour of the set itself',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Rounds of colour that flow past in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'mandelbrotSet', program: 'mandelbrotSet',
      outputs: { color: 'outputTex' },
    },
  ],
})
