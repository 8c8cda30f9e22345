import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Flow Field',
  namespace: 'points',
  func: 'flowField',
  description: 'Carries particles along swirling noise, or the contours of a picture',
  tags: ['agents', 'sim', 'noise'],
  keywords: ['wind', 'advect', 'vector field'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles()
  .flowField()
  .drawPoints()
  .write(o0)`,
  outputTex: 'inputTex',

  globals: {
    pace: {
      type: 'float', default: 0.25, min: 0, max: 1.5, step: 0.01, uniform: 'pace',
      ui: {
        label: 'Pace', control: 'slider', category: 'flow',
        hint: 'How fast the current runs, in percent of the shorter side a frame',
      },
    },
    scale: {
      type: 'float', default: 1.6, min: 0.3, max: 8, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'flow',
        hint: 'Eddies across the shorter side',
      },
    },
    octaves: {
      type: 'int', default: 2, min: 1, max: 4, step: 1, uniform: 'octaves',
      ui: {
        label: 'Octaves', control: 'slider', category: 'flow',
        hint: 'Layers of ever smaller eddies',
      },
    },
    gather: {
      type: 'float', default: 0.45, min: 0, max: 1, step: 0.01, uniform: 'gather',
      ui: {
        label: 'Gather', control: 'slider', category: 'flow',
        hint: 'From swirls that keep particles evenly spread at 0 to sinks that draw them into threads',
      },
    },
    inertia: {
      type: 'float', default: 0.5, min: 0, max: 0.99, step: 0.01, uniform: 'inertia', limits: [0, 1],
      ui: {
        label: 'Inertia', control: 'slider', category: 'flow',
        hint: 'How much of its own movement a particle keeps',
      },
    },
    contours: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'contours',
      ui: {
        label: 'Contours', control: 'slider', category: 'flow',
        hint: 'Steers along the outlines in the input instead',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'flow',
        hint: 'Picks another pattern of the same kind',
      },
    },
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the current evolves and returns in a loop',
      },
    },
  },

  passes: [
    {
      name: 'flowField', program: 'flowField',
      drawBuffers: 2,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', inputTex: 'inputTex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { xyz: 'global_xyz', vel: 'global_vel' },
    },
  ],
})
