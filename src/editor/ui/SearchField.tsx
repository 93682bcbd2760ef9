import { Search, X } from 'lucide-react';
import type { JSX } from 'react';
import { isComposing } from '../actions/keys';
import { t } from '../locale/language';
import styles from './SearchField.module.css';

export interface SearchFieldProps {
  /** Its accessible name and its placeholder. */
  label: string;
  value: string;
  onChange(value: string): void;
}

export function SearchField({ label, value, onChange }: SearchFieldProps): JSX.Element {
  return (
    <div className={styles.field}>
      <Search size={13} aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        data-untouched={value === '' || undefined}
        onFocus={({ target }) => target.select()}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key, nativeEvent }) =>
          key === 'Escape' && !isComposing(nativeEvent) && onChange('')
        }
      />
      {value !== '' && (
        <button type="button" aria-label={t`Clear search`} onClick={() => onChange('')}>
          <X size={13} aria-hidden />
        </button>
      )}
    </div>
  );
}
