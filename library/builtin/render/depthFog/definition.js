import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Depth Fog',
  namespace: 'render',
  func: 'depthFog',
  description: 'Fades the far parts of a 3D picture into mist',
  tags: ['3d', 'geometry', 'color'],
  keywords: ['mist', 'haze', 'atmosphere'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(size: 1, cells: 2.5, thickness: 0.35, volumeSize: x96)
  .volumeSurface(color: #d9482b, distance: 1.5, zoom: 0.7)
  .depthFog(start: 0.45, density: 1.5)
  .write(o0)`,

  globals: {
    density: {
      type: 'float', default: 0.9, min: 0, max: 4, step: 0.01, uniform: 'density', limits: [0, null],
      ui: {
        label: 'Density', control: 'slider', category: 'fog',
        hint: 'How quickly the fog thickens with distance',
      },
    },
    start: {
      type: 'float', default: 2.6, min: 0, max: 7, step: 0.01, uniform: 'start',
      ui: {
        label: 'Start', control: 'slider', category: 'fog',
        hint: 'The distance from the camera at which it begins',
        enabledBy: { param: 'density', gt: 0 },
      },
    },
    color: {
      type: 'color', default: [0.62, 0.72, 0.84], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'fog',
        hint: 'The colour of the fog',
        enabledBy: { param: 'density', gt: 0 },
      },
    },
    coverGround: {
      type: 'boolean', default: true, uniform: 'coverGround',
      ui: {
        label: 'Cover ground', control: 'checkbox', category: 'fog',
        hint: 'Fogs the empty space behind the scene as well',
        enabledBy: { param: 'density', gt: 0 },
      },
    },
  },

  passes: [
    {
      name: 'depthFog', program: 'depthFog',
      inputs: { inputTex: 'inputTex', geometry: 'inputGeo' },
      outputs: { color: 'outputTex' },
    },
  ],
})
