import { Effect } from '../../../runtime/effect.js'
import { flow, flowLevel, flowStep, onLevel } from '../../common/flow.js'

const LOCK = 1

const step = (entryPoint, inputs, color) => ({
  name: entryPoint, program: 'follow', entryPoint, inputs, outputs: { color },
  ...onLevel, uniforms: { ...onLevel.uniforms, elapsed: '@deltaSeconds' },
})

export default new Effect({
  name: 'Stabilise',
  namespace: 'filter',
  func: 'stabilize',
  description: 'Takes the shake out of hand-held footage, or locks it still',
  tags: ['transform', 'video'],
  keywords: ['stabilizer', 'steady', 'camera shake', 'deshake', 'smooth camera', 'tripod'],
  defaultProgram: `search synth, filter

image(file: "weft:green-screen.jpg")
  .transform(edges: hold) //weft: @set(moveX: expr("8 * sin(loop * 88)"), angle: expr("6 * sin(loop * 44)"))
  .stabilize(mode: lock, zoom: 0.8, edges: transparent)
  .write(o0)`,

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Ignore', category: 'movement',
        hint: 'A picture that is opaque over whatever should not be followed',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: { smooth: 0, lock: 1 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'movement',
        hint: 'Keeps the slow moves of the camera, or holds the first view as a tripod would',
      },
    },
    smoothness: {
      type: 'float', default: 1, min: 0.05, max: 5, step: 0.05, uniform: 'smoothness', limits: [0.01, null],
      ui: {
        label: 'Smoothness', control: 'slider', category: 'movement',
        hint: 'Movement that is over in less than this many seconds is removed',
        enabledBy: { param: 'mode', eq: 0 },
      },
    },
    motion: {
      type: 'int', default: 1, uniform: 'motion',
      choices: { position: 0, rotation: 1, scale: 2 },
      ui: {
        label: 'Correct', control: 'dropdown', category: 'movement',
        hint: 'Corrects the position, also the rotation, or also the scale',
      },
    },
    zoom: {
      type: 'float', default: 1.1, min: 1, max: 2, step: 0.01, uniform: 'zoom', limits: [0.1, null],
      ui: {
        label: 'Zoom', control: 'slider', category: 'frame',
        hint: 'Enlarges the picture, to hide the edges that move into view',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'frame',
        hint: 'What lies beyond the edges of the input',
      },
    },
  },

  textures: {
    ...flow.textures,
    path: { width: 3, height: 1, format: 'rgba32f' },
    firstView: flowLevel(1), views: flowLevel(1), viewSlopes: flowLevel(1), drift: flowLevel(1),
  },

  passes: [
    ...flow.passes,
    step('follow', { flow: 'flow0', tex: 'tex', path: 'path' }, 'path'),
    // Errors add up from frame to frame, so a locked view is also compared with the first one.
    ...[
      step('keepFirstView', { frames: 'frames1', firstView: 'firstView', path: 'path' }, 'firstView'),
      step('pairViews', { frames: 'frames1', firstView: 'firstView', path: 'path' }, 'views'),
      flowStep('shrink', { frames: 'views' }, 'viewSlopes'),
      flowStep('search', { frames: 'viewSlopes', coarser: 'viewSlopes' }, 'drift', { inherited: 0 }),
      step('removeDrift', { flow: 'drift', tex: 'tex', path: 'path' }, 'path'),
    ].map((pass) => ({ ...pass, conditions: { runIf: [{ uniform: 'mode', equals: LOCK }] } })),
    {
      name: 'stabilize', program: 'stabilize',
      inputs: { inputTex: 'inputTex', path: 'path' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
