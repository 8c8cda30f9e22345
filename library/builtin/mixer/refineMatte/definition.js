import { Effect } from '../../../runtime/effect.js'
import { softening, softeningOf } from '../../common/passes.js'

const screen = { width: 'screen', height: 'screen' }
const pictures = { inputTex: 'inputTex', tex: 'tex' }

const step = (entryPoint, inputs, color) => ({
  name: entryPoint, program: 'refineMatte', entryPoint, inputs, outputs: { color },
})

export default new Effect({
  name: 'Refine Matte',
  namespace: 'mixer',
  func: 'refineMatte',
  description: 'Fits the edge of a cut-out to the footage, and clears the old background from it',
  tags: ['edges', 'video'],
  keywords: ['refine edge', 'matte choker', 'decontaminate', 'defringe', 'hair', 'roto', 'edge extend'],
  defaultProgram: `search synth, filter, mixer

image(file: "weft:green-screen.jpg", zoom: 2, moveY: -45).write(o1)

// A rough cut-out, with a green rim.
read(o1)
  .porterDuff(mode: destinationIn, tex: read(o1).chromaKey().dilateErode(radius: 0.8))
  .write(o2)

// The left half is as it was.
read(o2)
  .refineMatte(tex: read(o1), radius: 3)
  .blend(tex: read(o2).crop(left: 0, right: 50, bottom: 0, top: 0))
  .write(o0)

render(o0)`,

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasFootage',
      ui: {
        label: 'Footage', category: 'edge',
        hint: 'The picture from which the input was cut, with its background',
      },
    },
    radius: {
      type: 'float', default: 1.5, min: 0.1, max: 8, step: 0.05, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'edge',
        hint: 'How far from the old edge the true one may lie, in percent of the shorter side',
      },
    },
    fit: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'fit', limits: [0, 1],
      ui: {
        label: 'Fit to footage', control: 'slider', category: 'edge',
        hint: 'How far the opacity follows the colours of the footage',
      },
    },
    decontaminate: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'decontaminate', limits: [0, 1],
      ui: {
        label: 'Clean colours', control: 'slider', category: 'edge',
        hint: 'Takes the old background out of the colours of the edge',
      },
    },
    feather: {
      type: 'float', default: 0, min: 0, max: 3, step: 0.01, uniform: 'feather', limits: [0, 100],
      ui: {
        label: 'Feather', control: 'slider', category: 'matte',
        hint: 'Softens the edge, in percent of the shorter side',
      },
    },
    choke: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'choke', limits: [-1, 1],
      ui: {
        label: 'Choke', control: 'slider', category: 'matte',
        hint: 'Thins what is partly transparent, or thickens it if negative',
      },
    },
    contrast: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'contrast', limits: [0, 1],
      ui: {
        label: 'Contrast', control: 'slider', category: 'matte',
        hint: 'Hardens the edge. With Feather, it smooths a ragged outline',
      },
    },
    showMatte: {
      type: 'boolean', default: false, uniform: 'showMatte',
      ui: {
        label: 'Show matte', control: 'checkbox', category: 'matte',
        hint: 'Draws what is kept in white and what is removed in black',
      },
    },
  },

  textures: { ...softening.textures, sure: screen, front: screen, back: screen, fitted: screen },

  passes: [
    ...softeningOf('inputTex', 'soft', 'radius', 0.005),
    step('sureFront', { ...pictures, soft: 'soft' }, 'sure'),
    ...softeningOf('sure', 'front', 'radius', 0.008),
    step('sureBack', { ...pictures, soft: 'soft' }, 'sure'),
    ...softeningOf('sure', 'back', 'radius', 0.008),
    step('fitEdge', { ...pictures, soft: 'soft', front: 'front', back: 'back' }, 'fitted'),
    ...softeningOf('fitted', 'sure', 'feather', 0.005),
    step('finish', { fitted: 'fitted', soft: 'sure' }, 'outputTex'),
  ],
})
