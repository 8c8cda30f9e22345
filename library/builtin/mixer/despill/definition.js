import { Effect } from '../../../runtime/effect.js'
import { softening, softeningOf } from '../../common/passes.js'

export default new Effect({
  name: 'Despill',
  namespace: 'mixer',
  func: 'despill',
  description: 'Takes the light of a green or blue screen out of a picture, without keying it',
  tags: ['color', 'video'],
  keywords: ['spill suppressor', 'green screen', 'blue screen', 'fringe', 'green cast'],
  defaultProgram: `search synth, filter, mixer

image(file: "weft:green-screen.jpg").write(o1)

// The left half is as it was.
read(o1)
  .despill()
  .blend(tex: read(o1).crop(left: 0, right: 50, bottom: 0, top: 0))
  .write(o0)

render(o0)`,

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasBackground',
      ui: {
        label: 'Background', category: 'replacement',
        hint: 'The new background, whose colours take the place of the spill',
      },
    },
    keyColor: {
      type: 'color', default: [0.1, 0.7, 0.25], uniform: 'keyColor',
      ui: {
        label: 'Screen colour', control: 'color', category: 'spill',
        hint: 'Pick it from the screen. Only its hue matters',
      },
    },
    range: {
      type: 'float', default: 70, min: 15, max: 90, step: 1, uniform: 'range', limits: [5, 90],
      ui: {
        label: 'Hue range', control: 'slider', category: 'spill',
        hint: 'How far from the screen a hue may be and still count as spill, in degrees',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'spill',
        hint: 'How much of the spill is removed',
      },
    },
    showSpill: {
      type: 'boolean', default: false, uniform: 'showSpill',
      ui: {
        label: 'Show spill', control: 'checkbox', category: 'spill',
        hint: 'Draws the spill alone, in grey',
      },
    },
    restore: {
      type: 'float', default: 0.7, min: 0, max: 2, step: 0.01, uniform: 'restore', limits: [0, null],
      ui: {
        label: 'Restore light', control: 'slider', category: 'replacement',
        hint: 'How much light takes the place of the spill. 1 keeps the lightness',
        enabledBy: { not: 'showSpill' },
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Light colour', control: 'color', category: 'replacement',
        hint: 'The colour of that light',
        enabledBy: { not: 'showSpill' },
      },
    },
    softness: {
      type: 'float', default: 3, min: 0, max: 15, step: 0.1, uniform: 'softness', limits: [0, 100],
      ui: {
        label: 'Background softness', control: 'slider', category: 'replacement',
        hint: 'Blurs the background into light, in percent of the shorter side',
        enabledBy: { not: 'showSpill' },
      },
    },
  },

  textures: softening.textures,

  passes: [
    ...softeningOf('tex', 'soft', 'softness', 0.01),
    {
      name: 'despill', program: 'despill',
      inputs: { inputTex: 'inputTex', soft: 'soft' },
      outputs: { color: 'outputTex' },
    },
  ],
})
