import { Effect } from '../../../runtime/effect.js'
import { GRID, brightPixels, copyInputs, copyLayout, copyUniforms, copyVariation } from '../../common/copies.js'
import { sunset } from '../../common/flatCopies.js'
import { givesScene } from '../../common/objects.js'
import { copiedObjects, copyFrame, copyPose, placeCopies } from '../../common/sceneCopies.js'

const SURFACE = 5

const layout = copyLayout({ layout: GRID, count: 24, layouts: { surface: SURFACE }, deep: true })
const table = (height) => ({ width: 128, height, format: 'r32float' })
const lists = (...names) => Object.fromEntries(names.map((name) => [`object_${name}`, `object_${name}`]))
const patches = { each: 'surface: object_positions', inputs: lists('positions', 'restPositions', 'indices', 'copies') }

const surfacePasses = [
  { name: 'noAreas', entryPoint: 'empty', outputs: { color: 'areas' } },
  { name: 'measure', entryPoint: 'measure', ...patches, outputs: { color: 'areas' } },
  { name: 'sumCells', entryPoint: 'sumCells', inputs: { areas: 'areas' }, outputs: { color: 'cellSums' } },
  { name: 'sumRows', entryPoint: 'sumRows', inputs: { cellSums: 'cellSums' }, outputs: { color: 'rowSums' } },
  { name: 'noPlaces', entryPoint: 'empty', outputs: { color: 'surfacePlaces' } },
  {
    name: 'place', entryPoint: 'place', ...patches, outputs: { color: 'surfacePlaces' },
    inputs: {
      ...patches.inputs, ...lists('normals', 'colors', 'colorMap'),
      areas: 'areas', cellSums: 'cellSums', rowSums: 'rowSums',
    },
  },
].map((pass) => ({ ...pass, program: 'surface', conditions: { runIf: [{ uniform: 'onSurface', equals: 1 }] } }))

export default new Effect(givesScene({
  name: 'Copies 3D',
  namespace: 'filter3d',
  func: 'copies3d',
  description: 'Copies a 3D scene on a grid, a ring, a path, bright pixels or the surface of a mesh',
  keywords: ['scene', 'cloner', 'instances', 'scatter', 'array', 'duplicate', 'repeater', 'copy to points'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(shape: box, detail: 4)
  .copies3d(columns: 12, rows: 12, gridWidth: 1, gridHeight: 1, size: 0.11, sizeBy: noise, sizeVariation: 0.8, tint: 1)
  .renderScene(tilt: 35, distance: 3.6)
  .write(o0)`,

  globals: {
    ...layout,
    columns: { ...layout.columns, default: 5 },
    rows: { ...layout.rows, default: 5 },
    surface: {
      type: 'scene3d', default: 'none',
      ui: {
        label: 'Surface', category: 'layout', hint: 'The meshes on which the copies stand',
        enabledBy: { param: 'layout', eq: SURFACE },
      },
    },
    ...copyFrame({
      upright: false, more: { requires: { param: 'layout', neq: SURFACE } },
      reliefHint: 'Lifts the copies off a surface, or by the brightness of the guide',
    }),
    ...copyPose({ size: 0.16, tint: 0 }),
    ...copyVariation({ colors: sunset, deep: true }),
  },

  objects: {
    takes: true,
    totals: { surfaceCount: 'surface: object_positions' },
    derived: {
      onSurface: `floor($layout / ${SURFACE})`,
      placeCount: 'min($layout, 1) * $count + (1 - min($layout, 1)) * $columns * $rows * $layers',
    },
    ...copiedObjects('$placeCount'),
  },

  textures: {
    ...brightPixels.textures,
    areas: table(128),
    cellSums: table(128),
    rowSums: table(1),
    surfacePlaces: {
      width: { formula: 'min(3 * $onSurface * $count + 1, 1024)' },
      height: { formula: 'ceil((3 * $onSurface * $count + 1) / 1024)' },
      format: 'rgba32float',
    },
  },

  passes: [
    brightPixels.pass,
    ...surfacePasses,
    placeCopies({
      entryPoint: 'onLayout', inputs: { ...copyInputs, surfacePlaces: 'surfacePlaces' }, uniforms: copyUniforms,
    }),
  ],
}))
