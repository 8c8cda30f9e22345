import { Effect } from '../../../runtime/effect.js'
import { extrusion, extrusionControls } from '../../common/extrusion.js'
import { givesScene } from '../../common/objects.js'
import { type } from '../../common/type.js'

export default new Effect(givesScene({
  name: 'Text 3D',
  namespace: 'synth3d',
  func: 'text3d',
  description: 'Starts a 3D scene with extruded, bevelled text',
  tags: ['3d', 'mesh', 'text'],
  keywords: ['scene', 'extrude', 'bevel', 'title', 'logo', 'solid letters'],
  defaultProgram: `search synth3d, render

text3d()
  .renderScene(distance: 3)
  .write(o0)`,

  globals: {
    ...type,
    weight: { ...type.weight, default: 700 },
    justify: {
      ...type.justify, choices: { left: 'left', center: 'center', right: 'right' },
      ui: { ...type.justify.ui, hint: 'Aligns the lines with the origin' },
    },
    tracking: { ...type.tracking, default: 0.02 },
    ...extrusionControls({ sizeHint: 'The size of the font in the scene', bevel: 0.012, color: [1, 0.76, 0.3] }),
  },

  ...extrusion('text'),
}))
