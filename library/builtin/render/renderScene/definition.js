import { Effect } from '../../../runtime/effect.js'
import { cameraControls, cameraHandle, checkbox, dropdown, picturePort, slider } from '../../common/objects.js'
import { sceneGround } from '../../common/scene.js'
import { objects, passes, textures } from './passes.js'

const around = slider('surroundings')
const key = slider('keyLight')

export default new Effect({
  name: 'Render Scene',
  namespace: 'render',
  func: 'renderScene',
  description: 'Draws a 3D scene with its materials, lights, soft shadows and surroundings',
  tags: ['3d', 'mesh'],
  keywords: ['scene', 'render 3d', 'pbr', 'hdri', 'environment', 'image based lighting', 'shadows', 'studio'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(color: #ffc98a, metal: 1, roughness: 0.22)
  .renderScene(speed: 1)
  .write(o0)`,
  outputGeo: 'geometry',

  globals: {
    ...cameraControls,
    surroundings: dropdown('surroundings')(
      'Surroundings', 0, { studio: 0, daylight: 1, sunset: 2, neon: 3 }, 'The light all round, without a panorama',
    ),
    panorama: picturePort('surroundings')(
      'Panorama', 'An equirectangular picture that lights the scene; an HDR file is best',
      { colorModeUniform: 'hasPanorama' },
    ),
    ambient: around('Strength', 1, [0, 4], 'How bright the surroundings are', { limits: [0, null] }),
    ambientAngle: around('Turn', 0, [-180, 180], 'Turns the surroundings, in degrees', { step: 1 }),
    showAmbient: checkbox('surroundings')('Show', false, 'Shows the surroundings behind the scene'),
    ambientBlur: around('Blur', 0, [0, 1], 'Blurs them where they are shown', {
      limits: [0, 1], requires: { param: 'showAmbient', eq: true },
    }),
    occlusion: around('Occlusion', 1, [0, 2], 'How dark creases and contacts are', { limits: [0, null] }),
    keyStrength: key('Strength', 1, [0, 4], 'The strength of the sun that lights a scene with no lights', {
      limits: [0, null],
    }),
    keyAngle: key('Angle', -50, [-180, 180], 'Where it stands, in degrees round from the camera', { step: 1 }),
    keyTilt: key('Tilt', 55, [0, 90], 'How high it stands, in degrees', { step: 1 }),
    keySoftness: key('Softness', 0.3, [0, 1], 'How soft its shadows are', { limits: [0, 2] }),
    ...sceneGround([0.36, 0.39, 0.48]),
    floor: dropdown('ground')(
      'Floor', 1, { none: 0, under: 1, atHeight: 2 }, 'An unseen floor that shows shadows', { uniform: 'floorAt' },
    ),
    floorHeight: slider('ground')('Floor height', -1, [-3, 3], 'Where the floor lies', {
      requires: { param: 'floor', eq: 2 },
    }),
    exposure: slider('picture')('Exposure', 0, [-4, 4], 'Brightens all that is lit, in stops', { limits: [-20, 20] }),
    tone: dropdown('picture')(
      'Tone curve', 1, { none: 0, soft: 1, reinhard: 2, filmic: 3 },
      'How highlights are brought down to white. With none, they stay brighter than white for a later glow',
    ),
    antialias: dropdown('picture')('Antialias', 2, { off: 1, x4: 2, x9: 3 }, 'Samples in each pixel'),
    shadowDetail: dropdown('picture')(
      'Shadow detail', 2048, { off: 0, x512: 512, x1024: 1024, x2048: 2048, x4096: 4096 },
      'Texels along the side of a shadow map',
    ),
  },

  handles: [cameraHandle],
  objects,
  textures,
  passes,
})
