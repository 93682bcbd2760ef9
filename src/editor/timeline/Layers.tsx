import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, type Ref, useEffect } from 'react';
import type { Layer } from '../../project/schema';
import { layerName } from '../actions/layers';
import { isDragging } from '../fields/drag';
import { t } from '../locale/language';
import { useDocument, useTimeline, useView } from '../state/editor';
import { boxOf, ROW_PIXELS } from '../state/scale';
import { layerOfSelection, useCharacter } from '../state/selection';
import { ContextMenu } from '../ui/ContextMenu';
import { classes } from '../ui/classes';
import { useTrackArea } from './gestures/area';
import { pressEmptySpace } from './gestures/box-select';
import { type DropPreview, useClipDrop } from './gestures/drop';
import { LayerHeader } from './LayerHeader';
import styles from './Layers.module.css';
import { contextActions } from './menus';
import { Track } from './Track';

/** The rows that are in view, last layer first, over empty space that takes a new layer. */
export function Layers({ scroller }: { scroller: Ref<HTMLDivElement> }): ReactNode {
  const area = useTrackArea();
  const character = useCharacter();
  const selection = useView((view) => view.selection);
  const target = useTimeline((timeline) => timeline.targetLayer);
  const active = useDocument(
    ({ project }) => layerOfSelection(project, character, selection)?.id ?? target,
  );
  const { preview, handlers } = useClipDrop(area);
  const { layers, model } = character;
  const anySolo = layers.some(({ solo }) => solo);
  const rows = useVirtualizer({
    count: layers.length,
    getScrollElement: area.scroller,
    estimateSize: () => ROW_PIXELS,
    overscan: 2,
  });
  const activeRow = layers.toReversed().findIndex(({ id }) => id === active);
  useEffect(() => {
    if (activeRow >= 0 && !isDragging()) rows.scrollToIndex(activeRow);
  }, [rows, activeRow]);

  return (
    <ContextMenu actions={contextActions(selection.kind)}>
      <div ref={scroller} className={styles.scroller} {...handlers}>
        <ul className={styles.rows} style={{ height: rows.getTotalSize() }} aria-label={t`Layers`}>
          {rows.getVirtualItems().map(({ index: row, start }) => {
            const index = layers.length - 1 - row;
            const layer = layers[index];
            return (
              <Row
                key={layer.id}
                {...{ layer, model }}
                name={layerName(layer, index)}
                top={start}
                active={layer.id === active}
                selected={layer.id === active && selection.kind === 'layer'}
                silent={layer.mute || (anySolo && !layer.solo)}
              />
            );
          })}
        </ul>
        <div className={styles.below} onPointerDown={(press) => pressEmptySpace(area, press)}>
          {!preview?.onNewLayer && (
            <p>
              {character.layersFrom !== undefined
                ? t`It plays the layers of ${character.layersFrom}. Clips dropped here play over them.`
                : layers.some(({ strips }) => strips.length > 0)
                  ? t`Drop a clip here to start a new layer`
                  : t`Drag a clip from the library onto a layer, or drop a motion file anywhere`}
            </p>
          )}
        </div>
        <Marquee />
        {preview && <DropPreviewStrip preview={preview} />}
      </div>
    </ContextMenu>
  );
}

interface RowProps {
  layer: Layer;
  model: string;
  name: string;
  top: number;
  /** Whether it is selected or holds the selection. */
  active: boolean;
  selected: boolean;
  /** Whether it is muted, or another layer is soloed. */
  silent: boolean;
}

const Row = memo(function Row(props: RowProps): ReactNode {
  const { layer, model, name, top, active, selected, silent } = props;
  return (
    <li
      className={classes(styles.row, active && styles.active, silent && styles.silent)}
      style={{ top }}
      aria-label={name}
    >
      <LayerHeader layer={layer} name={name} selected={selected} />
      <Track layer={layer} model={model} />
    </li>
  );
});

function Marquee(): ReactNode {
  const scale = useTimeline((timeline) => timeline.scale);
  const box = useTimeline((timeline) => timeline.box);
  if (!box) return null;
  return (
    <div className={styles.over} style={{ top: box.top, height: box.bottom - box.top }}>
      <div className={styles.marquee} style={boxOf(scale, box.start, box.end)} />
    </div>
  );
}

function DropPreviewStrip({ preview }: { preview: DropPreview }): ReactNode {
  const scale = useTimeline((timeline) => timeline.scale);
  return (
    <div className={styles.over} style={{ top: preview.row * ROW_PIXELS, height: ROW_PIXELS }}>
      <div className={styles.ghost} style={boxOf(scale, preview.start, preview.end)}>
        {preview.onNewLayer ? t`${preview.name}, on a new layer` : preview.name}
      </div>
    </div>
  );
}
