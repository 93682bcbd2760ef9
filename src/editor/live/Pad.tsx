import { ArrowRight, Plus, Repeat, Square } from 'lucide-react';
import { type CSSProperties, type ReactNode, useSyncExternalStore } from 'react';
import type { Cue, Layer } from '../../project/schema';
import { clipLabel } from '../../runtime/labels';
import { releasesOf } from '../actions/cue-keys';
import { formatShortcut } from '../actions/keys';
import { insertEvent, removeCueOrEvent } from '../actions/live';
import { fire } from '../actions/live-mode';
import { openPicker } from '../fields/open-picker';
import { say, t } from '../locale/language';
import { useContent, useEditor, useView } from '../state/editor';
import { select, useCharacterIndex } from '../state/selection';
import { type StripStatus, stripStatus } from '../state/strip-status';
import { ContextMenu } from '../ui/ContextMenu';
import { useHueOf } from '../ui/hues';
import { IconButton } from '../ui/IconButton';
import { addClipAsCue } from './add-cue';
import styles from './Pads.module.css';
import { useCueDrop } from './use-cue-drop';

interface Props {
  layer: Layer;
  name: string;
  model: string;
}

/** One layer's cues. A click fires one and shows its settings. */
export function Pad({ layer, name, model }: Props): ReactNode {
  const editor = useEditor();
  const character = useCharacterIndex();
  const files = useContent((content) => content.files);
  const fits = useContent((content) => content.cast[character]?.fits);
  const playing = useSyncExternalStore(editor.transport.subscribe, () =>
    editor.view.getState().live?.playing(character, layer.id),
  );
  return (
    <fieldset className={styles.pad} aria-label={t`Cues of ${name}`} {...useCueDrop(layer.id)}>
      <span className={styles.layer}>{name}</span>
      <div className={styles.cues}>
        {layer.cues.map((cue) => (
          <CueButton
            key={cue.id}
            {...{ layer, cue }}
            status={stripStatus(cue, model, files, fits)}
            isPlaying={cue.id === playing}
          />
        ))}
        <AddCue layer={layer} name={name} />
      </div>
      {layer.cues.length > 0 && (
        <IconButton
          icon={Square}
          className={styles.release}
          label={t`Let go on ${name}`}
          hint={t`A loop finishes its cycle first`}
          onClick={() => fire(editor, releasesOf([layer]))}
        />
      )}
    </fieldset>
  );
}

interface CueProps {
  layer: Layer;
  cue: Cue;
  status: StripStatus;
  isPlaying: boolean;
}

function CueButton({ layer, cue, status, isPlaying }: CueProps): ReactNode {
  const editor = useEditor();
  const hueOf = useHueOf();
  const { name, problem } = status;
  const isSelected = useView(
    ({ selection }) => selection.kind === 'cue' && selection.id === cue.id,
  );
  const selectCue = (): void => select(editor, { kind: 'cue', id: cue.id });
  const Sign = cue.loop < 0 ? Repeat : cue.next ? ArrowRight : undefined;
  return (
    <ContextMenu actions={[insertEvent, removeCueOrEvent]}>
      <button
        type="button"
        className={styles.cue}
        style={{ '--hue': hueOf(name) } as CSSProperties}
        aria-label={t`Fire ${name}`}
        aria-keyshortcuts={cue.key}
        aria-current={isPlaying || undefined}
        data-chosen={isSelected || undefined}
        data-broken={problem && true}
        title={problem ? say(problem) : name}
        onPointerDown={selectCue}
        onClick={() => {
          selectCue();
          fire(editor, [{ layer: layer.id, event: cue.event }]);
        }}
      >
        {cue.key && <kbd>{formatShortcut(cue.key)}</kbd>}
        <b>{name}</b>
        {Sign && <Sign size={11} aria-hidden />}
      </button>
    </ContextMenu>
  );
}

/** The keyboard alternative to dragging a clip from the library. */
function AddCue({ layer, name }: Omit<Props, 'model'>): ReactNode {
  const editor = useEditor();
  const files = useContent((content) => content.files);
  const clips = Object.values(files).flatMap(({ path, clips }) =>
    clips.map((clip) => ({ name: { file: path, clip: clip.name }, label: clipLabel(files, clip) })),
  );
  return (
    <span className={styles.add} title={t`Add a cue to ${name}`}>
      <Plus size={14} aria-hidden />
      <select
        aria-label={t`Add a cue to ${name}`}
        value=""
        onKeyDown={openPicker}
        onChange={({ target }) => addClipAsCue(editor, clips[Number(target.value)].name, layer.id)}
      >
        <option value="" disabled hidden />
        {clips.map(({ name: { file, clip }, label }, index) => (
          <option key={`${file}\n${clip}`} value={index}>
            {label}
          </option>
        ))}
      </select>
    </span>
  );
}
