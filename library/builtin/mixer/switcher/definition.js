import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Switch',
  namespace: 'mixer',
  func: 'switcher',
  description: 'Picks one of up to four pictures, by a cut or a crossfade',
  tags: ['blend', 'util'],
  keywords: ['crossfade', 'select', 'cut', 'dissolve'],

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasFirst',
      ui: {
        label: 'Picture 1', category: 'pictures',
        hint: 'Shown at index 1; the input is picture 0',
      },
    },
    tex2: {
      type: 'surface', default: 'none', colorModeUniform: 'hasSecond',
      ui: {
        label: 'Picture 2', category: 'pictures',
        hint: 'Shown at index 2',
      },
    },
    tex3: {
      type: 'surface', default: 'none', colorModeUniform: 'hasThird',
      ui: {
        label: 'Picture 3', category: 'pictures',
        hint: 'Shown at index 3',
      },
    },
    index: {
      type: 'float', default: 0, min: 0, max: 3, step: 0.01, uniform: 'index',
      ui: {
        label: 'Index', control: 'slider', category: 'choice',
        hint: 'The picture that shows; past the last one wired, it starts again',
      },
    },
    crossfade: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'crossfade',
      ui: {
        label: 'Crossfade', control: 'slider', category: 'choice',
        hint: 'From a cut halfway between two indices to a fade all the way',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Rounds of all the pictures in each loop',
      },
    },
  },

  passes: [
    {
      name: 'switcher', program: 'switcher',
      inputs: { inputTex: 'inputTex', tex: 'tex', tex2: 'tex2', tex3: 'tex3' },
      outputs: { color: 'outputTex' },
    },
  ],
})
