import { Tabs } from 'radix-ui';
import type { JSX } from 'react';
import type { FileSummary } from '../../../runtime/summary';
import { t } from '../../locale/language';
import { useEditor, useFileLabel, useView } from '../../state/editor';
import type { ViewState } from '../../state/view';
import tabStyles from '../../ui/Tabs.module.css';
import { BoneMap } from './BoneMap';
import { FaceTable } from './FaceTable';
import { ImportReport } from './ImportReport';
import styles from './Mapping.module.css';

/** A file's import report, bone map and face table, one at a time. */
export default function FilePages({ file }: { file: FileSummary }): JSX.Element {
  const { view } = useEditor();
  const page = useView(({ filePage }) => filePage);
  const fileLabel = useFileLabel();
  const turnTo = (to: string): void => view.setState({ filePage: to as ViewState['filePage'] });
  return (
    <Tabs.Root value={page} onValueChange={turnTo}>
      <div className={styles.head}>
        <h3 title={file.path}>{fileLabel(file.path)}</h3>
        <Tabs.List className={tabStyles.tabs} aria-label={t`Pages of the file`}>
          <Tabs.Trigger value="report">{t`Report`}</Tabs.Trigger>
          <Tabs.Trigger value="bones">{t`Bones`}</Tabs.Trigger>
          <Tabs.Trigger value="face">{t`Face`}</Tabs.Trigger>
        </Tabs.List>
      </div>
      <Tabs.Content value="report" tabIndex={-1}>
        <ImportReport file={file} />
      </Tabs.Content>
      <Tabs.Content value="bones" tabIndex={-1}>
        <BoneMap file={file} />
      </Tabs.Content>
      <Tabs.Content value="face" tabIndex={-1}>
        <FaceTable file={file} />
      </Tabs.Content>
    </Tabs.Root>
  );
}
