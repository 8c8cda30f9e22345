import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Camera',
  namespace: 'synth',
  func: 'camera',
  description: 'What a camera sees',
  tags: ['video'],
  externalTexture: 'cameraTex',

  globals: {
    power: {
      type: 'boolean', default: false, uniform: 'cameraSwitch',
      ui: {
        label: 'Camera', control: 'button', category: 'source',
        hint: 'Switches the camera on or off',
        buttonLabel: 'On / off',
      },
    },
    device: {
      type: 'int', default: 0, min: 0, max: 15, step: 1, uniform: 'cameraNumber',
      ui: {
        label: 'Device', control: 'slider', category: 'source',
        hint: 'Which camera, counted from 0',
      },
    },
    mirrored: {
      type: 'boolean', default: true, uniform: 'mirrored',
      ui: {
        label: 'Mirrored', control: 'checkbox', category: 'source',
        hint: 'Swaps left and right',
      },
    },
    fit: {
      type: 'int', default: 1, choices: { fit: 0, fill: 1, stretch: 2, actual: 3 }, uniform: 'fit',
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
      name: 'camera', program: 'camera',
      inputs: { picture: 'cameraTex' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
