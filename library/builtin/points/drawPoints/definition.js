import { Effect } from '../../../runtime/effect.js'
import { trailControls } from '../../common/controls.js'
import { trails } from '../../common/passes.js'

export default new Effect({
  name: 'Draw Points',
  namespace: 'points',
  func: 'drawPoints',
  description: 'Draws every particle as a speck of light, with trails',
  tags: ['agents'],
  keywords: ['render particles', 'dust'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(shape: disc, size: 0.9, lifetime: 300, startColor: #ffb35c, endColor: #3d6bff)
  .particleForces(gravity: 0, pull: 0.5, swirl: 0.25, drag: 0.25, jitter: 0.02, edges: open)
  .flowField(inertia: 0.9, pace: 0.5)
  .drawPoints(brightness: 0.6)
  .write(o0)`,

  globals: {
    brightness: {
      type: 'float', default: 1, min: 0.05, max: 5, step: 0.01, uniform: 'brightness', limits: [0, null],
      ui: {
        label: 'Brightness', control: 'slider', category: 'look',
        hint: 'The light of all the particles together, whatever their number',
      },
    },
    ...trailControls(0.7),
  },

  textures: trails.textures,

  passes: [
    trails.fade,
    {
      name: 'draw', program: 'draw',
      drawMode: 'points', count: 'input', blend: true,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', rgbaTex: 'global_rgba' },
      outputs: { color: 'light' },
    },
    trails.show,
  ],
})
