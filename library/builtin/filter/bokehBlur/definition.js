import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Bokeh Blur',
  namespace: 'filter',
  func: 'bokehBlur',
  description: 'Throws a picture out of focus, so that highlights open into discs',
  tags: ['blur', 'lens'],
  keywords: ['defocus', 'lens blur', 'out of focus'],

  globals: {
    radius: {
      type: 'float', default: 3, min: 0, max: 20, step: 0.05, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'blur',
        hint: 'The radius of a disc, in percent of the shorter side',
      },
    },
    highlights: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'highlights',
      ui: {
        label: 'Highlights', control: 'slider', category: 'blur',
        hint: 'Treats what is near white as far brighter, so that it outshines its surroundings',
      },
    },
    roundness: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'roundness',
      ui: {
        label: 'Roundness', control: 'slider', category: 'aperture',
        hint: 'From the straight blades of the iris at 0 to a circle at 1',
      },
    },
    blades: {
      type: 'int', default: 6, min: 3, max: 12, step: 1, uniform: 'blades', limits: [3, null],
      ui: {
        label: 'Blades', control: 'slider', category: 'aperture',
        hint: 'The sides of the iris',
        enabledBy: { param: 'roundness', lt: 1 },
      },
    },
    angle: {
      type: 'float', default: 15, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'aperture',
        hint: 'Turns the iris anticlockwise, in degrees',
        enabledBy: { param: 'roundness', lt: 1 },
      },
    },
    rim: {
      type: 'float', default: 0.2, min: -1, max: 1, step: 0.01, uniform: 'rim', limits: [-1, 1],
      ui: {
        label: 'Rim', control: 'slider', category: 'aperture',
        hint: 'Above 0 gathers light at the edge of each disc, and below 0 at its middle',
      },
    },
    squeeze: {
      type: 'float', default: 1, min: 1, max: 2.5, step: 0.01, uniform: 'squeeze', limits: [1, 10],
      ui: {
        label: 'Squeeze', control: 'slider', category: 'aperture',
        hint: 'Narrows the discs into the ovals of an anamorphic lens',
      },
    },
  },

  handles: [
    { kind: 'radius', size: 'radius', scale: 0.01 },
    { kind: 'angle', angle: 'angle' },
  ],

  textures: {
    grid: { width: 'screen', height: 'screen' },
    spread: { width: 'screen', height: 'screen' },
    iris: { width: 35, height: 35, format: 'r32f' },
  },

  passes: [
    {
      name: 'shrink', program: 'bokehBlur', entryPoint: 'shrink',
      inputs: { source: 'inputTex' },
      outputs: { color: 'grid' },
    },
    {
      name: 'aperture', program: 'bokehBlur', entryPoint: 'aperture',
      outputs: { color: 'iris' },
    },
    {
      name: 'gather', program: 'bokehBlur', entryPoint: 'gather',
      inputs: { source: 'grid', iris: 'iris' },
      outputs: { color: 'spread' },
    },
    {
      name: 'enlarge', program: 'bokehBlur', entryPoint: 'enlarge',
      inputs: { source: 'spread' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
