import { useEffect, useState } from 'react';
import { Texture } from 'three';
import { bytesOf } from '../../project/file-table';
import { backdropOf, lightAt } from '../../project/stage';
import type { StageLook } from '../../stage/studio';
import { disposeTexture } from '../../stage/tree';
import { useDocument, useEditor, usePreferences, useSession } from '../state/editor';
import { notifyProblem, reportFailure } from '../state/notices';

/** Returns the function that gives the stage's look at a time. It renders again when the stage is edited. */
export function useLook(): (time: number) => StageLook {
  const { document, content } = useEditor();
  const backdrop = backdropOf(useDocument(({ project }) => project.stage));
  const picture = usePicture(backdrop.image);
  const frameAspect = useFrameAspect();
  return (time) => ({
    ...backdrop,
    picture,
    frameAspect,
    grid: true,
    light: lightAt(document.getState().project, content.getState(), time),
  });
}

/** The width over the height of the video's frame, while the viewport shows it. */
export function useFrameAspect(): number | undefined {
  const frame = useDocument(({ project }) => project.stage.frame);
  const isShown = usePreferences(({ showFrame }) => showFrame);
  return frame && isShown ? frame[0] / frame[1] : undefined;
}

function usePicture(path: string | undefined): Texture | undefined {
  const editor = useEditor();
  const blob = useSession(({ files }) => (path === undefined ? undefined : files.get(path)?.blob));
  const [picture, setPicture] = useState<Texture>();
  useEffect(() => {
    if (path === undefined || !blob) return setPicture(undefined);
    let isWanted = true;
    import('../../stage/picture')
      .then(async ({ loadBackground }) => {
        const loaded = await loadBackground(path, await bytesOf(blob));
        if (!(loaded instanceof Texture)) notifyProblem(editor, loaded);
        const texture = loaded instanceof Texture ? loaded : undefined;
        if (isWanted) setPicture(texture);
        else if (texture) disposeTexture(texture);
      })
      .catch((error) => reportFailure(editor, error));
    return () => {
      isWanted = false;
    };
  }, [editor, path, blob]);
  useEffect(() => () => picture && disposeTexture(picture), [picture]);
  return picture;
}
