import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Draw Points',
  namespace: 'points',
  func: 'drawPoints',
  description: 'Draws every particle as a speck of light, with trails',
  tags: ['agents'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(shape: disc, size: 0.9, lifetime: 300, startColor: #ffb35c, endColor: #3d6bff)
  .particleForces(gravity: 0, pull: 0.5, swirl: 0.25, drag: 0.25, jitter: 0.02, edges: open)
  .flowField(inertia: 0.9, pace: 0.5)
  .drawPoints(brightness: 0.6)
  .write(o0)`,

  globals: {
    brightness: {
      type: 'float', default: 1, min: 0.05, max: 5, step: 0.01, uniform: 'brightness',
      ui: {
        label: 'Brightness', control: 'slider', category: 'look',
        hint: 'The light of all the particles together, whatever their number',
      },
    },
    trail: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'trail',
      ui: {
        label: 'Trail', control: 'slider', category: 'look',
        hint: 'How long the light lingers behind a particle',
      },
    },
    backdrop: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'backdrop',
      ui: {
        label: 'Backdrop', control: 'slider', category: 'look',
        hint: 'The opacity of the input behind the particles',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'look',
        hint: 'Clears the trails',
      },
    },
  },

  textures: {
    light: { width: 'screen', height: 'screen', persistent: true },
  },

  passes: [
    {
      name: 'fade', program: 'show', entryPoint: 'fade',
      blend: ['zero', 'src-alpha'],
      outputs: { color: 'light' },
    },
    {
      name: 'draw', program: 'draw',
      drawMode: 'points', count: 'input', blend: true,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', rgbaTex: 'global_rgba' },
      outputs: { color: 'light' },
    },
    {
      name: 'show', program: 'show', entryPoint: 'show',
      inputs: { inputTex: 'inputTex', light: 'light' },
      outputs: { color: 'outputTex' },
    },
  ],
})
