import { GizmoHelper, GizmoViewcube } from '@react-three/drei';
import type { ThreeEvent } from '@react-three/fiber';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Group, MathUtils } from 'three';
import { PALETTE } from '../../stage/palette';
import { materialsOf, texturesOf } from '../../stage/tree';
import { t, useLanguage } from '../locale/language';
import { useDocument, useEditor, useView } from '../state/editor';
import { CLICK_PIXELS } from './canvas/pointer';

const COLORS = { color: '#1b1c22', strokeColor: PALETTE.grid, textColor: '#9196a5' };

/** Shows which side of the selected character is in view. A click looks from that side. */
export function ViewCube(): ReactNode {
  const { view } = useEditor();
  const index = useView(({ character }) => character);
  const heading = useDocument(({ project }) => project.characters.at(index)?.heading ?? 0);
  const language = useLanguage();
  const [lettering, setLettering] = useState<{ font: string; faces: string[] }>();

  // The names are painted into textures once, so the page's font must have loaded.
  useEffect(() => {
    const faces = [t`Left`, t`Right`, t`Top`, t`Bottom`, t`Front`, t`Back`];
    const font = `600 ${language === 'en' ? 27 : 36}px ${getComputedStyle(document.body).fontFamily}`;
    void Promise.allSettled([document.fonts.load(font)]).then(() => setLettering({ font, faces }));
  }, [language]);

  // drei paints new textures for each lettering, and never frees the old ones.
  const cube = useRef<Group>(null);
  useEffect(() => {
    if (!lettering || !cube.current) return;
    const textures = [...materialsOf(cube.current)].flatMap(texturesOf);
    return () => {
      for (const texture of textures) texture.dispose();
    };
  }, [lettering]);

  // drei's own handler measures the distance from the origin, not from what the camera looks at.
  function onClick(click: ThreeEvent<MouseEvent>): null {
    click.stopPropagation();
    click.nativeEvent.stopPropagation();
    // An edge or a corner is a small box of its own, away from the middle.
    const { position } = click.object;
    const from = position.lengthSq() > 0 ? position : click.face?.normal;
    if (from && click.delta <= CLICK_PIXELS.other)
      view.setState({ cameraRequest: { view: from.toArray() } });
    return null;
  }

  return (
    <GizmoHelper alignment="top-right" margin={[48, 90]}>
      <group ref={cube} rotation-y={MathUtils.degToRad(heading)} scale={0.75}>
        {lettering && (
          <GizmoViewcube {...lettering} {...COLORS} hoverColor={PALETTE.accent} onClick={onClick} />
        )}
      </group>
    </GizmoHelper>
  );
}
