import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'

export default new Effect({
  name: 'Particle Forces',
  namespace: 'points',
  func: 'particleForces',
  description: 'Throws particles about with gravity, a magnet, a vortex and drag',
  tags: ['agents', 'sim'],
  keywords: ['gravity', 'physics', 'attract', 'vortex'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(shape: disc, size: 0.03, centerY: -0.9, lifetime: 150, launch: 2.5, spread: 0.12, colorBy: age, startColor: #ffb347, endColor: #e0245e)
  .particleForces()
  .drawPoints(brightness: 0.6)
  .write(o0)`,

  globals: {
    gravity: {
      type: 'float', default: 0.3, min: -1, max: 1, step: 0.01, uniform: 'gravity',
      ui: {
        label: 'Gravity', control: 'slider', category: 'forces',
        hint: 'Pulls downward, or upward if negative',
      },
    },
    wind: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'wind',
      ui: {
        label: 'Wind', control: 'slider', category: 'forces',
        hint: 'Pushes to the right, or to the left if negative',
      },
    },
    drag: {
      type: 'float', default: 0.1, min: 0, max: 1, step: 0.01, uniform: 'drag', limits: [0, 1],
      ui: {
        label: 'Drag', control: 'slider', category: 'forces',
        hint: 'How quickly the air slows a particle',
      },
    },
    jitter: {
      type: 'float', default: 0.1, min: 0, max: 1, step: 0.01, uniform: 'jitter',
      ui: {
        label: 'Jitter', control: 'slider', category: 'forces',
        hint: 'Random kicks in every frame',
      },
    },
    pull: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'pull',
      ui: {
        label: 'Pull', control: 'slider', category: 'magnet',
        hint: 'Draws particles to the centre, or drives them off if negative',
      },
    },
    swirl: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'swirl',
      ui: {
        label: 'Swirl', control: 'slider', category: 'magnet',
        hint: 'Drives them round the centre, anticlockwise if positive',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'magnet',
        hint: 'From the left edge at -1 to the right at 1',
        enabledBy: { or: [{ param: 'pull', neq: 0 }, { param: 'swirl', neq: 0 }] },
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'magnet',
        hint: 'From the bottom edge at -1 to the top at 1',
        enabledBy: { or: [{ param: 'pull', neq: 0 }, { param: 'swirl', neq: 0 }] },
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges', choices: { bounce: 0, repeat: 1, open: 2 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'edges',
        hint: 'Whether a particle rebounds, comes back on the far side, or flies away',
      },
    },
    bounce: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'bounce', limits: [0, 1],
      ui: {
        label: 'Bounce', control: 'slider', category: 'edges',
        hint: 'How much speed it keeps when it rebounds',
        enabledBy: { param: 'edges', eq: 0 },
      },
    },
  },

  handles: [{ kind: 'point', at: ['centerX', 'centerY'] }],

  passes: [
    {
      name: 'particleForces', program: 'particleForces',
      drawBuffers: 2,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel' },
      outputs: { xyz: 'global_xyz', vel: 'global_vel' },
    },
    passThrough,
  ],
})
