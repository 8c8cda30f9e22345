import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Emit Particles',
  namespace: 'points',
  func: 'emitParticles',
  description: 'Starts a stream of particles, from a shape or from the light of a picture',
  tags: ['agents', 'sim'],
  keywords: ['particles', 'emitter', 'particle system', 'spawn'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(shape: ring, lifetime: 90, launch: 0.25)
  .flowField(inertia: 0.95)
  .drawPoints(brightness: 0.6)
  .write(o0)`,
  outputTex: 'inputTex',

  globals: {
    stateSize: {
      type: 'int', default: 256, uniform: 'stateSize', choices: { x32: 32, x64: 64, x128: 128, x256: 256, x512: 512, x1024: 1024 },
      ui: {
        label: 'Count', control: 'dropdown', category: 'birth',
        hint: 'There are this many particles squared',
      },
    },
    shape: {
      type: 'int', default: 0, uniform: 'shape', choices: { everywhere: 0, disc: 1, ring: 2, line: 3, picture: 4 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'birth',
        hint: 'Where particles are born; picture favours the light parts of the input',
      },
    },
    size: {
      type: 'float', default: 0.6, min: 0.01, max: 2, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'birth',
        hint: 'The width of the shape, against the shorter side',
        enabledBy: { param: 'shape', in: [1, 2, 3] },
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'birth',
        hint: 'From the left edge at -1 to the right at 1',
        enabledBy: { param: 'shape', in: [1, 2, 3] },
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'birth',
        hint: 'From the bottom edge at -1 to the top at 1',
        enabledBy: { param: 'shape', in: [1, 2, 3] },
      },
    },
    lifetime: {
      type: 'int', default: 180, min: 0, max: 1200, step: 1, uniform: 'lifetime', limits: [0, null],
      ui: {
        label: 'Lifetime', control: 'slider', category: 'birth',
        hint: 'About how many frames a particle lives before it is born again; 0 is for ever',
      },
    },
    launch: {
      type: 'float', default: 0, min: 0, max: 3, step: 0.01, uniform: 'launch',
      ui: {
        label: 'Launch', control: 'slider', category: 'launch',
        hint: 'How fast a new particle moves, in percent of the shorter side a frame',
      },
    },
    angle: {
      type: 'float', default: 90, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'launch',
        hint: 'Which way it sets off, in degrees',
        enabledBy: { param: 'launch', gt: 0 },
      },
    },
    spread: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'spread',
      ui: {
        label: 'Spread', control: 'slider', category: 'launch',
        hint: 'From one direction at 0 to all of them at 1',
        enabledBy: { param: 'launch', gt: 0 },
      },
    },
    colorBy: {
      type: 'int', default: 0, uniform: 'colorBy', choices: { place: 0, chance: 1, age: 2, picture: 3, pace: 4 },
      ui: {
        label: 'Colour by', control: 'dropdown', category: 'colours',
        hint: 'What picks the colour of a particle',
      },
    },
    startColor: {
      type: 'color', default: [0.15, 0.5, 1], uniform: 'startColor',
      ui: {
        label: 'Start', control: 'color', category: 'colours',
        hint: 'One end of the range of colours',
        enabledBy: { param: 'colorBy', neq: 3 },
      },
    },
    endColor: {
      type: 'color', default: [1, 0.42, 0.2], uniform: 'endColor',
      ui: {
        label: 'End', control: 'color', category: 'colours',
        hint: 'The other end',
        enabledBy: { param: 'colorBy', neq: 3 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', resetOnChange: true, category: 'birth',
        hint: 'Picks another pattern of the same kind',
      },
    },
    resetState: {
      type: 'boolean', default: false, uniform: 'resetState',
      ui: {
        label: 'Reset', control: 'button', buttonLabel: 'Restart', category: 'birth',
        hint: 'Has every particle born again',
      },
    },
  },

  handles: [
    { kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5 },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle' },
  ],

  textures: {
    lives: { width: { param: 'stateSize' }, height: { param: 'stateSize' }, format: 'rgba32float' },
    global_xyz: { width: { param: 'stateSize' }, height: { param: 'stateSize' }, format: 'rgba32float' },
    global_vel: { width: { param: 'stateSize' }, height: { param: 'stateSize' }, format: 'rgba32float' },
    global_rgba: { width: { param: 'stateSize' }, height: { param: 'stateSize' }, format: 'rgba8unorm' },
  },

  passes: [
    {
      name: 'grow', program: 'emit', entryPoint: 'grow',
      inputs: { lives: 'lives', xyzTex: 'global_xyz' },
      outputs: { color: 'lives' },
    },
    {
      name: 'bear', program: 'emit', entryPoint: 'bear',
      drawBuffers: 3,
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', rgbaTex: 'global_rgba', lives: 'lives', inputTex: 'inputTex' },
      outputs: { xyz: 'global_xyz', vel: 'global_vel', rgba: 'global_rgba' },
    },
  ],
})
