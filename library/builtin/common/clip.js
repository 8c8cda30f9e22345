// The controls with which a video or the animation of a model is played.

export const clip = {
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
  beats: {
    type: 'float', default: 0, min: 0, max: 64, step: 1, uniform: 'clipBeats', limits: [0, null],
    ui: {
      label: 'Beats', control: 'slider', category: 'timing',
      hint: 'Stretches the part that is played to that many beats; 0 keeps its own pace',
    },
  },
}
