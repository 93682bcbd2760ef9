import { Canvas, useThree } from '@react-three/fiber';
import { type JSX, memo, useEffect, useMemo } from 'react';
import { createStudio, TONE_MAPPING } from '../../stage/studio';
import { cameraOf } from '../state/camera';
import { useDocument, useEditor } from '../state/editor';
import { CameraRig } from './CameraRig';
import { Cast } from './Cast';
import { SceneContext, type SceneServices, useScene } from './canvas/context';
import { onDemand } from './canvas/on-demand';
import { selectOnClick } from './canvas/pointer';
import { startNavigation } from './navigate';
import { PauseForAutosave, SoftwareResolution } from './throttle';
import { ViewCube } from './ViewCube';

const AllScenery = onDemand(async () => (await import('./Scenery')).AllScenery);

interface SceneProps extends Omit<SceneServices, 'studio'> {
  isSoftware: boolean;
  onLost(isLost: boolean): void;
}

/** The canvas and everything in it. It draws only when what it shows has changed. */
export const Scene = memo(function Scene({
  isSoftware,
  onLost,
  ...services
}: SceneProps): JSX.Element {
  const editor = useEditor();
  const hasScenery = useDocument(({ project }) => project.stage.scenery.length > 0);
  const studio = useMemo(() => createStudio(isSoftware ? 'draft' : 'full'), [isSoftware]);
  return (
    <Canvas
      frameloop="demand"
      camera={cameraOf(editor).camera}
      gl={{ ...TONE_MAPPING, antialias: !isSoftware, powerPreference: 'default' }}
      shadows="percentage"
      dpr={isSoftware ? 1 : [0, 2]}
      resize={{ scroll: false, offsetSize: true }}
      onCreated={({ gl, invalidate }) => {
        gl.domElement.addEventListener('webglcontextlost', () => onLost(true));
        gl.domElement.addEventListener('webglcontextrestored', () => {
          onLost(false);
          invalidate();
        });
        services.countLoading(-1);
      }}
    >
      <SceneContext value={{ ...services, studio }}>
        <primitive object={studio.object} />
        <Cast />
        {hasScenery && <AllScenery />}
        <CameraRig />
        <Controls />
        <ViewCube />
        <PauseForAutosave />
        {isSoftware && <SoftwareResolution />}
      </SceneContext>
    </Canvas>
  );
});

/** Orbiting, panning, zooming and picking. */
function Controls(): null {
  const editor = useEditor();
  const { host, shown } = useScene();
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    const listeners = new AbortController();
    startNavigation(cameraOf(editor), host, () => invalidate(), listeners.signal);
    selectOnClick(editor, cameraOf(editor).camera, shown, host, listeners.signal);
    return () => listeners.abort();
  }, [editor, host, shown, invalidate]);
  return null;
}
