import { Effect } from '../../../runtime/effect.js'
import { inheritedVolumeSize, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Paint Volume',
  namespace: 'filter3d',
  func: 'paintVolume',
  description: 'Colours a volume by height, radius, density or noise',
  tags: ['3d', 'color', 'palette'],
  keywords: ['colourize', 'material'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(shape: blobs)
  .paintVolume()
  .volumeSurface(color: #ffffff, zoom: 1.15)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    source: {
      type: 'int', default: 3, uniform: 'source', choices: { height: 0, radius: 1, density: 2, noise: 3 },
      ui: {
        label: 'Source', control: 'dropdown', category: 'paint',
        hint: 'What picks the colour of a voxel',
      },
    },
    bands: {
      type: 'float', default: 1, min: 0.25, max: 8, step: 0.01, uniform: 'bands',
      ui: {
        label: 'Bands', control: 'slider', category: 'paint',
        hint: 'Times that the colours run from first to last',
      },
    },
    shift: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'shift',
      ui: {
        label: 'Shift', control: 'slider', category: 'paint',
        hint: 'Slides the colours along',
      },
    },
    scale: {
      type: 'float', default: 1, min: 0.2, max: 4, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'paint',
        hint: 'Patches along half an edge of the cube',
        enabledBy: { param: 'source', eq: 3 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'paint',
        hint: 'Picks another pattern of the same kind',
        enabledBy: { param: 'source', eq: 3 },
      },
    },
    startColor: {
      type: 'color', default: [0.1, 0.3, 0.95], uniform: 'startColor',
      ui: {
        label: 'Start', control: 'color', category: 'colours',
        hint: 'The first colour',
      },
    },
    middleColor: {
      type: 'color', default: [1, 0.3, 0.5], uniform: 'middleColor',
      ui: {
        label: 'Middle', control: 'color', category: 'colours',
        hint: 'The colour halfway',
      },
    },
    endColor: {
      type: 'color', default: [1, 0.85, 0.35], uniform: 'endColor',
      ui: {
        label: 'End', control: 'color', category: 'colours',
        hint: 'The last colour',
      },
    },
    speed: {
      type: 'int', default: 0, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the colours run there and back in a loop',
      },
    },
    ...inheritedVolumeSize,
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'paintVolume', program: 'paintVolume',
      inputs: { volume: 'inputTex3d' },
      outputs: { color: 'voxels' },
    },
  ],
})
