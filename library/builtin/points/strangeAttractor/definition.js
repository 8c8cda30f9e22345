import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'
import { orbitSpeed } from '../../common/scene.js'

export default new Effect({
  name: 'Strange Attractor',
  namespace: 'points',
  func: 'strangeAttractor',
  description: 'Sends particles round a chaotic orbit in three dimensions',
  tags: ['agents', 'sim', '3d', 'fractal'],
  keywords: ['lorenz', 'chaos'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(lifetime: 400, colorBy: pace, startColor: #ffb347, endColor: #3d7bff)
  .strangeAttractor(system: halvorsen)
  .drawPoints(brightness: 0.7, trail: 0.5)
  .write(o0)`,

  globals: {
    system: {
      type: 'int', default: 0, define: 'SYSTEM', choices: { lorenz: 0, aizawa: 1, thomas: 2, halvorsen: 3 },
      ui: {
        label: 'System', control: 'dropdown', category: 'orbit',
        hint: 'Whose equations the particles follow',
      },
    },
    pace: {
      type: 'float', default: 1, min: 0.1, max: 4, step: 0.01, uniform: 'pace',
      ui: {
        label: 'Pace', control: 'slider', category: 'orbit',
        hint: 'How fast they go round',
      },
    },
    vary: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'vary',
      ui: {
        label: 'Vary', control: 'slider', category: 'orbit',
        hint: 'Moves the chief constant of the equations off its usual value',
      },
    },
    settle: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'settle', limits: [0, 1],
      ui: {
        label: 'Settle', control: 'slider', category: 'orbit',
        hint: 'How far along its way a new particle starts; at 0 it is seen falling in',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'camera',
        hint: 'Where the camera stands round the orbit, in degrees',
      },
    },
    tilt: {
      type: 'float', default: 15, min: -90, max: 90, step: 1, uniform: 'tilt',
      ui: {
        label: 'Tilt', control: 'slider', category: 'camera',
        hint: 'How far above the level it stands, in degrees',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 0.25, max: 4, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'camera',
        hint: 'Magnifies the view',
      },
    },
    ...orbitSpeed(0),
  },

  handles: [{ kind: 'orbit', angle: 'angle', tilt: 'tilt' }],

  textures: {
    view: { width: 1, height: 1, format: 'rgba32float' },
  },

  passes: [
    {
      name: 'advance', program: 'strangeAttractor', entryPoint: 'advance',
      drawBuffers: 2,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', lastView: 'view' },
      outputs: { xyz: 'global_xyz', vel: 'global_vel' },
    },
    {
      name: 'remember', program: 'strangeAttractor', entryPoint: 'remember',
      outputs: { color: 'view' },
    },
    passThrough,
  ],
})
