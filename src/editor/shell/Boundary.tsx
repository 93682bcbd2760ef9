import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { t } from '../language';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import styles from './Boundary.module.css';

interface BoundaryState {
  cause: string | null;
}

/** Contains a fault to one panel. The project lives in the stores, so it is not affected. */
export class Boundary extends Component<{ children: ReactNode }, BoundaryState> {
  override state: BoundaryState = { cause: null };

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { cause: error instanceof Error ? error.message : String(error) };
  }

  override render(): ReactNode {
    const { cause } = this.state;
    if (cause === null) return this.props.children;
    const retry = <Button onClick={() => this.setState({ cause: null })}>{t`Reload panel`}</Button>;
    return (
      <div role="alert" className={styles.fault}>
        <EmptyState icon={TriangleAlert} title={t`This panel stopped working`} action={retry}>
          {t`Your project is safe. The cause: ${cause}`}
        </EmptyState>
      </div>
    );
  }
}
