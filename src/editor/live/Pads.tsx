import type { ReactNode } from 'react';
import { RELEASE_KEY } from '../actions/cue-keys';
import { layerName } from '../actions/layers';
import { t } from '../locale/language';
import { useView } from '../state/editor';
import { useCharacter } from '../state/selection';
import { Pad } from './Pad';
import styles from './Pads.module.css';
import { useCueDrop } from './use-cue-drop';

/** Each layer's pad of cues. */
export default function Pads(): ReactNode {
  const { layers, model } = useCharacter();
  const isRecording = useView(({ recording }) => recording !== null);
  const newLayer = useCueDrop();
  return (
    <section className={styles.pads} aria-label={t`Cues`} data-recording={isRecording || undefined}>
      <header>
        <h2>{t`Cues`}</h2>
        <p role="status">
          {isRecording ? t`Recording` : t`Click a cue or press its key. ${RELEASE_KEY} lets go.`}
        </p>
      </header>
      <div className={styles.rows}>
        {layers
          .map((layer, index) => (
            <Pad key={layer.id} {...{ layer, model }} name={layerName(layer, index)} />
          ))
          .reverse()}
        <p className={styles.spare} {...newLayer}>
          {t`Drag a clip from the library onto a pad, or here for a new layer`}
        </p>
      </div>
    </section>
  );
}
