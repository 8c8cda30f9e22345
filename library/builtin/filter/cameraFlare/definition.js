import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Camera Flare',
  namespace: 'filter',
  func: 'cameraFlare',
  description: 'Adds the flare of a bright lamp in a lens: glow, rays, a ring and ghosts',
  tags: ['lens'],
  keywords: ['lens flare', 'sun', 'starburst', 'glint', 'ghosts', 'anamorphic'],
  defaultProgram: `search synth, filter

flatColor(color: #0a1220)
  .cameraFlare()
  .write(o0)`,

  globals: {
    centerX: {
      type: 'float', default: -0.45, min: -1.5, max: 1.5, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Light X', control: 'slider', category: 'light',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0.4, min: -1.5, max: 1.5, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Light Y', control: 'slider', category: 'light',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
    intensity: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'intensity', limits: [0, 1000],
      ui: {
        label: 'Intensity', control: 'slider', category: 'light',
        hint: 'The brightness of the whole flare',
      },
    },
    size: {
      type: 'float', default: 20, min: 2, max: 80, step: 0.1, uniform: 'size', limits: [0.01, null],
      ui: {
        label: 'Size', control: 'slider', category: 'light',
        hint: 'The radius of the glow, in percent of the shorter side',
      },
    },
    color: {
      type: 'color', default: [1, 0.82, 0.62], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'light',
        hint: 'The colour of the lamp',
      },
    },
    occlusion: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'occlusion', limits: [0, 1],
      ui: {
        label: 'Occlusion', control: 'slider', category: 'light',
        hint: 'Dims the flare as the input darkens at the light, when something passes in front',
      },
    },
    rays: {
      type: 'float', default: 1, min: 0, max: 3, step: 0.01, uniform: 'rays', limits: [0, 100],
      ui: {
        label: 'Rays', control: 'slider', category: 'parts',
        hint: 'The brightness of the star',
      },
    },
    streak: {
      type: 'float', default: 0.4, min: 0, max: 3, step: 0.01, uniform: 'streak', limits: [0, 100],
      ui: {
        label: 'Streak', control: 'slider', category: 'parts',
        hint: 'The brightness of the blue line of an anamorphic lens',
      },
    },
    ring: {
      type: 'float', default: 0.5, min: 0, max: 3, step: 0.01, uniform: 'ring', limits: [0, 100],
      ui: {
        label: 'Ring', control: 'slider', category: 'parts',
        hint: 'The brightness of the rainbow round the light',
      },
    },
    ghosts: {
      type: 'float', default: 1, min: 0, max: 3, step: 0.01, uniform: 'ghosts', limits: [0, 100],
      ui: {
        label: 'Ghosts', control: 'slider', category: 'parts',
        hint: 'The brightness of the reflections that cross the frame',
      },
    },
    blades: {
      type: 'int', default: 7, min: 3, max: 12, step: 1, uniform: 'blades', limits: [3, 32],
      ui: {
        label: 'Blades', control: 'slider', category: 'lens',
        hint: 'The sides of the iris, which shape the ghosts and the star',
      },
    },
    angle: {
      type: 'float', default: 12, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'lens',
        hint: 'Turns the iris anticlockwise, in degrees',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 100, step: 1, uniform: 'seed',
      ui: {
        label: 'Seed', control: 'slider', category: 'lens',
        hint: 'Another seed gives another lens',
      },
    },
  },

  handles: [{ kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.01 }],

  textures: { lamp: { width: 1, height: 1 } },

  passes: [
    {
      name: 'measure', program: 'cameraFlare', entryPoint: 'measure',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'lamp' },
    },
    {
      name: 'cameraFlare', program: 'cameraFlare', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', lamp: 'lamp' },
      outputs: { color: 'outputTex' },
    },
  ],
})
