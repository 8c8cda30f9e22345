import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'

export default new Effect({
  name: 'Slime Mould',
  namespace: 'points',
  func: 'slimeMold',
  description: 'Physarum: particles follow one another\'s scent and weave a living network',
  tags: ['agents', 'sim'],
  keywords: ['physarum', 'veins', 'network'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(startColor: #19d3a2, endColor: #ffc94d)
  .slimeMold()
  .drawPoints(trail: 0.5)
  .write(o0)`,

  globals: {
    sight: {
      type: 'float', default: 4, min: 0.5, max: 12, step: 0.1, uniform: 'sight',
      ui: {
        label: 'Sight', control: 'slider', category: 'senses',
        hint: 'How far ahead a particle smells, in percent of the shorter side',
      },
    },
    fan: {
      type: 'float', default: 45, min: 5, max: 120, step: 1, uniform: 'fan',
      ui: {
        label: 'Fan', control: 'slider', category: 'senses',
        hint: 'The angle between its three feelers, in degrees',
      },
    },
    turn: {
      type: 'float', default: 25, min: 2, max: 120, step: 1, uniform: 'turn',
      ui: {
        label: 'Turn', control: 'slider', category: 'senses',
        hint: 'How far it turns in a frame, in degrees',
      },
    },
    pace: {
      type: 'float', default: 0.3, min: 0.05, max: 1.5, step: 0.01, uniform: 'pace',
      ui: {
        label: 'Pace', control: 'slider', category: 'senses',
        hint: 'How far it moves in a frame, in percent of the shorter side',
      },
    },
    decay: {
      type: 'float', default: 0.06, min: 0.01, max: 0.6, step: 0.01, uniform: 'decay', limits: [0, 1],
      ui: {
        label: 'Decay', control: 'slider', category: 'scent',
        hint: 'How much scent is laid in a frame, and the share that fades while Fading is on',
      },
    },
    appetite: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'appetite',
      ui: {
        label: 'Appetite', control: 'slider', category: 'scent',
        hint: 'Draws the network to the light parts of the input, or to the dark if negative',
      },
    },
    detail: {
      type: 'int', default: 320, min: 32, max: 1024, step: 1, uniform: 'detail',
      ui: {
        label: 'Detail', control: 'slider', category: 'scent',
        hint: 'Cells of scent along each side; more makes finer threads',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'scent',
        hint: 'Clears the scent',
      },
    },
    // It is off by default, because projects that were saved without it were drawn that way.
    fading: {
      type: 'boolean', default: false, initial: true, uniform: 'fading',
      ui: {
        label: 'Fading', control: 'checkbox', category: 'scent',
        hint: 'Lets the scent spread and fade, so that the network keeps changing',
      },
    },
  },

  textures: {
    scent: { width: { param: 'detail' }, height: { param: 'detail' }, format: 'r16float' },
  },

  passes: [
    {
      name: 'spread', program: 'slimeMold', entryPoint: 'spread',
      inputs: { scent: 'scent' },
      outputs: { color: 'scent' },
    },
    {
      name: 'mark', program: 'mark',
      drawMode: 'points', count: 'input', blend: true,
      inputs: { xyzTex: 'global_xyz' },
      outputs: { color: 'scent' },
    },
    {
      name: 'steer', program: 'slimeMold', entryPoint: 'steer',
      drawBuffers: 2,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', scent: 'scent', inputTex: 'inputTex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { xyz: 'global_xyz', vel: 'global_vel' },
    },
    passThrough,
  ],
})
