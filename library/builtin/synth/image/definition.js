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
    fit: {
      type: 'int', default: 0, choices: { fit: 0, fill: 1, stretch: 2, actual: 3 }, uniform: 'fit',
      ui: {
        label: 'Fit', control: 'dropdown', category: 'placement',
        hint: 'Shows all of it, covers the frame, stretches it to the frame, or keeps its pixels 1:1',
      },
    },
    ...placement,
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
