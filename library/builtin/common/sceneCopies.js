// What the effects that copy a 3D scene share. wgsl/sceneCopies.wgsl gives the controls their meaning.
import { checkbox, dropdown, slider, vector } from './objects.js'

const measure = slider('copy')

// What each copy is like, before it is varied.
export const copyPose = ({ size, tint }) => ({
  size: measure('Size', size, [0, 1], 'Scales each copy', { uniform: 'copySize', step: 0.001, limits: [0, null] }),
  turn: vector('copy')('Turn', [0, 0, 0], [-180, 180], 'Turns every copy about x, y and then z, in degrees', {
    step: 1,
  }),
  turnAxis: dropdown('copy')('Turn axis', 1, { x: 0, y: 1, z: 2, any: 3 }, 'The axis of Turn variation'),
  tint: measure('Tint', tint, [0, 1], 'How far the colour of each copy replaces that of the object', {
    limits: [0, 1],
  }),
})

// How a flat layout stands in the scene. `more` goes to the controls that a layout on a surface does not have.
export const copyFrame = ({ upright, reliefHint, more }) => ({
  spread: slider('layout')('Spread', 2, [0, 10], 'The size of the whole layout in the scene', more),
  upright: checkbox('layout')('Upright', upright, 'Stands the layout up like a picture, or lays it flat', more),
  relief: slider('layout')('Relief', 0, [-1, 1], reliefHint),
})

// The `objects` of an effect that puts `places` copies of each mesh and volume, where `places` is a formula.
export const copiedObjects = (places) => ({
  changes: 'object_positions|object_volume',
  counts: { object_copyCount: `$object_copyCount * ${places}` },
  textures: { copies: { length: '4 * $object_copyCount' } },
  sets: { object_copies: 'copies' },
})

// Returns the pass that fills that list.
export const placeCopies = ({ inputs, ...pass }) => ({
  name: 'copies', program: '../../common/sceneCopies',
  inputs: { object_copies: 'object_copies', ...inputs }, outputs: { color: 'copies' },
  ...pass,
})
