import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Lift, Gamma, Gain',
  namespace: 'filter',
  func: 'liftGammaGain',
  description: 'Grades the shadows, midtones and highlights, each with its own tint',
  tags: ['color'],
  keywords: ['colour wheels', 'colour grade', 'grading', 'colour correction', 'colour balance'],

  globals: {
    lift: {
      type: 'float', default: 0, min: -0.5, max: 0.5, step: 0.005, uniform: 'lift',
      ui: {
        label: 'Lift', control: 'slider', category: 'grade',
        hint: 'Moves black and leaves white where it is',
      },
    },
    liftColor: {
      type: 'color', default: [0.5, 0.5, 0.5], uniform: 'liftColor',
      ui: {
        label: 'Shadows', control: 'wheel', category: 'grade',
        hint: 'Colours the shadows; any grey does nothing',
      },
    },
    gamma: {
      type: 'float', default: 1, min: 0.2, max: 5, step: 0.01, uniform: 'gamma', limits: [0.001, null],
      ui: {
        label: 'Gamma', control: 'slider', category: 'grade',
        hint: 'Above 1 lightens the midtones and below 1 darkens them',
      },
    },
    gammaColor: {
      type: 'color', default: [0.5, 0.5, 0.5], uniform: 'gammaColor',
      ui: {
        label: 'Midtones', control: 'wheel', category: 'grade',
        hint: 'Colours the midtones; any grey does nothing',
      },
    },
    gain: {
      type: 'float', default: 1, min: 0, max: 3, step: 0.01, uniform: 'gain', limits: [0, null],
      ui: {
        label: 'Gain', control: 'slider', category: 'grade',
        hint: 'Moves white and leaves black where it is',
      },
    },
    gainColor: {
      type: 'color', default: [0.5, 0.5, 0.5], uniform: 'gainColor',
      ui: {
        label: 'Highlights', control: 'wheel', category: 'grade',
        hint: 'Colours the highlights; any grey does nothing',
      },
    },
  },

  passes: [
    {
      name: 'liftGammaGain', program: 'liftGammaGain',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
