import { type ComponentType, useEffect, useState } from 'react';
import { useEditor } from '../../state/editor';
import { reportFailure } from '../../state/notices';
import { type CharacterProps, useLoading } from './context';

type CharacterComponent = ComponentType<CharacterProps>;

/**
 * An overlay or a handle whose code is fetched when it is first shown. With `lazy`, a fetch that
 * failed would take the whole viewport down.
 */
export function onDemand(load: () => Promise<CharacterComponent>): CharacterComponent {
  let fetched: CharacterComponent | undefined;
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
