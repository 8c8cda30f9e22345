import { Effect } from '../../../runtime/effect.js'
import { clip } from '../../common/clip.js'
import { placement } from '../../common/controls.js'

export default new Effect({
  name: 'Video',
  namespace: 'synth',
  func: 'video',
  description: 'Imports a movie clip, an animated GIF or numbered pictures',
  tags: ['video'],
  keywords: ['movie', 'clip', 'footage', 'gif', 'image sequence', 'import', 'load', 'file'],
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
    ...placement(),
    start: clip.start,
    rate: clip.rate,
    repeat: clip.repeat,
    fps: {
      type: 'float', default: 24, min: 1, max: 120, step: 1, uniform: 'clipFps',
      ui: {
        label: 'Sequence rate', control: 'slider', category: 'playback',
        hint: 'Numbered pictures in each second; a video has its own rate',
      },
    },
    bounce: clip.bounce,
    reverse: clip.reverse,
    blend: {
      type: 'boolean', default: false, uniform: 'clipBlend',
      ui: {
        label: 'Blend frames', control: 'checkbox', category: 'playback',
        hint: 'Mixes neighbouring frames, so that a slowed clip moves smoothly',
      },
    },
    begin: clip.begin,
    inPoint: clip.inPoint,
    outPoint: clip.outPoint,
    remap: clip.remap,
    position: clip.position,
    free: clip.free,
    sound: {
      type: 'boolean', default: false, uniform: 'clipSound',
      ui: {
        label: 'Sound', control: 'checkbox', category: 'sound',
        hint: 'Plays and exports the sound of the clip, mixed with that of the project',
      },
    },
    volume: {
      type: 'float', default: 1, min: 0, max: 2, step: 0.01, uniform: 'clipVolume',
      ui: {
        label: 'Volume', control: 'slider', category: 'sound', enabledBy: 'sound',
        hint: 'How loud that sound is; 1 leaves it as it is',
      },
    },
    beats: clip.beats,
  },

  handles: [{ kind: 'box', move: ['moveX', 'moveY'], size: 'zoom', fit: 'fit', only: true, samplesPlaced: true }],

  passes: [
    {
      name: 'video', program: '../../common/picture',
      inputs: { picture: 'file' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
