import { Effect } from '../../../runtime/effect.js'
import { inheritedVolumeSize, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Carve Volume',
  namespace: 'filter3d',
  func: 'carveVolume',
  description: 'Cuts a volume to a shape, slices it or hollows it out',
  tags: ['3d', 'geometric'],
  keywords: ['slice', 'clip', 'cutaway', 'hollow'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(shape: sphere)
  .paintVolume(source: radius, bands: 1.1)
  .carveVolume(shape: wedge, size: 0.7, speed: 0)
  .volumeSurface(color: #ffffff, angle: -140)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    shape: {
      type: 'int', default: 3, uniform: 'shape', choices: { sphere: 0, box: 1, wedge: 2, slices: 3 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'cut',
        hint: 'The shape of the cutter',
      },
    },
    size: {
      type: 'float', default: 0.5, min: 0.05, max: 1, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'cut',
        hint: 'How much the cutter keeps',
      },
    },
    slices: {
      type: 'int', default: 7, min: 2, max: 16, step: 1, uniform: 'slices', limits: [2, null],
      ui: {
        label: 'Slices', control: 'slider', category: 'cut',
        hint: 'Slices from the bottom of the cube to its top',
        enabledBy: { param: 'shape', eq: 3 },
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Invert', control: 'checkbox', category: 'cut',
        hint: 'Keeps what the cutter would remove',
      },
    },
    tilt: {
      type: 'float', default: 20, min: -90, max: 90, step: 1, uniform: 'tilt',
      ui: {
        label: 'Tilt', control: 'slider', category: 'cut',
        hint: 'Leans the cutter, in degrees',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
    rounding: {
      type: 'float', default: 0.2, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'cut',
        hint: 'Softens the cut edges',
      },
    },
    hollow: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'hollow',
      ui: {
        label: 'Hollow', control: 'slider', category: 'cut',
        hint: 'Empties the solid first, and leaves a wall that thins as this rises',
      },
    },
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times in a loop that the cutter turns, or the slices pass',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
    ...inheritedVolumeSize,
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'carveVolume', program: 'carveVolume',
      inputs: { volume: 'inputTex3d' },
      outputs: { color: 'voxels' },
    },
  ],
})
