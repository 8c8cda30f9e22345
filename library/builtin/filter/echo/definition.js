import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Echo',
  namespace: 'filter',
  func: 'echo',
  description: 'Repeats earlier frames of its input, each fainter than the last',
  tags: ['util', 'video'],
  keywords: ['time', 'ghost', 'onion skin', 'strobe', 'multiple exposure'],
  defaultProgram: `search synth, filter

starField(speed: 4)
  .echo()
  .write(o0)`,

  globals: {
    echoes: {
      type: 'int', default: 4, min: 1, max: 8, limits: [0, 8], step: 1, uniform: 'historyCount',
      ui: {
        label: 'Echoes', control: 'slider', category: 'time',
        hint: 'How many earlier frames are shown',
      },
    },
    frames: {
      type: 'int', default: 4, min: 1, max: 30, limits: [0, 75], step: 1, uniform: 'historyStep',
      ui: {
        label: 'Frames', control: 'slider', category: 'time',
        hint: 'How many frames lie between one echo and the next',
      },
    },
    decay: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'decay',
      ui: {
        label: 'Decay', control: 'slider', category: 'time',
        hint: 'How strong each echo is, compared with the one before',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { lighten: 0, behind: 1, add: 2, average: 3 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'time',
        hint: 'Keeps the brightest, puts the echoes behind the input, adds them up or averages them',
      },
    },
  },

  passes: [
    {
      name: 'echo', program: 'echo',
      inputs: {
        inputTex: 'inputTex',
        past1: 'pastTex1', past2: 'pastTex2', past3: 'pastTex3', past4: 'pastTex4',
        past5: 'pastTex5', past6: 'pastTex6', past7: 'pastTex7', past8: 'pastTex8',
      },
      outputs: { color: 'outputTex' },
    },
  ],
})
