import { Effect } from '../../../runtime/effect.js'
import { streaking } from '../../common/passes.js'

export default new Effect({
  name: 'Radial Blur',
  namespace: 'filter',
  func: 'radialBlur',
  description: 'Zoom blur, spin blur, or the spiral of both',
  tags: ['blur', 'lens'],
  keywords: ['zoom blur', 'spin blur', 'god rays', 'light rays'],

  globals: {
    zoom: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'blur',
        hint: 'How far the picture swells while the shutter is open; 1 doubles its size',
      },
    },
    spin: {
      type: 'float', default: 0, min: -90, max: 90, step: 0.5, uniform: 'spin',
      ui: {
        label: 'Spin', control: 'slider', category: 'blur',
        hint: 'How far it turns meanwhile, anticlockwise in degrees',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'blur',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'blur',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
  },

  handles: [{ kind: 'point', at: ['centerX', 'centerY'] }],

  textures: streaking.textures,
  passes: streaking.passes('radialBlur'),
})
