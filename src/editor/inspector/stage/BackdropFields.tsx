import type { ReactNode } from 'react';
import { baseName } from '../../../base/paths';
import { text } from '../../../base/text';
import { STUDIO_GREY } from '../../../media/backdrop';
import { changeBackground, updateStage } from '../../../project/edits/stage';
import type { StageSettings } from '../../../project/schema';
import { backdropOf } from '../../../project/stage';
import { pickBackground, pickScenery } from '../../actions/pick-stage-files';
import { ColorField } from '../../fields/ColorField';
import { FieldGroup } from '../../fields/FieldGroup';
import { FrameSizeField } from '../../fields/FrameSizeField';
import { SelectField } from '../../fields/SelectField';
import { SwitchField } from '../../fields/SwitchField';
import { useEdit, useSettings } from '../../fields/use-edit';
import { t } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { ActionButtons } from '../../ui/ActionTextButton';
import styles from '../Inspector.module.css';

type Kind = 'color' | 'image' | 'green' | 'none';

/** The background, the floor and the video's frame. */
export function BackdropFields({ stage }: { stage: StageSettings }): ReactNode {
  const editor = useEditor();
  const setting = useSettings(stage, updateStage);
  const change = useEdit()(text`Change background`, changeBackground).onCommit;
  const { color = STUDIO_GREY, image, floor, shadow } = backdropOf(stage);
  const { background } = stage;
  const kind: Kind =
    background === 'green' || background === 'none' ? background : image ? 'image' : 'color';
  const frame = setting('frame', text`Video frame`);
  return (
    <FieldGroup title={t`Stage`}>
      <SelectField<Kind>
        label={t`Background`}
        value={kind}
        note={image && baseName(image)}
        options={[
          { value: 'color', label: t`Colour` },
          { value: 'image', label: t`Image` },
          { value: 'green', label: t`Green screen` },
          { value: 'none', label: t`None (transparent)` },
        ]}
        onCommit={(next) =>
          next === 'image'
            ? pickBackground.run(editor)
            : change(next === 'color' ? undefined : next)
        }
      />
      {kind === 'color' && (
        <ColorField {...setting('background', text`Background colour`)} value={color} />
      )}
      <SwitchField
        {...setting('floor', text`Show floor`)}
        value={floor}
        hint={t`Its grid is not in a video unless you ask for it.`}
      />
      <SwitchField
        {...setting('shadow', text`Floor shadow`)}
        value={shadow}
        hint={t`Scenery always receives shadows.`}
      />
      <FrameSizeField
        {...frame}
        onClear={() => frame.onCommit(undefined)}
        onCommit={(size) => {
          frame.onCommit(size);
          editor.preferences.setState({ showFrame: true });
        }}
      />
      <ActionButtons
        className={styles.buttons}
        actions={image ? [pickBackground, pickScenery] : [pickScenery]}
      />
    </FieldGroup>
  );
}
