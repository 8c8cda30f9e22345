import { Effect } from '../../../runtime/effect.js'
import {
  attributes, checkbox, givesScene, picturePort, slider, surfaceControls, surfaceSets,
} from '../../common/objects.js'

const map = picturePort('maps')
const translucent = (eq) => ({ requires: { param: 'translucent', eq } })

export default new Effect(givesScene({
  name: 'Material 3D',
  namespace: 'filter3d',
  func: 'material3d',
  description: 'Gives the objects of a 3D scene a physically based material, with any pictures as its maps',
  keywords: ['scene', 'pbr', 'texture', 'metal', 'roughness', 'normal map', 'glass', 'emission', 'shader'],
  defaultProgram: `search synth, synth3d, filter3d, render

primitive3d(shape: sphere)
  .material3d(colorMap: plasma(), roughness: 0.15)
  .renderScene()
  .write(o0)`,

  globals: {
    ...surfaceControls({ color: [1, 1, 1], metal: 0, roughness: 0.4 }),
    glow: slider('material')('Glow', 0, [0, 4], 'Makes it shine with its own colour, or with the glow map', {
      limits: [0, null],
    }),
    unlit: checkbox('material')('Unlit', false, 'Shows its colour as it is, whatever the lights'),
    faceted: checkbox('material')('Faceted', false, 'Shows each triangle as flat'),
    shadows: checkbox('material')('Casts shadows', true, 'Switch it off for the bulb round a light'),
    translucent: checkbox('transparency')('Translucent', false, 'Lets what is behind it show through'),
    transparency: slider('transparency')('Transparency', 0.6, [0, 1], 'How much shows through', {
      limits: [0, 1], ...translucent(true),
    }),
    cutoff: slider('transparency')('Cut-out', 0.5, [0, 1], 'It has holes where the colour map is less opaque', {
      limits: [0, 1], ...translucent(false),
    }),
    colorMap: map('Colour map', 'Multiplies the colour'),
    roughnessMap: map('Roughness map', 'Its green multiplies the roughness'),
    metalMap: map('Metal map', 'Its blue multiplies the metal'),
    normalMap: map('Normal map', 'Tilts the surface: red to the right, and green upward'),
    glowMap: map('Glow map', 'The colour with which it glows'),
    occlusionMap: map('Occlusion map', 'Its red is the share of the surroundings that reaches the surface'),
    bump: slider('maps')('Bump', 1, [-2, 2], 'The strength of the normal map'),
    tiling: {
      type: 'vec2', default: [1, 1], min: 0.25, max: 8, step: 0.01,
      ui: { label: 'Tiling', control: 'vector2', category: 'maps', hint: 'How often the maps repeat, across and up' },
    },
  },

  objects: {
    takes: true,
    changes: 'object_positions|object_volume',
    counts: { object_translucent: '$translucent', object_shadowless: '1 - $shadows' },
    sets: {
      ...surfaceSets,
      ...attributes('glow', 'unlit', 'faceted', 'transparency', 'cutoff', 'bump', 'tiling'),
      ...attributes('colorMap', 'roughnessMap', 'metalMap', 'normalMap', 'glowMap', 'occlusionMap'),
    },
  },
}))
