import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Slit Scan',
  namespace: 'filter',
  func: 'slitScan',
  description: 'Spreads time across the picture, one line of it from each moment',
  tags: ['sim', 'distort', 'video'],
  keywords: ['time displacement', 'rolling shutter'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { stream: 0, sweep: 1 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'scan',
        hint: 'Draws what crosses a fixed slit out into a ribbon, or freezes the picture behind a moving one',
      },
    },
    direction: {
      type: 'int', default: 0, uniform: 'direction',
      choices: { right: 0, left: 1, up: 2, down: 3 },
      ui: {
        label: 'Direction', control: 'dropdown', category: 'scan',
        hint: 'Which way the ribbon or the slit moves',
      },
    },
    slit: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'slit',
      ui: {
        label: 'Slit', control: 'slider', category: 'scan',
        hint: 'How far along that way the slit stands; before it the picture is live',
        enabledBy: { param: 'mode', eq: 0 },
      },
    },
    speed: {
      type: 'int', default: 2, min: 1, max: 16, step: 1, uniform: 'speed', rateOf: 'time', limits: [1, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'scan',
        hint: 'Crossings of the picture in each loop',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Clear', category: 'scan',
        hint: 'Forgets what has been recorded',
      },
    },
    marker: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'marker', limits: [0, 1],
      ui: {
        label: 'Marker', control: 'slider', category: 'marker',
        hint: 'The opacity of a line that shows the slit',
      },
    },
    color: {
      type: 'color', default: [0.3, 0.95, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'marker',
        hint: 'The colour of that line',
        enabledBy: { param: 'marker', gt: 0 },
      },
    },
  },

  textures: {
    head: { width: 1, height: 1, format: 'rgba32f' },
    record: { width: 'screen', height: 'screen', persistent: true },
  },

  passes: [
    {
      name: 'advance', program: 'slitScan', entryPoint: 'advance',
      inputs: { head: 'head' },
      outputs: { color: 'head' },
    },
    {
      name: 'expose', program: 'slitScan', entryPoint: 'expose',
      inputs: { inputTex: 'inputTex', head: 'head', record: 'record' },
      outputs: { color: 'record' },
    },
    {
      name: 'show', program: 'slitScan', entryPoint: 'show',
      inputs: { inputTex: 'inputTex', head: 'head', record: 'record' },
      outputs: { color: 'outputTex' },
    },
  ],
})
