import { Effect } from '../../../runtime/effect.js'
import { streaking } from '../../common/passes.js'

export default new Effect({
  name: 'Directional Blur',
  namespace: 'filter',
  func: 'streakBlur',
  description: 'Smears a picture along a line, at the same cost for any length',
  tags: ['blur'],
  keywords: ['motion blur', 'smear', 'linear blur'],

  globals: {
    distance: {
      type: 'float', default: 8, min: 0, max: 50, step: 0.1, uniform: 'distance',
      ui: {
        label: 'Length', control: 'slider', category: 'blur',
        hint: 'The length of a streak, in percent of the shorter side',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'blur',
        hint: 'The direction of the streaks, anticlockwise in degrees',
      },
    },
  },

  handles: [{ kind: 'line', angle: 'angle', size: 'distance', scale: 0.01 }],

  textures: streaking.textures,
  passes: streaking.passes('streakBlur'),
})
