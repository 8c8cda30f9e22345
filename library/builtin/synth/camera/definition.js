import { Effect } from '../../../runtime/effect.js'
import { placement } from '../../common/controls.js'

const FILL = 1

export default new Effect({
  name: 'Camera',
  namespace: 'synth',
  func: 'camera',
  description: 'What a camera sees',
  tags: ['video'],
  keywords: ['webcam', 'capture', 'live input'],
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
    ...placement(FILL),
  },

  handles: [{ kind: 'box', move: ['moveX', 'moveY'], size: 'zoom' }],

  passes: [
    {
      name: 'camera', program: 'camera',
      inputs: { picture: 'cameraTex' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
