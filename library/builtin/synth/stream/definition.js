import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Stream',
  namespace: 'synth',
  func: 'stream',
  description: 'The live picture of another program, through PipeWire or SRT',
  tags: ['video'],
  keywords: ['pipewire', 'srt', 'receive', 'network', 'live input', 'spout', 'syphon', 'ndi'],
  externalTexture: 'streamTex',

  globals: {
    power: {
      type: 'boolean', default: false, uniform: 'cameraSwitch',
      ui: {
        label: 'Stream', control: 'button', category: 'source',
        hint: 'Starts or stops receiving',
        buttonLabel: 'On / off',
      },
    },
    address: {
      type: 'string', default: 'srt://127.0.0.1:9000?mode=listener', uniform: 'streamAddress',
      ui: {
        label: 'Address', control: 'text', category: 'source',
        hint: 'pipewire:NAME, or srt://HOST:PORT. Add ?mode=listener to wait for a sender',
      },
    },
  },

  passes: [
    {
      name: 'stream', program: 'stream',
      inputs: { picture: 'streamTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
