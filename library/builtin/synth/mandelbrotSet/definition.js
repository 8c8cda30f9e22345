import { Effect } from '../../../runtime/effect.js'
import { escapeLook } from '../../common/controls.js'

export default new Effect({
  name: 'Mandelbrot Set',
  namespace: 'synth',
  func: 'mandelbrotSet',
  description: 'The Mandelbrot set, smoothly coloured and lit',
  tags: ['fractal'],

  globals: {
    zoom: {
      type: 'float', default: 0, min: -1, max: 14, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'view',
        hint: 'How many times the view has doubled in size',
      },
    },
    viewX: {
      type: 'float', default: -0.65, min: -2, max: 2, step: 0.00001, uniform: 'viewX',
      ui: {
        label: 'Real', control: 'slider', category: 'view',
        hint: 'The real part of the point in the middle of the view',
      },
    },
    ...escapeLook,
    darkColor: {
      type: 'color', default: [0.02, 0.03, 0.14], uniform: 'darkColor',
      ui: {
        label: 'Dark', control: 'color', category: 'colors',
        hint: 'The colour at which the round starts and ends',
      },
    },
    risingColor: {
      type: 'color', default: [0.1, 0.45, 0.75], uniform: 'risingColor',
      ui: {
        label: 'Rising', control: 'color', category: 'colors',
        hint: 'The colour between dark and light',
      },
    },
    lightColor: {
      type: 'color', default: [1, 0.97, 0.88], uniform: 'lightColor',
      ui: {
        label: 'Light', control: 'color', category: 'colors',
        hint: 'The colour halfway round',
      },
    },
    fallingColor: {
      type: 'color', default: [0.95, 0.5, 0.1], uniform: 'fallingColor',
      ui: {
        label: 'Falling', control: 'color', category: 'colors',
        hint: 'The colour between light and dark',
      },
    },
    innerColor: {
      type: 'color', default: [0.01, 0.01, 0.04], uniform: 'innerColor',
      ui: {
        label: 'Inside', control: 'color', category: 'colors',
        hint: 'The colour of the set itself',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed',
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Rounds of colour that flow past in each loop',
      },
    },
  },

  passes: [
    {
      name: 'mandelbrotSet', program: 'mandelbrotSet',
      outputs: { color: 'outputTex' },
    },
  ],
})
