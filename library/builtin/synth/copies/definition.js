import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'
import {
  GRID, PATH, RING, brightPixels, copyInputs, copyLayout, copyVariation, falloffHandle, slider,
} from '../../common/copies.js'
import { copyItem, drawCopies, sunset } from '../../common/flatCopies.js'

const placed = { requires: { param: 'layout', in: [GRID, RING] } }
const onGrid = [{ uniform: 'layout', equals: GRID }]
const at = ['centerX', 'centerY']

export default new Effect({
  name: 'Copies',
  namespace: 'synth',
  func: 'copies',
  description: 'Copies of a shape, of letters or of a picture, on a grid, a ring, a path or bright pixels',
  tags: ['geometric', 'pattern'],
  keywords: [
    'repeater', 'cloner', 'duplicate', 'array', 'instances', 'scatter', 'shapes along a path', 'shapes along a curve',
    'radial', 'spiral', 'stipple', 'confetti',
  ],
  externalTexture: 'glyphTable',
  defaultProgram: `search synth

copies(
  count: 200, shape: box, size: 22, rounding: 0.3, outline: 0.2, sizeVariation: 0.8, turnVariation: 180
).write(o0)`,

  globals: {
    ...copyLayout({ layout: PATH, count: 24 }),
    ...copyItem({ shape: 0, size: 6 }),
    ...copyVariation({ colors: sunset }),
    centerX: { ...center.centerX, ...placed },
    centerY: { ...center.centerY, ...placed },
    angle: slider('placement')('Angle', 0, [-180, 180], 'Turns the grid or the ring anticlockwise, in degrees', {
      step: 1, ...placed,
    }),
  },

  handles: [
    {
      kind: 'rectangle', at, width: 'gridWidth', height: 'gridHeight', angle: 'angle',
      enabledBy: { param: 'layout', eq: GRID },
    },
    { kind: 'radius', at, size: 'radius', enabledBy: { param: 'layout', eq: RING } },
    { kind: 'angle', at, angle: 'angle', zero: 90, enabledBy: { param: 'layout', eq: RING } },
    falloffHandle,
  ],

  textures: brightPixels.textures,

  passes: [
    brightPixels.pass,
    drawCopies(copyInputs, {
      name: 'grid', countUniform: 'columns', instances: 'rows', clear: true, conditions: { runIf: onGrid },
    }),
    drawCopies(copyInputs, { name: 'copies', instances: 'count', clear: true, conditions: { skipIf: onGrid } }),
  ],
})
