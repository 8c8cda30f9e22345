import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Gaussian Blur',
  namespace: 'filter',
  func: 'gaussianBlur',
  description: 'A smooth blur that costs the same at any radius',
  tags: ['blur'],
  keywords: ['blur', 'soften', 'smooth', 'feather'],

  globals: {
    radius: {
      type: 'float', default: 1.5, min: 0, max: 25, step: 0.05, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'blur',
        hint: 'The standard deviation, in percent of the shorter side',
      },
    },
    axes: {
      type: 'int', default: 0, uniform: 'axes',
      choices: { both: 0, horizontal: 1, vertical: 2 },
      ui: {
        label: 'Axes', control: 'dropdown', category: 'blur',
        hint: 'Blurs in every direction, or along one axis',
      },
    },
  },

  handles: [{ kind: 'radius', size: 'radius', scale: 0.01 }],

  textures: {
    light: { width: 'screen', height: 'screen' },
    narrow: { width: 'screen', height: 'screen' },
    soft: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'toLight', program: 'toLight',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'light' },
    },
    {
      name: 'across', program: 'blur', entryPoint: 'across',
      inputs: { source: 'light' },
      outputs: { color: 'narrow' },
    },
    {
      name: 'upward', program: 'blur', entryPoint: 'upward',
      inputs: { source: 'narrow' },
      outputs: { color: 'soft' },
    },
    {
      name: 'widen', program: 'blur', entryPoint: 'widen',
      inputs: { source: 'soft' },
      outputs: { color: 'outputTex' },
    },
  ],
})
