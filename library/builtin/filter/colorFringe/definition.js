import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Colour Fringe',
  namespace: 'filter',
  func: 'colorFringe',
  description: 'Chromatic aberration: parts the colours at edges, as a cheap lens does',
  tags: ['lens', 'color'],
  keywords: ['chromatic aberration', 'rgb split', 'rgb shift', 'prism'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { radial: 0, linear: 1, twist: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'fringe',
        hint: 'Outward from a centre, the same way everywhere, or around a centre',
      },
    },
    amount: {
      type: 'float', default: 1.5, min: -15, max: 15, step: 0.05, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'fringe',
        hint: 'How far red and blue part, in percent of the shorter side',
      },
    },
    spectrum: {
      type: 'boolean', default: true, uniform: 'spectrum',
      ui: {
        label: 'Spectrum', control: 'checkbox', category: 'fringe',
        hint: 'Spreads a smooth rainbow; off, it makes three sharp copies',
      },
    },
    focus: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'focus',
      ui: {
        label: 'Focus', control: 'slider', category: 'fringe',
        hint: 'Keeps the middle of the picture clear',
        enabledBy: { param: 'mode', neq: 1 },
      },
    },
    edges: {
      type: 'int', default: 1, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'fringe',
        hint: 'What lies beyond the edges of the input',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the direction of the fringe anticlockwise, in degrees',
        enabledBy: { param: 'mode', eq: 1 },
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'placement',
        hint: 'From the left edge at -1 to the right edge at 1',
        enabledBy: { param: 'mode', neq: 1 },
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'placement',
        hint: 'From the bottom edge at -1 to the top edge at 1',
        enabledBy: { param: 'mode', neq: 1 },
      },
    },
  },

  handles: [
    { kind: 'point', at: ['centerX', 'centerY'] },
    { kind: 'angle', angle: 'angle' },
  ],

  passes: [
    {
      name: 'colorFringe', program: 'colorFringe',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
