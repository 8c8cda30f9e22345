import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Radial Blur',
  namespace: 'filter',
  func: 'radialBlur',
  description: 'Zoom blur, spin blur, or the spiral of both',
  tags: ['blur', 'lens'],

  globals: {
    zoom: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'blur',
        hint: 'How far the picture swells while the shutter is open; 1 doubles its size',
      },
    },
    spin: {
      type: 'float', default: 0, min: -90, max: 90, step: 0.5, uniform: 'spin',
      ui: {
        label: 'Spin', control: 'slider', category: 'blur',
        hint: 'How far it turns meanwhile, anticlockwise in degrees',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'blur',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'blur',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
  },

  textures: {
    light: { width: 'screen', height: 'screen' },
    ghosts: { width: 'screen', height: 'screen' },
    rough: { width: 'screen', height: 'screen' },
    fine: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'toLight', program: 'radialBlur', entryPoint: 'toLight',
      inputs: { source: 'inputTex' },
      outputs: { color: 'light' },
    },
    {
      name: 'widest', program: 'radialBlur', entryPoint: 'widest',
      inputs: { source: 'light' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'ghosts' },
    },
    {
      name: 'wide', program: 'radialBlur', entryPoint: 'wide',
      inputs: { source: 'ghosts' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'rough' },
    },
    {
      name: 'close', program: 'radialBlur', entryPoint: 'close',
      inputs: { source: 'rough' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'fine' },
    },
    {
      name: 'closest', program: 'radialBlur', entryPoint: 'closest',
      inputs: { source: 'fine' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
