import { placeSounds } from '../../project/media';
import { type AudioOutput, connectAudioOutput } from '../../stage/audio/output';
import { createSoundFollower } from '../../stage/audio/playback';
import type { Editor } from '../state/editor';
import { playedRange } from '../state/playhead';

/** Plays the sound strips in step with the playhead. */
export function startSound(editor: Editor, connect: () => AudioOutput = connectAudioOutput): void {
  const follow = createSoundFollower(connect);
  // While it plays, the playhead moves on every frame, and so any edit is noticed too.
  editor.transport.subscribe(() => {
    const { time, playing, speed } = editor.transport.getState();
    const { project } = editor.document.getState();
    if (!playing || project.sounds.length === 0) return follow();
    const content = editor.content.getState();
    const isLive = editor.view.getState().live !== null;
    const range = isLive ? { start: 0, end: Infinity } : playedRange(editor);
    follow({
      time,
      speed,
      range,
      loops: !isLive && editor.preferences.getState().loopPlayback && range.end > range.start,
      inputs: [project.sounds, content.sounds],
      sounds: () => placeSounds(project, content),
    });
  });
}
