import { Effect } from '../../../runtime/effect.js'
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
        hint: 'Seconds after the in point at which it begins',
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
    bounce: {
      type: 'boolean', default: false, uniform: 'clipBounce',
      ui: {
        label: 'Bounce', control: 'checkbox', category: 'playback', enabledBy: 'repeat',
        hint: 'Repeats by turning round at each end',
      },
    },
    reverse: {
      type: 'boolean', default: false, uniform: 'clipReverse',
      ui: {
        label: 'Reverse', control: 'checkbox', category: 'playback',
        hint: 'Plays from the out point to the in point',
      },
    },
    blend: {
      type: 'boolean', default: false, uniform: 'clipBlend',
      ui: {
        label: 'Blend frames', control: 'checkbox', category: 'playback',
        hint: 'Mixes neighbouring frames, so that a slowed clip moves smoothly',
      },
    },
    begin: {
      type: 'float', default: 0, min: 0, max: 60, step: 0.01, uniform: 'clipBegin',
      ui: {
        label: 'Begin', control: 'slider', category: 'timing',
        hint: 'The time in the project at which it begins to play, in seconds',
      },
    },
    inPoint: {
      type: 'float', default: 0, min: 0, max: 3600, step: 0.01, uniform: 'clipIn',
      ui: {
        label: 'In point', control: 'slider', category: 'timing',
        hint: 'Where the part that is played starts, in seconds of the file',
      },
    },
    outPoint: {
      type: 'float', default: 0, min: 0, max: 3600, step: 0.01, uniform: 'clipOut',
      ui: {
        label: 'Out point', control: 'slider', category: 'timing',
        hint: 'Where the part that is played ends; 0 is the end of the file',
      },
    },
    remap: {
      type: 'boolean', default: false, uniform: 'clipRemap',
      ui: {
        label: 'Remap time', control: 'checkbox', category: 'timing',
        hint: 'Lets Position choose the frame, in place of Begin, Start and Rate',
      },
    },
    position: {
      type: 'float', default: 0, min: 0, max: 60, step: 0.01, uniform: 'clipTime',
      ui: {
        label: 'Position', control: 'slider', category: 'timing', enabledBy: 'remap',
        hint: 'The second to show, counted from the in point; give it keyframes',
      },
    },
    free: {
      type: 'boolean', default: false, uniform: 'clipFree',
      ui: {
        label: 'Run free', control: 'checkbox', category: 'timing',
        hint: 'Plays on when the playhead starts another lap, as in a live show',
      },
    },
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
    beats: {
      type: 'float', default: 0, min: 0, max: 64, step: 1, uniform: 'clipBeats', limits: [0, null],
      ui: {
        label: 'Beats', control: 'slider', category: 'timing',
        hint: 'Stretches the part that is played to that many beats; 0 keeps its own pace',
      },
    },
  },

  handles: [{ kind: 'box', move: ['moveX', 'moveY'], size: 'zoom', fit: 'fit', only: true }],

  passes: [
    {
      name: 'video', program: '../../common/picture',
      inputs: { picture: 'file' },
      samplerTypes: { pictureSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
