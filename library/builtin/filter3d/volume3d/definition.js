import { Effect } from '../../../runtime/effect.js'
import { attributes, dropdown, givesScene, slider, surfaceControls, surfaceSets } from '../../common/objects.js'

const { color, metal, roughness } = surfaceControls({ color: [0.95, 0.9, 0.82], metal: 0, roughness: 0.4 })
const styleIs = (eq) => ({ requires: { param: 'style', eq } })

export default new Effect(givesScene({
  name: 'Volume 3D',
  namespace: 'filter3d',
  func: 'volume3d',
  description: 'Starts a 3D scene with its input volume, as a solid or a cloud',
  keywords: ['scene', 'volume to scene', 'smoke', 'isosurface'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(shape: links)
  .volume3d(metal: 1, roughness: 0.25)
  .renderScene()
  .write(o0)`,

  globals: {
    style: dropdown('volume')('Style', 0, { solid: 0, cloud: 1 }, 'A cloud lets some light through'),
    level: slider('volume')('Threshold', 0.5, [0.05, 0.95], 'The density at which it begins'),
    density: slider('volume')('Thickness', 8, [0.5, 30], 'From a haze to a cloud that hides all behind it', {
      limits: [0, null], ...styleIs(1),
    }),
    color,
    metal: { ...metal, ...styleIs(0) },
    roughness: { ...roughness, ...styleIs(0) },
    glow: slider('material')('Glow', 0, [0, 4], 'Makes it shine with its own colour', { limits: [0, null] }),
  },

  objects: {
    adds: 'object',
    counts: { object_cloud: '$style', object_vertexCount: '8', object_copyCount: '1' },
    sets: { object_volume: 'inputTex3d', ...surfaceSets, ...attributes('level', 'density', 'glow') },
  },
}))
