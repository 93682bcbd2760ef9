import type { ComponentType } from 'react';
import type { Warning } from '../../base/problem';
import type { Text } from '../../base/text';
import type { Editor } from '../state/editor';
import type { ExportSettings } from './settings';

/** One entry in the dialog's list of things to export. */
export interface ExportTarget {
  id: string;
  label: Text;
  description: Text;
  Fields: ComponentType<ExportFieldsProps>;
  /** How much there is to export, for the dialog's footer. Null if there is nothing. */
  extent(editor: Editor, settings: ExportSettings): Text | null;
  /**
   * Makes the files and downloads them. Progress goes to the session's `job`.
   * When `signal` aborts, it downloads nothing and rejects.
   */
  run(editor: Editor, settings: ExportSettings, signal: AbortSignal): Promise<Exported>;
}

export interface ExportFieldsProps {
  settings: ExportSettings;
  onChange(change: Partial<ExportSettings>): void;
}

export interface Exported {
  /** The downloaded file's name. */
  name: string;
  byteCount: number;
  /** Lines for the report, such as the result of the read-back check. */
  facts: Text[];
  warnings: Warning[];
}
