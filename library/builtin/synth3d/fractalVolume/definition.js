import { Effect } from '../../../runtime/effect.js'
import { volumeResolution, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Fractal Volume',
  namespace: 'synth3d',
  func: 'fractalVolume',
  description: 'A Mandelbulb, a quaternion Julia set or a Menger sponge',
  tags: ['3d', 'fractal'],
  keywords: ['mandelbulb', 'menger sponge'],
  defaultProgram: `search synth3d, filter3d, render

fractalVolume()
  .volumeSurface(color: #ffffff)
  .write(o0)`,
  outputTex3d: 'voxels',

  globals: {
    fractal: {
      type: 'int', default: 0, define: 'FRACTAL', choices: { bulb: 0, julia: 1, sponge: 2 },
      ui: {
        label: 'Fractal', control: 'dropdown', category: 'fractal',
        hint: 'Which rule is repeated',
      },
    },
    power: {
      type: 'float', default: 6, min: 2, max: 10, step: 0.01, uniform: 'power',
      ui: {
        label: 'Power', control: 'slider', category: 'fractal',
        hint: 'Sets how many lobes the bulb has',
        enabledBy: { param: 'fractal', eq: 0 },
      },
    },
    iterations: {
      type: 'int', default: 3, min: 1, max: 6, step: 1, uniform: 'iterations',
      ui: {
        label: 'Iterations', control: 'slider', category: 'fractal',
        hint: 'Repeats of the rule; detail finer than a voxel is lost',
      },
    },
    morph: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'morph',
      ui: {
        label: 'Morph', control: 'slider', category: 'fractal',
        hint: 'How far the rule strays as it animates',
      },
    },
    innerColor: {
      type: 'color', default: [0.85, 0.16, 0.3], uniform: 'innerColor',
      ui: {
        label: 'Inner', control: 'color', category: 'colours',
        hint: 'The colour of the hollows',
      },
    },
    outerColor: {
      type: 'color', default: [1, 0.85, 0.55], uniform: 'outerColor',
      ui: {
        label: 'Outer', control: 'color', category: 'colours',
        hint: 'The colour of the tips',
      },
    },
    ...volumeResolution(96),
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that it morphs and returns in a loop',
        enabledBy: { param: 'morph', gt: 0 },
      },
    },
  },

  textures: {
    voxels: volumeTexture,
  },

  passes: [
    {
      name: 'fractalVolume', program: 'fractalVolume',
      outputs: { color: 'voxels' },
    },
  ],
})
