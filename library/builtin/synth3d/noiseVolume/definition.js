import { Effect } from '../../../runtime/effect.js'
import { volumeResolution, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Noise Volume',
  namespace: 'synth3d',
  func: 'noiseVolume',
  description: 'Evolving noise in three dimensions: clouds, rock and sponge',
  tags: ['3d', 'noise'],
  keywords: ['3d noise', 'clouds'],
  defaultProgram: `search synth3d, filter3d, render

noiseVolume()
  .volumeSurface(color: #e8825a)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', choices: { smooth: 0, billows: 1, veins: 2 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'noise',
        hint: 'Soft lumps, rounded heaps, or thin winding sheets',
      },
    },
    scale: {
      type: 'float', default: 1.3, min: 0.3, max: 5, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'noise',
        hint: 'Features along half an edge of the cube',
      },
    },
    octaves: {
      type: 'int', default: 3, min: 1, max: 5, step: 1, uniform: 'octaves',
      ui: {
        label: 'Octaves', control: 'slider', category: 'noise',
        hint: 'Layers of ever finer detail',
      },
    },
    roughness: {
      type: 'float', default: 0.45, min: 0.1, max: 0.9, step: 0.01, uniform: 'roughness',
      ui: {
        label: 'Roughness', control: 'slider', category: 'noise',
        hint: 'The strength of each layer against the one before',
        enabledBy: { param: 'octaves', gt: 1 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'noise',
        hint: 'Picks another pattern of the same kind',
      },
    },
    fill: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'fill',
      ui: {
        label: 'Fill', control: 'slider', category: 'volume',
        hint: 'How much of the space is solid',
      },
    },
    gather: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'gather',
      ui: {
        label: 'Gather', control: 'slider', category: 'volume',
        hint: 'From filling the cube at 0 to a ball at its centre at 1',
      },
    },
    ...volumeResolution(64),
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the noise evolves and returns in a loop',
      },
    },
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'noiseVolume', program: 'noiseVolume',
      outputs: { color: 'voxels' },
    },
  ],
})
