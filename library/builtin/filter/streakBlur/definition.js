import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Directional Blur',
  namespace: 'filter',
  func: 'streakBlur',
  description: 'Smears a picture along a line, at the same cost for any length',
  tags: ['blur'],

  globals: {
    distance: {
      type: 'float', default: 8, min: 0, max: 50, step: 0.1, uniform: 'distance',
      ui: {
        label: 'Length', control: 'slider', category: 'blur',
        hint: 'The length of a streak, in percent of the shorter side',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'blur',
        hint: 'The direction of the streaks, anticlockwise in degrees',
      },
    },
  },

  textures: {
    light: { width: 'screen', height: 'screen' },
    ghosts: { width: 'screen', height: 'screen' },
    rough: { width: 'screen', height: 'screen' },
    fine: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'toLight', program: 'streakBlur', entryPoint: 'toLight',
      inputs: { source: 'inputTex' },
      outputs: { color: 'light' },
    },
    {
      name: 'widest', program: 'streakBlur', entryPoint: 'widest',
      inputs: { source: 'light' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'ghosts' },
    },
    {
      name: 'wide', program: 'streakBlur', entryPoint: 'wide',
      inputs: { source: 'ghosts' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'rough' },
    },
    {
      name: 'close', program: 'streakBlur', entryPoint: 'close',
      inputs: { source: 'rough' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'fine' },
    },
    {
      name: 'closest', program: 'streakBlur', entryPoint: 'closest',
      inputs: { source: 'fine' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
