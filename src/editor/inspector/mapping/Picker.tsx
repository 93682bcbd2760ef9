import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, ChevronDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type JSX, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { clamp } from '../../../rig/math';
import { isComposing } from '../../actions/keys';
import { t } from '../../locale/language';
import { matcher } from '../../locale/search';
import { ROW_STEPS } from '../../ui/list-steps';
import styles from './Picker.module.css';

export interface Choice<T> {
  value: T;
  label: string;
  /** Shown after the label, and searched with it. */
  detail?: string;
  /** Its level in a tree. */
  depth?: number;
}

export interface PickerProps<T> {
  label: string;
  value: T;
  /** Called only while the list is open. */
  choices(): readonly Choice<T>[];
  open: boolean;
  onOpenChange(open: boolean): void;
  onPick(value: T): void;
  /** The pointer or the arrow keys have come to a choice. */
  onPoint?(value: T): void;
  /** What the closed picker shows. */
  children: ReactNode;
}

const ROW_PIXELS = 24;
const DEEPEST_INDENT = 10;

/** A select with a search field, for lists of any length. */
export function Picker<T>(props: PickerProps<T>): JSX.Element {
  const [opener, setOpener] = useState<Element | null>(null);
  return (
    <Popover.Root open={props.open} onOpenChange={props.onOpenChange}>
      <Popover.Trigger className={styles.trigger} aria-label={props.label}>
        <span>
          <bdi>{props.children}</bdi>
        </span>
        <ChevronDown size={13} aria-hidden />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={styles.popover}
          aria-label={props.label}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={() => setOpener(document.activeElement)}
          onCloseAutoFocus={(event) => {
            // It may have been opened from a key elsewhere, and the focus goes back to there.
            if (!(opener instanceof HTMLInputElement)) return;
            event.preventDefault();
            if (document.activeElement === document.body) opener.focus();
          }}
        >
          <ChoiceList {...props} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function ChoiceList<T>(props: PickerProps<T>): JSX.Element {
  const id = useId();
  const [all] = useState(props.choices);
  const [query, setQuery] = useState('');
  const [start] = useState(() => all.findIndex(({ value }) => value === props.value));
  const [active, setActive] = useState(Math.max(0, start));
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const matches = matcher(query);
  const shown = all.filter(({ label, detail = '' }) => matches(`${label} ${detail}`));
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_PIXELS,
    overscan: 12,
    initialOffset: Math.max(0, start - 4) * ROW_PIXELS,
  });

  const point = (index: number): void => {
    setActive(index);
    props.onPoint?.(shown[index].value);
  };
  const pick = (index: number): void => {
    props.onOpenChange(false);
    props.onPick(shown[index].value);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ROW_STEPS[event.key];
    if (isComposing(event.nativeEvent) || shown.length === 0) return;
    if (step) {
      const next = clamp(active + step, 0, shown.length - 1);
      point(next);
      list.scrollToIndex(next);
    } else if (event.key === 'Enter') pick(active);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <input
        role="combobox"
        aria-label={t`Search`}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown.length > 0 ? id + active : undefined}
        placeholder={t`Search`}
        spellCheck={false}
        value={query}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setQuery(target.value);
          setActive(0);
          scroller?.scrollTo(0, 0);
        }}
      />
      <div ref={setScroller} id={id} role="listbox" aria-label={props.label} tabIndex={-1}>
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start: top }) => {
            const { value, label, detail, depth = 0 } = shown[index];
            const indent = query === '' ? 5 * Math.min(depth, DEEPEST_INDENT) : 0;
            return (
              <button
                key={index}
                id={id + index}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                title={label}
                style={{ top, height: ROW_PIXELS, paddingLeft: 22 + indent }}
                onPointerMove={() => index !== active && point(index)}
                onClick={() => pick(index)}
              >
                {value === props.value && <Check size={13} aria-hidden />}
                <span>{label}</span>
                <small>{detail}</small>
              </button>
            );
          })}
        </div>
      </div>
      {shown.length === 0 && <p>{t`Nothing matches "${query}".`}</p>}
    </>
  );
}
