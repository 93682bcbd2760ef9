import { TriangleAlert } from 'lucide-react';
import { Component, type JSX, type ReactNode, useEffect } from 'react';
import { messageOf } from '../../base/problem';
import { downloadProject } from '../actions/file';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import styles from './Boundary.module.css';

interface BoundaryProps {
  children: ReactNode;
  /** With this, nothing is shown in place of the children, and the caller tells the user. */
  onFault?(cause: string): void;
}

interface BoundaryState {
  cause: string | null;
}

/** An error boundary for one panel. The project is in the stores, so it is not affected. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = { cause: null };

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { cause: messageOf(error) };
  }

  override componentDidCatch(): void {
    this.props.onFault?.(this.state.cause ?? '');
  }

  private readonly retry = (): void => this.setState({ cause: null });

  override render(): ReactNode {
    const { cause } = this.state;
    if (cause === null) return this.props.children;
    return this.props.onFault ? null : <Fault cause={cause} retry={this.retry} />;
  }
}

function Fault({ cause, retry }: { cause: string; retry(): void }): JSX.Element {
  const editor = useEditor();
  // Retry after an edit or a new selection, either of which may remove the cause.
  useEffect(
    () => editor.view.subscribe((now, before) => now.selection !== before.selection && retry()),
    [editor, retry],
  );
  useEffect(
    () => editor.document.subscribe((now, before) => now.committed !== before.committed && retry()),
    [editor, retry],
  );
  const ways = (
    <div className={styles.ways}>
      <Button onClick={retry}>{t`Reload panel`}</Button>
      <Button variant="ghost" onClick={() => downloadProject.run(editor)}>
        {t`Download the project`}
      </Button>
    </div>
  );
  return (
    <div role="alert" className={styles.fault}>
      <EmptyState icon={TriangleAlert} title={t`This panel stopped working`} action={ways}>
        {t`Your project is safe. The cause: ${cause}`}
      </EmptyState>
    </div>
  );
}
