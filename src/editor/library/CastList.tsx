import {
  Box,
  Landmark,
  Link2,
  type LucideIcon,
  PackagePlus,
  TriangleAlert,
  User,
  UserPlus,
  X,
} from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';
import { stem } from '../../base/paths';
import { text } from '../../base/text';
import { characterName } from '../../project/edits/cast';
import type { Character } from '../../project/schema';
import type { Action } from '../actions/action';
import {
  addToCast,
  hasSkeleton,
  holdAsProp,
  removeFromCast,
  removePropAction,
} from '../actions/cast';
import type { CastRole } from '../actions/import/arrange-cast';
import { importFiles } from '../actions/import/import-files';
import { removeSceneryAction } from '../actions/stage';
import { boneName } from '../locale/bone-names';
import { say, t } from '../locale/language';
import { chooseFiles } from '../session/pick-files';
import { useContent, useDocument, useEditor, useFileLabel, useView } from '../state/editor';
import {
  keepSelectionInCast,
  select,
  selectCharacter,
  useCharacterIndex,
} from '../state/selection';
import { propProblem } from '../state/strip-status';
import { ActionButton } from '../ui/ActionButton';
import { ActionItems } from '../ui/ActionItems';
import { IconButton } from '../ui/IconButton';
import menuStyles from '../ui/Menu.module.css';
import styles from './CastList.module.css';
import { ignoreRepeatedClick } from './single-click';

/** The project's characters, their props and the scenery. */
export function CastList(): ReactNode {
  const editor = useEditor();
  const characters = useDocument(({ committed }) => committed.characters);
  const files = useContent((content) => content.files);
  const fileLabel = useFileLabel();
  useEffect(() => keepSelectionInCast(editor), [editor]);
  const models = Object.values(files).filter(({ hasMesh }) => hasMesh);
  const props = models.toSorted((a, b) => a.rig.bones.length - b.rig.bones.length);
  return (
    <fieldset className={styles.cast} aria-label={t`Cast`}>
      <div className={styles.heading}>
        <h3>{t`Cast`}</h3>
        <AddMenu
          icon={PackagePlus}
          adds="prop"
          label={t`Add a prop`}
          actions={props.map(({ path }) => holdAsProp(path, text`${fileLabel(path)}`))}
        />
        <AddMenu
          icon={UserPlus}
          adds="character"
          label={t`Add a character`}
          actions={models
            .filter(hasSkeleton)
            .map(({ path }) => addToCast(path, text`${fileLabel(path)}`))}
        />
      </div>
      <div className={styles.rows}>
        {characters.map((character, index) => (
          <Member key={index} {...{ character, index }} />
        ))}
        <SceneryRows />
      </div>
    </fieldset>
  );
}

interface AddMenuProps {
  icon: LucideIcon;
  label: string;
  adds: CastRole;
  /** One for each model of the library that could be added. */
  actions: Action[];
}

function AddMenu(props: AddMenuProps): ReactNode {
  const addFiles: Action = {
    id: `cast.pick ${props.adds}`,
    label: text`Add files…`,
    run: (editor) => chooseFiles((files) => importFiles(editor, files, props.adds)),
  };
  const actions = props.actions.length > 0 ? [...props.actions, 'separator' as const] : [];
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={props.icon} label={props.label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={menuStyles.menu}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // Focus on the button would bring its tooltip up over the viewport's tools.
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <ActionItems kit={DropdownMenu} actions={[...actions, addFiles]} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Member({ character, index }: { character: Character; index: number }): ReactNode {
  const isAlone = useDocument(({ committed }) => committed.characters.length === 1);
  const editor = useEditor();
  const isShown = useCharacterIndex() === index;
  const selection = useView((view) => view.selection);
  const files = useContent((content) => content.files);
  const problems = useContent((content) => content.problems);
  const { layersFrom, model, props } = character;
  return (
    <>
      <Row
        icon={User}
        name={characterName(character)}
        isShown={isShown}
        isSelected={isShown && selection.kind === 'character'}
        onSelect={() => selectCharacter(editor, index)}
        remove={isAlone ? undefined : removeFromCast(index)}
      >
        {layersFrom !== undefined && (
          <>
            <Link2 size={12} aria-label={t`plays the layers of`} />
            <span>{layersFrom}</span>
          </>
        )}
      </Row>
      {props.map((prop, i) => {
        const problem = propProblem(prop, files[model]?.rig, { files, problems });
        return (
          <Row
            key={i}
            icon={problem ? TriangleAlert : Box}
            name={stem(prop.model)}
            problem={problem && say(problem)}
            isProp
            isSelected={isShown && selection.kind === 'prop' && selection.index === i}
            onSelect={() => selectCharacter(editor, index, { kind: 'prop', index: i })}
            remove={removePropAction(index, i)}
          >
            <span>{boneName(prop.bone)}</span>
          </Row>
        );
      })}
    </>
  );
}

function SceneryRows(): ReactNode {
  const editor = useEditor();
  const scenery = useDocument(({ committed }) => committed.stage.scenery);
  const selection = useView((view) => view.selection);
  const problems = useContent((content) => content.problems);
  return scenery.map(({ model }, index) => (
    <Row
      key={index}
      icon={problems[model] ? TriangleAlert : Landmark}
      name={stem(model)}
      problem={problems[model] && say(problems[model].text)}
      isSelected={selection.kind === 'scenery' && selection.index === index}
      onSelect={() => select(editor, { kind: 'scenery', index })}
      remove={removeSceneryAction(index)}
    >
      <span>{t`scenery`}</span>
    </Row>
  ));
}

interface RowProps {
  icon: LucideIcon;
  name: string;
  problem?: string;
  isProp?: boolean;
  /** Whether the timeline shows this character's layers. */
  isShown?: boolean;
  isSelected: boolean;
  onSelect(): void;
  remove?: Action;
  /** A remark at the end of the row. */
  children: ReactNode;
}

function Row({ icon: Icon, name, problem, remove, ...row }: RowProps): ReactNode {
  return (
    <div
      className={styles.row}
      data-prop={row.isProp}
      data-shown={row.isShown}
      data-problem={problem !== undefined}
    >
      <button
        type="button"
        className={styles.main}
        aria-pressed={row.isSelected}
        title={problem}
        onClick={row.onSelect}
      >
        <Icon size={14} aria-hidden />
        <span className={styles.name}>{name}</span>
        <span className={styles.remark}>{row.children}</span>
      </button>
      {remove && (
        <ActionButton
          className={styles.remove}
          action={remove}
          icon={X}
          onClickCapture={ignoreRepeatedClick}
          label={t`Remove ${name}`}
        />
      )}
    </div>
  );
}
