import { type ComponentType, useEffect, useState } from 'react';
import { useEditor } from '../../state/editor';
import { reportFailure } from '../../state/notices';
import { useLoading } from './context';

/**
 * An overlay, a handle or scenery, whose code is fetched when it is first shown. With `lazy`, a fetch that
 * failed would take the whole viewport down.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let fetched: ComponentType<Props> | undefined;
  return function OnDemand(props) {
    const editor = useEditor();
    const [isLoading, setLoading] = useState(!fetched);
    useLoading(isLoading);
    useEffect(() => {
      load()
        .then((component) => {
          fetched = component;
        })
        .catch((error) => reportFailure(editor, error))
        .finally(() => setLoading(false));
    }, [editor]);
    const Fetched = fetched;
    return Fetched && <Fetched {...props} />;
  };
}
