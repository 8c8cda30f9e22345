import { Effect } from '../../../runtime/effect.js'
import { ground, idleWave } from '../../common/controls.js'

export default new Effect({
  name: 'Audio Scope',
  namespace: 'synth',
  func: 'audioScope',
  description: 'The waveform of the audio input, as a line or a ring',
  tags: ['audio'],
  keywords: ['oscilloscope', 'waveform', 'sound', 'music', 'visualizer'],

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape',
      choices: { line: 0, ring: 1 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'trace',
        hint: 'Across the picture, or around its centre',
      },
    },
    gain: {
      type: 'float', default: 1, min: 0, max: 8, step: 0.01, uniform: 'gain',
      ui: {
        label: 'Gain', control: 'slider', category: 'trace',
        hint: 'Magnifies the sound',
      },
    },
    size: {
      type: 'float', default: 0.6, min: 0.1, max: 1, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'trace',
        hint: 'The height of the line at full volume, or the width of the ring; 1 spans the shorter side',
      },
    },
    thickness: {
      type: 'float', default: 0.7, min: 0.1, max: 2, step: 0.01, uniform: 'thickness', limits: [0, null],
      ui: {
        label: 'Thickness', control: 'slider', category: 'trace',
        hint: 'The width of the line, in percent of the shorter side',
      },
    },
    fill: {
      type: 'float', default: 0.45, min: 0, max: 1, step: 0.01, uniform: 'fill', limits: [0, 1],
      ui: {
        label: 'Fill', control: 'slider', category: 'trace',
        hint: 'Shades the space between the line and its resting place',
      },
    },
    startColor: {
      type: 'color', default: [0.2, 0.9, 1], uniform: 'startColor',
      ui: {
        label: 'Start', control: 'color', category: 'colours',
        hint: 'The colour at the left, or at the bottom of the ring',
      },
    },
    endColor: {
      type: 'color', default: [1, 0.35, 0.7], uniform: 'endColor',
      ui: {
        label: 'End', control: 'color', category: 'colours',
        hint: 'The colour at the right, or at the top of the ring',
      },
    },
    ...ground([0.02, 0.025, 0.07]),
    ...idleWave,
  },

  textures: {
    nodes: { width: 256, height: 1, format: 'rgba32f' },
  },

  passes: [
    {
      name: 'trace', program: 'trace',
      outputs: { color: 'nodes' },
    },
    {
      name: 'draw', program: 'draw',
      inputs: { nodes: 'nodes' },
      outputs: { color: 'outputTex' },
    },
  ],
})
