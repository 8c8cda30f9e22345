import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Image',
  namespace: 'synth',
  func: 'image',
  description: 'A picture from a file',
  tags: ['image'],

  globals: {
    file: {
      type: 'file', accept: 'picture',
      ui: {
        label: 'File', control: 'file', category: 'source',
        hint: 'A PNG, JPEG, WebP, GIF, TIFF or BMP file',
      },
    },
    fit: {
      type: 'int', default: 0, choices: { fit: 0, fill: 1, stretch: 2, actual: 3 }, uniform: 'fit',
      ui: {
        label: 'Fit', control: 'dropdown', category: 'placement',
        hint: 'Shows all of it, covers the frame, stretches it to the frame, or keeps its pixels 1:1',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'placement',
        hint: 'Magnifies it',
      },
    },
    moveX: {
      type: 'float', default: 0, min: -100, max: 100, step: 0.1, uniform: 'moveX',
      ui: {
        label: 'Move X', control: 'slider', category: 'placement',
        hint: 'How far it moves right, in percent of the shorter side',
      },
    },
    moveY: {
      type: 'float', default: 0, min: -100, max: 100, step: 0.1, uniform: 'moveY',
      ui: {
        label: 'Move Y', control: 'slider', category: 'placement',
        hint: 'How far it moves up, in percent of the shorter side',
      },
    },
    pixelated: {
      type: 'boolean', default: false, uniform: 'pixelated',
      ui: {
        label: 'Pixelated', control: 'checkbox', category: 'placement',
        hint: 'Enlarges pixels as squares, for pixel art',
      },
    },
  },

  passes: [
    {
      name: 'image', program: 'image',
      inputs: { picture: 'file' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
