import { Effect } from '../../../runtime/effect.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Kuwahara',
  namespace: 'filter',
  func: 'kuwahara',
  description: 'Repaints a picture in flat strokes that follow its forms',
  tags: ['blur', 'edges'],
  keywords: ['oil paint', 'painterly', 'watercolour'],

  globals: {
    radius: {
      type: 'float', default: 1.8, min: 0, max: 6, step: 0.01, uniform: 'radius',
      ui: {
        label: 'Radius', control: 'slider', category: 'brush',
        hint: 'The size of the brush, in percent of the shorter side',
      },
    },
    sharpness: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'sharpness',
      ui: {
        label: 'Sharpness', control: 'slider', category: 'brush',
        hint: 'From strokes that melt together to strokes with hard borders',
      },
    },
    flow: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'flow',
      ui: {
        label: 'Flow', control: 'slider', category: 'brush',
        hint: 'Stretches the strokes along the edges in the picture',
      },
    },
  },

  textures: {
    ...softening.textures,
    grain: { width: '25%', height: '25%' },
  },

  passes: [
    ...softening.passes('kuwahara'),
    {
      name: 'measureGrain', program: 'kuwahara', entryPoint: 'measureGrain',
      inputs: { soft: 'soft' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'grain' },
    },
    {
      name: 'kuwahara', program: 'kuwahara', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', soft: 'soft', grain: 'grain' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
