import { Effect } from '../../../runtime/effect.js'
import { heightField } from '../../common/controls.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Normal Map',
  namespace: 'filter',
  func: 'heightNormals',
  description: 'Turns a height picture into a normal map',
  tags: ['edges', 'util'],
  keywords: ['bump map', 'height map'],

  globals: {
    ...heightField({ depth: 4, smoothing: 0.25 }),
    flipY: {
      type: 'boolean', default: false, uniform: 'flipY',
      ui: {
        label: 'Flip Y', control: 'checkbox', category: 'surface',
        hint: 'Makes green point down, as DirectX expects',
      },
    },
  },

  textures: {
    ...softening.textures,
  },

  passes: [
    ...softening.passes('heightNormals'),
    {
      name: 'heightNormals', program: 'heightNormals', entryPoint: 'main',
      inputs: { soft: 'soft' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
