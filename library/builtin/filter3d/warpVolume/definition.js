import { Effect } from '../../../runtime/effect.js'
import { inheritedVolumeSize, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Warp Volume',
  namespace: 'filter3d',
  func: 'warpVolume',
  description: 'Twists a volume and bends it with evolving noise',
  tags: ['3d', 'distort', 'noise'],
  keywords: ['twist', 'bend', 'deform'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(shape: box, size: 0.85, thickness: 0.2, speed: 0)
  .warpVolume(twist: 160)
  .volumeSurface(color: #b58cff)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    twist: {
      type: 'float', default: 90, min: -360, max: 360, step: 1, uniform: 'twist',
      ui: {
        label: 'Twist', control: 'slider', category: 'warp',
        hint: 'Degrees that the top turns against the bottom',
      },
    },
    amount: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'warp',
        hint: 'How far the noise moves things',
      },
    },
    scale: {
      type: 'float', default: 1, min: 0.2, max: 4, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'warp',
        hint: 'Bends along half an edge of the cube',
        enabledBy: { param: 'amount', gt: 0 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'warp',
        hint: 'Picks another pattern of the same kind',
        enabledBy: { param: 'amount', gt: 0 },
      },
    },
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the noise evolves and returns in a loop',
        enabledBy: { param: 'amount', gt: 0 },
      },
    },
    ...inheritedVolumeSize,
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'warpVolume', program: 'warpVolume',
      inputs: { volume: 'inputTex3d' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'voxels' },
    },
  ],
})
