import { type JSX, useEffect } from 'react';
import type { Object3D } from 'three';

/** Puts something built by `stage` in the scene, and disposes of it when it is replaced or removed. */
export function Owned({ value }: { value: { object: Object3D; dispose(): void } }): JSX.Element {
  useEffect(() => () => value.dispose(), [value]);
  return <primitive object={value.object} />;
}
