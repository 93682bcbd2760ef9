import type { JSX, ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { settingsStorage } from '../../storage/settings';
import { useContent, useSession } from '../state/editor';
import { Boundary } from './Boundary';
import { useRoomForLanes } from './use-room-for-lanes';
import styles from './Workspace.module.css';

export type WorkspaceProps = Record<
  'library' | 'viewport' | 'notices' | 'inspector' | 'transport' | 'timeline',
  ReactNode
>;

/** The resizable panels. A fault in one leaves the others working. */
export function Workspace(panels: WorkspaceProps): JSX.Element {
  const remembered = { storage: settingsStorage, onlySaveAfterUserInteractions: true };
  const rows = useDefaultLayout({ id: 'kasane-rows', ...remembered });
  const columns = useDefaultLayout({ id: 'kasane-columns', ...remembered });
  const settled = useContent((content) => content.settled);
  const idle = useSession(({ job }) => job === null);
  const lower = useRoomForLanes();
  const side = { maxSize: '40%', groupResizeBehavior: 'preserve-pixel-size' } as const;
  return (
    <main className={styles.workspace} aria-busy={!(settled && idle)}>
      <Group
        orientation="vertical"
        defaultLayout={rows.defaultLayout}
        onLayoutChanged={rows.onLayoutChanged}
      >
        <Panel id="upper" minSize={200}>
          <Group defaultLayout={columns.defaultLayout} onLayoutChanged={columns.onLayoutChanged}>
            <Panel id="library" data-workspace-panel defaultSize={264} minSize={200} {...side}>
              <Boundary>{panels.library}</Boundary>
            </Panel>
            <Separator className={styles.separator} />
            <Panel id="viewport" data-workspace-panel minSize={240}>
              <div className={styles.fill}>
                <Boundary>{panels.viewport}</Boundary>
                {panels.notices}
              </div>
            </Panel>
            <Separator className={styles.separator} />
            <Panel id="inspector" data-workspace-panel defaultSize={312} minSize={260} {...side}>
              <Boundary>{panels.inspector}</Boundary>
            </Panel>
          </Group>
        </Panel>
        <Separator className={styles.separator} />
        <Panel id="lower" panelRef={lower} data-workspace-panel defaultSize="35%" minSize={140}>
          <div className={styles.lower}>
            <Boundary>{panels.transport}</Boundary>
            <div className={styles.fill}>
              <Boundary>{panels.timeline}</Boundary>
            </div>
          </div>
        </Panel>
      </Group>
    </main>
  );
}
