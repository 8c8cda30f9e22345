import { Effect } from '../../../runtime/effect.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Normal Map',
  namespace: 'filter',
  func: 'heightNormals',
  description: 'Turns a height picture into a normal map',
  tags: ['edges', 'util'],

  globals: {
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4 },
      ui: {
        label: 'Height', control: 'dropdown', category: 'surface',
        hint: 'The channel that raises the surface',
      },
    },
    depth: {
      type: 'float', default: 4, min: -20, max: 20, step: 0.05, uniform: 'depth',
      ui: {
        label: 'Depth', control: 'slider', category: 'surface',
        hint: 'How far white stands above black, in percent of the shorter side',
      },
    },
    smoothing: {
      type: 'float', default: 0.25, min: 0, max: 5, step: 0.01, uniform: 'smoothing',
      ui: {
        label: 'Smoothing', control: 'slider', category: 'surface',
        hint: 'Rounds the surface off, in percent of the shorter side',
      },
    },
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
