import { Effect } from '../../../runtime/effect.js'
import { volumeResolution, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Shape Volume',
  namespace: 'synth3d',
  func: 'shapeVolume',
  description: 'A solid: sphere, box, ring, links, gyroid or merging blobs',
  tags: ['3d', 'geometric'],
  keywords: ['sdf', 'metaballs', 'primitive', 'sphere', 'gyroid'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume()
  .volumeSurface()
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    shape: {
      type: 'int', default: 5, uniform: 'shape', choices: { sphere: 0, box: 1, octahedron: 2, ring: 3, links: 4, gyroid: 5, blobs: 6 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'shape',
        hint: 'Which solid fills the volume',
      },
    },
    size: {
      type: 'float', default: 0.9, min: 0.2, max: 1, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'shape',
        hint: 'Its radius, against that of the cube',
      },
    },
    thickness: {
      type: 'float', default: 0.35, min: 0.05, max: 1, step: 0.01, uniform: 'thickness',
      ui: {
        label: 'Thickness', control: 'slider', category: 'shape',
        hint: 'How plump its tubes, walls, blobs or edges are',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
    cells: {
      type: 'float', default: 2, min: 1, max: 5, step: 0.01, uniform: 'cells',
      ui: {
        label: 'Cells', control: 'slider', category: 'shape',
        hint: 'Repeats of the gyroid across the ball',
        enabledBy: { param: 'shape', eq: 5 },
      },
    },
    ...volumeResolution(64),
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times in a loop that it tumbles, flows or swirls',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'shapeVolume', program: 'shapeVolume',
      outputs: { color: 'voxels' },
    },
  ],
})
