import { Effect } from '../../../runtime/effect.js'

const screen = { width: 'screen', height: 'screen' }

const step = (entryPoint, inputs, color) => ({
  name: entryPoint, program: 'denoise', entryPoint, inputs, outputs: { color },
})

export default new Effect({
  name: 'Denoise',
  namespace: 'filter',
  func: 'denoise',
  description: 'Smooths grain and blotches of colour away, and keeps the edges',
  tags: ['blur', 'video'],
  keywords: ['noise reduction', 'degrain', 'remove grain', 'non-local means', 'bilateral', 'smooth skin'],
  defaultProgram: `search synth, filter, mixer

image(file: "weft:green-screen.jpg").filmGrain(amount: 0.6).write(o1)

// The left half is as it was.
read(o1)
  .denoise(lightness: 10, color: 10)
  .blend(tex: read(o1).crop(left: 0, right: 50, bottom: 0, top: 0))
  .write(o0)

render(o0)`,

  globals: {
    lightness: {
      type: 'float', default: 4, min: 0, max: 20, step: 0.1, uniform: 'lightness', limits: [0, null],
      ui: {
        label: 'Grain', control: 'slider', category: 'noise',
        hint: 'The strength of the noise in the lightness, in percent of white',
      },
    },
    color: {
      type: 'float', default: 5, min: 0, max: 20, step: 0.1, uniform: 'color', limits: [0, null],
      ui: {
        label: 'Colour noise', control: 'slider', category: 'noise',
        hint: 'The strength of the noise in the colours, in percent of white',
      },
    },
    size: {
      type: 'float', default: 0.1, min: 0.05, max: 2, step: 0.01, uniform: 'size', limits: [0, 100],
      ui: {
        label: 'Size', control: 'slider', category: 'noise',
        hint: 'The width of a grain, in percent of the shorter side. It is at least a pixel',
      },
    },
    detail: {
      type: 'float', default: 0.1, min: 0, max: 1, step: 0.01, uniform: 'detail', limits: [0, 1],
      ui: {
        label: 'Keep detail', control: 'slider', category: 'result',
        hint: 'Puts back a share of the grain, so that skin does not look like wax',
      },
    },
    showNoise: {
      type: 'boolean', default: false, uniform: 'showNoise',
      ui: {
        label: 'Show noise', control: 'checkbox', category: 'result',
        hint: 'Draws what is removed. It should show no outlines',
      },
    },
  },

  textures: { fine: screen, coarse: screen },

  passes: [
    step('fine', { source: 'inputTex' }, 'fine'),
    step('coarse', { source: 'fine' }, 'coarse'),
    step('finish', { source: 'coarse', inputTex: 'inputTex' }, 'outputTex'),
  ],
})
