import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Median',
  namespace: 'filter',
  func: 'medianBlur',
  description: 'Removes specks and fine texture, and keeps edges sharp',
  tags: ['blur'],
  keywords: ['denoise', 'despeckle', 'noise reduction'],

  globals: {
    radius: {
      type: 'float', default: 0.6, min: 0, max: 5, step: 0.01, uniform: 'radius',
      ui: {
        label: 'Radius', control: 'slider', category: 'median',
        hint: 'The size of what is removed, in percent of the shorter side',
      },
    },
  },

  textures: {
    fine: { width: 'screen', height: 'screen' },
    rough: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'close', program: 'medianBlur', entryPoint: 'close',
      inputs: { source: 'inputTex' },
      outputs: { color: 'fine' },
    },
    {
      name: 'wide', program: 'medianBlur', entryPoint: 'wide',
      inputs: { source: 'fine' },
      outputs: { color: 'rough' },
    },
    {
      name: 'medium', program: 'medianBlur', entryPoint: 'medium',
      inputs: { source: 'rough' },
      outputs: { color: 'outputTex' },
    },
  ],
})
