// What the effects that work on 3D scenes share. docs/authors/objects.md lists the attributes of an object.
import { dropdown, slider } from './copies.js'
import { orbit, orbitSpeed } from './scene.js'

const screen = { width: 'screen', height: 'screen' }
const named = (names) => Object.fromEntries(names.map((name) => [name, name]))

export const checkbox = (category) => (label, value, hint, more) => ({
  type: 'boolean', default: value, ...more, ui: { label, control: 'checkbox', category, hint },
})
export const swatch = (category) => (label, value, hint, more) => ({
  type: 'color', default: value, ...more, ui: { label, control: 'color', category, hint },
})
export const vector = (category) => (label, value, [min, max], hint, more) => ({
  type: 'vec3', default: value, min, max, step: 0.01, ...more, ui: { label, control: 'vector3', category, hint },
})
export const picturePort = (category) => (label, hint, more) => ({
  type: 'surface', default: 'none', ...more, ui: { label, category, hint },
})
export { dropdown, slider }

// Returns the entries of `objects.sets` that give each parameter to the attribute of the same name.
export const attributes = (...params) => Object.fromEntries(params.map((name) => [`object_${name}`, name]))

// The material that a source gives its objects. The source also needs `surfaceSets` among its `objects.sets`.
export const surfaceControls = ({ color, metal, roughness }) => ({
  color: swatch('material')('Colour', color, 'Multiplies any colour that it has already'),
  metal: slider('material')('Metal', metal, [0, 1], 'From paint at 0 to bare metal at 1', { limits: [0, 1] }),
  roughness: slider('material')('Roughness', roughness, [0, 1], 'From polished at 0 to matt at 1', { limits: [0, 1] }),
})
export const surfaceSets = attributes('color', 'metal', 'roughness')

// The controls of a camera, and their handle.
export const cameraControls = {
  ...orbit,
  distance: { ...orbit.distance, default: 4.2, max: 20, limits: [0.05, null] },
  ...orbitSpeed(0),
}
export const cameraHandle = { kind: 'orbit', angle: 'angle', tilt: 'tilt', size: 'distance' }

// Fills the texture `camera` with the view of the scene's last camera. For a scene with none, it takes the effect's
// `cameraControls`, or else `uniforms` in their place.
export const findCamera = {
  textures: { camera: { width: 4, height: 1, format: 'rgba32float' } },
  passes: (uniforms) => [
    { name: 'ownCamera', entryPoint: 'ownCamera', uniforms },
    {
      name: 'sceneCamera', entryPoint: 'sceneCamera', each: 'object_camera',
      inputs: named(['object_camera', 'object_copies']),
    },
  ].map((pass) => ({ program: '../../common/camera', outputs: { color: 'camera' }, ...pass })),
}

const maps = ['color', 'normal', 'roughness', 'metal', 'glow', 'occlusion'].map((name) => `object_${name}Map`)

// A term of a filter, which holds for an object that has any map.
export const anyMap = maps.join('|')

// Each of these completes a pass that draws objects with wgsl/surfaces.wgsl. `views` is its table of views.
export const drawMeshes = ({ views, inputs, samplerTypes, ...pass }) => ({
  vertexEntryPoint: 'meshCorner', countUniform: 'object_cornerCount', instances: 'object_copyCount',
  inputs: {
    views, ...inputs,
    ...named(['object_positions', 'object_normals', 'object_colors', 'object_indices', 'object_copies', ...maps]),
  },
  samplerTypes: { ...samplerTypes, ...Object.fromEntries(maps.map((name) => [name, 'linear mipmap'])) },
  samplers: { mapSampler: { filter: 'linear', addressMode: 'repeat' } },
  ...pass,
})
export const drawVolumes = ({ views, inputs, samplerTypes, ...pass }) => ({
  vertexEntryPoint: 'boxCorner', count: 36, instances: 'object_copyCount',
  inputs: { views, ...inputs, ...named(['object_volume', 'object_copies']) },
  samplerTypes: { ...samplerTypes, volumeSampler: 'linear' },
  ...pass,
})

// Depth is reversed, so the nearer of two points has the greater depth.
export const depthTest = (texture) => ({ texture, compare: 'greater' })
export const depthClear = (texture) => ({ texture, clear: 0, compare: 'always' })

const previewPass = {
  program: '../../common/scenePreview', uniforms: { viewRow: 0 },
  depth: depthTest('previewDepth'), outputs: { color: 'preview' },
}
const previewDraw = { ...previewPass, views: 'camera', blend: ['one', 'one-minus-src-alpha'] }
const { angle, tilt, distance, zoom } = cameraControls

const previewPasses = [
  ...findCamera.passes({
    angle: angle.default, tilt: tilt.default, distance: distance.default, zoom: zoom.default, speed: 0, time: 0,
  }),
  {
    ...previewPass, name: 'previewGround', entryPoint: 'ground', vertexEntryPoint: 'farCorner', count: 3,
    inputs: { views: 'camera' }, depth: depthClear('previewDepth'), clear: true,
  },
  drawVolumes({ ...previewDraw, name: 'previewVolume', entryPoint: 'volume', each: 'object_volume' }),
  drawMeshes({ ...previewDraw, name: 'previewMesh', entryPoint: 'mapped', each: 'object_positions' }),
  {
    name: 'previewOutline', program: '../../common/outline', inputs: { inputTex: 'preview' },
    samplerTypes: { linearSampler: 'linear' }, outputs: { color: 'outputTex' },
  },
]

// Completes the definition of an effect that hands on a 3D scene. Its picture is a preview of that scene.
export const givesScene = ({ objects, textures, passes = [], ...definition }) => ({
  tags: ['3d'],
  ...definition,
  objects: { gives: true, ...objects },
  textures: {
    ...textures, ...findCamera.textures, preview: screen, previewDepth: { ...screen, format: 'depth32float' },
  },
  passes: [...passes, ...previewPasses],
})

// The `objects` and the passes of a source whose mesh wgsl/primitives.wgsl makes. `detail` is a formula or a number.
export const patchMesh = ({ detail, entryPoint, sets, counts, ...pass }) => ({
  objects: {
    adds: 'object',
    counts: {
      object_vertexCount: `6 * (${detail} + 1) * (${detail} + 1)`,
      object_cornerCount: `36 * ${detail} * ${detail}`,
      object_copyCount: '1',
      ...counts,
    },
    textures: {
      positions: { length: '$object_vertexCount' },
      normals: { length: '$object_vertexCount' },
      indices: { length: '$object_cornerCount', format: 'r32float' },
    },
    sets: { ...attributes('positions', 'normals', 'indices'), ...sets },
  },
  passes: [
    {
      name: 'indices', program: '../../common/primitives', entryPoint: 'indices', uniforms: pass.uniforms,
      outputs: { color: 'indices' },
    },
    {
      name: 'vertices', program: '../../common/primitives', entryPoint, ...pass,
      outputs: { position: 'positions', normal: 'normals' },
    },
  ],
})
