import { Effect } from '../../../runtime/effect.js'
import { placement } from '../../common/controls.js'

export default new Effect({
  name: 'Image',
  namespace: 'synth',
  func: 'image',
  description: 'Imports a photo, a logo or any picture file: PNG, JPEG and more',
  tags: ['image'],
  keywords: ['picture', 'photo', 'still', 'logo', 'import', 'load', 'file', 'svg', 'vector'],
  defaultProgram: `search synth

image(file: "weft:green-screen.jpg")
  .write(o0)`,

  globals: {
    file: {
      type: 'file', accept: 'picture',
      ui: {
        label: 'File', control: 'file', category: 'source',
        hint: 'A PNG, JPEG, WebP, AVIF, HEIC, GIF, TIFF, OpenEXR, HDR, TGA, BMP or SVG file',
      },
    },
    ...placement(),
  },

  handles: [{ kind: 'box', move: ['moveX', 'moveY'], size: 'zoom', fit: 'fit', only: true }],

  passes: [
    {
      name: 'image', program: '../../common/picture',
      inputs: { picture: 'file' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
