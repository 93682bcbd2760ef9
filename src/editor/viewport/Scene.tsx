import { Canvas, useThree } from '@react-three/fiber';
import { type JSX, useEffect, useMemo, useState } from 'react';
import { PALETTE } from '../../stage/palette';
import { createScenery, TONE_MAPPING } from '../../stage/scenery';
import { cameraOf } from '../state/camera';
import { useEditor } from '../state/editor';
import { CameraRig } from './CameraRig';
import { Cast } from './Cast';
import { SceneContext, type SceneServices, type ShownModel, useScene } from './context';
import { startNavigation } from './navigate';
import { selectOnClick } from './pointer';
import { PauseForAutosave, SoftwareResolution } from './throttle';
import { ViewCube } from './ViewCube';

/** `loading` while a model is being built, and `lost` while the browser withholds the GPU. */
export type SceneStatus = 'ready' | 'loading' | 'lost';

interface SceneProps extends Pick<SceneServices, 'host' | 'showBone'> {
  isSoftware: boolean;
  onStatus(status: SceneStatus): void;
}

/** The canvas and everything in it. It draws only when what it shows has changed. */
export function Scene({ host, showBone, isSoftware, onStatus }: SceneProps): JSX.Element {
  const editor = useEditor();
  // The canvas itself counts as loading until it is created.
  const [loading, setLoading] = useState(1);
  const [isLost, setLost] = useState(false);
  const status = isLost ? 'lost' : loading > 0 ? 'loading' : 'ready';
  useEffect(() => onStatus(status), [status, onStatus]);
  const services = useMemo(
    () => ({
      host,
      showBone,
      scenery: createScenery(isSoftware ? 'draft' : 'full'),
      shown: new Set<ShownModel>(),
      countLoading: (change: number) => setLoading((count) => count + change),
    }),
    [host, showBone, isSoftware],
  );

  return (
    <Canvas
      frameloop="demand"
      camera={cameraOf(editor).camera}
      gl={{ ...TONE_MAPPING, antialias: !isSoftware, powerPreference: 'default' }}
      shadows="percentage"
      dpr={isSoftware ? 1 : [0, 2]}
      resize={{ scroll: false, offsetSize: true }}
      onCreated={({ gl }) => {
        gl.domElement.addEventListener('webglcontextlost', () => setLost(true));
        gl.domElement.addEventListener('webglcontextrestored', () => setLost(false));
        services.countLoading(-1);
      }}
    >
      <SceneContext value={services}>
        <color attach="background" args={[PALETTE.background]} />
        <primitive object={services.scenery.object} />
        <Cast />
        <CameraRig />
        <Controls />
        <ViewCube />
        <PauseForAutosave />
        {isSoftware && <SoftwareResolution />}
      </SceneContext>
    </Canvas>
  );
}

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
