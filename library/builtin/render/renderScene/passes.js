// The stages of the renderer: bounds, lights, shadow maps, the G-buffer, translucent layers, and shading.
import { anyMap, depthClear, depthTest, drawMeshes, drawVolumes, findCamera } from '../../common/objects.js'

// The most shadow maps of one scene. A point light takes six, and any other light one.
const MOST_MAPS = 48

export const objects = {
  takes: true,
  totals: {
    lightCount: 'object_light',
    pointCount: 'object_light object_shadows object_allRound',
    beamCount: 'object_light object_shadows !object_allRound',
    translucentCount: 'object_translucent|object_cloud',
  },
  derived: {
    shadowedCount: '$pointCount + $beamCount',
    manyShadows: 'min($shadowedCount - 4, 1)',
    mapCount: `min(6 * $pointCount + $beamCount + max(1 - $lightCount, 0), ${MOST_MAPS}, $shadowDetail)`,
    // Four maps have the whole detail, and more share about as much memory as those four.
    mapSide: 'min($mapCount, 1) * $shadowDetail / max(sqrt($mapCount / 4), 1)',
    panoramaCount: '$hasPanorama',
    samplesPerSide: 'max(min($antialias, 8192 / max($WIDTH, $HEIGHT)), 1)',
  },
  layers: { shadows: '$mapCount' },
}

const atLeastOne = (formula) => ({ formula: `max(${formula}, 1)` })
const sized = (width, height, format) => ({ width: atLeastOne(width), height: atLeastOne(height), format })
const sampled = (format, used = '1') =>
  sized(`${used} * $WIDTH * $samplesPerSide`, `${used} * $HEIGHT * $samplesPerSide`, format)
const screen = (format) => ({ width: 'screen', height: 'screen', format })

export const textures = {
  ...findCamera.textures,
  extents: { width: 512, height: 1 },
  bounds: { width: 2, height: 1, format: 'rgba32float' },
  lights: sized('4', '$lightCount', 'rgba32float'),
  shadowViews: sized('4', '$mapCount', 'rgba32float'),
  shadows: { ...sized('$mapSide', '$mapSide', 'depth32float'), layers: MOST_MAPS },
  linearPanorama: { ...sized('512 * $hasPanorama', '256 * $hasPanorama'), mipmaps: true },
  blurred: sized('128 * $hasPanorama', '320 * $hasPanorama'),
  depth: sampled('depth32float'),
  base: sampled('rgba8unorm'),
  finish: sampled('rgba16float'),
  glow: sampled('rgba16float'),
  layers: sampled('rgba16float', 'min($translucentCount, 1)'),
  absorbed: sampled('r16float', 'min($translucentCount, 1)'),
  sunlit: screen('rgba8unorm'),
  openness: screen('rg32float'),
  geometry: screen('rgba16float'),
}

const unlessZero = (uniform) => ({ skipIf: [{ uniform, equals: 0 }] })
const stage = (program) => (entryPoint, color, fields) => ({
  name: entryPoint, program, entryPoint, outputs: { color }, ...fields,
})
// A draw of one vertex has no triangle, so such a pass only clears.
const clearOnly = { vertexEntryPoint: 'farCorner', count: 1 }

const boundsPass = stage('bounds')
const greater = { operation: 'max' }
const bounds = [
  boundsPass('empty', 'extents'),
  boundsPass('measure', 'extents', {
    each: 'object_positions|object_volume', blend: { color: greater, alpha: greater },
    inputs: { object_positions: 'object_positions', object_copies: 'object_copies' },
  }),
  boundsPass('join', 'bounds', { inputs: { extents: 'extents' } }),
]

const lightsPass = stage('lights')
const listLights = (name, each, firstRow) => lightsPass('sceneLight', 'lights', {
  name, each, uniforms: { firstRow }, inputs: { object_copies: 'object_copies' },
})
const lights = [
  lightsPass('keyLight', 'lights', { inputs: { camera: 'camera' } }),
  listLights('pointLight', objects.totals.pointCount, 0),
  listLights('beamLight', objects.totals.beamCount, 'pointCount'),
  listLights('fillLight', 'object_light !object_shadows', 'shadowedCount'),
  lightsPass('shadowView', 'shadowViews', { inputs: { lights: 'lights', bounds: 'bounds' } }),
]

const panoramaSampler = { panoramaSampler: 'linear repeat' }
const panorama = [
  stage('panorama')('linearise', 'linearPanorama', { inputs: { panorama: 'panorama' } }),
  stage('panorama')('blur', 'blurred', { inputs: { linearPanorama: 'linearPanorama' }, samplerTypes: panoramaSampler }),
].map((pass) => ({ ...pass, conditions: unlessZero('panoramaCount') }))

const solid = 'object_volume !object_cloud'
const cloud = 'object_volume object_cloud'
const casting = 'object_positions !object_shadowless'
const pierced = 'object_colorMap|object_translucent'

const shadow = {
  program: 'draw', views: 'shadowViews', uniforms: { viewRow: 'object_layer' },
  depth: depthTest('shadows'), conditions: unlessZero('mapCount'),
}
const shadows = [
  { name: 'clearShadows', program: 'draw', ...clearOnly, depth: depthClear('shadows') },
  drawMeshes({ ...shadow, name: 'shadow', vertexEntryPoint: 'bareCorner', each: `${casting} !${pierced}` }),
  drawMeshes({ ...shadow, name: 'mappedShadow', entryPoint: 'mappedShadow', each: `${casting} ${pierced}` }),
  drawVolumes({ ...shadow, name: 'volumeShadow', entryPoint: 'volumeShadow', each: `${solid} !object_shadowless` }),
  drawVolumes({ ...shadow, name: 'cloudShadow', entryPoint: 'cloudShadow', each: `${cloud} !object_shadowless` }),
]

const stored = { program: 'draw', outputs: { base: 'base', finish: 'finish', glow: 'glow' } }
const opaque = (entryPoint, each) => ({
  ...stored, name: entryPoint, entryPoint, each, views: 'camera', uniforms: { viewRow: 0 }, depth: depthTest('depth'),
})
const gBuffer = [
  { ...stored, ...clearOnly, name: 'clear', entryPoint: 'empty', depth: depthClear('depth'), clear: true },
  drawMeshes(opaque('plain', `object_positions !object_translucent|${anyMap}`)),
  drawMeshes(opaque('mapped', `object_positions object_translucent|${anyMap}`)),
  drawVolumes(opaque('volume', solid)),
]

const lit = (program, entryPoint, inputs) => ({
  name: entryPoint, program, entryPoint, uniforms: { viewRow: 0 },
  samplerTypes: { ...panoramaSampler, panorama: 'linear mipmap' },
  inputs: {
    views: 'camera', lights: 'lights', shadowViews: 'shadowViews', shadows: 'shadows', bounds: 'bounds', depth: 'depth',
    panorama: 'panorama', blurred: 'blurred', ...inputs,
  },
})
const layered = { outputs: { sum: 'layers', absorbed: 'absorbed' } }
const layer = (entryPoint, each) => ({ ...lit('layers', entryPoint), ...layered, each, views: 'camera', blend: true })
const layers = [
  { name: 'clearLayers', program: 'layers', entryPoint: 'noLayers', ...clearOnly, ...layered, clear: true },
  drawMeshes(layer('translucent', 'object_positions object_translucent')),
  drawVolumes(layer('cloud', cloud)),
]

const shading = [
  {
    ...lit('shade', 'visibility', { finish: 'finish' }), defines: { MANY_SHADOWS: 0 },
    outputs: { sunlit: 'sunlit', openness: 'openness' },
  },
  // The usual scene gets a shorter shader, which reads no shadow map.
  ...[0, 1].map((many) => ({
    ...lit('shade', 'shade', {
      ...stored.outputs, sunlit: 'sunlit', openness: 'openness', layers: 'layers', absorbed: 'absorbed',
    }),
    name: many ? 'shadeMany' : 'shade', defines: { MANY_SHADOWS: many },
    conditions: { runIf: [{ uniform: 'manyShadows', equals: many }] },
    outputs: { color: 'outputTex', geometry: 'geometry' },
  })),
]

export const passes = [
  ...findCamera.passes(), ...bounds, ...lights, ...panorama, ...shadows, ...gBuffer, ...layers, ...shading,
]
