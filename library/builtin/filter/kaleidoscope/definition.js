import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Kaleidoscope',
  namespace: 'filter',
  func: 'kaleidoscope',
  description: 'Mirrors one wedge of a picture around a centre',
  tags: ['geometric', 'transform', 'pattern'],
  keywords: ['mandala', 'symmetry'],

  globals: {
    segments: {
      type: 'int', default: 6, min: 1, max: 32, step: 1, uniform: 'segments', limits: [1, null],
      ui: {
        label: 'Segments', control: 'slider', category: 'mirrors',
        hint: 'Mirrored pairs of wedges in the full circle',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'mirrors',
        hint: 'Turns the whole pattern anticlockwise, in degrees',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'mirrors',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'mirrors',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
    twist: {
      type: 'float', default: 0, min: -360, max: 360, step: 1, uniform: 'twist',
      ui: {
        label: 'Twist', control: 'slider', category: 'mirrors',
        hint: 'Bends the mirrors into a spiral, in degrees from the centre to the edge',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 0.2, max: 5, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'source',
        hint: 'Magnifies the input',
      },
    },
    sourceAngle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'sourceAngle',
      ui: {
        label: 'Wedge', control: 'slider', category: 'source',
        hint: 'Which wedge of the input is mirrored, in degrees',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'source',
        hint: 'What lies beyond the edges of the input',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Turns of the input behind the mirrors in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle', zero: 90 }],

  passes: [
    {
      name: 'kaleidoscope', program: 'kaleidoscope',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
