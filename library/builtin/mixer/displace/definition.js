import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Displace',
  namespace: 'mixer',
  func: 'displace',
  description: 'Moves the pixels of the input as a second picture directs',
  tags: ['distort'],
  keywords: ['displacement map', 'refract', 'uv map', 'glass'],

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Map', category: 'map',
        hint: 'The picture that says where pixels move',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode', define: 'MODE',
      choices: { slope: 0, lightness: 1, redGreen: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'map',
        hint: 'Bends as glass of that thickness would, pushes along one direction, or takes X from red and Y from green',
      },
    },
    amount: {
      type: 'float', default: 5, min: -50, max: 50, step: 0.1, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'shift',
        hint: 'How far pixels move, in percent of the shorter side',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'shift',
        hint: 'Turns the direction of the movement anticlockwise, in degrees',
      },
    },
    dispersion: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'dispersion',
      ui: {
        label: 'Dispersion', control: 'slider', category: 'shift',
        hint: 'Moves blue further than red, as a prism does',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'shift',
        hint: 'What lies beyond the edges of the input',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  textures: {
    shifts: { width: 'screen', height: 'screen', format: 'rg32float' },
  },

  passes: [
    {
      name: 'measure', program: 'displace', entryPoint: 'measure',
      inputs: { tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'shifts' },
    },
    {
      name: 'displace', program: 'displace', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', shifts: 'shifts' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
