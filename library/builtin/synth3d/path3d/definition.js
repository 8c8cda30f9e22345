import { Effect } from '../../../runtime/effect.js'
import { extrusion, extrusionControls } from '../../common/extrusion.js'
import { checkbox, givesScene, slider } from '../../common/objects.js'
import { path } from '../../common/paths.js'

export default new Effect(givesScene({
  name: 'Path 3D',
  namespace: 'synth3d',
  func: 'path3d',
  description: 'Starts a 3D scene with an extruded, bevelled Bézier path',
  tags: ['3d', 'mesh', 'geometric'],
  keywords: ['scene', 'extrude', 'bevel', 'logo', 'solid shape'],
  defaultProgram: `search synth3d, render

path3d()
  .renderScene(distance: 3.4)
  .write(o0)`,

  globals: {
    path,
    outline: checkbox('path')('Outline', false, 'Makes lines of the closed shapes too, and does not fill them', {
      uniform: 'extrudeOutline',
    }),
    width: slider('path')('Line width', 4, [0.1, 20], 'The width of the lines, in percent of the shorter side', {
      uniform: 'extrudeWidth', step: 0.1, limits: [0, 200],
    }),
    ...extrusionControls({
      sizeHint: 'At 1, the shorter side of the frame reaches from -1 to 1', bevel: 0.05, color: [0.94, 0.2, 0.32],
    }),
  },

  ...extrusion('path'),
}))
