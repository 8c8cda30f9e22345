import { Effect } from '../../../runtime/effect.js'
import { attributes, checkbox, dropdown, givesScene, slider, swatch, vector } from '../../common/objects.js'

const kindIs = (...kinds) => ({ requires: { param: 'kind', in: kinds } })
const light = slider('light')
const place = slider('place')

export default new Effect(givesScene({
  name: 'Light 3D',
  namespace: 'filter3d',
  func: 'light3d',
  description: 'Adds a sun, a spot or a point light to a 3D scene',
  keywords: ['scene', 'lamp', 'shadow', 'spotlight', 'directional'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(color: #f2f2f2)
  .light3d(color: #ff9a5c, angle: -35)
  .light3d(color: #5c9dff, angle: 100, tilt: 35)
  .renderScene(ambient: 0.25)
  .write(o0)`,

  globals: {
    kind: dropdown('light')(
      'Kind', 0, { sun: 0, spot: 1, point: 2 }, 'A sun is far away, a spot has a cone, and a point shines all round',
    ),
    color: swatch('light')('Colour', [1, 0.97, 0.92], 'The colour of the light'),
    strength: light('Strength', 1.2, [0, 8], 'At 1, a white surface that faces it at its aim is white', {
      limits: [0, null],
    }),
    cone: light('Cone', 50, [5, 150], 'How wide the beam is, in degrees', { step: 1, limits: [1, 160], ...kindIs(1) }),
    feather: light('Feather', 0.4, [0, 1], 'How soft the edge of the beam is', { limits: [0, 1], ...kindIs(1) }),
    shadows: checkbox('light')('Shadows', true, 'Lets objects block it'),
    softness: light('Softness', 0.25, [0, 1], 'A larger light has softer shadows and broader highlights', {
      limits: [0, 2],
    }),
    angle: place('Angle', -25, [-180, 180], 'Where it stands round its aim, in degrees', { step: 1 }),
    tilt: place('Tilt', 50, [-90, 90], 'How far above the level it stands, in degrees', { step: 1 }),
    distance: place('Distance', 3, [0, 10], 'How far it is from its aim', { limits: [0, null], ...kindIs(1, 2) }),
    aim: vector('place')('Aim', [0, 0, 0], [-3, 3], 'The point that it stands round, and shines at', kindIs(1, 2)),
  },

  handles: [{ kind: 'orbit', angle: 'angle', tilt: 'tilt', size: 'distance', carries: true }],

  objects: {
    takes: true,
    adds: 'object',
    counts: {
      object_light: '1 + $kind', object_shadows: '$shadows', object_allRound: '$kind - 1', object_copyCount: '1',
    },
    sets: attributes('color', 'strength', 'cone', 'feather', 'softness', 'angle', 'tilt', 'distance', 'aim'),
  },
}))
