import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Depth of Field',
  namespace: 'render',
  func: 'depthOfField',
  description: 'Blurs what is nearer or farther than the focus in a 3D picture',
  tags: ['3d', 'geometry', 'blur', 'lens'],
  keywords: ['dof', 'focus', 'defocus', 'bokeh'],
  defaultProgram: `search synth3d, filter3d, render

meshShape(loops: 3, twists: 8, thickness: 0.25)
  .meshSurface(color: #ffd36b, tilt: 50, zoom: 1.4)
  .depthOfField(radius: 2.5)
  .write(o0)`,

  globals: {
    focus: {
      type: 'float', default: 2.8, min: 0.3, max: 7, step: 0.01, uniform: 'focus',
      ui: {
        label: 'Focus', control: 'slider', category: 'lens',
        hint: 'The distance from the camera that is sharp',
        enabledBy: { param: 'radius', gt: 0 },
      },
    },
    depth: {
      type: 'float', default: 0.9, min: 0.1, max: 4, step: 0.01, uniform: 'depth',
      ui: {
        label: 'Depth', control: 'slider', category: 'lens',
        hint: 'How far from the focus the blur reaches its full size',
        enabledBy: { param: 'radius', gt: 0 },
      },
    },
    radius: {
      type: 'float', default: 1.8, min: 0, max: 5, step: 0.01, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'lens',
        hint: 'The largest blur, in percent of the shorter side',
      },
    },
  },

  textures: {
    small: { width: '50%', height: '50%', mipmaps: true },
    blurs: { width: '50%', height: '50%', format: 'r32float' },
    spread: { width: '50%', height: '50%' },
    reaches: { width: '50%', height: '50%' },
  },

  passes: [
    {
      name: 'shrink', program: 'depthOfField', entryPoint: 'shrink',
      drawBuffers: 2,
      inputs: { inputTex: 'inputTex', geometry: 'inputGeo' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { light: 'small', blur: 'blurs' },
    },
    {
      name: 'gather', program: 'depthOfField', entryPoint: 'gather',
      drawBuffers: 2,
      inputs: { light: 'small', blurs: 'blurs' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { light: 'spread', blur: 'reaches' },
    },
    {
      name: 'merge', program: 'depthOfField', entryPoint: 'merge',
      inputs: { inputTex: 'inputTex', geometry: 'inputGeo', light: 'spread', blurs: 'reaches' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
