import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Trails',
  namespace: 'filter',
  func: 'trails',
  description: 'Leaves fading echoes behind whatever moves',
  tags: ['sim', 'blur'],
  keywords: ['echo', 'feedback', 'ghosting', 'persistence'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { lighten: 0, behind: 1, smear: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'trail',
        hint: 'Keeps the brighter, puts the trail behind the input, or averages the two',
      },
    },
    duration: {
      type: 'float', default: 15, min: 0, max: 100, step: 0.5, uniform: 'duration', limits: [0, null],
      ui: {
        label: 'Duration', control: 'slider', category: 'trail',
        hint: 'How long a trail lasts, in percent of the loop',
      },
    },
    tint: {
      type: 'color', default: [1, 1, 1], uniform: 'tint',
      ui: {
        label: 'Tint', control: 'color', category: 'trail',
        hint: 'The colour that a trail turns as it ages',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Clear', category: 'trail',
        hint: 'Clears the trails',
      },
    },
    zoom: {
      type: 'float', default: 0.5, min: -2, max: 2, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'drift',
        hint: 'How many times a trail doubles in size over its life',
      },
    },
    turn: {
      type: 'float', default: 0, min: -360, max: 360, step: 1, uniform: 'turn',
      ui: {
        label: 'Turn', control: 'slider', category: 'drift',
        hint: 'How far a trail turns anticlockwise over its life, in degrees',
      },
    },
    driftX: {
      type: 'float', default: 0, min: -100, max: 100, step: 0.5, uniform: 'driftX',
      ui: {
        label: 'Drift X', control: 'pad', pair: 'driftY', category: 'drift',
        hint: 'How far a trail moves right over its life, in percent of the shorter side',
      },
    },
    driftY: {
      type: 'float', default: 0, min: -100, max: 100, step: 0.5, uniform: 'driftY',
      ui: {
        label: 'Drift Y', control: 'slider', category: 'drift',
        hint: 'How far a trail moves up over its life, in percent of the shorter side',
      },
    },
  },

  handles: [{ kind: 'point', at: ['driftX', 'driftY'], space: 'percent' }],

  textures: {
    history: { width: 'screen', height: 'screen', persistent: true },
  },

  passes: [
    {
      name: 'advance', program: 'advance',
      inputs: { inputTex: 'inputTex', history: 'history' },
      samplerTypes: { historySampler: 'linear' },
      outputs: { color: 'history' },
    },
    {
      name: 'show', program: 'show',
      inputs: { history: 'history' },
      outputs: { color: 'outputTex' },
    },
  ],
})
