import { Link2, TriangleAlert, VolumeX } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Edge } from '../../../project/edits/trim';
import { endOf, type MediaRef, type StripLane } from '../../../project/media';
import type { CameraStrip, SoundStrip } from '../../../project/schema';
import { say, t } from '../../locale/language';
import { useContent, useFileLabel, useTimeline } from '../../state/editor';
import { boxOf, isInView, xOf } from '../../state/scale';
import { selectMedia, useIsSelected } from '../../state/selection';
import { problemOfStrip } from '../../state/strip-status';
import { formatTimeWithUnit, useTimeUnit } from '../../state/time-unit';
import { classes } from '../../ui/classes';
import { useTrackArea } from '../gestures/area';
import type { Press } from '../gestures/drag';
import { startMediaMove, startMediaTrim, startSoundFade } from './gestures';
import { Cuts, Waveform } from './Marks';
import styles from './Media.module.css';

type Props = MediaRef<StripLane> & { strip: CameraStrip | SoundStrip };

/** A waveform is costly to draw, so no edit of another strip may render this one. */
export const MediaStripView = memo(function MediaStripView({
  lane,
  index,
  strip,
}: Props): ReactNode {
  const ref = { lane, index };
  const area = useTrackArea();
  const unit = useTimeUnit();
  const scale = useTimeline((timeline) => timeline.scale);
  const fileLabel = useFileLabel();
  const selected = useIsSelected(ref);
  const content = useContent(
    useShallow(({ files, sounds, problems }) => ({ files, sounds, problems })),
  );
  const end = endOf(content, lane, strip);
  if (!isInView(scale, strip.start, end) && !selected) return null;

  const box = boxOf(scale, strip.start, end);
  const problem = problemOfStrip(content, lane, strip);
  const [sound, keys] = [content.sounds[strip.file], content.files[strip.file]?.camera];
  const heard = 'gain' in strip ? strip : undefined;
  const grip = (start: (press: Press) => void) => (press: Press) => {
    press.stopPropagation();
    selectMedia(area.editor, ref);
    if (press.button === 0) start(press);
  };
  const fadeGrip = (edge: Edge, time: number): ReactNode => (
    <i
      className={styles.fade}
      style={{ left: xOf(scale, time) - box.left }}
      onPointerDown={grip((press) => startSoundFade(area, press, index, edge))}
    />
  );
  const name = fileLabel(strip.file);
  const [from, to] = [strip.start, end].map((time) => formatTimeWithUnit(unit, time));
  return (
    <button
      type="button"
      className={classes(styles.strip, problem && styles.broken, heard?.mute && styles.muted)}
      style={box}
      title={problem && say(problem.text)}
      data-selected={selected || undefined}
      aria-pressed={selected}
      aria-label={heard ? t`Sound ${name}: ${from} to ${to}` : t`Camera ${name}: ${from} to ${to}`}
      onPointerDown={grip((press) => startMediaMove(area, press, ref))}
      onClick={() => selectMedia(area.editor, ref)}
      onContextMenu={() => selectMedia(area.editor, ref)}
    >
      {heard && sound && <Waveform placed={{ ...heard, sound, end }} scale={scale} />}
      {!heard && keys && <Cuts placed={{ ...strip, keys, end }} scale={scale} />}
      <span className={styles.label} style={{ left: Math.max(0, -box.left) }}>
        {problem && <TriangleAlert size={11} aria-hidden />}
        {strip.link !== undefined && <Link2 size={11} aria-hidden />}
        {heard?.mute && <VolumeX size={11} aria-hidden />}
        <span>{name}</span>
      </span>
      {(['start', 'end'] as const).map((edge) => (
        <i
          key={edge}
          className={classes(styles.edge, styles[edge])}
          onPointerDown={grip((press) => startMediaTrim(area, press, ref, edge))}
        />
      ))}
      {heard && fadeGrip('start', strip.start + heard.fadeIn)}
      {heard && fadeGrip('end', end - heard.fadeOut)}
    </button>
  );
});
