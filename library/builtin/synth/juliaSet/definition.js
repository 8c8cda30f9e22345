import { Effect } from '../../../runtime/effect.js'
import { colorCycle, escapeLook } from '../../common/controls.js'

export default new Effect({
  name: 'Julia Set',
  namespace: 'synth',
  func: 'juliaSet',
  description: 'A Julia set that curls and uncurls over the loop',
  tags: ['fractal'],
  keywords: ['complex plane', 'escape time'],

  globals: {
    real: {
      type: 'float', default: -0.79, min: -2, max: 1, step: 0.0001, uniform: 'real',
      ui: {
        label: 'Real', control: 'pad', pair: 'imaginary', category: 'constant',
        hint: 'The real part of c',
      },
    },
    imaginary: {
      type: 'float', default: 0.175, min: -1.2, max: 1.2, step: 0.0001, uniform: 'imaginary',
      ui: {
        label: 'Imaginary', control: 'slider', category: 'constant',
        hint: 'The imaginary part of c',
      },
    },
    ...escapeLook({ zoom: 0.3, viewX: 0 }),
    ...colorCycle({
      dark: [0.05, 0.02, 0.12],
      rising: [0.75, 0.15, 0.4],
      light: [1, 0.92, 0.72],
      falling: [0.1, 0.65, 0.7],
    }),
    innerColor: {
      type: 'color', default: [0.01, 0.01, 0.04], uniform: 'innerColor',
      ui: {
        label: 'Inside', control: 'color', category: 'colours',
        hint: 'The colour of the set itself',
      },
    },
    orbit: {
      type: 'float', default: 0.015, min: 0, max: 0.3, step: 0.001, uniform: 'orbit',
      ui: {
        label: 'Orbit', control: 'slider', category: 'motion',
        hint: 'The radius of the circle that c travels',
      },
    },
    speed: {
      type: 'int', default: 1, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Laps of that circle in each loop',
        enabledBy: { param: 'orbit', gt: 0 },
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'juliaSet', program: 'juliaSet',
      outputs: { color: 'outputTex' },
    },
  ],
})
