// What the effects that give depth to a flat outline share. wgsl/extrusion.wgsl gives the controls their meaning.
import { counter } from './copies.js'
import { attributes, slider, surfaceControls, surfaceSets } from './objects.js'

const measure = slider('solid')
const list = { length: '$object_vertexCount' }

export const extrusionControls = ({ sizeHint, bevel, color }) => ({
  // Text would take the uniform `size` as its own.
  size: measure('Size', 1, [0.05, 4], sizeHint, { uniform: 'solidSize', limits: [0, null] }),
  depth: measure('Depth', 0.25, [0, 2], 'From the front to the back, as a share of the size', { limits: [0, null] }),
  bevel: measure('Bevel', bevel, [0, 0.1], 'The width of the sloping edge, which lies outside the outline', {
    step: 0.001, limits: [0, null],
  }),
  rounding: measure('Rounding', 1, [0, 1], 'From a flat bevel at 0 to a round one at 1', {
    limits: [0, 1], requires: { param: 'bevel', gt: 0 },
  }),
  detail: counter('solid')('Detail', 10, [0, 40], 'Cuts in each unit of width and height, which let it bend smoothly', {
    uniform: 'extrudeSlices', limits: [0, 256],
  }),
  ...surfaceControls({ color, metal: 0, roughness: 0.3 }),
})

// The `objects` and the passes of an effect that extrudes that source.
export const extrusion = (adds) => ({
  objects: {
    adds,
    textures: { positions: list, normals: list },
    sets: { ...attributes('positions', 'normals'), ...surfaceSets },
  },
  passes: [
    {
      name: 'extrude', program: '../../common/extrusion',
      inputs: { object_outline: 'object_outline', object_profile: 'object_profile' },
      outputs: { position: 'positions', normal: 'normals' },
    },
  ],
})
