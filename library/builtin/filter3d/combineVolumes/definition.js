import { Effect } from '../../../runtime/effect.js'
import { inheritedVolumeSize, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Combine Volumes',
  namespace: 'filter3d',
  func: 'combineVolumes',
  description: 'Joins, intersects, subtracts or morphs two volumes',
  tags: ['3d', 'blend'],
  keywords: ['boolean', 'csg', 'union', 'subtract'],
  defaultProgram: `search synth3d, filter3d, render

noiseVolume(gather: 0, scale: 2, octaves: 1, fill: 0.45)
  .paintVolume(source: radius)
  .write3d(vol0, geo0)

shapeVolume(shape: box, size: 0.95, speed: 0)
  .combineVolumes(other: vol0)
  .volumeSurface(color: #ffffff, zoom: 0.9)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    other: {
      type: 'volume', default: 'none',
      ui: {
        label: 'Other', category: 'combine',
        hint: 'The second volume',
      },
    },
    mode: {
      type: 'int', default: 2, uniform: 'mode', choices: { join: 0, intersect: 1, subtract: 2, morph: 3 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'combine',
        hint: 'Keeps what is in either, in both, in the input alone, or a shape between them',
      },
    },
    rounding: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'combine',
        hint: 'Melts the two together where they meet',
        enabledBy: { param: 'mode', neq: 3 },
      },
    },
    amount: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'combine',
        hint: 'From the input at 0 to the other volume at 1',
        enabledBy: { param: 'mode', eq: 3 },
      },
    },
    ...inheritedVolumeSize,
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'combineVolumes', program: 'combineVolumes',
      inputs: { volume: 'inputTex3d', other: 'other' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'voxels' },
    },
  ],
})
