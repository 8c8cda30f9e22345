import { Effect } from '../../../runtime/effect.js'
import { placement } from '../../common/controls.js'

export default new Effect({
  name: 'Video',
  namespace: 'synth',
  func: 'video',
  description: 'Imports a movie clip, an animated GIF or numbered pictures',
  tags: ['video'],
  defaultProgram: `search synth

video(file: "weft:green-screen.jpg")
  .write(o0)`,

  globals: {
    file: {
      type: 'file', accept: 'video',
      ui: {
        label: 'File', control: 'file', category: 'source',
        hint: 'A video, or numbered pictures named like frame%04d.png',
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
    start: {
      type: 'float', default: 0, min: 0, max: 3600, step: 0.01, uniform: 'clipStart',
      ui: {
        label: 'Start', control: 'slider', category: 'playback',
        hint: 'Seconds into the clip at which it begins',
      },
    },
    rate: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'clipSpeed',
      ui: {
        label: 'Rate', control: 'slider', category: 'playback',
        hint: 'How fast it plays; at 0, Start picks the frame',
      },
    },
    repeat: {
      type: 'boolean', default: true, uniform: 'clipRepeat',
      ui: {
        label: 'Repeat', control: 'checkbox', category: 'playback',
        hint: 'Starts again at the end, instead of holding the last frame',
      },
    },
    fps: {
      type: 'float', default: 24, min: 1, max: 120, step: 1, uniform: 'clipFps',
      ui: {
        label: 'Sequence rate', control: 'slider', category: 'playback',
        hint: 'Numbered pictures in each second; a video has its own rate',
      },
    },
  },

  passes: [
    {
      name: 'video', program: '../../common/picture',
      inputs: { picture: 'file' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
