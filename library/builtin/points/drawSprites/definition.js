import { Effect } from '../../../runtime/effect.js'
import { trailControls } from '../../common/controls.js'
import { trails } from '../../common/passes.js'

export default new Effect({
  name: 'Draw Sprites',
  namespace: 'points',
  func: 'drawSprites',
  description: 'Draws particles as glows, discs, rings, sparks or a picture',
  tags: ['agents'],
  keywords: ['render particles', 'sparks', 'billboards'],
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(stateSize: x64, colorBy: chance)
  .flowField()
  .drawSprites(shape: star, size: 6, count: 900)
  .write(o0)`,

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape', choices: { glow: 0, disc: 1, ring: 2, star: 3, picture: 4 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'sprite',
        hint: 'What each particle looks like',
      },
    },
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Picture', category: 'sprite',
        hint: 'The middle square of this is the sprite',
        enabledBy: { param: 'shape', eq: 4 },
      },
    },
    count: {
      type: 'int', default: 1500, min: 1, max: 65536, step: 1, uniform: 'count',
      ui: {
        label: 'Count', control: 'slider', category: 'sprite',
        hint: 'How many of the particles are drawn',
      },
    },
    size: {
      type: 'float', default: 2, min: 0.2, max: 15, step: 0.05, uniform: 'size', limits: [0, 30],
      ui: {
        label: 'Size', control: 'slider', category: 'sprite',
        hint: 'The radius of the largest, in percent of the shorter side',
      },
    },
    variety: {
      type: 'float', default: 0.8, min: 0, max: 1, step: 0.01, uniform: 'variety',
      ui: {
        label: 'Variety', control: 'slider', category: 'sprite',
        hint: 'How much smaller the others may be',
      },
    },
    stretch: {
      type: 'float', default: 0.2, min: 0, max: 1, step: 0.01, uniform: 'stretch', limits: [0, 4],
      ui: {
        label: 'Stretch', control: 'slider', category: 'sprite',
        hint: 'Draws a sprite out along its path, by its speed',
      },
    },
    opacity: {
      type: 'float', default: 0.9, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'look',
        hint: 'The strength of each sprite',
      },
    },
    shine: {
      type: 'float', default: 0.8, min: 0, max: 1, step: 0.01, uniform: 'shine', limits: [0, null],
      ui: {
        label: 'Shine', control: 'slider', category: 'look',
        hint: 'From paint that covers at 0 to light that adds up at 1',
      },
    },
    ...trailControls(0),
  },

  textures: trails.textures,

  passes: [
    trails.fade,
    {
      name: 'draw', program: 'draw',
      drawMode: 'billboards', countUniform: 'count', blend: ['one', 'one-minus-src-alpha'],
      inputs: { xyzTex: 'global_xyz', velTex: 'global_vel', rgbaTex: 'global_rgba', tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'light' },
    },
    trails.show,
  ],
})
